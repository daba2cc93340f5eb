# Alerts on the velero preset. A single backup that fails already raises a health alert.
groups:
  - name: cr-state-metrics.velero
    rules:
      # The 6 hours leave time for a backup to run. Each shard knows only its own Backups, hence the max.
      - alert: VeleroScheduleBackupTooOld
        expr: |
          max by (cluster, namespace, exported_namespace, name) (
            (
              kube_velero_schedule_period_seconds + 6 * 3600
              < on (cluster, namespace, exported_namespace, schedule) group_left ()
              time() - max by (cluster, namespace, exported_namespace, schedule) (kube_velero_schedule_last_success_timestamp_seconds)
            )
            unless on (cluster, namespace, exported_namespace, name) kube_velero_schedule_paused == 1
          )
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: A Velero schedule has no recent good backup.
          description: >-
            The last Completed backup of the schedule {{ or $labels.exported_namespace $labels.namespace }}/{{ $labels.name }}
            is more than {{ $value | humanizeDuration }} old.

      # A new schedule is left alone until it has tried, or should have.
      - alert: VeleroScheduleHasNoGoodBackup
        expr: |
          group by (cluster, namespace, exported_namespace, name) (
            (
              kube_velero_schedule_last_attempt_timestamp_seconds
              or time() - kube_velero_schedule_created_timestamp_seconds > kube_velero_schedule_period_seconds
            )
            unless on (cluster, namespace, exported_namespace, schedule) kube_velero_schedule_last_success_timestamp_seconds
            unless on (cluster, namespace, exported_namespace, name) kube_velero_schedule_paused == 1
          )
        for: 6h
        labels:
          severity: warning
        annotations:
          summary: A Velero schedule has no good backup at all.
          description: >-
            No backup of the schedule {{ or $labels.exported_namespace $labels.namespace }}/{{ $labels.name }}
            has completed, or all that did have expired.
