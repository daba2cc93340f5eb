# Model-labelled objects, after Crunchy's API types.
apiVersion: postgres-operator.crunchydata.com/v1beta1
kind: PostgresCluster
metadata: {name: shut-down}
spec: {shutdown: true}
status: {instances: [{name: a}]}
expect: suspended Shutdown
---
apiVersion: postgres-operator.crunchydata.com/v1beta1
kind: PostgresCluster
metadata: {name: first-start}
status: {instances: [{name: a, replicas: 1}]}
expect: progressing InstancesNotReady
---
apiVersion: postgres-operator.crunchydata.com/v1beta1
kind: PostgresCluster
metadata: {name: one-set-down}
status: {instances: [{name: a, replicas: 1}, {name: b, replicas: 1, readyReplicas: 1}], conditions: [{type: PGBackRestReplicaCreate, status: "True"}]}
expect: progressing InstancesNotReady
---
apiVersion: postgres-operator.crunchydata.com/v1beta1
kind: PostgresCluster
metadata: {name: all-down}
status: {instances: [{name: a, replicas: 1}, {name: b, replicas: 1}], conditions: [{type: PGBackRestReplicaCreate, status: "True"}]}
expect: degraded InstancesNotReady
---
apiVersion: postgres-operator.crunchydata.com/v1beta1
kind: PostgresCluster
metadata: {name: down-without-backups}
status: {instances: [{name: a, replicas: 1}], patroni: {systemIdentifier: "7"}}
expect: degraded InstancesNotReady
---
apiVersion: postgres-operator.crunchydata.com/v1beta1
kind: PostgresCluster
metadata: {name: restoring}
status:
  instances: [{name: a}]
  conditions:
    - {type: PGBackRestReplicaCreate, status: "True"}
    - {type: PGBackRestoreProgressing, status: "True", reason: ReadyForRestore}
expect: progressing Restoring
---
apiVersion: postgres-operator.crunchydata.com/v1beta1
kind: PostgresCluster
metadata: {name: restore-failed}
status:
  instances: [{name: a}]
  conditions:
    - {type: PGBackRestReplicaCreate, status: "True"}
    - {type: PGBackRestoreProgressing, status: "True", reason: ReadyForRestore}
    - {type: PostgresDataInitialized, status: "False", reason: PGBackRestRestoreFailed}
expect: degraded PGBackRestRestoreFailed
