# Alerts on the cluster-api preset.
groups:
  - name: cr-state-metrics.cluster-api
    rules:
      # Lower this if your control planes are set to replace their machines later than 14 days ahead.
      - alert: ClusterAPIMachineCertificatesExpiring
        expr: |
          min by (cluster, namespace, exported_namespace, name, cluster_name) (
            kube_capi_machine_certificates_expiration_timestamp_seconds
          ) - time() < 14 * 86400
        for: 1h
        labels:
          severity: warning
        annotations:
          summary: A control plane machine's certificates are about to expire.
          description: >-
            The certificates of the machine {{ or $labels.exported_namespace $labels.namespace }}/{{ $labels.name }}
            expire within 14 days, or have expired. Roll out the control plane of {{ $labels.cluster_name }}.
