# KEDA: keda.sh/v1alpha1.
# Source: apis/keda, controllers/keda and pkg/scaling of keda 8b4f083ca.
spec:
  resources:
    # The annotations decide: older releases have no Paused condition. Any value but a false one pauses.
    - gvk: keda.sh/ScaledObject
      health:
        suspended: self.metadata.annotations["autoscaling.keda.sh/paused-replicas"] != ""
        reason: '"Paused"'
    - gvk: keda.sh/ScaledObject
      health: &paused
        suspended: |
          !(self.metadata.annotations["autoscaling.keda.sh/paused"].lowerAscii() in ["false", "f", "0"])
        reason: '"Paused"'
    - {gvk: keda.sh/ScaledJob, health: *paused}

    - gvk: keda.sh/ScaledObject
      health: &new
        progressing: size(self.status.?conditions.orValue([])) == 0
        reason: '"NotObserved"'
    - {gvk: keda.sh/ScaledJob, health: *new}

    # A trigger keeps failing, so the fallback number of replicas is in force. Ready may stay true.
    - gvk: keda.sh/ScaledObject
      health:
        degraded: self.status.conditions.exists(c, c.type == "Fallback" && c.status == "True")
        reason: '"FallbackExists"'

    # Paused is also true where only scaling in or only scaling out is held, and then the triggers still count.
    - gvk: keda.sh/ScaledObject
      health:
        degraded: |
          self.status.conditions.exists(c,
            c.type == "Ready" && (c.status == "False" || c.?reason.orValue("") == "PartialTriggerError"))
        reason: self.status.conditions.filter(c, c.type == "Ready")[0].reason
    # Its HPA cannot scale, which Ready does not tell. At zero replicas this condition is true.
    - gvk: keda.sh/ScaledObject
      health:
        degraded: self.status.conditions.exists(c, c.type == "HPAActive" && c.status == "False")
        reason: self.status.conditions.filter(c, c.type == "HPAActive")[0].reason

    - gvk: keda.sh/ScaledObject
      links:
        # It needs its target to exist, but not to be healthy.
        - dependsOn: self.spec.scaleTargetRef
          kind: Deployment
          group: apps
          where: self.status.conditions.exists(c, c.?message.orValue("").contains("scaleTargetRef"))
        - &authentication
          dependsOn: self.spec.triggers.filter(t, has(t.authenticationRef)).map(t, t.authenticationRef)
          kind: TriggerAuthentication
    # It may own failed Jobs, but they do not explain a failure of its triggers.
    - gvk: keda.sh/ScaledJob
      links: [*authentication, {manages: '[]', where: 'false'}]
