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
---
apiVersion: postgres-operator.crunchydata.com/v1beta1
kind: PostgresCluster
metadata: {name: full-backup-failed}
status:
  instances: [{name: a, replicas: 1, readyReplicas: 1}]
  pgbackrest:
    scheduledBackups:
      - {cronJobName: full, startTime: "2026-06-14T01:00:00Z", failed: 7}
      - {cronJobName: full, startTime: "2026-06-07T01:00:00Z", succeeded: 1}
      - {cronJobName: incr, startTime: "2026-06-20T01:00:00Z", succeeded: 1}
  conditions:
    - {type: PGBackRestReplicaCreate, status: "True", reason: RepoBackupComplete}
expect: degraded ScheduledBackupFailed
---
apiVersion: postgres-operator.crunchydata.com/v1beta1
kind: PostgresCluster
metadata: {name: failed-and-running-again}
status:
  instances: [{name: a, replicas: 1, readyReplicas: 1}]
  pgbackrest:
    scheduledBackups:
      - {cronJobName: full, startTime: "2026-06-19T01:00:00Z", failed: 7}
      - {cronJobName: full, startTime: "2026-06-20T01:00:00Z", active: 1}
  conditions:
    - {type: PGBackRestReplicaCreate, status: "True", reason: RepoBackupComplete}
expect: degraded ScheduledBackupFailed
---
apiVersion: postgres-operator.crunchydata.com/v1beta1
kind: PostgresCluster
metadata: {name: backups-recovered}
status:
  instances: [{name: a, replicas: 1, readyReplicas: 1}]
  pgbackrest:
    scheduledBackups:
      - {cronJobName: full, startTime: "2026-06-20T01:00:00Z", failed: 1, succeeded: 1}
      - {cronJobName: full, startTime: "2026-06-19T01:00:00Z", failed: 7}
      - {cronJobName: incr, startTime: "2026-06-20T01:00:00Z", failed: 1, active: 1}
  conditions:
    - {type: PGBackRestReplicaRepoReady, status: "True", reason: StanzaCreated}
    - {type: PGBackRestReplicaCreate, status: "True", reason: RepoBackupComplete}
expect: healthy
---
apiVersion: postgres-operator.crunchydata.com/v1beta1
kind: PostgresCluster
metadata: {name: no-first-backup}
status:
  instances: [{name: a, replicas: 1, readyReplicas: 1}]
  pgbackrest: {repos: [{name: repo1}]}
  conditions:
    - {type: PGBackRestReplicaRepoReady, status: "True", reason: StanzaCreated}
    - {type: PGBackRestReplicaCreate, status: "False", reason: RepoBackupNotComplete}
expect: progressing RepoBackupNotComplete
---
apiVersion: postgres-operator.crunchydata.com/v1beta1
kind: PostgresCluster
metadata: {name: repository-unusable}
status:
  instances: [{name: a, replicas: 1, readyReplicas: 1}]
  pgbackrest: {repos: [{name: repo1}]}
  conditions:
    - {type: PGBackRestReplicaRepoReady, status: "False", reason: StanzaNotCreated}
    - {type: PGBackRestReplicaCreate, status: "False", reason: RepoBackupNotComplete}
expect: degraded StanzaNotCreated
---
apiVersion: postgres-operator.crunchydata.com/v1beta1
kind: PostgresCluster
metadata: {name: standby}
spec: {standby: {enabled: true}}
status:
  instances: [{name: a, replicas: 1, readyReplicas: 1}]
  pgbackrest: {repos: [{name: repo1}]}
  conditions:
    - {type: PGBackRestReplicaRepoReady, status: "False", reason: StanzaNotCreated}
    - {type: PGBackRestReplicaCreate, status: "False", reason: RepoBackupNotComplete}
expect: healthy
