rule_files: [../../../deploy/chart/files/presets/cloudnative-pg.yaml]
evaluation_interval: 5m
tests:
  - name: certificates that expire in 4 and in 7 days
    interval: 5m
    input_series:
      - {series: 'kube_cnpg_cluster_certificate_expiration_timestamp_seconds{namespace="shop", name="orders", secret="server", pod="a"}', values: 345600x30}
      - {series: 'kube_cnpg_cluster_certificate_expiration_timestamp_seconds{namespace="shop", name="orders", secret="server", pod="b"}', values: 345600x30}
      - {series: 'kube_cnpg_cluster_certificate_expiration_timestamp_seconds{namespace="shop", name="orders", secret="ca", pod="a"}', values: 604800x30}
      - {series: 'kube_customresource_health{namespace="shop", name="orders", customresource_group="postgresql.cnpg.io", customresource_kind="Cluster", health="healthy", team="pay", pod="a"}', values: 1x30}
      - {series: 'kube_cnpg_cluster_certificate_expiration_timestamp_seconds{namespace="shop", name="ignored", secret="server", pod="a"}', values: 345600x30}
      - {series: 'kube_cnpg_cluster_certificate_expiration_timestamp_seconds{namespace="shop", name="ignored", secret="ca", pod="a"}', values: 604800x30}
      - {series: 'kube_customresource_health{namespace="shop", name="ignored", customresource_group="postgresql.cnpg.io", customresource_kind="Cluster", health="suspended", reason="Ignored", pod="a"}', values: 1x30}
    alert_rule_test:
      - {eval_time: 30m, alertname: CloudNativePGCertificateExpiring, exp_alerts: []}
      - eval_time: 2h
        alertname: CloudNativePGCertificateExpiring
        exp_alerts:
          - exp_labels: {severity: warning, namespace: shop, name: orders, customresource_group: postgresql.cnpg.io, customresource_kind: Cluster, team: pay}
            exp_annotations:
              summary: A PostgreSQL cluster's certificate is about to expire.
              description: "A certificate of the cluster shop/orders expires within 5 days, or has expired. Secret: server."
  - name: a missed backup, without honor_labels
    interval: 5m
    input_series:
      - {series: 'kube_cnpg_scheduled_backup_next_attempt_timestamp_seconds{namespace="monitoring", exported_namespace="shop", name="late", pod="a"}', values: 0x30}
      - {series: 'kube_cnpg_scheduled_backup_next_attempt_timestamp_seconds{namespace="monitoring", exported_namespace="shop", name="late", pod="b"}', values: 0x30}
      - {series: 'kube_cnpg_scheduled_backup_suspended{namespace="monitoring", exported_namespace="shop", name="late", pod="a"}', values: 0x30}
      - {series: 'kube_customresource_health{namespace="monitoring", exported_namespace="shop", name="late", customresource_group="postgresql.cnpg.io", customresource_kind="ScheduledBackup", health="healthy", team="pay", pod="a"}', values: 1x30}
      - {series: 'kube_cnpg_scheduled_backup_next_attempt_timestamp_seconds{namespace="monitoring", exported_namespace="shop", name="ignored", pod="a"}', values: 0x30}
      - {series: 'kube_cnpg_scheduled_backup_suspended{namespace="monitoring", exported_namespace="shop", name="ignored", pod="a"}', values: 0x30}
      - {series: 'kube_customresource_health{namespace="monitoring", exported_namespace="shop", name="ignored", customresource_group="postgresql.cnpg.io", customresource_kind="ScheduledBackup", health="suspended", reason="Ignored", pod="a"}', values: 1x30}
      - {series: 'kube_cnpg_scheduled_backup_next_attempt_timestamp_seconds{namespace="monitoring", exported_namespace="shop", name="on-time", pod="a"}', values: 86400x30}
      - {series: 'kube_cnpg_scheduled_backup_next_attempt_timestamp_seconds{namespace="monitoring", exported_namespace="shop", name="suspended", pod="a"}', values: 0x30}
      - {series: 'kube_cnpg_scheduled_backup_suspended{namespace="monitoring", exported_namespace="shop", name="suspended", pod="a"}', values: 1x30}
    alert_rule_test:
      - {eval_time: 1h, alertname: CloudNativePGScheduledBackupMissed, exp_alerts: []}
      - eval_time: 2h
        alertname: CloudNativePGScheduledBackupMissed
        exp_alerts:
          - exp_labels: {severity: warning, namespace: monitoring, exported_namespace: shop, name: late, customresource_group: postgresql.cnpg.io, customresource_kind: ScheduledBackup, team: pay}
            exp_annotations:
              summary: A scheduled PostgreSQL backup has not started.
              description: The ScheduledBackup shop/late was due over an hour ago. Check that the operator runs, and that no earlier backup is stuck.
