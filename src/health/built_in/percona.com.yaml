# Percona's operators, after pkg/apis in percona/percona-xtradb-cluster-operator b3b0b10a7c2a,
# percona-server-mongodb-operator b15af50030bf and percona-postgresql-operator adafb34ff17c.
spec:
  resources:
    # An outage has the state of a start. The proxies count too, as `pxc.ready` leaves out pods that await an update.
    - gvk: pxc.percona.com/PerconaXtraDBCluster
      health:
        degraded: |
          self.status.state == "initializing" && self.status.ready == 0 && !self.spec.?pause.orValue(false)
          && self.status.conditions.filter(c, c.type in ["ready", "paused"])[-1].type == "ready"
        reason: '"NoInstanceReady"'
    # The conditions are a history in which old entries stay true, so only the state counts.
    - gvk: pxc.percona.com/PerconaXtraDBCluster
      health: &state
        suspended: self.spec.pause
        degraded: self.status.state == "error"
        progressing: self.status.?state.orValue("") != "ready" || self.status.observedGeneration < self.metadata.generation
        healthy: 'true'
        reason: |
          self.spec.?pause.orValue(false) ? "Paused"
          : self.status.?state.orValue("") in ["", "ready"] ? "NotObserved" : self.status.state
        message: 'type(self.status.message) == list ? self.status.message.join("; ") : self.status.message'
    - {gvk: psmdb.percona.com/PerconaServerMongoDB, health: *state}
    - gvk: pgv2.percona.com/PerconaPGCluster
      health: {suspended: self.spec.unmanaged, reason: '"Unmanaged"'}
    # It has no state for a fault. A system identifier shows that the database has run before.
    - gvk: pgv2.percona.com/PerconaPGCluster
      health:
        degraded: |
          self.status.state == "initializing" && self.status.postgres.size > 0 && self.status.postgres.ready == 0
          && has(self.status.patroni.status.systemIdentifier)
        reason: '"NoInstanceReady"'
    - {gvk: pgv2.percona.com/PerconaPGCluster, health: *state}

    - gvk: pxc.percona.com/PerconaXtraDBClusterBackup
      links: [{runOf: 'self.spec.pxcCluster + "." + self.metadata.labels["percona.com/backup-ancestor"]'}]
    - gvk: psmdb.percona.com/PerconaServerMongoDBBackup
      links: [{runOf: 'self.spec.clusterName + "." + self.metadata.labels["percona.com/backup-ancestor"]'}]
    # A scheduled one has no owner or label, but is named for its cluster, repository and type.
    - gvk: pgv2.percona.com/PerconaPGBackup
      links: [{runOf: self.metadata.generateName, where: 'self.metadata.generateName.matches("-(full|diff|incr)-$")'}]
