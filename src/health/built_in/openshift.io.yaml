# OpenShift, after openshift/api 2a3d73913b5a (config, operator, machineconfiguration and route, all v1),
# openshift/library-go 1f74bced51c1 (pkg/operator/status/condition.go), openshift/cluster-ingress-operator acca9642a813,
# openshift/router 4b401a86dccc, openshift/machine-config-operator 7ff337a4ffac and
# openshift/cluster-version-operator 08d5c42d02a8 (docs/user/status.md) and 6e719331fb58 (pkg/cvo).
spec:
  resources:
    - gvk: operator.openshift.io/*
      health: &managed
        suspended: self.spec.managementState in ["Unmanaged", "Removed"]
        reason: self.spec.managementState
    - {gvk: '*.operator.openshift.io/*', health: *managed}

    # The other conditions, such as Upgradeable and RetrievedUpdates, are advice or details of these.
    - gvk: config.openshift.io/ClusterOperator
      health: &summed-up
        degraded: |
          self.status.conditions.exists(c, c.type + c.status in ["AvailableFalse", "DegradedTrue", "FailingTrue"])
        progressing: self.status.conditions.exists(c, c.type + c.status == "ProgressingTrue")
        healthy: |
          self.status.conditions.exists(c, c.type + c.status == "AvailableTrue")
          && (!has(self.status.observedGeneration) || self.status.observedGeneration >= self.metadata.generation)
        reason: |
          (self.status.conditions.filter(c, c.type + c.status in ["AvailableFalse", "DegradedTrue", "FailingTrue"])
            + self.status.conditions.filter(c, c.type == "Progressing"))[0].reason
        message: |
          (self.status.conditions.filter(c, c.type + c.status in ["AvailableFalse", "DegradedTrue", "FailingTrue"])
            + self.status.conditions.filter(c, c.type == "Progressing"))[0].message
    # A change that is rejected leaves the other conditions as they were.
    - gvk: operator.openshift.io/IngressController
      health: {degraded: 'self.status.conditions.exists(c, c.type + c.status == "AdmittedFalse")', reason: '"Invalid"'}
    - {gvk: operator.openshift.io/IngressController, health: *summed-up}
    # An update that is refused shows in no other condition, and is not the fault of the operators that it owns.
    - gvk: config.openshift.io/ClusterVersion
      health:
        degraded: self.status.conditions.exists(c, c.type + c.status == "ReleaseAcceptedFalse")
        reason: '"ReleaseNotAccepted"'
        message: self.status.conditions.filter(c, c.type == "ReleaseAccepted")[0].message
      links: [{manages: '[]', where: '!self.status.conditions.exists(c, c.type + c.status == "ReleaseAcceptedFalse")'}]
    - {gvk: config.openshift.io/ClusterVersion, health: *summed-up}

    # Each of an operator's controllers writes conditions of its own, whose last word says what they are.
    - gvk: operator.openshift.io/*
      excludeGvk: [operator.openshift.io/IngressController]
      health: &by-suffix
        degraded: self.status.conditions.exists(c, (c.type + c.status).matches("(DegradedTrue|AvailableFalse)$"))
        progressing: self.status.conditions.exists(c, (c.type + c.status).endsWith("ProgressingTrue"))
        healthy: self.status.conditions.exists(c, (c.type + c.status).matches("(DegradedFalse|AvailableTrue)$"))
        reason: |
          (self.status.conditions.filter(c, (c.type + c.status).matches("(DegradedTrue|AvailableFalse)$"))
            + self.status.conditions.filter(c, (c.type + c.status).endsWith("ProgressingTrue")))
            .map(c, c.?reason.orValue(c.type))[0]
        message: |
          (self.status.conditions.filter(c, (c.type + c.status).matches("(DegradedTrue|AvailableFalse)$"))
            + self.status.conditions.filter(c, (c.type + c.status).endsWith("ProgressingTrue")))[0].message
    - {gvk: '*.operator.openshift.io/*', health: *by-suffix}

    # At rest, every step of an update is false. A pool's reasons may be sentences.
    - gvk: machineconfiguration.openshift.io/MachineConfigPool
      health: {suspended: self.spec.paused, reason: '"Paused"'}
    - gvk: machineconfiguration.openshift.io/MachineConfigPool
      health: &updated
        degraded: self.status.conditions.exists(c, (c.type + c.status).endsWith("DegradedTrue"))
        progressing: self.status.conditions.exists(c, c.type == "Updated" && c.status != "True")
        healthy: self.status.conditions.exists(c, c.type == "Updated")
        reason: |
          self.status.conditions.filter(c, (c.type + c.status).endsWith("DegradedTrue")).map(c, c.type)[?0].orValue("Updating")
        message: |
          self.status.conditions.filter(c, c.status == "True" && c.type.matches("Degraded$|^Updating$")
            && c.?message.orValue("") != "").map(c, c.message).distinct().join("; ")
    - {gvk: machineconfiguration.openshift.io/MachineConfigNode, health: *updated}

    # Each router that has seen a route answers for itself, and one that admits it is enough.
    - gvk: route.openshift.io/Route
      health:
        healthy: self.status.ingress.exists(i, i.?conditions.orValue([]).exists(c, c.type + c.status == "AdmittedTrue"))
    - gvk: route.openshift.io/Route
      health:
        degraded: self.status.ingress.exists(i, i.?conditions.orValue([]).exists(c, c.type + c.status == "AdmittedFalse"))
        reason: self.status.ingress.map(i, i.?conditions.orValue([])).flatten().filter(c, c.type == "Admitted")[0].reason
        message: self.status.ingress.map(i, i.?conditions.orValue([])).flatten().filter(c, c.type == "Admitted")[0].message
