# Alerts on the velero preset. A single backup that fails already raises a health alert.
#
# In a rule, the first parentheses hold the condition. The rest adds the routing labels of the object's
# health series, if it has one, and leaves out an object that is ignored or being deleted.
groups:
  - name: cr-state-metrics.velero
    rules:
      # The 6 hours leave time for a backup to run. Each shard knows only its own Backups, hence the max.
      - alert: VeleroScheduleBackupTooOld
        expr: |
          (
            max by (cluster, namespace, exported_namespace, name) (
              (
                kube_velero_schedule_period_seconds + 6 * 3600
                < on (cluster, namespace, exported_namespace, schedule) group_left ()
                time() - max by (cluster, namespace, exported_namespace, schedule) (kube_velero_schedule_last_success_timestamp_seconds)
              )
              unless on (cluster, namespace, exported_namespace, name) kube_velero_schedule_paused == 1
            )
          )
          * on (cluster, namespace, exported_namespace, name) group_right ()
          group without (
            health, reason, customresource_version, schedule,
            job, instance, pod, container, endpoint, service, node, prometheus, prometheus_replica, replica,
            pod_name, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash,
            statefulset_kubernetes_io_pod_name, apps_kubernetes_io_pod_index, app_kubernetes_io_version, helm_sh_chart
          ) (
            kube_customresource_health{customresource_group="velero.io", customresource_kind="Schedule"}
            or on (cluster, namespace, exported_namespace, name) kube_velero_schedule_period_seconds
          )
          unless on (cluster, namespace, exported_namespace, name)
          kube_customresource_health{customresource_group="velero.io", customresource_kind="Schedule", reason=~"Ignored|Deleting"}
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
          (
            group by (cluster, namespace, exported_namespace, name) (
              (
                kube_velero_schedule_last_attempt_timestamp_seconds
                or time() - kube_velero_schedule_created_timestamp_seconds > kube_velero_schedule_period_seconds
              )
              unless on (cluster, namespace, exported_namespace, schedule) kube_velero_schedule_last_success_timestamp_seconds
              unless on (cluster, namespace, exported_namespace, name) kube_velero_schedule_paused == 1
            )
          )
          * on (cluster, namespace, exported_namespace, name) group_right ()
          group without (
            health, reason, customresource_version, schedule,
            job, instance, pod, container, endpoint, service, node, prometheus, prometheus_replica, replica,
            pod_name, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash,
            statefulset_kubernetes_io_pod_name, apps_kubernetes_io_pod_index, app_kubernetes_io_version, helm_sh_chart
          ) (
            kube_customresource_health{customresource_group="velero.io", customresource_kind="Schedule"}
            or on (cluster, namespace, exported_namespace, name) kube_velero_schedule_created_timestamp_seconds
          )
          unless on (cluster, namespace, exported_namespace, name)
          kube_customresource_health{customresource_group="velero.io", customresource_kind="Schedule", reason=~"Ignored|Deleting"}
        for: 6h
        labels:
          severity: warning
        annotations:
          summary: A Velero schedule has no good backup at all.
          description: >-
            No backup of the schedule {{ or $labels.exported_namespace $labels.namespace }}/{{ $labels.name }}
            has completed, or all that did have expired.
