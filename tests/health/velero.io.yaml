# Model-labelled objects, after Velero's API types.
apiVersion: velero.io/v1
kind: Backup
metadata: {name: new, generation: 2}
expect: progressing NotObserved
---
apiVersion: velero.io/v1
kind: Backup
metadata: {name: done, generation: 2}
status:
  phase: Completed
expect: healthy
---
apiVersion: velero.io/v1
kind: Backup
metadata: {name: dequeued, generation: 2}
status:
  phase: ReadyToStart
expect: progressing ReadyToStart
---
apiVersion: velero.io/v1
kind: Backup
metadata: {name: copying, generation: 2}
status:
  phase: InProgress
expect: progressing InProgress
---
apiVersion: velero.io/v1
kind: Restore
metadata: {name: partly, generation: 2}
status:
  phase: PartiallyFailed
expect: degraded PartiallyFailed
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {name: nightly, generation: 2}
status:
  phase: Enabled
expect: healthy
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {name: bad-cron, generation: 2}
status:
  phase: FailedValidation
expect: degraded FailedValidation
---
apiVersion: velero.io/v1
kind: BackupStorageLocation
metadata: {name: reachable, generation: 2}
status:
  phase: Available
expect: healthy
---
apiVersion: velero.io/v1
kind: BackupStorageLocation
metadata: {name: unreachable, generation: 2}
status:
  phase: Unavailable
expect: degraded Unavailable
---
apiVersion: velero.io/v1
kind: BackupRepository
metadata: {name: locked, generation: 2}
status:
  phase: NotReady
expect: degraded NotReady
---
apiVersion: velero.io/v1
kind: PodVolumeBackup
metadata: {name: taken-up, generation: 2}
status:
  phase: Accepted
expect: progressing Accepted
---
apiVersion: velero.io/v1
kind: DownloadRequest
metadata: {name: answered, generation: 2}
status:
  phase: Processed
expect: healthy
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {name: created-paused, generation: 2}
spec: {paused: true}
expect: suspended Paused
---
apiVersion: velero.io/v1
kind: DeleteBackupRequest
metadata: {name: not-deleted, generation: 2}
status:
  phase: Processed
  errors: [location is read-only]
expect: degraded Error
---
apiVersion: velero.io/v1
kind: VolumeSnapshotLocation
metadata: {name: silent, generation: 2}
expect: unknown
---
apiVersion: velero.io/v2alpha1
kind: DataUpload
metadata: {name: exposed, generation: 2}
status:
  phase: Prepared
expect: progressing Prepared
---
apiVersion: velero.io/v1
kind: Backup
metadata: {name: counts-its-errors, generation: 2}
status:
  phase: PartiallyFailed
  errors: 3
  completionTimestamp: "2026-03-04T05:06:07Z"
expect: degraded PartiallyFailed
expectMessage: "errors in its log: 3"
expectSince: "2026-03-04T05:06:07Z"
---
apiVersion: velero.io/v1
kind: Restore
metadata: {name: refused, generation: 2}
status:
  phase: FailedValidation
  validationErrors: [no such backup, a bad selector]
expect: degraded FailedValidation
expectMessage: "no such backup; a bad selector"
---
apiVersion: velero.io/v1
kind: BackupRepository
metadata: {name: never-pruned}
status: {phase: Ready, recentMaintenance: [{result: Failed}, {result: Failed}, {result: Failed, message: no memory}]}
expect: degraded MaintenanceFailed
expectMessage: "no memory"
---
apiVersion: velero.io/v1
kind: BackupRepository
metadata: {name: failed-once}
status: {phase: Ready, recentMaintenance: [{result: Succeeded}, {result: Succeeded}, {result: Failed}]}
expect: healthy
