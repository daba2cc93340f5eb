# Upbound's Crossplane providers: managed resources, both cluster-wide and namespaced.
# Source: crossplane/upjet at dbfccb48a1c4, crossplane at 2d040d2daf4e, and crossplane-runtime at 4e7ed235565d.
spec:
  resources:
    # The annotation holds at once, before a condition repeats it.
    - gvk: '*.upbound.io/*'
      health:
        suspended: self.metadata.annotations["crossplane.io/paused"] == "true"
        reason: '"ReconcilePaused"'

    # A managed resource, known by its forProvider, is Synced before it has a Ready condition at all.
    # Until then it also reports an error while it waits for the ID of one that it refers to.
    - gvk: '*.upbound.io/*'
      health:
        progressing: |
          self.status.?conditions.orValue([]).all(c, c.type != "Ready"
            && (c.status == "True" || c.?reason.orValue("") == "Ongoing"
              || c.?message.orValue("").contains("referenced field was empty")))
          && has(self.spec.forProvider)
        reason: 'size(self.status.?conditions.orValue([])) == 0 ? "NotObserved" : "Creating"'

    - gvk: '*.upbound.io/*'
      links:
        # Only a namespaced managed resource says which kind of config it means.
        - dependsOn: self.spec.providerConfigRef
          kind: ProviderConfig
          where: self.status.conditions.exists(c, c.type == "Synced" && c.status == "False")
        # The Secret of one that is Ready still works, even if it cannot be synced.
        - provides: self.spec.writeConnectionSecretToRef
          kind: Secret
          group: ""
          where: '!self.status.?conditions.orValue([]).exists(c, c.type == "Ready" && c.status == "True")'
