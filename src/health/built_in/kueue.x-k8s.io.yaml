# Kueue, after apis/kueue/v1beta2 in kubernetes-sigs/kueue: clusterqueue_types.go at 013c8f252cf1, workload_types.go at 00a5ae39470b.
# Reasons and messages: pkg/controller/core at ff69552e79ad.
spec:
  resources:
    - gvk: kueue.x-k8s.io/ClusterQueue
      health:
        suspended: self.spec.stopPolicy != "None"
        degraded: self.status.conditions.exists(c, c.type == "Active" && c.status == "False")
        reason: 'self.spec.?stopPolicy.orValue("None") != "None" ? "Stopped" : self.status.conditions.filter(c, c.type == "Active")[0].reason'

    - gvk: kueue.x-k8s.io/LocalQueue
      health:
        degraded: self.status.conditions.exists(c, c.reason == "ClusterQueueDoesNotExist")
        reason: '"ClusterQueueDoesNotExist"'
      links:
        - {dependsOn: self.spec.clusterQueue, kind: ClusterQueue}

    # It is a claim to quota, which is met once it is admitted. Its job tells how the work went.
    - gvk: kueue.x-k8s.io/Workload
      health:
        healthy: self.status.conditions.exists(c, c.type in ["Admitted", "Finished"] && c.status == "True")
    # When Kueue itself gives up on one, its job is only suspended, and so tells nothing.
    - gvk: kueue.x-k8s.io/Workload
      health:
        degraded: |
          self.spec.active == false
          && self.status.conditions.exists(c, c.type == "Evicted" && c.reason.startsWith("DeactivatedDueTo"))
        reason: self.status.conditions.filter(c, c.type == "Evicted")[0].reason
    - gvk: kueue.x-k8s.io/Workload
      health:
        suspended: self.spec.active == false
        reason: '"Deactivated"'
    # Before v0.19, Inadmissible stands for both Suspended and Misconfigured.
    - gvk: kueue.x-k8s.io/Workload
      health:
        suspended: |
          self.status.conditions.exists(c, c.type == "QuotaReserved" && (c.reason in ["Suspended", "OnHold"]
            || c.reason == "Inadmissible" && c.message.matches("Queue [^ ]+ is (inactive|stopped)$")))
        degraded: |
          self.status.conditions.exists(c, c.type == "QuotaReserved"
            && c.reason in ["Inadmissible", "Misconfigured", "ExceedsMaxQuota", "NoMatchingFlavor"])
        progressing: 'true'
        reason: |
          self.status.?conditions.orValue([]).filter(c, c.type == "QuotaReserved" && c.status == "False")
            .map(c, c.reason)[?0].orValue("Pending")
      links:
        - dependsOn: self.spec.queueName
          kind: LocalQueue
          where: self.status.conditions.exists(c, c.type == "QuotaReserved" && c.message.matches("^(Local|Cluster)Queue "))
