# Kueue, after apis/kueue/v1beta2 in kubernetes-sigs/kueue: clusterqueue_types.go at 013c8f252cf1, workload_types.go at 00a5ae39470b.
spec:
  resources:
    - gvk: kueue.x-k8s.io/ClusterQueue
      health:
        suspended: self.spec.stopPolicy != "None"
        degraded: self.status.conditions.exists(c, c.type == "Active" && c.status == "False")
        reason: 'self.spec.?stopPolicy.orValue("None") != "None" ? "Stopped" : self.status.conditions.filter(c, c.type == "Active")[0].reason'

    # It is a claim to quota, which is met once it is admitted. Its job tells how the work went.
    - gvk: kueue.x-k8s.io/Workload
      health:
        healthy: self.status.conditions.exists(c, c.type in ["Admitted", "Finished"] && c.status == "True")
    - gvk: kueue.x-k8s.io/Workload
      health:
        suspended: self.spec.active == false
        reason: '"Deactivated"'
    - gvk: kueue.x-k8s.io/Workload
      health:
        suspended: self.status.conditions.exists(c, c.type == "QuotaReserved" && c.reason in ["Suspended", "OnHold"])
        degraded: |
          self.status.conditions.exists(c, c.type == "QuotaReserved" && c.reason in ["Misconfigured", "ExceedsMaxQuota", "NoMatchingFlavor"])
        progressing: 'true'
        reason: |
          self.status.?conditions.orValue([]).filter(c, c.type == "QuotaReserved" && c.status == "False")
            .map(c, c.reason)[?0].orValue("Pending")
