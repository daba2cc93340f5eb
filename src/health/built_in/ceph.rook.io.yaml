# Rook, after rook/rook d0c3b9ce6d64: pkg/operator/ceph/cluster/cephstatus.go and pkg/operator/ceph/controller/conditions.go.
spec:
  resources:
    # Phase and Ready stay good whatever Ceph says. HEALTH_WARN is tolerated: Ceph still serves, and may warn for months.
    - gvk: ceph.rook.io/CephCluster
      health:
        degraded: self.status.ceph.health == "HEALTH_ERR"
        reason: self.status.ceph.health
        message: |
          self.status.ceph.details.filter(k, self.status.ceph.details[k].severity != "HEALTH_WARN").sort()
            .map(k, k + ": " + self.status.ceph.details[k].message).join("; ")
    # A reconciliation that fails leaves the phase at Progressing, and an earlier Ready in place.
    - gvk: ceph.rook.io/CephCluster
      health:
        degraded: self.status.state == "Error"
        progressing: '!has(self.status.phase) || self.status.phase in ["Progressing", "Connecting"]'
        healthy: self.status.phase == "Connected" && self.status.ceph.health in ["HEALTH_OK", "HEALTH_WARN"]
        reason: 'self.status.?state.orValue("") == "Error" ? "Error" : self.status.?phase.orValue("NotObserved")'
        message: self.status.message
