# Model-labelled objects, after Percona's operators.
apiVersion: pxc.percona.com/v1
kind: PerconaXtraDBClusterBackup
metadata:
  name: one-1
  namespace: a
  creationTimestamp: "2026-06-19T01:00:00Z"
  labels: {percona.com/backup-ancestor: daily}
spec: {pxcCluster: one}
status: {state: Failed}
expectCause: past
---
apiVersion: pxc.percona.com/v1
kind: PerconaXtraDBClusterBackup
metadata:
  name: one-2
  namespace: a
  creationTimestamp: "2026-06-20T01:00:00Z"
  labels: {percona.com/backup-ancestor: daily}
spec: {pxcCluster: one}
status: {state: Succeeded}
---
apiVersion: pxc.percona.com/v1
kind: PerconaXtraDBClusterBackup
metadata:
  name: two-1
  namespace: a
  creationTimestamp: "2026-06-19T01:00:00Z"
  labels: {percona.com/backup-ancestor: daily}
spec: {pxcCluster: two}
status: {state: Failed}
expectCause: itself
---
apiVersion: psmdb.percona.com/v1
kind: PerconaServerMongoDBBackup
metadata:
  name: one-1
  namespace: b
  creationTimestamp: "2026-06-19T01:00:00Z"
  labels: {percona.com/backup-ancestor: daily}
spec: {clusterName: one}
status: {state: error}
expectCause: past
---
apiVersion: psmdb.percona.com/v1
kind: PerconaServerMongoDBBackup
metadata:
  name: one-2
  namespace: b
  creationTimestamp: "2026-06-20T01:00:00Z"
  labels: {percona.com/backup-ancestor: daily}
spec: {clusterName: one}
status: {state: ready}
---
apiVersion: pgv2.percona.com/v2
kind: PerconaPGBackup
metadata: {name: db-repo1-full-a, generateName: db-repo1-full-, namespace: c, creationTimestamp: "2026-06-14T01:00:00Z"}
status: {state: Failed}
expectCause: itself
---
apiVersion: pgv2.percona.com/v2
kind: PerconaPGBackup
metadata: {name: db-repo1-incr-a, generateName: db-repo1-incr-, namespace: c, creationTimestamp: "2026-06-20T01:00:00Z"}
status: {state: Failed}
expectCause: past
---
apiVersion: pgv2.percona.com/v2
kind: PerconaPGBackup
metadata: {name: db-repo1-incr-b, generateName: db-repo1-incr-, namespace: c, creationTimestamp: "2026-06-20T02:00:00Z"}
status: {state: Succeeded}
---
apiVersion: pgv2.percona.com/v2
kind: PerconaPGBackup
metadata: {name: db-backup-x-a, generateName: db-backup-x-, namespace: c, creationTimestamp: "2026-06-14T01:00:00Z"}
status: {state: Failed}
expectCause: past
