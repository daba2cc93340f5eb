# Model-labelled objects, after CloudNativePG's API types.
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: new, generation: 2}
expect: progressing NotObserved
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: serving, generation: 2}
status:
  phase: Cluster in healthy state
  conditions:
    - {type: Ready, status: "True", reason: ClusterIsReady}
    - {type: LastBackupSucceeded, status: "False", reason: BackupStarted}
expect: healthy
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: loop-off, generation: 2, annotations: {cnpg.io/reconciliationLoop: 'disabled'}}
status:
  phase: Cluster in healthy state
  conditions:
    - {type: Ready, status: "True", reason: ClusterIsReady}
expect: suspended ReconciliationDisabled
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: asleep, generation: 2, annotations: {cnpg.io/hibernation: 'on'}}
status:
  phase: Cluster in healthy state
  conditions:
    - {type: Ready, status: "True", reason: ClusterIsReady}
expect: suspended Hibernated
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: too-ill-to-sleep, generation: 2, annotations: {cnpg.io/hibernation: 'on'}}
status:
  phase: Failing over
  conditions:
    - {type: Ready, status: "False", reason: ClusterIsNotReady}
    - {type: cnpg.io/hibernation, status: "False", reason: WaitingForHealthy}
expect: degraded FailingOver
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: fenced, generation: 2, annotations: {cnpg.io/fencedInstances: '["*"]'}}
status:
  conditions:
    - {type: Ready, status: "False", reason: ClusterIsNotReady}
expect: suspended Fenced
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: supervised, generation: 2}
status:
  phase: Waiting for user action
  conditions:
    - {type: Ready, status: "False", reason: ClusterIsNotReady}
expect: suspended WaitingForUser
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: restarting, generation: 2}
status:
  phase: Primary instance is being restarted in-place
  conditions:
    - {type: Ready, status: "False", reason: ClusterIsNotReady}
expect: progressing RestartingPrimary
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: delayed, generation: 2}
status:
  phase: Cluster upgrade delayed
  conditions:
    - {type: Ready, status: "False", reason: ClusterIsNotReady}
expect: progressing UpgradeDelayed
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: bootstrapping, generation: 2}
status:
  phase: Setting up primary
  conditions:
    - {type: Ready, status: "False", reason: ClusterIsNotReady}
expect: progressing SettingUpPrimary
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: switching, generation: 2}
status:
  phase: Switchover in progress
  conditions:
    - {type: Ready, status: "False", reason: ClusterIsNotReady}
expect: progressing Progressing
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: unrecoverable, generation: 2}
status:
  phase: Cluster is unrecoverable and needs manual intervention
  conditions:
    - {type: Ready, status: "False", reason: ClusterIsNotReady}
expect: degraded Unrecoverable
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: archive-broken, generation: 2}
status:
  phase: Cluster in healthy state
  conditions:
    - {type: Ready, status: "True", reason: ClusterIsReady}
    - {type: ContinuousArchiving, status: "False", reason: ContinuousArchivingFailing}
expect: degraded ContinuousArchivingFailing
---
apiVersion: postgresql.cnpg.io/v1
kind: Backup
metadata: {name: backup-completed, generation: 2}
status:
  phase: completed
expect: healthy
---
apiVersion: postgresql.cnpg.io/v1
kind: Backup
metadata: {name: backup-running, generation: 2}
status:
  phase: running
expect: progressing running
---
apiVersion: postgresql.cnpg.io/v1
kind: Backup
metadata: {name: backup-failed, generation: 2}
status:
  phase: failed
expect: degraded failed
---
apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata: {name: nightly, generation: 2}
spec: {schedule: "@daily"}
status:
  lastCheckTime: "2026-01-02T03:04:05Z"
expect: healthy
---
apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata: {name: on-hold, generation: 2}
spec: {suspend: true}
status:
  lastCheckTime: "2026-01-02T03:04:05Z"
expect: suspended Suspended
---
apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata: {name: unschedulable, generation: 2}
spec: {schedule: "@daily"}
status:
  lastCheckTime: "2026-01-02T03:04:05Z"
  error: no such time
expect: degraded Error
---
apiVersion: postgresql.cnpg.io/v1
kind: Pooler
metadata: {name: holding, generation: 2}
spec: {pgbouncer: {paused: true}}
expect: suspended Paused
---
apiVersion: postgresql.cnpg.io/v1
kind: Pooler
metadata: {name: no-cluster, generation: 2}
status:
  phase: inactive
