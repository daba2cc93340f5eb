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
