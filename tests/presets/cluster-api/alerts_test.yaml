rule_files: [../../../deploy/chart/files/presets/cluster-api.yaml]
evaluation_interval: 5m
tests:
  - name: certificates that expire in 10 and in 20 days
    interval: 5m
    input_series:
      - {series: 'kube_capi_machine_certificates_expiration_timestamp_seconds{namespace="fleet", name="old", cluster_name="east", pod="a"}', values: 864000x30}
      - {series: 'kube_customresource_health{namespace="fleet", name="old", customresource_group="cluster.x-k8s.io", customresource_kind="Machine", health="healthy", team="pay", pod="a"}', values: 1x30}
      - {series: 'kube_capi_machine_certificates_expiration_timestamp_seconds{namespace="fleet", name="ignored", cluster_name="east", pod="a"}', values: 864000x30}
      - {series: 'kube_customresource_health{namespace="fleet", name="ignored", customresource_group="cluster.x-k8s.io", customresource_kind="Machine", health="suspended", reason="Ignored", pod="a"}', values: 1x30}
      - {series: 'kube_capi_machine_certificates_expiration_timestamp_seconds{namespace="fleet", name="old", cluster_name="east", pod="b"}', values: 864000x30}
      - {series: 'kube_capi_machine_certificates_expiration_timestamp_seconds{namespace="fleet", name="young", cluster_name="east", pod="a"}', values: 1728000x30}
    alert_rule_test:
      - {eval_time: 30m, alertname: ClusterAPIMachineCertificatesExpiring, exp_alerts: []}
      - eval_time: 2h
        alertname: ClusterAPIMachineCertificatesExpiring
        exp_alerts:
          - exp_labels: {severity: warning, namespace: fleet, name: old, cluster_name: east, customresource_group: cluster.x-k8s.io, customresource_kind: Machine, team: pay}
            exp_annotations:
              summary: A control plane machine's certificates are about to expire.
              description: The certificates of the machine fleet/old expire within 14 days, or have expired. Roll out the control plane of east.
