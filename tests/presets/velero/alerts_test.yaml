rule_files: [../../../deploy/chart/files/presets/velero.yaml]
evaluation_interval: 5m
tests:
  - name: an old backup
    interval: 5m
    input_series:
      - {series: 'kube_velero_schedule_period_seconds{namespace="velero", name="stale", schedule="stale", pod="a"}', values: 86400x400}
      - {series: 'kube_velero_schedule_period_seconds{namespace="velero", name="stale", schedule="stale", pod="b"}', values: 86400x400}
      - {series: 'kube_velero_schedule_last_success_timestamp_seconds{namespace="velero", schedule="stale", pod="a"}', values: 0x400}
      - {series: 'kube_customresource_health{namespace="velero", name="stale", customresource_group="velero.io", customresource_kind="Schedule", health="healthy", team="pay", pod="a"}', values: 1x400}
      - {series: 'kube_velero_schedule_period_seconds{namespace="velero", name="ignored", schedule="ignored", pod="a"}', values: 86400x400}
      - {series: 'kube_velero_schedule_last_success_timestamp_seconds{namespace="velero", schedule="ignored", pod="a"}', values: 0x400}
      - {series: 'kube_customresource_health{namespace="velero", name="ignored", customresource_group="velero.io", customresource_kind="Schedule", health="suspended", reason="Ignored", pod="a"}', values: 1x400}
      - {series: 'kube_velero_schedule_last_success_timestamp_seconds{namespace="velero", schedule="stale", pod="b"}', values: 0x400}
      # Another shard has the newer backup.
      - {series: 'kube_velero_schedule_period_seconds{namespace="velero", name="fresh", schedule="fresh", pod="a"}', values: 86400x400}
      - {series: 'kube_velero_schedule_last_success_timestamp_seconds{namespace="velero", schedule="fresh", pod="a"}', values: 0x400}
      - {series: 'kube_velero_schedule_last_success_timestamp_seconds{namespace="velero", schedule="fresh", pod="c"}', values: 86400x400}
      - {series: 'kube_velero_schedule_period_seconds{namespace="velero", name="weekly", schedule="weekly", pod="a"}', values: 604800x400}
      - {series: 'kube_velero_schedule_last_success_timestamp_seconds{namespace="velero", schedule="weekly", pod="a"}', values: 0x400}
      - {series: 'kube_velero_schedule_period_seconds{namespace="velero", name="paused", schedule="paused", pod="a"}', values: 86400x400}
      - {series: 'kube_velero_schedule_paused{namespace="velero", name="paused", schedule="paused", pod="a"}', values: 1x400}
      - {series: 'kube_velero_schedule_last_success_timestamp_seconds{namespace="velero", schedule="paused", pod="a"}', values: 0x400}
    alert_rule_test:
      - {eval_time: 30h, alertname: VeleroScheduleBackupTooOld, exp_alerts: []}
      - eval_time: 31h
        alertname: VeleroScheduleBackupTooOld
        exp_alerts:
          - exp_labels: {severity: warning, namespace: velero, name: stale, customresource_group: velero.io, customresource_kind: Schedule, team: pay}
            exp_annotations:
              summary: A Velero schedule has no recent good backup.
              description: The last Completed backup of the schedule velero/stale is more than 1d 6h 0m 0s old.
  - name: no good backup
    interval: 5m
    input_series:
      - {series: 'kube_velero_schedule_last_attempt_timestamp_seconds{namespace="velero", name="failing", schedule="failing", pod="a"}', values: 0x400}
      - {series: 'kube_customresource_health{namespace="velero", name="failing", customresource_group="velero.io", customresource_kind="Schedule", health="healthy", team="pay", pod="a"}', values: 1x400}
      - {series: 'kube_velero_schedule_last_attempt_timestamp_seconds{namespace="velero", name="ignored", schedule="ignored", pod="a"}', values: 0x400}
      - {series: 'kube_customresource_health{namespace="velero", name="ignored", customresource_group="velero.io", customresource_kind="Schedule", health="suspended", reason="Ignored", pod="a"}', values: 1x400}
      - {series: 'kube_velero_schedule_created_timestamp_seconds{namespace="velero", name="failing", schedule="failing", pod="a"}', values: 0x400}
      - {series: 'kube_velero_schedule_last_attempt_timestamp_seconds{namespace="velero", name="failing", schedule="failing", pod="b"}', values: 0x400}
      - {series: 'kube_velero_schedule_created_timestamp_seconds{namespace="velero", name="never-ran", schedule="never-ran", pod="a"}', values: 0x400}
      - {series: 'kube_velero_schedule_period_seconds{namespace="velero", name="never-ran", schedule="never-ran", pod="a"}', values: 86400x400}
      - {series: 'kube_velero_schedule_created_timestamp_seconds{namespace="velero", name="not-due", schedule="not-due", pod="a"}', values: 0x400}
      - {series: 'kube_velero_schedule_period_seconds{namespace="velero", name="not-due", schedule="not-due", pod="a"}', values: 604800x400}
      - {series: 'kube_velero_schedule_last_attempt_timestamp_seconds{namespace="velero", name="good", schedule="good", pod="a"}', values: 0x400}
      - {series: 'kube_velero_schedule_last_success_timestamp_seconds{namespace="velero", schedule="good", pod="c"}', values: 0x400}
      - {series: 'kube_velero_schedule_last_attempt_timestamp_seconds{namespace="velero", name="paused", schedule="paused", pod="a"}', values: 0x400}
      - {series: 'kube_velero_schedule_paused{namespace="velero", name="paused", schedule="paused", pod="a"}', values: 1x400}
    alert_rule_test:
      - {eval_time: 5h, alertname: VeleroScheduleHasNoGoodBackup, exp_alerts: []}
      - eval_time: 7h
        alertname: VeleroScheduleHasNoGoodBackup
        exp_alerts:
          - exp_labels: {severity: warning, namespace: velero, name: failing, customresource_group: velero.io, customresource_kind: Schedule, team: pay}
            exp_annotations:
              summary: A Velero schedule has no good backup at all.
              description: No backup of the schedule velero/failing has completed, or all that did have expired.
      - eval_time: 31h
        alertname: VeleroScheduleHasNoGoodBackup
        exp_alerts:
          - exp_labels: {severity: warning, namespace: velero, name: failing, customresource_group: velero.io, customresource_kind: Schedule, team: pay}
            exp_annotations:
              summary: A Velero schedule has no good backup at all.
              description: No backup of the schedule velero/failing has completed, or all that did have expired.
          - exp_labels: {severity: warning, namespace: velero, name: never-ran}
            exp_annotations:
              summary: A Velero schedule has no good backup at all.
              description: No backup of the schedule velero/never-ran has completed, or all that did have expired.
