rule_files: [../../../deploy/chart/files/presets/external-secrets.yaml]
tests:
  # Pods a and b are replicas. "moved" is scraped without honor_labels.
  - interval: 1m
    input_series:
      - series: 'kube_external_secrets_refresh_timestamp_seconds{cluster="east", namespace="shop", name="stale", customresource_kind="ExternalSecret", pod="a"}'
        values: 0x200
      - series: 'kube_external_secrets_refresh_interval_seconds{cluster="east", namespace="shop", name="stale", customresource_kind="ExternalSecret", pod="a"}'
        values: 3600x200
      - {series: 'kube_customresource_health{cluster="east", namespace="shop", name="stale", customresource_group="external-secrets.io", customresource_kind="ExternalSecret", health="healthy", team="pay", pod="a"}', values: 1x200}
      - series: 'kube_external_secrets_refresh_timestamp_seconds{cluster="east", namespace="shop", name="stale", customresource_kind="ExternalSecret", pod="b"}'
        values: 0x200
      - series: 'kube_external_secrets_refresh_interval_seconds{cluster="east", namespace="shop", name="stale", customresource_kind="ExternalSecret", pod="b"}'
        values: 3600x200
      - series: 'kube_external_secrets_refresh_timestamp_seconds{cluster="east", namespace="monitoring", exported_namespace="shop", name="moved", customresource_kind="ExternalSecret", pod="a"}'
        values: 0x200
      - series: 'kube_external_secrets_refresh_interval_seconds{cluster="east", namespace="monitoring", exported_namespace="shop", name="moved", customresource_kind="ExternalSecret", pod="a"}'
        values: 3600x200
      - series: 'kube_external_secrets_refresh_timestamp_seconds{cluster="east", namespace="shop", name="fresh", customresource_kind="ExternalSecret", pod="a"}'
        values: 0+60x200
      - series: 'kube_external_secrets_refresh_interval_seconds{cluster="east", namespace="shop", name="fresh", customresource_kind="ExternalSecret", pod="a"}'
        values: 60x200
      - series: 'kube_external_secrets_refresh_timestamp_seconds{cluster="east", namespace="shop", name="once", customresource_kind="ExternalSecret", pod="a"}'
        values: 0x200
      - series: 'kube_external_secrets_refresh_interval_seconds{cluster="east", namespace="shop", name="once", customresource_kind="ExternalSecret", pod="a"}'
        values: 0x200
      - series: 'kube_external_secrets_refresh_timestamp_seconds{cluster="east", namespace="shop", name="push", customresource_kind="PushSecret", pod="a"}'
        values: 0x200
      - series: 'kube_external_secrets_refresh_interval_seconds{cluster="east", namespace="shop", name="push", customresource_kind="PushSecret", pod="a"}'
        values: 60x200
      - series: 'kube_external_secrets_refresh_timestamp_seconds{cluster="east", namespace="shop", name="failed", customresource_kind="ExternalSecret", pod="a"}'
        values: 0x200
      - series: 'kube_external_secrets_refresh_interval_seconds{cluster="east", namespace="shop", name="failed", customresource_kind="ExternalSecret", pod="a"}'
        values: 3600x200
      - series: 'kube_customresource_health{cluster="east", namespace="shop", name="failed", customresource_group="external-secrets.io", customresource_kind="ExternalSecret", health="degraded", reason="SecretSyncedError", pod="a"}'
        values: 1x200
      - series: 'kube_external_secrets_refresh_timestamp_seconds{cluster="east", namespace="shop", name="ignored", customresource_kind="ExternalSecret", pod="a"}'
        values: 0x200
      - series: 'kube_external_secrets_refresh_interval_seconds{cluster="east", namespace="shop", name="ignored", customresource_kind="ExternalSecret", pod="a"}'
        values: 3600x200
      - series: 'kube_customresource_health{cluster="east", namespace="shop", name="ignored", customresource_group="external-secrets.io", customresource_kind="ExternalSecret", health="suspended", reason="Ignored", pod="a"}'
        values: 1x200
    alert_rule_test:
      - alertname: ExternalSecretRefreshOverdue
        eval_time: 130m
        exp_alerts: []
      - alertname: ExternalSecretRefreshOverdue
        eval_time: 140m
        exp_alerts:
          - exp_labels: {severity: warning, cluster: east, namespace: shop, name: stale, customresource_group: external-secrets.io, customresource_kind: ExternalSecret, team: pay}
            exp_annotations:
              summary: ExternalSecret shop/stale is not being refreshed.
              description: Two refresh intervals have passed with neither a refresh nor an error. Check that the controller runs and keeps up.
          - exp_labels: {severity: warning, cluster: east, namespace: monitoring, exported_namespace: shop, name: moved, customresource_kind: ExternalSecret}
            exp_annotations:
              summary: ExternalSecret shop/moved is not being refreshed.
              description: Two refresh intervals have passed with neither a refresh nor an error. Check that the controller runs and keeps up.
