# Alerts on the karpenter preset.
#
# In a rule, the first parentheses hold the condition. The rest adds the routing labels of the object's
# health series, if it has one, and leaves out an object that is ignored or being deleted.
groups:
  - name: cr-state-metrics.karpenter
    rules:
      # A limit of zero turns a pool off on purpose, and a static pool does not grow with demand.
      - alert: KarpenterNodePoolNearLimit
        expr: |
          (
            max by (cluster, namespace, exported_namespace, name) (
              kube_karpenter_nodepool_usage / (kube_karpenter_nodepool_limit > 0)
              unless ignoring (resource) kube_karpenter_nodepool_desired_nodes
            ) >= 0.9
          )
          * on (cluster, namespace, exported_namespace, name) group_right ()
          group without (
            health, reason, customresource_version, resource,
            job, instance, pod, container, endpoint, service, node, prometheus, prometheus_replica, replica,
            pod_name, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash,
            statefulset_kubernetes_io_pod_name, apps_kubernetes_io_pod_index, app_kubernetes_io_version, helm_sh_chart
          ) (
            kube_customresource_health{customresource_group="karpenter.sh", customresource_kind="NodePool"}
            or on (cluster, namespace, exported_namespace, name) kube_karpenter_nodepool_limit
          )
          unless on (cluster, namespace, exported_namespace, name)
          kube_customresource_health{customresource_group="karpenter.sh", customresource_kind="NodePool", reason=~"Ignored|Deleting"}
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: A Karpenter NodePool is near its limit.
          description: >-
            The NodePool {{ $labels.name }} is at {{ $value | humanizePercentage }} of its limit
            {{- with printf "topk(1, kube_karpenter_nodepool_usage{cluster=%q, name=%q} / (kube_karpenter_nodepool_limit > 0))"
            (or $labels.cluster "") $labels.name | query }} for {{ . | first | label "resource" }}{{ end }}.
            At the limit it launches no more nodes.
