# Model-labelled objects, after CloudNativePG's controllers.
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: db, namespace: down}
status:
  phase: Cluster in healthy state
  currentPrimary: db-1
  conditions:
    - {type: Ready, status: "True", reason: ClusterIsReady}
expectCause: itself
---
apiVersion: postgresql.cnpg.io/v1
kind: Backup
metadata: {name: waiting, namespace: down}
spec: {cluster: {name: db}}
status: {phase: pending}
expectCause: Cluster/db
---
apiVersion: postgresql.cnpg.io/v1
kind: Database
metadata: {name: new, namespace: down}
spec: {cluster: {name: db}}
expectCause: Cluster/db
---
apiVersion: postgresql.cnpg.io/v1
kind: Database
metadata: {name: refused, namespace: down}
spec: {cluster: {name: db}}
status: {applied: false, message: "no such role (SQLSTATE 42704)"}
expectCause: itself
---
apiVersion: postgresql.cnpg.io/v1
kind: Pooler
metadata: {name: no-secret, namespace: down}
spec: {cluster: {name: db}}
status: {phase: inactive, phaseReason: 'AuthUserSecret "auth" not found'}
expectCause: itself
---
apiVersion: postgresql.cnpg.io/v1
kind: Pooler
metadata: {name: no-cluster, namespace: down}
spec: {cluster: {name: gone}}
status: {phase: inactive, phaseReason: 'Cluster "gone" not found'}
expectCause: Cluster/gone
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: db, namespace: mended}
status:
  phase: Cluster in healthy state
  currentPrimary: db-1
  readyInstances: 1
  conditions:
    - {type: Ready, status: "True", reason: ClusterIsReady}
---
apiVersion: postgresql.cnpg.io/v1
kind: Backup
metadata:
  name: first
  namespace: mended
  creationTimestamp: "2026-06-19T01:00:00Z"
  labels: {cnpg.io/scheduled-backup: nightly}
spec: {cluster: {name: db}}
status: {phase: failed}
expectCause: past
---
apiVersion: postgresql.cnpg.io/v1
kind: Backup
metadata:
  name: second
  namespace: mended
  creationTimestamp: "2026-06-20T01:00:00Z"
  labels: {cnpg.io/scheduled-backup: nightly}
spec: {cluster: {name: db}}
status: {phase: completed}
