rule_files: [../../../deploy/chart/files/presets/cert-manager.yaml]
tests:
  # Pods a and b are replicas. "moved" is scraped without honor_labels.
  - interval: 1m
    input_series:
      - series: 'kube_certmanager_certificate_renewal_timestamp_seconds{cluster="east", namespace="shop", name="late", pod="a"}'
        values: '0+0x200'
      - series: 'kube_certmanager_certificate_expiration_timestamp_seconds{cluster="east", namespace="shop", name="late", pod="a"}'
        values: '10000+0x200'
      - {series: 'kube_customresource_health{cluster="east", namespace="shop", name="late", customresource_group="cert-manager.io", customresource_kind="Certificate", health="healthy", team="pay", pod="a"}', values: 1x200}
      - series: 'kube_certmanager_certificate_renewal_timestamp_seconds{cluster="east", namespace="shop", name="late", pod="b"}'
        values: '0+0x200'
      - series: 'kube_certmanager_certificate_expiration_timestamp_seconds{cluster="east", namespace="shop", name="late", pod="b"}'
        values: '10000+0x200'
      - series: 'kube_certmanager_certificate_renewal_timestamp_seconds{cluster="east", namespace="monitoring", exported_namespace="shop", name="moved", pod="a"}'
        values: '0+0x200'
      - series: 'kube_certmanager_certificate_expiration_timestamp_seconds{cluster="east", namespace="monitoring", exported_namespace="shop", name="moved", pod="a"}'
        values: '10000+0x200'
      - series: 'kube_certmanager_certificate_renewal_timestamp_seconds{cluster="east", namespace="shop", name="fresh", pod="a"}'
        values: '20000+0x200'
      - series: 'kube_certmanager_certificate_expiration_timestamp_seconds{cluster="east", namespace="shop", name="fresh", pod="a"}'
        values: '30000+0x200'
      - series: 'kube_certmanager_certificate_renewal_timestamp_seconds{cluster="east", namespace="shop", name="failed", pod="a"}'
        values: '0+0x200'
      - series: 'kube_certmanager_certificate_expiration_timestamp_seconds{cluster="east", namespace="shop", name="failed", pod="a"}'
        values: '10000+0x200'
      - series: 'kube_customresource_health{cluster="east", namespace="shop", name="failed", customresource_group="cert-manager.io", customresource_kind="Certificate", health="degraded", reason="IssuingFailed", pod="a"}'
        values: 1x200
      - series: 'kube_certmanager_certificate_renewal_timestamp_seconds{cluster="east", namespace="shop", name="ignored", pod="a"}'
        values: '0+0x200'
      - series: 'kube_certmanager_certificate_expiration_timestamp_seconds{cluster="east", namespace="shop", name="ignored", pod="a"}'
        values: '10000+0x200'
      - series: 'kube_customresource_health{cluster="east", namespace="shop", name="ignored", customresource_group="cert-manager.io", customresource_kind="Certificate", health="suspended", reason="Ignored", pod="a"}'
        values: 1x200
    alert_rule_test:
      - alertname: CertManagerRenewalOverdue
        eval_time: 70m
        exp_alerts: []
      - alertname: CertManagerRenewalOverdue
        eval_time: 80m
        exp_alerts:
          - exp_labels: {severity: warning, cluster: east, namespace: shop, name: late, customresource_group: cert-manager.io, customresource_kind: Certificate, team: pay}
            exp_annotations:
              summary: Certificate shop/late is overdue for renewal.
              description: Its renewal time passed over an hour ago, and no attempt has failed. Check that cert-manager runs, and look for a pending CertificateRequest.
          - exp_labels: {severity: warning, cluster: east, namespace: monitoring, exported_namespace: shop, name: moved}
            exp_annotations:
              summary: Certificate shop/moved is overdue for renewal.
              description: Its renewal time passed over an hour ago, and no attempt has failed. Check that cert-manager runs, and look for a pending CertificateRequest.
      - alertname: CertManagerCertificateExpiring
        eval_time: 135m
        exp_alerts: []
      - alertname: CertManagerCertificateExpiring
        eval_time: 145m
        exp_alerts:
          - exp_labels: {severity: warning, cluster: east, namespace: shop, name: late, customresource_group: cert-manager.io, customresource_kind: Certificate, team: pay}
            exp_annotations:
              summary: Certificate shop/late is about to expire, or has expired.
              description: Most of the time for renewing it has passed. Check its conditions and its issuer.
          - exp_labels: {severity: warning, cluster: east, namespace: shop, name: failed, customresource_group: cert-manager.io, customresource_kind: Certificate}
            exp_annotations:
              summary: Certificate shop/failed is about to expire, or has expired.
              description: Most of the time for renewing it has passed. Check its conditions and its issuer.
          - exp_labels: {severity: warning, cluster: east, namespace: monitoring, exported_namespace: shop, name: moved}
            exp_annotations:
              summary: Certificate shop/moved is about to expire, or has expired.
              description: Most of the time for renewing it has passed. Check its conditions and its issuer.
