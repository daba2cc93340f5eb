# CloudNativePG: postgresql.cnpg.io/v1.
# Source: api/v1 and the controllers of cloudnative-pg a95a534db.
spec:
  resources:
    - gvk: postgresql.cnpg.io/Cluster
      health: &loop-off
        suspended: self.metadata.annotations["cnpg.io/reconciliationLoop"] == "disabled"
        reason: '"ReconciliationDisabled"'
    - {gvk: postgresql.cnpg.io/Backup, health: *loop-off}

    # The operator puts hibernation off until the cluster is healthy.
    - gvk: postgresql.cnpg.io/Cluster
      health:
        suspended: |
          self.metadata.annotations["cnpg.io/hibernation"] == "on"
          && !self.status.?conditions.orValue([]).exists(c, c.?reason.orValue("") == "WaitingForHealthy")
        reason: '"Hibernated"'

    # The annotation is a JSON list of the instances that are shut down on purpose, or `["*"]` for all.
    - gvk: postgresql.cnpg.io/Cluster
      health:
        suspended: |
          self.metadata.annotations["cnpg.io/fencedInstances"].contains("*")
          || self.spec.instances == 1
          && self.metadata.annotations["cnpg.io/fencedInstances"].contains(self.status.currentPrimary)
        reason: '"Fenced"'

    - gvk: postgresql.cnpg.io/Cluster
      health: &new
        progressing: self.status.?phase.orValue("") == "" && !has(self.status.conditions)
        reason: '"NotObserved"'
    - {gvk: postgresql.cnpg.io/Backup, health: *new}

    # Phases are sentences, and Ready is false in all but the healthy one.
    - gvk: postgresql.cnpg.io/Cluster
      health:
        progressing: self.status.phase.startsWith("Primary instance is being restarted")
        reason: '"RestartingPrimary"'
        message: self.status.phaseReason
    - gvk: postgresql.cnpg.io/Cluster
      health:
        degraded: self.status.phase == "Failing over"
        reason: '"FailingOver"'
        message: self.status.phaseReason
    - gvk: postgresql.cnpg.io/Cluster
      health:
        degraded: |
          self.status.phase.matches("^Cluster (cannot|has incomplete|is unrecoverable)|^Unable to|^Invalid")
        reason: |
          self.status.phase.contains("unrecoverable") ? "Unrecoverable" :
          self.status.phase.contains("plugin") ? "PluginFailed" :
          self.status.phase.contains("catalog") ? "InvalidImageCatalog" : "CannotReconcile"
        message: 'self.status.phase + (has(self.status.phaseReason) ? ": " + self.status.phaseReason : "")'
    # A cluster that has had a primary and now has no ready instance is down. Pods that crash leave the phase as it was.
    - gvk: postgresql.cnpg.io/Cluster
      health:
        degraded: |
          self.status.phase.matches("^Waiting for|^Cluster (in healthy state|upgrade delayed)")
          && self.status.currentPrimary != "" && self.status.?readyInstances.orValue(0) == 0
        reason: '"NoInstanceReady"'
        message: self.status.phaseReason
    # Until the first instance runs, ConsistentSystemID is false with the reason NotFound.
    - gvk: postgresql.cnpg.io/Cluster
      health:
        progressing: self.status.phase == "Setting up primary"
        reason: '"SettingUpPrimary"'
        message: self.status.phaseReason
    # These count whatever Ready says, and also while an update waits. Mismatch is about the instances' system IDs.
    - gvk: postgresql.cnpg.io/Cluster
      health:
        degraded: |
          self.status.conditions.exists(c, c.reason in ["Mismatch", "ContinuousArchivingFailing", "LastBackupFailed"])
        reason: |
          self.status.conditions.map(c, c.?reason.orValue(""))
            .filter(r, r in ["Mismatch", "ContinuousArchivingFailing", "LastBackupFailed"])[0]
    # With `primaryUpdateStrategy: supervised`, an update stops until someone switches over.
    - gvk: postgresql.cnpg.io/Cluster
      health:
        suspended: self.status.phase == "Waiting for user action"
        reason: '"WaitingForUser"'
        message: self.status.phaseReason
    - gvk: postgresql.cnpg.io/Cluster
      health:
        progressing: self.status.phase == "Cluster upgrade delayed"
        reason: '"UpgradeDelayed"'
        message: self.status.phaseReason
    # The phase also stays healthy while a replica crashes.
    - gvk: postgresql.cnpg.io/Cluster
      health:
        progressing: |
          self.status.phase == "Cluster in healthy state" && self.status.readyInstances < self.spec.instances
          && self.metadata.?annotations[?"cnpg.io/fencedInstances"].orValue("[]") == "[]"
        reason: '"InstancesNotReady"'

    # It has only times, and an error if it cannot be scheduled.
    - gvk: postgresql.cnpg.io/ScheduledBackup
      health:
        healthy: |
          has(self.status.lastCheckTime) && !has(self.status.error) && !self.spec.?suspend.orValue(false)

    - gvk: postgresql.cnpg.io/Pooler
      health:
        suspended: self.spec.pgbouncer.paused
        reason: '"Paused"'

    # `inactive` means that its cluster, or a secret that it needs, is missing.
    - gvk: postgresql.cnpg.io/Pooler
      health:
        degraded: self.status.phase == "inactive"
        reason: '"Inactive"'

    # These report with `applied`. On a replica cluster it stays unset, and a message says why.
    - gvk: postgresql.cnpg.io/Database
      health: &applied
        degraded: self.status.applied == false
        progressing: '!has(self.status.applied) && !has(self.status.message)'
        healthy: |
          self.status.applied
          && self.status.?observedGeneration.orValue(0) >= self.metadata.?generation.orValue(0)
        reason: 'has(self.status.applied) ? "NotApplied" : "NotObserved"'
    - {gvk: postgresql.cnpg.io/DatabaseRole, health: *applied}
    - {gvk: postgresql.cnpg.io/Publication, health: *applied}
    - {gvk: postgresql.cnpg.io/Subscription, health: *applied}

    # A Backup's owner is its schedule, its cluster or nothing, so only the label tells the series.
    - gvk: postgresql.cnpg.io/Backup
      links:
        - &cluster {dependsOn: self.spec.cluster, kind: Cluster, group: postgresql.cnpg.io}
        - runOf: &schedule self.metadata.labels["cnpg.io/scheduled-backup"]
        - {madeBy: *schedule, kind: ScheduledBackup}
    # It may own its Backups, but their failures do not explain its own.
    - gvk: postgresql.cnpg.io/ScheduledBackup
      links: [*cluster, {manages: '[]', where: 'false'}]
    - gvk: postgresql.cnpg.io/Pooler
      links:
        - dependsOn: self.spec.cluster
          kind: Cluster
          group: postgresql.cnpg.io
          where: '!self.status.?phaseReason.orValue("").contains("Secret ")'
    # PostgreSQL's error classes 22 and 42 mean that a running server has refused the statement.
    - gvk: postgresql.cnpg.io/Database
      links: &in-cluster
        - dependsOn: self.spec.cluster
          kind: Cluster
          group: postgresql.cnpg.io
          where: '!self.status.?message.orValue("").matches("SQLSTATE (22|42)")'
    - {gvk: postgresql.cnpg.io/DatabaseRole, links: *in-cluster}
    - {gvk: postgresql.cnpg.io/Publication, links: *in-cluster}
    - {gvk: postgresql.cnpg.io/Subscription, links: *in-cluster}
