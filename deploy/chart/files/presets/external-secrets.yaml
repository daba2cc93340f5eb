# Alerts on the metrics of the external-secrets preset.
groups:
  - name: cr-state-metrics.external-secrets
    rules:
      # Ready stays true when the controller stops. A refresh that fails is left to the health alerts.
      - alert: ExternalSecretRefreshOverdue
        expr: |
          time() - max by (cluster, namespace, exported_namespace, name) (kube_external_secrets_refresh_timestamp_seconds{customresource_kind="ExternalSecret"})
          > 2 * max by (cluster, namespace, exported_namespace, name) (kube_external_secrets_refresh_interval_seconds{customresource_kind="ExternalSecret"} > 0)
          unless on (cluster, namespace, exported_namespace, name)
          kube_customresource_health{customresource_group="external-secrets.io", customresource_kind="ExternalSecret", health="degraded"}
          unless on (cluster, namespace, exported_namespace, name)
          kube_customresource_health{customresource_group="external-secrets.io", customresource_kind="ExternalSecret", reason=~"Ignored|Deleting"}
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: ExternalSecret {{ or $labels.exported_namespace $labels.namespace }}/{{ $labels.name }} is not being refreshed.
          description: Two refresh intervals have passed with neither a refresh nor an error. Check that the controller runs and keeps up.
