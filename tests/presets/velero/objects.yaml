apiVersion: velero.io/v1
kind: Schedule
metadata: {name: nightly, namespace: velero, creationTimestamp: "2025-01-01T00:00:00Z"}
spec: {template: {}, schedule: 0 1 * * *}
status: {phase: Enabled, lastBackup: "2025-01-03T01:00:00Z"}
---
# It has never had a good backup.
apiVersion: velero.io/v1
kind: Schedule
metadata: {name: weekdays, namespace: velero}
spec: {template: {}, schedule: CRON_TZ=Europe/Oslo 0 2 * * 1-5, paused: true}
status: {phase: Enabled, lastBackup: "2025-01-01T01:00:00Z"}
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {name: monthly, namespace: velero}
spec: {template: {}, schedule: 0 0 15 * *}
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {name: every, namespace: velero}
spec: {template: {}, schedule: "@every 36h"}
---
# These three have no period.
apiVersion: velero.io/v1
kind: Schedule
metadata: {name: day-31, namespace: velero}
spec: {template: {}, schedule: 0 0 31 * *}
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {name: rare, namespace: velero}
spec: {template: {}, schedule: "@every 2000h"}
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {name: invalid, namespace: velero}
spec: {template: {}, schedule: "@every 2 days"}
status: {phase: FailedValidation}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {name: nightly-1, namespace: velero, labels: {velero.io/schedule-name: nightly}}
status: {phase: Completed, startTimestamp: "2025-01-01T01:00:00Z", completionTimestamp: "2025-01-01T01:05:00Z"}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {name: nightly-2, namespace: velero, labels: {velero.io/schedule-name: nightly}}
status:
  phase: Completed
  startTimestamp: "2025-01-02T01:00:00Z"
  completionTimestamp: "2025-01-02T01:10:00Z"
  warnings: 2
---
apiVersion: velero.io/v1
kind: Backup
metadata: {name: nightly-3, namespace: velero, labels: {velero.io/schedule-name: nightly}}
status:
  phase: PartiallyFailed
  startTimestamp: "2025-01-03T01:00:00Z"
  completionTimestamp: "2025-01-03T01:01:00Z"
  errors: 3
---
apiVersion: velero.io/v1
kind: Backup
metadata: {name: weekdays-1, namespace: velero, labels: {velero.io/schedule-name: weekdays}}
status: {phase: FailedValidation}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {name: by-hand, namespace: velero, labels: {velero.io/storage-location: default}}
status: {phase: Completed, startTimestamp: "2025-01-04T00:00:00Z", completionTimestamp: "2025-01-04T00:00:30Z"}
---
{apiVersion: velero.io/v1, kind: Backup, metadata: {name: new, namespace: velero}}
---
apiVersion: velero.io/v1
kind: BackupStorageLocation
metadata: {name: default, namespace: velero}
status: {phase: Available, lastValidationTime: "2025-01-04T00:00:00Z"}
---
{apiVersion: velero.io/v1, kind: BackupStorageLocation, metadata: {name: new, namespace: velero}}
---
{apiVersion: velero.io/v1, kind: Restore, metadata: {name: new, namespace: velero}}
