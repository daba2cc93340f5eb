# Velero: velero.io/v1 and v2alpha1. A VolumeSnapshotLocation gets no status.
# Source: pkg/apis/velero and pkg/controller of velero d30d389b5.
spec:
  resources:
    - gvk: velero.io/Backup
      health: &new
        progressing: self.status.?phase.orValue("") == "" && !self.spec.?paused.orValue(false)
        reason: '"NotObserved"'
    - {gvk: velero.io/Restore, health: *new}
    - {gvk: velero.io/Schedule, health: *new}
    - {gvk: velero.io/BackupStorageLocation, health: *new}
    - {gvk: velero.io/BackupRepository, health: *new}
    - {gvk: velero.io/PodVolumeBackup, health: *new}
    - {gvk: velero.io/PodVolumeRestore, health: *new}
    - {gvk: velero.io/DataUpload, health: *new}
    - {gvk: velero.io/DataDownload, health: *new}
    - {gvk: velero.io/DeleteBackupRequest, health: *new}
    - {gvk: velero.io/DownloadRequest, health: *new}
    - {gvk: velero.io/ServerStatusRequest, health: *new}

    # These phases sound finished, but come before any data is moved.
    - gvk: velero.io/Backup
      health: &not-started
        progressing: self.status.phase in ["ReadyToStart", "Accepted", "Prepared"]
        reason: self.status.phase
    - {gvk: velero.io/PodVolumeBackup, health: *not-started}
    - {gvk: velero.io/PodVolumeRestore, health: *not-started}
    - {gvk: velero.io/DataUpload, health: *not-started}
    - {gvk: velero.io/DataDownload, health: *not-started}

    # Of a partial failure the status holds only a count.
    - gvk: velero.io/Backup
      health: &failed
        degraded: self.status.phase.contains("Failed")
        reason: self.status.phase
        message: |
          has(self.status.failureReason) ? self.status.failureReason :
          has(self.status.validationErrors) ? self.status.validationErrors.join("; ") :
          "errors in its log: " + string(self.status.errors)
        since: self.status.completionTimestamp
    - {gvk: velero.io/Restore, health: *failed}

    # A repository stays Ready though all its last maintenance jobs have failed, so that no space is freed.
    - gvk: velero.io/BackupRepository
      health:
        degraded: |
          self.status.phase == "Ready" && self.status.recentMaintenance.all(m, m.result == "Failed")
        reason: '"MaintenanceFailed"'
        message: self.status.recentMaintenance[-1].message

    # A request ends as Processed, however it went.
    - gvk: velero.io/DeleteBackupRequest
      health: &processed
        degraded: size(self.status.errors) > 0
        healthy: self.status.phase == "Processed"
        reason: '"Error"'
    - {gvk: velero.io/DownloadRequest, health: *processed}
    - {gvk: velero.io/ServerStatusRequest, health: *processed}

    - gvk: velero.io/Backup
      links:
        - runOf: &schedule self.metadata.labels["velero.io/schedule-name"]
        - {madeBy: *schedule, kind: Schedule}
        # One that has partly failed did reach its storage.
        - dependsOn: self.spec.storageLocation
          kind: BackupStorageLocation
          reasons: [Failed, FailedValidation]
          where: |
            !has(self.status.validationErrors) ||
            self.status.validationErrors.exists(e, e.matches("[Ss]torage ?[Ll]ocation"))
    # Its scheduleName only picks backups by their label, so that Schedule need not exist.
    - gvk: velero.io/Restore
      links:
        - dependsOn: self.spec.backupName
          kind: Backup
          group: velero.io
          reasons: [FailedValidation]
          where: self.status.validationErrors.exists(e, e.startsWith("Error retrieving backup"))
        - dependsOn: self.status.validationErrors.filter(e, e.startsWith("The BSL ")).map(e, e.split(" ")[2])
          kind: BackupStorageLocation
    - gvk: velero.io/BackupRepository
      links:
        - {dependsOn: self.spec.backupStorageLocation, kind: BackupStorageLocation}
    # It may own its Backups, but their failures do not explain its own.
    - gvk: velero.io/Schedule
      links:
        - {manages: '[]', where: 'false'}
