# Cluster API and its providers, with the conditions of v1beta1 (which have a severity) and of v1beta2.
# Source: kubernetes-sigs/cluster-api at ae7ff047db49, api and core/reconcilers.
spec:
  resources:
    # The annotation pauses with any value. The condition also tells of a paused cluster, and v1beta1 has it
    # in a list of its own.
    - gvk: cluster.x-k8s.io/*
      health: &paused
        suspended: |
          self.metadata.annotations[?"cluster.x-k8s.io/paused"].hasValue()
          || self.spec.?paused.orValue(false)
          || self.status.?conditions.orValue([]).exists(c, c.type == "Paused" && c.status == "True")
          || self.status.v1beta2.conditions.exists(c, c.type == "Paused" && c.status == "True")
        reason: '"Paused"'
    - {gvk: '*.cluster.x-k8s.io/*', health: *paused}

    # The contracts have every provider report on these.
    - gvk: cluster.x-k8s.io/Cluster
      health: &new
        progressing: '!has(self.status)'
        reason: '"NotObserved"'
    - {gvk: cluster.x-k8s.io/Machine, health: *new}
    - {gvk: cluster.x-k8s.io/MachineDeployment, health: *new}
    - {gvk: cluster.x-k8s.io/MachineHealthCheck, health: *new}
    - {gvk: cluster.x-k8s.io/MachinePool, health: *new}
    - {gvk: cluster.x-k8s.io/MachineSet, health: *new}
    - gvk: '*.cluster.x-k8s.io/*'
      health:
        progressing: |
          !has(self.status) && self.kind.matches("(Cluster|ControlPlane|Machine|MachinePool|KubeadmConfig)$")
        reason: '"NotObserved"'

    # Until there is an API server, v1beta2 reports that probes and inspections fail.
    - gvk: cluster.x-k8s.io/Cluster
      health: &provisioning
        progressing: |
          self.status.?phase.orValue("") != "Failed" && !has(self.status.failureReason)
          && (self.status.?phase.orValue("") in ["Pending", "Provisioning"]
            || self.status.conditions.exists(c,
              c.type in ["ControlPlaneInitialized", "Initialized"] && c.status == "False"))
          && !self.status.?conditions.orValue([]).exists(c, c.type != "RemoteConnectionProbe"
            && (c.?severity.orValue("") == "Error"
              || c.status == "False" && c.?reason.orValue("").matches("Fail|Error")))
        reason: '"Provisioning"'
        message: &first-unmet |
          self.status.conditions.filter(c, c.status == "False" && c.?message.orValue("") != "")[0].message
    - {gvk: controlplane.cluster.x-k8s.io/KubeadmControlPlane, health: *provisioning}

    # A machine has no node before it is Running, so Provisioned is not the end.
    - gvk: cluster.x-k8s.io/Machine
      health:
        progressing: |
          self.status.phase in ["Pending", "Provisioning", "Provisioned"]
          && !self.status.?conditions.orValue([]).exists(c, c.status == "False"
            && (c.?severity.orValue("") == "Error" || c.?reason.orValue("").matches("Fail|Error|Timeout")))
        reason: self.status.phase
        message: *first-unmet

    # Ready leaves the node out in v1beta1, and is only Unknown for a lost node in v1beta2.
    - gvk: cluster.x-k8s.io/Machine
      health:
        degraded: |
          self.status.phase == "Running" && self.status.conditions.exists(c,
            c.type == "NodeHealthy" && c.status != "True" && c.?severity.orValue("") != "Info")
        reason: self.status.conditions.filter(c, c.type == "NodeHealthy")[0].reason

    # These stay Ready while they have their minimum of machines. Scaling is an external autoscaler's work.
    - gvk: cluster.x-k8s.io/MachineDeployment
      health: &short
        progressing: |
          self.status.conditions.all(c, c.status == "True" || c.type == "Paused")
          && (self.status.phase in ["ScalingUp", "ScalingDown", "Scaling"]
            || self.status.phase == "Running" && self.spec.strategy.type == "RollingUpdate"
              && self.status.updatedReplicas < self.status.replicas)
        reason: 'self.status.phase == "Running" ? "RollingOut" : self.status.phase'
    - {gvk: cluster.x-k8s.io/MachinePool, health: *short}

    # In v1beta2 each kind of work has a condition, which is true while it goes on.
    - gvk: cluster.x-k8s.io/Cluster
      health: &at-work
        progressing: |
          self.status.conditions.exists(c,
            c.status == "True" && c.type in ["ScalingUp", "ScalingDown", "Remediating"])
          && !self.status.conditions.exists(c, c.status != "True"
            && (c.type == "Available" || c.?reason.orValue("").matches("Fail|Error")))
        reason: |
          self.status.conditions.filter(c,
            c.status == "True" && c.type in ["ScalingUp", "ScalingDown", "Remediating"])[0].type
    - {gvk: cluster.x-k8s.io/MachineDeployment, health: *at-work}
    - {gvk: cluster.x-k8s.io/MachinePool, health: *at-work}
    - {gvk: cluster.x-k8s.io/MachineSet, health: *at-work}
    - {gvk: controlplane.cluster.x-k8s.io/*, health: *at-work}

    # A cluster stays available through an upgrade, even one that is stuck. One that is deferred is so on purpose.
    - gvk: cluster.x-k8s.io/Cluster
      health:
        progressing: |
          self.status.conditions.exists(c, c.type == "TopologyReconciled" && c.status == "False"
            && c.?reason.orValue("").matches("^(ClusterUpgrading|LifecycleHookBlocking)$|Pending$"))
          && self.status.conditions.exists(c, c.type in ["Available", "Ready"] && c.status == "True")
          && !self.status.conditions.exists(c, c.status != "True" && c.?reason.orValue("").matches("Fail|Error"))
        reason: self.status.conditions.filter(c, c.type == "TopologyReconciled")[0].reason

    # A machine that is starting or being replaced does not count as healthy either, so the fault is only
    # that there are too many to remediate.
    - gvk: cluster.x-k8s.io/MachineHealthCheck
      health:
        degraded: self.status.conditions.exists(c, c.type == "RemediationAllowed" && c.status == "False")
        reason: '"TooManyUnhealthy"'
    - gvk: cluster.x-k8s.io/MachineHealthCheck
      health:
        progressing: self.status.observedGeneration < self.metadata.generation
        reason: '"NotObserved"'
    - gvk: cluster.x-k8s.io/MachineHealthCheck
      health:
        progressing: self.status.?currentHealthy.orValue(0) < self.status.expectedMachines
        healthy: self.status.conditions.exists(c, c.type == "RemediationAllowed" && c.status == "True")
        reason: '"MachinesNotHealthy"'
        message: |
          string(self.status.?currentHealthy.orValue(0)) + " of " + string(self.status.expectedMachines)
          + " machines are healthy"

    # Templates that are named by an older API version still work.
    - gvk: cluster.x-k8s.io/ClusterClass
      health:
        healthy: |
          self.status.conditions.exists(c, c.type == "RefVersionsUpToDate" && c.status == "False")
          && self.status.conditions.exists(c, c.type.startsWith("Variables") && c.status == "True")

    # A Machine's nodeRef is in the workload cluster, so it is no link.
    - gvk: cluster.x-k8s.io/Machine
      links:
        - {manages: self.spec.infrastructureRef}
        - {manages: self.spec.bootstrap.configRef}
    - gvk: cluster.x-k8s.io/Cluster
      links:
        - {manages: self.spec.infrastructureRef}
        - {manages: self.spec.controlPlaneRef}
        - dependsOn: |
            has(self.spec.topology.classRef) ? self.spec.topology.classRef :
              {"name": self.spec.topology.class, "namespace": self.spec.topology.?classNamespace.orValue("")}
          kind: ClusterClass
          # The condition is false all through an upgrade too, which is no fault of the class.
          where: |
            self.status.?conditions.orValue([]).all(c, c.type != "TopologyReconciled"
              || c.?reason.orValue("") in ["ReconcileFailed", "TopologyReconcileFailed", "ClusterClassNotReconciled"])
    # A part is the cause of its Cluster's trouble, unless it says that it waits for the Cluster.
    - gvk: cluster.x-k8s.io/*
      excludeGvk: [cluster.x-k8s.io/Cluster]
      links: &waiting
        - dependsOn: |
            has(self.spec.clusterName) ? self.spec.clusterName : self.metadata.labels["cluster.x-k8s.io/cluster-name"]
          kind: Cluster
          group: cluster.x-k8s.io
          where: |
            self.status.conditions.exists(c, c.status != "True" && c.?reason.orValue("")
              .matches("^WaitingFor(ClusterInfrastructure|ControlPlane(Available|Initialized))"))
    - {gvk: '*.cluster.x-k8s.io/*', links: *waiting}
