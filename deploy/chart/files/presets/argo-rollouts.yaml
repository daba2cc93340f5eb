# Alerts on the metrics of the argo-rollouts preset.
#
# In a rule, the first parentheses hold the condition. The rest adds the routing labels of the object's
# health series, if it has one, and leaves out an object that is ignored or being deleted.
groups:
  - name: cr-state-metrics.argo-rollouts
    rules:
      # A paused rollout is suspended, which raises no health alert. This pause, though, nobody asked for.
      - alert: ArgoRolloutInconclusive
        expr: |
          (
            group by (cluster, namespace, exported_namespace, name) (
              kube_argo_rollouts_rollout_pause_start_timestamp_seconds{reason=~"Inconclusive.*"}
            )
          )
          * on (cluster, namespace, exported_namespace, name) group_right ()
          group without (
            health, reason, customresource_version,
            job, instance, pod, container, endpoint, service, node, prometheus, prometheus_replica, replica,
            pod_name, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash,
            statefulset_kubernetes_io_pod_name, apps_kubernetes_io_pod_index, app_kubernetes_io_version, helm_sh_chart
          ) (
            kube_customresource_health{customresource_group="argoproj.io", customresource_kind="Rollout"}
            or on (cluster, namespace, exported_namespace, name) kube_argo_rollouts_rollout_pause_start_timestamp_seconds
          )
          unless on (cluster, namespace, exported_namespace, name)
          kube_customresource_health{customresource_group="argoproj.io", customresource_kind="Rollout", reason=~"Ignored|Deleting"}
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: Rollout {{ or $labels.exported_namespace $labels.namespace }}/{{ $labels.name }} waits for a decision.
          description: An analysis or experiment was inconclusive. The rollout stays paused until someone promotes or aborts it.
