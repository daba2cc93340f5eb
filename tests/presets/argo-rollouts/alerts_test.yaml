rule_files: [../../../deploy/chart/files/presets/argo-rollouts.yaml]
tests:
  # Pods a and b are replicas. "moved" is scraped without honor_labels.
  - interval: 1m
    input_series:
      - series: 'kube_argo_rollouts_rollout_pause_start_timestamp_seconds{cluster="east", namespace="shop", name="unsure", reason="InconclusiveAnalysisRun", pod="a"}'
        values: 0x200
      - {series: 'kube_customresource_health{cluster="east", namespace="shop", name="unsure", customresource_group="argoproj.io", customresource_kind="Rollout", health="healthy", team="pay", pod="a"}', values: 1x200}
      - series: 'kube_argo_rollouts_rollout_pause_start_timestamp_seconds{cluster="east", namespace="shop", name="unsure", reason="InconclusiveAnalysisRun", pod="b"}'
        values: 0x200
      - series: 'kube_argo_rollouts_rollout_pause_start_timestamp_seconds{cluster="east", namespace="monitoring", exported_namespace="shop", name="moved", reason="InconclusiveExperiment", pod="a"}'
        values: 0x200
      - series: 'kube_argo_rollouts_rollout_pause_start_timestamp_seconds{cluster="east", namespace="shop", name="step", reason="CanaryPauseStep", pod="a"}'
        values: 0x200
      - series: 'kube_argo_rollouts_rollout_pause_start_timestamp_seconds{cluster="east", namespace="shop", name="promoted", reason="InconclusiveAnalysisRun", pod="a"}'
        values: 0x10 stale
      - series: 'kube_argo_rollouts_rollout_pause_start_timestamp_seconds{cluster="east", namespace="shop", name="ignored", reason="InconclusiveAnalysisRun", pod="a"}'
        values: 0x200
      - series: 'kube_customresource_health{cluster="east", namespace="shop", name="ignored", customresource_group="argoproj.io", customresource_kind="Rollout", health="suspended", reason="Ignored", pod="a"}'
        values: 1x200
    alert_rule_test:
      - alertname: ArgoRolloutInconclusive
        eval_time: 10m
        exp_alerts: []
      - alertname: ArgoRolloutInconclusive
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, cluster: east, namespace: shop, name: unsure, customresource_group: argoproj.io, customresource_kind: Rollout, team: pay}
            exp_annotations:
              summary: Rollout shop/unsure waits for a decision.
              description: An analysis or experiment was inconclusive. The rollout stays paused until someone promotes or aborts it.
          - exp_labels: {severity: warning, cluster: east, namespace: monitoring, exported_namespace: shop, name: moved}
            exp_annotations:
              summary: Rollout shop/moved waits for a decision.
              description: An analysis or experiment was inconclusive. The rollout stays paused until someone promotes or aborts it.
