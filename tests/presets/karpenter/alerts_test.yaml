rule_files: [../../../deploy/chart/files/presets/karpenter.yaml]
evaluation_interval: 5m
tests:
  - name: only a pool that can grow and is nearly full
    interval: 5m
    input_series:
      - {series: 'kube_karpenter_nodepool_usage{name="full", resource="cpu", pod="a"}', values: 95x10}
      - {series: 'kube_karpenter_nodepool_limit{name="full", resource="cpu", pod="a"}', values: 100x10}
      - {series: 'kube_customresource_health{name="full", customresource_group="karpenter.sh", customresource_kind="NodePool", health="healthy", team="pay", pod="a"}', values: 1x10}
      - {series: 'kube_karpenter_nodepool_usage{name="ignored", resource="cpu", pod="a"}', values: 95x10}
      - {series: 'kube_karpenter_nodepool_limit{name="ignored", resource="cpu", pod="a"}', values: 100x10}
      - {series: 'kube_customresource_health{name="ignored", customresource_group="karpenter.sh", customresource_kind="NodePool", health="suspended", reason="Ignored", pod="a"}', values: 1x10}
      - {series: 'kube_karpenter_nodepool_usage{name="full", resource="cpu", pod="b"}', values: 95x10}
      - {series: 'kube_karpenter_nodepool_limit{name="full", resource="cpu", pod="b"}', values: 100x10}
      - {series: 'kube_karpenter_nodepool_usage{name="roomy", resource="cpu", pod="a"}', values: 50x10}
      - {series: 'kube_karpenter_nodepool_limit{name="roomy", resource="cpu", pod="a"}', values: 100x10}
      - {series: 'kube_karpenter_nodepool_usage{name="off", resource="cpu", pod="a"}', values: 4x10}
      - {series: 'kube_karpenter_nodepool_limit{name="off", resource="cpu", pod="a"}', values: 0x10}
      - {series: 'kube_karpenter_nodepool_usage{name="static", resource="nodes", pod="a"}', values: 3x10}
      - {series: 'kube_karpenter_nodepool_limit{name="static", resource="nodes", pod="a"}', values: 3x10}
      - {series: 'kube_karpenter_nodepool_desired_nodes{name="static", pod="a"}', values: 3x10}
    alert_rule_test:
      - {eval_time: 10m, alertname: KarpenterNodePoolNearLimit, exp_alerts: []}
      - eval_time: 20m
        alertname: KarpenterNodePoolNearLimit
        exp_alerts:
          - exp_labels: {severity: warning, name: full, customresource_group: karpenter.sh, customresource_kind: NodePool, team: pay}
            exp_annotations:
              summary: A Karpenter NodePool is near its limit.
              description: The NodePool full is at 95% of its limit for cpu. At the limit it launches no more nodes.
