# Alerts on the karpenter preset.
groups:
  - name: cr-state-metrics.karpenter
    rules:
      # A limit of zero turns a pool off on purpose, and a static pool does not grow with demand.
      - alert: KarpenterNodePoolNearLimit
        expr: |
          max by (cluster, namespace, exported_namespace, name, resource) (
            kube_karpenter_nodepool_usage / (kube_karpenter_nodepool_limit > 0)
            unless ignoring (resource) kube_karpenter_nodepool_desired_nodes
          ) >= 0.9
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: A Karpenter NodePool is near its limit.
          description: >-
            The NodePool {{ $labels.name }} is at {{ $value | humanizePercentage }} of its limit for {{ $labels.resource }}.
            At the limit it launches no more nodes.
