# Percona's operators, after pkg/apis in percona/percona-xtradb-cluster-operator b3b0b10a7c2a,
# percona-server-mongodb-operator b15af50030bf and percona-postgresql-operator adafb34ff17c.
spec:
  resources:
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
    - {gvk: pgv2.percona.com/PerconaPGCluster, health: *state}

    - gvk: pxc.percona.com/PerconaXtraDBClusterBackup
      links: [{runOf: 'self.spec.pxcCluster + "." + self.metadata.labels["percona.com/backup-ancestor"]'}]
    - gvk: psmdb.percona.com/PerconaServerMongoDBBackup
      links: [{runOf: 'self.spec.clusterName + "." + self.metadata.labels["percona.com/backup-ancestor"]'}]
