# Alerts on the cloudnative-pg preset. A backup that fails already raises a health alert.
groups:
  - name: cr-state-metrics.cloudnative-pg
    rules:
      # By default the operator renews its own certificates 7 days ahead.
      - alert: CloudNativePGCertificateExpiring
        expr: |
          min by (cluster, namespace, exported_namespace, name, secret) (
            kube_cnpg_cluster_certificate_expiration_timestamp_seconds
          ) - time() < 5 * 86400
        for: 1h
        labels:
          severity: warning
        annotations:
          summary: A PostgreSQL cluster's certificate is about to expire.
          description: >-
            The certificate {{ $labels.secret }} of the cluster {{ or $labels.exported_namespace $labels.namespace }}/{{ $labels.name }}
            expires within 5 days, or has expired.

      - alert: CloudNativePGScheduledBackupMissed
        expr: |
          time() - max by (cluster, namespace, exported_namespace, name) (
            kube_cnpg_scheduled_backup_next_attempt_timestamp_seconds
            unless kube_cnpg_scheduled_backup_suspended == 1
          ) > 3600
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: A scheduled PostgreSQL backup has not started.
          description: >-
            The ScheduledBackup {{ or $labels.exported_namespace $labels.namespace }}/{{ $labels.name }} was due over an hour ago.
            Check that the operator runs, and that no earlier backup is stuck.
