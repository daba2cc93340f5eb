# Longhorn, after longhorn/longhorn-manager 5ddaa369fa7e: k8s/pkg/apis/longhorn/v1beta2, and its controllers of volumes,
# snapshots, backup targets, nodes and instance managers.
spec:
  resources:
    # Only robustness tells of lost replicas. Longhorn rebuilds them by itself, unless it has nowhere to put them.
    - gvk: longhorn.io/Volume
      health:
        degraded: self.status.robustness == "faulted"
        reason: '"Faulted"'
        message: '"no replica is usable"'
      # It owns its snapshots, whose errors are not why it fails.
      links: [&never {manages: '[]', where: 'false'}]
    - gvk: longhorn.io/Volume
      health: {degraded: self.status.cloneStatus.state == "failed", reason: '"CloneFailed"'}
    - gvk: longhorn.io/Volume
      health:
        degraded: self.status.conditions.exists(c, c.?reason.orValue("").matches("(Failure|Failed|TooLarge)$"))
        reason: self.status.conditions.filter(c, c.?reason.orValue("").matches("(Failure|Failed|TooLarge)$"))[0].reason
    - gvk: longhorn.io/Volume
      health:
        progressing: |
          !(self.status.?state.orValue("") in ["attached", "detached"]) || self.status.robustness == "degraded"
          || self.status.restoreRequired && !self.status.?isStandby.orValue(false)
        healthy: 'true'
        reason: |
          self.status.?state.orValue("") == "" ? "NotObserved"
          : !(self.status.state in ["attached", "detached"]) ? self.status.state
          : self.status.?robustness.orValue("") == "degraded" ? "TooFewReplicas" : "Restoring"

    # The processes of a detached volume are stopped.
    - gvk: longhorn.io/Engine
      health: &process
        suspended: self.spec.desireState == "stopped" && self.status.currentState == "stopped"
        healthy: self.spec.desireState == "running" && self.status.currentState == "running"
        reason: '"Stopped"'
    - {gvk: longhorn.io/Replica, health: *process}

    # It serves on while its node is cordoned, or a setting waits for its volumes to detach.
    - gvk: longhorn.io/InstanceManager
      health: {healthy: self.status.currentState == "running"}
      links: [{dependsOn: self.spec.nodeID, kind: Node, group: longhorn.io, reasons: [Down]}]

    # It stays, and is not ready to use, until its data can be merged into a later one.
    - gvk: longhorn.io/Snapshot
      health: {suspended: self.status.markRemoved, reason: '"Removed"'}

    # With no URL, backups are not in use, and the target calls itself unavailable.
    - gvk: longhorn.io/BackupTarget
      health: {suspended: 'self.spec.?backupTargetURL.orValue("") == ""', reason: '"NotConfigured"'}

    # A node is Ready with a broken disk. Its checks of the host's packages and modules are advice.
    - gvk: longhorn.io/Node
      health:
        degraded: |
          self.status.conditions.exists(c, c.type == "Ready" && c.status == "True")
          && self.status.diskStatus.exists(d,
            self.status.diskStatus[d].?conditions.orValue([]).exists(c, c.type == "Ready" && c.status == "False"))
        healthy: self.status.conditions.exists(c, c.type == "Ready" && c.status == "True")
        reason: '"DiskNotReady"'
        message: |
          self.status.diskStatus.map(d, self.status.diskStatus[d].?conditions.orValue([])).flatten()
            .filter(c, c.type == "Ready" && c.status == "False").map(c, c.message).sort().join("; ")
      links: [*never, {dependsOn: self.metadata.name, kind: Node, group: "", reasons: [KubernetesNodeNotReady]}]
