# Alerts on the cloudnative-pg preset. A backup that fails already raises a health alert.
#
# In a rule, the first parentheses hold the condition. The rest adds the routing labels of the object's
# health series, if it has one, and leaves out an object that is ignored or being deleted.
groups:
  - name: cr-state-metrics.cloudnative-pg
    rules:
      # By default the operator renews its own certificates 7 days ahead.
      - alert: CloudNativePGCertificateExpiring
        expr: |
          (
            min by (cluster, namespace, exported_namespace, name) (
              kube_cnpg_cluster_certificate_expiration_timestamp_seconds
            ) - time() < 5 * 86400
          )
          * on (cluster, namespace, exported_namespace, name) group_right ()
          group without (
            health, reason, customresource_version, cluster_name, secret,
            job, instance, pod, container, endpoint, service, node, prometheus, prometheus_replica, replica,
            pod_name, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash,
            statefulset_kubernetes_io_pod_name, apps_kubernetes_io_pod_index, app_kubernetes_io_version, helm_sh_chart
          ) (
            kube_customresource_health{customresource_group="postgresql.cnpg.io", customresource_kind="Cluster"}
            or on (cluster, namespace, exported_namespace, name) kube_cnpg_cluster_certificate_expiration_timestamp_seconds
          )
          unless on (cluster, namespace, exported_namespace, name)
          kube_customresource_health{customresource_group="postgresql.cnpg.io", customresource_kind="Cluster", reason=~"Ignored|Deleting"}
        for: 1h
        labels:
          severity: warning
        annotations:
          summary: A PostgreSQL cluster's certificate is about to expire.
          description: >-
            A certificate of the cluster {{ or $labels.exported_namespace $labels.namespace }}/{{ $labels.name }}
            expires within 5 days, or has expired.
            {{- range printf "min by (secret) (kube_cnpg_cluster_certificate_expiration_timestamp_seconds{cluster=%q,
            namespace=%q, exported_namespace=%q, name=%q}) - time() < 5 * 86400"
            (or $labels.cluster "") (or $labels.namespace "") (or $labels.exported_namespace "") $labels.name | query }}
            Secret: {{ . | label "secret" }}.{{ end }}

      - alert: CloudNativePGScheduledBackupMissed
        expr: |
          (
            time() - max by (cluster, namespace, exported_namespace, name) (
              kube_cnpg_scheduled_backup_next_attempt_timestamp_seconds
              unless kube_cnpg_scheduled_backup_suspended == 1
            ) > 3600
          )
          * on (cluster, namespace, exported_namespace, name) group_right ()
          group without (
            health, reason, customresource_version, cluster_name,
            job, instance, pod, container, endpoint, service, node, prometheus, prometheus_replica, replica,
            pod_name, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash,
            statefulset_kubernetes_io_pod_name, apps_kubernetes_io_pod_index, app_kubernetes_io_version, helm_sh_chart
          ) (
            kube_customresource_health{customresource_group="postgresql.cnpg.io", customresource_kind="ScheduledBackup"}
            or on (cluster, namespace, exported_namespace, name) kube_cnpg_scheduled_backup_next_attempt_timestamp_seconds
          )
          unless on (cluster, namespace, exported_namespace, name)
          kube_customresource_health{customresource_group="postgresql.cnpg.io", customresource_kind="ScheduledBackup", reason=~"Ignored|Deleting"}
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: A scheduled PostgreSQL backup has not started.
          description: >-
            The ScheduledBackup {{ or $labels.exported_namespace $labels.namespace }}/{{ $labels.name }} was due over an hour ago.
            Check that the operator runs, and that no earlier backup is stuck.
