# MariaDB's operator, after mariadb-operator/mariadb-operator 8970edf8368c: pkg/condition, and the reasons in api/v1alpha1.
spec:
  resources:
    # A failed job is Complete=True. A failed scheduled run has the reason of one that is yet to come, and only the
    # message differs. Until a run has succeeded, not even that does: only the CronJob tells.
    - gvk: k8s.mariadb.com/*
      health:
        degraded: |
          self.status.conditions.exists(c, c.type == "Complete" && (c.reason == "JobFailed" || c.?message.orValue("") == "Failed"))
        healthy: self.status.conditions.exists(c, c.type == "Complete" && c.reason == "CronJobScheduled")
        reason: '"JobFailed"'
    # These reasons are a pause and steps of work, though they do not read so. A start has the reason of an outage,
    # but has not been ready since it was created.
    - gvk: k8s.mariadb.com/*
      health:
        suspended: self.status.conditions.exists(c, c.type == "Ready" && c.reason == "Cordoned")
        progressing: |
          self.status.conditions.exists(c, c.type == "Ready" && c.status == "False"
            && c.reason in ["RestoreBackup", "ReplayBinlogs", "WaitStorageResize"])
          || self.status.conditions.exists(c, c.type == "Ready" && c.reason == "StatefulSetNotReady"
            && timestamp(c.lastTransitionTime) - timestamp(self.metadata.creationTimestamp) < 60)
        reason: self.status.conditions.filter(c, c.type == "Ready")[0].reason
    # To wait for the database is written as a failure.
    - gvk: k8s.mariadb.com/*
      health:
        progressing: self.status.conditions.exists(c, c.?message.orValue("") == "MariaDB not ready")
        reason: '"WaitingForMariaDB"'
