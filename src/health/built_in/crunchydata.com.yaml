# Crunchy Postgres, after CrunchyData/postgres-operator 0fbac3062d64: postgrescluster_types.go in pkg/apis.
spec:
  resources:
    - gvk: postgres-operator.crunchydata.com/PostgresCluster
      health:
        suspended: self.spec.shutdown || self.spec.paused
        reason: 'self.spec.?shutdown.orValue(false) ? "Shutdown" : "Paused"'
    # Its conditions are about backups and the proxy. A first backup shows that the database has run before.
    - gvk: postgres-operator.crunchydata.com/PostgresCluster
      health:
        degraded: |
          size(self.status.instances) > 0 && self.status.instances.all(i, i.?readyReplicas.orValue(0) == 0)
          && self.status.conditions.exists(c, c.type == "PGBackRestReplicaCreate" && c.status == "True")
        progressing: self.status.instances.exists(i, i.?readyReplicas.orValue(0) < i.?replicas.orValue(0))
        reason: '"InstancesNotReady"'
        message: |
          self.status.instances.map(i, i.name + ": " + string(i.?readyReplicas.orValue(0)) + " of "
            + string(i.?replicas.orValue(0)) + " ready").join("; ")