expect: degraded Inactive
---
apiVersion: postgresql.cnpg.io/v1
kind: Pooler
metadata: {name: pooling, generation: 2}
status:
  phase: active
expect: healthy
---
apiVersion: postgresql.cnpg.io/v1
kind: Database
metadata: {name: database-new, generation: 2}
expect: progressing NotObserved
---
apiVersion: postgresql.cnpg.io/v1
kind: Database
metadata: {name: applied, generation: 2}
status:
  applied: true
  observedGeneration: 2
expect: healthy
---
apiVersion: postgresql.cnpg.io/v1
kind: Database
metadata: {name: edited, generation: 2}
status:
  applied: true
  observedGeneration: 1
expect: progressing NotObserved
---
apiVersion: postgresql.cnpg.io/v1
kind: Publication
metadata: {name: rejected, generation: 2}
status:
  applied: false
expect: degraded NotApplied
---
apiVersion: postgresql.cnpg.io/v1
kind: Database
metadata: {name: on-a-replica, generation: 2}
status:
  message: not the primary cluster
expect: unknown
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: no-image, generation: 2}
status:
  phase: Cluster has incomplete or invalid image catalog
  phaseReason: no image for 17
  conditions:
    - {type: Ready, status: "False", reason: ClusterIsNotReady, message: not ready}
expect: degraded InvalidImageCatalog
expectMessage: "Cluster has incomplete or invalid image catalog: no image for 17"
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: all-down, generation: 2}
status:
  phase: Waiting for the instances to become active
  currentPrimary: db-1
  instances: 3
  conditions:
    - {type: Ready, status: "False", reason: ClusterIsNotReady, message: not ready}
expect: degraded NoInstanceReady
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: one-starting, generation: 2}
status:
  phase: Waiting for the instances to become active
  currentPrimary: db-1
  instances: 3
  readyInstances: 2
  conditions:
    - {type: Ready, status: "False", reason: ClusterIsNotReady, message: not ready}
expect: progressing Progressing
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: no-system-id-yet, generation: 2}
status:
  phase: Setting up primary
  phaseReason: creating db-1
  conditions:
    - {type: Ready, status: "False", reason: ClusterIsNotReady, message: not ready}
    - {type: ConsistentSystemID, status: "False", reason: NotFound}
expect: progressing SettingUpPrimary
expectMessage: "creating db-1"
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: two-databases, generation: 2}
status:
  phase: Cluster in healthy state
  conditions:
    - {type: Ready, status: "True", reason: ClusterIsReady}
    - {type: ConsistentSystemID, status: "False", reason: Mismatch, message: two system IDs}
expect: degraded Mismatch
expectMessage: "two system IDs"
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: backing-up, generation: 2}
status:
  phase: Cluster in healthy state
  conditions:
    - {type: Ready, status: "True", reason: ClusterIsReady}
    - {type: LastBackupSucceeded, status: "False", reason: BackupStarted}
expect: healthy
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: primary-crashing}
spec: {instances: 1}
status:
  phase: Cluster in healthy state
  currentPrimary: db-1
  conditions:
    - {type: Ready, status: "True", reason: ClusterIsReady}
expect: degraded NoInstanceReady
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: replica-crashing}
spec: {instances: 3}
status:
  phase: Cluster in healthy state
  currentPrimary: db-1
  readyInstances: 2
  conditions:
    - {type: Ready, status: "True", reason: ClusterIsReady}
expect: progressing InstancesNotReady
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: db, annotations: {cnpg.io/fencedInstances: '["db-1"]'}}
spec: {instances: 1}
status:
  phase: Cluster in healthy state
  currentPrimary: db-1
  conditions:
    - {type: Ready, status: "True", reason: ClusterIsReady}
expect: suspended Fenced
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: db, annotations: {cnpg.io/fencedInstances: '["db-2"]'}}
spec: {instances: 3}
status:
  phase: Cluster in healthy state
  currentPrimary: db-1
  readyInstances: 2
  conditions:
    - {type: Ready, status: "True", reason: ClusterIsReady}
expect: healthy
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: supervised-without-archive}
status:
  phase: Waiting for user action
  conditions:
    - {type: Ready, status: "False", reason: ClusterIsNotReady}
    - {type: ContinuousArchiving, status: "False", reason: ContinuousArchivingFailing}
expect: degraded ContinuousArchivingFailing
