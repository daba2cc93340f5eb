# Alerts on the metrics of the external-secrets preset.
#
# In a rule, the first parentheses hold the condition. The rest adds the routing labels of the object's
# health series, if it has one, and leaves out an object that is ignored or being deleted.
groups:
  - name: cr-state-metrics.external-secrets
    rules:
      # Ready stays true when the controller stops. A refresh that fails is left to the health alerts.
      - alert: ExternalSecretRefreshOverdue
        expr: |
          (
            time() - max by (cluster, namespace, exported_namespace, name) (kube_external_secrets_refresh_timestamp_seconds{customresource_kind="ExternalSecret"})
            > 2 * max by (cluster, namespace, exported_namespace, name) (kube_external_secrets_refresh_interval_seconds{customresource_kind="ExternalSecret"} > 0)
            unless on (cluster, namespace, exported_namespace, name)
            kube_customresource_health{customresource_group="external-secrets.io", customresource_kind="ExternalSecret", health="degraded"}
          )
          * on (cluster, namespace, exported_namespace, name) group_right ()
          group without (
            health, reason, customresource_version,
            job, instance, pod, container, endpoint, service, node, prometheus, prometheus_replica, replica,
            pod_name, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash,
            statefulset_kubernetes_io_pod_name, apps_kubernetes_io_pod_index, app_kubernetes_io_version, helm_sh_chart
          ) (
            kube_customresource_health{customresource_group="external-secrets.io", customresource_kind="ExternalSecret"}
            or on (cluster, namespace, exported_namespace, name) kube_external_secrets_refresh_timestamp_seconds{customresource_kind="ExternalSecret"}
          )
          unless on (cluster, namespace, exported_namespace, name)
          kube_customresource_health{customresource_group="external-secrets.io", customresource_kind="ExternalSecret", reason=~"Ignored|Deleting"}
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: ExternalSecret {{ or $labels.exported_namespace $labels.namespace }}/{{ $labels.name }} is not being refreshed.
          description: Two refresh intervals have passed with neither a refresh nor an error. Check that the controller runs and keeps up.
