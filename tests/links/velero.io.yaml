# Model-labelled objects, after Velero's controllers.
# A storage location that is down explains what could not reach it.
apiVersion: velero.io/v1
kind: BackupStorageLocation
metadata: {name: s3, namespace: down}
status: {phase: Unavailable}
expectCause: itself
---
apiVersion: velero.io/v1
kind: Backup
metadata: {name: refused, namespace: down}
spec: {storageLocation: s3}
status:
  phase: FailedValidation
  validationErrors: ["backup can't be created because BackupStorageLocation s3 is in Unavailable status."]
expectCause: BackupStorageLocation/s3
---
apiVersion: velero.io/v1
kind: BackupRepository
metadata: {name: shop, namespace: down}
spec: {backupStorageLocation: s3}
status: {phase: NotReady}
expectCause: BackupStorageLocation/s3
---
apiVersion: velero.io/v1
kind: Restore
metadata: {name: refused, namespace: down}
spec: {backupName: partly}
status: {phase: FailedValidation, validationErrors: ["The BSL s3 is unavailable, cannot retrieve the backup"]}
expectCause: BackupStorageLocation/s3
---
apiVersion: velero.io/v1
kind: Backup
metadata: {name: partly, namespace: down}
spec: {storageLocation: s3}
status: {phase: PartiallyFailed, errors: 1}
expectCause: itself
---
apiVersion: velero.io/v1
kind: Backup
metadata: {name: invalid, namespace: down}
spec: {storageLocation: s3}
status: {phase: FailedValidation, validationErrors: ["Invalid included/excluded namespace lists: x"]}
expectCause: itself
---
# A Restore needs its Backup to exist.
apiVersion: velero.io/v1
kind: Restore
metadata: {name: lost, namespace: down}
spec: {backupName: gone}
status: {phase: FailedValidation, validationErrors: ["Error retrieving backup: not found"]}
expectCause: Backup/gone
---
apiVersion: velero.io/v1
kind: Restore
metadata: {name: invalid, namespace: down}
spec: {backupName: gone}
status: {phase: FailedValidation, validationErrors: ["Invalid ExistingResourcePolicy: x"]}
expectCause: itself
---
# A success ends the earlier failures of a Schedule's Backups, and of their volumes.
apiVersion: velero.io/v1
kind: Backup
metadata: {name: nightly-1, namespace: again, labels: {velero.io/schedule-name: nightly}}
status: {phase: PartiallyFailed, completionTimestamp: "2026-06-20T01:00:00Z"}
expectCause: past
---
apiVersion: velero.io/v2alpha1
kind: DataUpload
metadata:
  name: nightly-1-a
  namespace: again
  ownerReferences: [{apiVersion: velero.io/v1, kind: Backup, name: nightly-1}]
status: {phase: Failed}
expectCause: past
---
apiVersion: velero.io/v1
kind: Backup
metadata: {name: nightly-2, namespace: again, labels: {velero.io/schedule-name: nightly}}
status: {phase: Completed, completionTimestamp: "2026-06-20T02:00:00Z"}
