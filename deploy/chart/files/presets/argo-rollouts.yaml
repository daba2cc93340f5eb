# Alerts on the metrics of the argo-rollouts preset.
groups:
  - name: cr-state-metrics.argo-rollouts
    rules:
      # A paused rollout is suspended, which raises no health alert. This pause, though, nobody asked for.
      - alert: ArgoRolloutInconclusive
        expr: |
          group by (cluster, namespace, exported_namespace, name) (
            kube_argo_rollouts_rollout_pause_start_timestamp_seconds{reason=~"Inconclusive.*"}
          )
          unless on (cluster, namespace, exported_namespace, name)
          kube_customresource_health{customresource_group="argoproj.io", customresource_kind="Rollout", reason=~"Ignored|Deleting"}
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: Rollout {{ or $labels.exported_namespace $labels.namespace }}/{{ $labels.name }} waits for a decision.
          description: An analysis or experiment was inconclusive. The rollout stays paused until someone promotes or aborts it.
