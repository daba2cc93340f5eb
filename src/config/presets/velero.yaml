# Velero: each schedule's last good backup, backup results and storage locations
#
# Checked against the CRDs of Velero 1.18.1.
x-labels: &labels
  name: [metadata, name]
  namespace: [metadata, namespace]

spec:
  resources:
    - gvk: velero.io/Schedule
      resourcePlural: schedules
      standardMetrics: true
      metricNamePrefix: kube_velero_schedule
      # `schedule` repeats the name, to join these with the series that come from Backups.
      labelsFromPath: {<<: *labels, schedule: [metadata, name]}
      metrics:
        - name: info
          help: The schedule's cron expression.
          each: {type: Info, info: {labelsFromPath: {cron: [spec, schedule]}}}
        - name: paused
          help: Whether the schedule is paused.
          each: {type: Gauge, gauge: {path: [spec, paused], nilIsZero: true}}
        - name: created_timestamp_seconds
          help: When the schedule was created.
          each: {type: Gauge, gauge: {path: [metadata, creationTimestamp]}}
        - name: last_attempt_timestamp_seconds
          help: When the schedule last created a backup, whatever came of it.
          each: {type: Gauge, gauge: {path: [status, lastBackup]}}
        # Read from the cron expression's last three fields: day of the month, month and day of the week.
        - name: period_seconds
          help: A day, a week or 31 days, whichever is the shortest in which the schedule is sure to run.
          each:
            type: Gauge
            gauge:
              expr: |
                self.spec.schedule.matches("(@hourly|@daily|@midnight|( +[*?]){3}) *$") ? 86400
                : self.spec.schedule.matches("(@weekly|( +[*?]){2} +[^ ]+) *$") ? 7 * 86400
                : self.spec.schedule.matches("(@monthly| ([01]?[0-9]|2[0-8])( +[*?]){2}) *$") ? 31 * 86400
                : [86400, 7 * 86400, 31 * 86400].filter(period,
                    self.spec.schedule.matches("^@every ([0-9]+[hms])+$")
                    && duration(self.spec.schedule.substring(7)) <= period).min()

    - gvk: velero.io/Backup
      resourcePlural: backups
      standardMetrics: true
      metricNamePrefix: kube_velero
      # Velero shortens a schedule's name of more than 63 characters here, and then it no longer joins.
      labelsFromPath: {<<: *labels, schedule: [metadata, labels, velero.io/schedule-name]}
      metrics:
        # A Schedule does not record how its backups went. One with no good backup, or whose good ones have
        # all expired, has no such series: find it with `kube_velero_schedule_info unless on (namespace, schedule)`.
        - name: schedule_last_success_timestamp_seconds
          help: When the newest of the schedule's Completed backups finished.
          where: self.status.phase == "Completed" && "velero.io/schedule-name" in self.metadata.labels
          each: {type: Gauge, gauge: {path: [status, completionTimestamp]}}
          aggregate: {op: max, by: [namespace, schedule]}
        - name: backups
          help: The number of backups, by schedule and phase.
          labelsFromExpr: {phase: 'self.status.?phase.orValue("New")'}
          aggregate: {op: count, by: [namespace, schedule, phase]}
        - name: backup_duration_seconds
          help: How long the finished backup took.
          each:
            type: Gauge
            gauge: {expr: timestamp(self.status.completionTimestamp) - timestamp(self.status.startTimestamp)}
        # Velero leaves out a count of zero.
        - name: backup_errors
          help: The number of errors in the finished backup.
          where: has(self.status.completionTimestamp)
          each: {type: Gauge, gauge: {path: [status, errors], nilIsZero: true}}
        - name: backup_warnings
          help: The number of warnings in the finished backup.
          where: has(self.status.completionTimestamp)
          each: {type: Gauge, gauge: {path: [status, warnings], nilIsZero: true}}

    - gvk: velero.io/BackupStorageLocation
      resourcePlural: backupstoragelocations
      standardMetrics: true
      metricNamePrefix: kube_velero_storage_location
      labelsFromPath: *labels
      metrics:
        - name: last_validation_timestamp_seconds
          help: When Velero last checked whether it can reach the location.
          each: {type: Gauge, gauge: {path: [status, lastValidationTime]}}

    - {gvk: velero.io/Restore, resourcePlural: restores, standardMetrics: true}
