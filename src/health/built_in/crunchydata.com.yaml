# Crunchy Postgres, after CrunchyData/postgres-operator 0fbac3062d64: pkg/apis and internal/controller/postgrescluster.
spec:
  resources:
    - gvk: postgres-operator.crunchydata.com/PostgresCluster
      health:
        suspended: self.spec.shutdown || self.spec.paused
        reason: 'self.spec.?shutdown.orValue(false) ? "Shutdown" : "Paused"'
    # The jobs of each backup schedule are listed, in no order. A failure counts until a later job has succeeded.
    - gvk: postgres-operator.crunchydata.com/PostgresCluster
      health:
        degraded: |
          self.status.instances.exists(i, i.?readyReplicas.orValue(0) > 0)
          && !self.spec.?standby.?enabled.orValue(false)
          && self.status.pgbackrest.scheduledBackups.exists(b, has(b.failed) && !has(b.active) && !has(b.succeeded)
            && !self.status.pgbackrest.scheduledBackups.exists(later, has(later.succeeded)
              && later.cronJobName == b.cronJobName && timestamp(later.startTime) > timestamp(b.startTime)))
        reason: '"ScheduledBackupFailed"'
    # Its conditions are about backups and the proxy. A system identifier or a first backup shows that the database
    # has run before. A restore in place stops it on purpose.
    - gvk: postgres-operator.crunchydata.com/PostgresCluster
      health:
        degraded: |
          size(self.status.instances) > 0 && self.status.instances.all(i, i.?readyReplicas.orValue(0) == 0)
          && (has(self.status.patroni.systemIdentifier)
            || self.status.conditions.exists(c, c.type == "PGBackRestReplicaCreate" && c.status == "True"))
          && !self.status.?conditions.orValue([]).exists(c, c.type == "PGBackRestoreProgressing")
        progressing: self.status.instances.exists(i, i.?readyReplicas.orValue(0) < i.?replicas.orValue(0))
        reason: '"InstancesNotReady"'
        message: |
          self.status.instances.map(i, i.name + ": " + string(i.?readyReplicas.orValue(0)) + " of "
            + string(i.?replicas.orValue(0)) + " ready").join("; ")
    # The condition of a restore outlasts its failure.
    - gvk: postgres-operator.crunchydata.com/PostgresCluster
      health:
        progressing: |
          self.status.conditions.exists(c, c.type == "PGBackRestoreProgressing")
          && !self.status.conditions.exists(c, c.type == "PostgresDataInitialized" && c.status == "False")
        reason: '"Restoring"'
    # A first backup that fails is started again, and looks like one that runs. A standby sets up no repository.
    - gvk: postgres-operator.crunchydata.com/PostgresCluster
      health:
        progressing: |
          has(self.status.pgbackrest.repos) && !self.spec.?standby.?enabled.orValue(false)
          && self.status.conditions.filter(c, c.status == "False").map(c, c.reason) == ["RepoBackupNotComplete"]
        healthy: |
          self.spec.standby.enabled && size(self.status.instances) > 0
          && self.status.conditions.all(c, c.status == "True" || c.type.startsWith("PGBackRestReplica"))
        reason: '"RepoBackupNotComplete"'
