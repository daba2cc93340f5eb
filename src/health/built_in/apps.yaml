# Kubernetes' workloads, after kstatus in kubernetes-sigs/cli-utils 1ad68d5bbd6a (pkg/kstatus/status/core.go), `rollout status`
# in kubernetes/kubectl a2792a62c534 (pkg/polymorphichelpers/rollout_status.go), and kubernetes/api 10b39a39b.
# A Deployment's conditions are after kubernetes/kubernetes 0031952c5e2a (pkg/controller/deployment/sync.go).
# A count of zero is left out of a status. Only the pods of a StatefulSet or a DaemonSet tell a fault from a slow start.
spec:
  resources:
    - gvk: apps/Deployment
      health: {suspended: self.spec.paused, reason: '"Paused"'}
    # The controller gives up on this before it notes the generation.
    - gvk: apps/Deployment
      health:
        degraded: self.status.conditions.exists(c, c.?reason.orValue("") == "ReplicaSetCreateError")
        reason: '"ReplicaSetCreateError"'
    - gvk: apps/Deployment
      health: &new
        progressing: self.status.?observedGeneration.orValue(0) < self.metadata.?generation.orValue(1)
        reason: '"NotObserved"'
    - {gvk: apps/ReplicaSet, health: *new}
    - {gvk: apps/StatefulSet, health: *new}
    - {gvk: apps/DaemonSet, health: *new}

    # Pods cannot be made, as when a quota is used up. That says more than the deadline which passes because of it.
    - gvk: apps/Deployment
      health: &refused
        degraded: self.status.conditions.exists(c, c.type == "ReplicaFailure" && c.status == "True")
        reason: self.status.conditions.filter(c, c.type == "ReplicaFailure")[0].?reason.orValue("ReplicaFailure")
    # The pods that it has do not explain why it is refused others.
    - {gvk: apps/ReplicaSet, health: *refused, links: [{manages: '[]', reasons: [PodsNotReady, ScalingDown, Deleting]}]}
    - gvk: apps/Deployment
      health:
        degraded: self.status.conditions.exists(c, c.?reason.orValue("") == "ProgressDeadlineExceeded")
        reason: '"ProgressDeadlineExceeded"'
    # No deadline runs once a rollout has finished. A steep scale-up looks the same until its pods are ready.
    # Available stays true with no pod at all where maxUnavailable is as large as the Deployment.
    - gvk: apps/Deployment
      health:
        degraded: |
          self.status.updatedReplicas == self.status.replicas && self.status.replicas >= self.spec.?replicas.orValue(1)
          && self.status.conditions.exists(c, c.?reason.orValue("") == "NewReplicaSetAvailable")
          && self.status.conditions.exists(c, c.type == "Available"
            && (c.status == "False" || self.status.?availableReplicas.orValue(0) == 0 && self.spec.replicas > 0))
        reason: '"MinimumReplicasUnavailable"'
        message: &available |
          string(self.status.?availableReplicas.orValue(0)) + " of " + string(self.spec.?replicas.orValue(1)) + " pods are available"
    - gvk: apps/Deployment
      health:
        progressing: |
          self.status.?updatedReplicas.orValue(0) < self.spec.?replicas.orValue(1)
          || self.status.replicas > self.status.?updatedReplicas.orValue(0)
        reason: '"RollingOut"'
        message: &updated |
          string(self.status.?updatedReplicas.orValue(0)) + " of "
          + string([self.spec.?replicas.orValue(1), self.status.?replicas.orValue(0)].max()) + " pods are updated"
    - gvk: apps/Deployment
      health: &counted
        progressing: |
          self.status.?availableReplicas.orValue(0) < self.spec.?replicas.orValue(1)
          || self.status.replicas > self.spec.?replicas.orValue(1)
        healthy: 'true'
        reason: &short 'self.status.?replicas.orValue(0) > self.spec.?replicas.orValue(1) ? "ScalingDown" : "PodsNotReady"'
        message: *available
    - {gvk: apps/ReplicaSet, health: *counted}

    # Pods below the partition keep their revision, and with OnDelete all do until someone deletes them.
    - gvk: apps/StatefulSet
      health:
        progressing: |
          self.spec.?updateStrategy.?type.orValue("") != "OnDelete"
          && self.status.?updatedReplicas.orValue(0)
            < self.spec.?replicas.orValue(1) - self.spec.?updateStrategy.?rollingUpdate.?partition.orValue(0)
          || !has(self.spec.updateStrategy.rollingUpdate.partition) && self.spec.?updateStrategy.?type.orValue("") != "OnDelete"
            && self.status.currentRevision != self.status.updateRevision
        reason: '"RollingOut"'
        message: *updated
    - gvk: apps/StatefulSet
      health:
        progressing: |
          self.status.?readyReplicas.orValue(0) < self.spec.?replicas.orValue(1)
          || self.status.availableReplicas < self.spec.?replicas.orValue(1)
          || self.status.replicas > self.spec.?replicas.orValue(1)
        healthy: 'true'
        reason: *short
        message: *available

    - gvk: apps/DaemonSet
      health:
        progressing: |
          self.spec.?updateStrategy.?type.orValue("") != "OnDelete"
          && self.status.?updatedNumberScheduled.orValue(0) < self.status.desiredNumberScheduled
        reason: '"RollingOut"'
        message: |
          string(self.status.?updatedNumberScheduled.orValue(0)) + " of " + string(self.status.desiredNumberScheduled) + " pods are updated"
    - gvk: apps/DaemonSet
      health:
        progressing: self.status.?numberAvailable.orValue(0) < self.status.desiredNumberScheduled
        healthy: 'true'
        reason: '"PodsNotReady"'
        message: |
          string(self.status.?numberAvailable.orValue(0)) + " of " + string(self.status.desiredNumberScheduled) + " pods are available"
