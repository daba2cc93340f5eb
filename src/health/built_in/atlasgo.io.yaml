# The Atlas operator: db.atlasgo.io/v1alpha1, after api/v1alpha1/reason.go of ariga/atlas-operator at 25bfe3e.
spec:
  resources:
    # A failure has the step that failed as its reason, such as Migrating. Only three reasons are none.
    - gvk: db.atlasgo.io/AtlasMigration
      health: &failed-step
        suspended: self.status.conditions.exists(c, c.type == "Ready" && c.reason == "ApprovalPending")
        degraded: |
          self.status.conditions.exists(c,
            c.type == "Ready" && c.status == "False" && !(c.reason in ["Reconciling", "GettingDevDB"]))
        reason: self.status.conditions.filter(c, c.type == "Ready")[0].reason
    - {gvk: db.atlasgo.io/AtlasSchema, health: *failed-step}
