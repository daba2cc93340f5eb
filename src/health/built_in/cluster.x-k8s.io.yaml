# Cluster API and its providers, with the conditions of v1beta1 (which have a severity) and of v1beta2.
# Source: kubernetes-sigs/cluster-api at ae7ff047db49, api and the reconcilers of core, bootstrap and controlplane.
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

    # The contracts have every provider report on these. Paused is written ahead of the rest.
    - gvk: cluster.x-k8s.io/Cluster
      health: &new
        progressing: |
          !has(self.status) || !has(self.status.phase) && self.status.conditions.map(c, c.type) == ["Paused"]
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
            && (c.?severity.orValue("") == "Error" || c.type == "CertificatesAvailable" && c.status == "Unknown"
              || c.status == "False" && c.?reason.orValue("").matches("Fail|Error")))
        reason: '"Provisioning"'
        message: &first-unmet |
          self.status.conditions.filter(c, c.status == "False" && c.?message.orValue("") != "")[0].message
    - {gvk: controlplane.cluster.x-k8s.io/KubeadmControlPlane, health: *provisioning}

    # In v1beta2 only the message tells a wait from a failure, and it stays when certificates fail.
    - gvk: bootstrap.cluster.x-k8s.io/KubeadmConfig
      health:
        progressing: |
          self.status.conditions.exists(c,
            c.type == "DataSecretAvailable" && c.?message.orValue("").startsWith("Waiting for Cluster"))
          && !self.status.conditions.exists(c, c.?reason.orValue("") == "InternalError")
        reason: '"WaitingForCluster"'

    # A machine has no node before it is Running, so Provisioned is not the end.
    - gvk: cluster.x-k8s.io/Machine
      health:
        progressing: |
          self.status.phase in ["Pending", "Provisioning", "Provisioned"]
          && !self.status.?conditions.orValue([]).exists(c, c.status == "False"
            && (c.?severity.orValue("") == "Error" || c.?reason.orValue("").matches("Fail|Error|Timeout|Deleted")))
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
    - {gvk: cluster.x-k8s.io/MachineSet, health: *at-work}
    - {gvk: controlplane.cluster.x-k8s.io/*, health: *at-work}

    # ScalingUp ends once the Machines exist, but they are not available until they have a node.
    # A node that is there and unwell is named as in "Node.Ready".
    - gvk: cluster.x-k8s.io/Cluster
      health: &booting
        progressing: |
          self.status.conditions.exists(c, c.type in ["MachinesReady", "WorkerMachinesReady"]
            && c.?message.orValue("").contains("NodeHealthy: Waiting for") && !c.message.matches("Node[.]|deleted"))
          && self.status.conditions.all(c, c.status == "True" || c.reason == "Not" + c.type
            || c.type.matches("Machines|^Workers") && c.reason != "InternalError")
        reason: '"WaitingForNodes"'
    - {gvk: cluster.x-k8s.io/MachineDeployment, health: *booting}
    - {gvk: cluster.x-k8s.io/MachineSet, health: *booting}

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
        progressing: |
          self.status.observedGeneration < self.metadata.generation
          && self.status.conditions.exists(c, c.type.startsWith("Variables") && c.status == "True")
        reason: '"NotObserved"'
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
        # When the API server is lost on sound infrastructure, every machine fails for that, and so explains nothing.
        - manages: self.spec.infrastructureRef
          where: &not-cut-off |
            !["RemoteConnectionProbe=False", "ControlPlaneInitialized=True", "InfrastructureReady=True"].all(sign,
              self.status.?conditions.orValue([]).exists(c, c.type + "=" + c.status == sign))
        - {manages: self.spec.controlPlaneRef, where: *not-cut-off}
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
        - dependsOn: &cluster |
            has(self.spec.clusterName) ? self.spec.clusterName : self.metadata.labels["cluster.x-k8s.io/cluster-name"]
          kind: Cluster
          group: cluster.x-k8s.io
          where: |
            self.status.conditions.exists(c, c.status != "True" && c.?reason.orValue("")
              .matches("^WaitingFor(ClusterInfrastructure|ControlPlane(Available|Initialized))"))
        - {dependsOn: *cluster, kind: Cluster, group: cluster.x-k8s.io, reasons: [WaitingForCluster, ConnectionDown]}
    - {gvk: '*.cluster.x-k8s.io/*', links: *waiting}
