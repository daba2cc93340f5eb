rule_files: [../../deploy/chart/files/alerts.yaml]
tests:
  - name: each problem has one alert, which says what is wrong and how many objects it affects
    interval: 1m
    input_series:
      - {series: 'cr_state_metrics_watch_up{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", state="live"}', values: 1x360}
      - {series: 'kube_customresource_problem{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", namespace="a", name="unready", problem="NotReady", team="pay"}', values: 105x360}
      - {series: 'kube_customresource_health{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", namespace="a", name="unready", health="degraded", reason="NoStock"}', values: 1x360}
      - {series: 'kube_customresource_problem{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", namespace="a", name="failed", problem="Unhealthy"}', values: 1x360}
      - {series: 'kube_customresource_health{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", namespace="a", name="failed", health="degraded", reason="Failed"}', values: 1x360}
      - {series: 'kube_customresource_problem{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", name="gone", problem="Missing", team="pay"}', values: 2000000x360}
      - {series: 'kube_customresource_problem{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", namespace="a", name="unseen", problem="NotObserved"}', values: 1x360}
      - {series: 'kube_customresource_problem{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", namespace="a", name="leaving", problem="Deleting"}', values: 1x360}
      - {series: 'kube_customresource_problem{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", namespace="a", name="slow", problem="Progressing"}', values: 3x360}
      - {series: 'kube_customresource_health{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", namespace="a", name="slow", health="progressing", reason="Packing"}', values: 1x360}
      # Degraded, and no problem: an effect, or a run that is past.
      - {series: 'kube_customresource_health{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", namespace="a", name="effect", health="degraded", reason="Failed"}', values: 1x360}
    alert_rule_test:
      - eval_time: 15m
        alertname: CustomResourceNotReady
        exp_alerts:
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, name: unready, namespace: a, team: pay}
            exp_annotations:
              summary: A custom resource is not Ready.
              description: "Cart a/unready has not been Ready for 15 minutes. Reason: NoStock. Objects affected: 105. To list them: cr-state-metrics health --effects"
              runbook_url: docs/runbook.md#customresourcenotready
      - eval_time: 15m
        alertname: CustomResourceUnhealthy
        exp_alerts:
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, name: failed, namespace: a}
            exp_annotations:
              summary: A custom resource is degraded.
              description: "Cart a/failed has been degraded for 15 minutes. Reason: Failed. Objects affected: 1. To list them: cr-state-metrics health --effects"
              runbook_url: docs/runbook.md#customresourceunhealthy
      - eval_time: 15m
        alertname: CustomResourceMissing
        exp_alerts:
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, name: gone, team: pay}
            exp_annotations:
              summary: A custom resource that others need does not exist.
              description: "Cart gone has been missing for 15 minutes, and objects in trouble refer to it. Objects affected: 2000000. To list them: cr-state-metrics health --effects"
              runbook_url: docs/runbook.md#customresourcemissing
      - eval_time: 15m
        alertname: CustomResourceGenerationNotObserved
        exp_alerts:
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, name: unseen, namespace: a}
            exp_annotations:
              summary: A controller has not seen a change to a custom resource.
              description: "Cart a/unseen has had no status for its current spec for 15 minutes. Check that its controller is running. Objects affected: 1. To list them: cr-state-metrics health --effects"
              runbook_url: docs/runbook.md#customresourcegenerationnotobserved
      - eval_time: 15m
        alertname: CustomResourceStuckDeleting
        exp_alerts:
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, name: leaving, namespace: a}
            exp_annotations:
              summary: A custom resource is stuck deleting.
              description: "Cart a/leaving has been deleting for 15 minutes. Check its finalizers and their controllers. Objects affected: 1. To list them: cr-state-metrics health --effects"
              runbook_url: docs/runbook.md#customresourcestuckdeleting
      - eval_time: 6h
        alertname: CustomResourceStuckProgressing
        exp_alerts:
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, name: slow, namespace: a}
            exp_annotations:
              summary: A custom resource is stuck progressing.
              description: "Cart a/slow has been progressing for 6 hours. Reason: Packing. Objects affected: 3. To list them: cr-state-metrics health --effects"
              runbook_url: docs/runbook.md#customresourcestuckprogressing
    promql_expr_test:
      - eval_time: 14m
        expr: count by (name) (ALERTS{alertstate="firing", alertname=~"CustomResource.*"})
        exp_samples: []
      - eval_time: 359m
        expr: count by (name) (ALERTS{alertstate="firing", alertname=~"CustomResource.*"})
        exp_samples:
          - {labels: '{name="unready"}', value: 1}
          - {labels: '{name="failed"}', value: 1}
          - {labels: '{name="gone"}', value: 1}
          - {labels: '{name="unseen"}', value: 1}
          - {labels: '{name="leaving"}', value: 1}

  - name: replicas, versions and a changing size give one alert, which a heal ends at once
    interval: 1m
    input_series:
      - {series: 'cr_state_metrics_watch_up{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", state="live"}', values: 1x30}
      - {series: 'cr_state_metrics_watch_up{job="x", instance="q", customresource_group="shop", customresource_kind="Cart", state="live"}', values: 1x30}
      - {series: 'kube_customresource_problem{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c", problem="NotReady", pod="p", customresource_version="v1"}', values: 1+1x19 stale}
      - {series: 'kube_customresource_problem{job="x", instance="q", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c", problem="NotReady", pod="q", customresource_version="v2"}', values: _x5 7x14 stale}
      - {series: 'kube_customresource_problem{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", namespace="a", name="later", problem="NotReady"}', values: _x4 1x26}
    promql_expr_test:
      - eval_time: 15m
        expr: count by (name) (ALERTS{alertstate="firing", alertname=~"CustomResource.*"})
        exp_samples:
          - {labels: '{name="c"}', value: 1}
      - eval_time: 19m
        expr: count by (name) (ALERTS{alertstate="firing", alertname=~"CustomResource.*"})
        exp_samples:
          - {labels: '{name="c"}', value: 1}
          - {labels: '{name="later"}', value: 1}
      - eval_time: 20m
        expr: count by (name) (ALERTS{alertstate="firing", alertname=~"CustomResource.*"})
        exp_samples:
          - {labels: '{name="later"}', value: 1}

  - name: a new pod neither restarts the wait nor ends the alert, and what healed meanwhile ends within 5 minutes
    interval: 1m
    input_series:
      - {series: 'cr_state_metrics_watch_up{job="x", instance="first", customresource_group="shop", customresource_kind="Cart", state="live"}', values: 1x7 stale}
      - {series: 'kube_customresource_problem{job="x", instance="first", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c", problem="NotReady"}', values: 1x7 stale}
      - {series: 'kube_customresource_problem{job="x", instance="first", customresource_group="shop", customresource_kind="Cart", namespace="a", name="healed", problem="NotReady"}', values: 1x7 stale}
      - {series: 'cr_state_metrics_watch_up{job="x", instance="second", customresource_group="shop", customresource_kind="Cart", state="live"}', values: _x11 1x8 stale}
      - {series: 'kube_customresource_problem{job="x", instance="second", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c", problem="NotReady"}', values: _x11 1x8 stale}
      - {series: 'kube_customresource_problem{job="x", instance="second", customresource_group="shop", customresource_kind="Cart", namespace="a", name="healed", problem="NotReady"}', values: _x11 1x8 stale}
      - {series: 'cr_state_metrics_watch_up{job="x", instance="third", customresource_group="shop", customresource_kind="Cart", state="live"}', values: _x23 1x10}
      - {series: 'kube_customresource_problem{job="x", instance="third", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c", problem="NotReady"}', values: _x23 1x10}
    promql_expr_test:
      - eval_time: 15m
        expr: count by (name) (ALERTS{alertstate="firing", alertname=~"CustomResource.*"})
        exp_samples:
          - {labels: '{name="c"}', value: 1}
          - {labels: '{name="healed"}', value: 1}
      - eval_time: 22m
        expr: count by (name) (ALERTS{alertstate="firing", alertname=~"CustomResource.*"})
        exp_samples:
          - {labels: '{name="c"}', value: 1}
          - {labels: '{name="healed"}', value: 1}
      - eval_time: 25m
        expr: count by (name) (ALERTS{alertstate="firing", alertname=~"CustomResource.*"})
        exp_samples:
          - {labels: '{name="c"}', value: 1}

  - name: a gap in a watch holds the problems of its kind and its shard alone, for 5 minutes
    interval: 1m
    input_series:
      - {series: 'cr_state_metrics_watch_up{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", state="live"}', values: 1x19 stale}
      - {series: 'cr_state_metrics_watch_up{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", state="forbidden"}', values: _x20 0x10}
      - {series: 'kube_customresource_problem{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c", problem="NotReady"}', values: 1x19 stale}
      - {series: 'cr_state_metrics_watch_up{job="x", instance="p", customresource_group="shop", customresource_kind="Till", state="live"}', values: 1x30}
      - {series: 'kube_customresource_problem{job="x", instance="p", customresource_group="shop", customresource_kind="Till", name="till", problem="NotReady"}', values: 1x19 stale}
      - {series: 'cr_state_metrics_watch_up{job="x", instance="q", customresource_group="shop", customresource_kind="Cart", state="live"}', values: 1x30}
      - {series: 'kube_customresource_problem{job="x", instance="q", customresource_group="shop", customresource_kind="Cart", namespace="a", name="other-shard", problem="NotReady"}', values: 1x19 stale}
    promql_expr_test:
      - eval_time: 19m
        expr: count by (name) (ALERTS{alertstate="firing", alertname=~"CustomResource.*"})
        exp_samples:
          - {labels: '{name="c"}', value: 1}
          - {labels: '{name="till"}', value: 1}
          - {labels: '{name="other-shard"}', value: 1}
      - eval_time: 20m
        expr: count by (name) (ALERTS{alertstate="firing", alertname=~"CustomResource.*"})
        exp_samples:
          - {labels: '{name="c"}', value: 1}
      - eval_time: 23m
        expr: count by (name) (ALERTS{alertstate="firing", alertname=~"CustomResource.*"})
        exp_samples:
          - {labels: '{name="c"}', value: 1}
      - eval_time: 25m
        expr: count by (name) (ALERTS{alertstate="firing", alertname=~"CustomResource.*"})
        exp_samples: []

  - name: a problem that moves to a new shard keeps its wait
    interval: 1m
    input_series:
      - {series: 'cr_state_metrics_watch_up{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", state="live"}', values: 1x20}
      - {series: 'kube_state_metrics_total_shards{job="x", instance="telemetry"}', values: 1x7 2x12}
      - {series: 'kube_customresource_problem{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c", problem="NotReady"}', values: 1x7 stale}
      - {series: 'cr_state_metrics_watch_up{job="x", instance="q", customresource_group="shop", customresource_kind="Cart", state="live"}', values: _x11 1x9}
      - {series: 'kube_customresource_problem{job="x", instance="q", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c", problem="NotReady"}', values: _x11 1x9}
    promql_expr_test:
      - eval_time: 15m
        expr: count by (name) (ALERTS{alertstate="firing", alertname=~"CustomResource.*"})
        exp_samples:
          - {labels: '{name="c"}', value: 1}

  - name: a new problem or a new team replaces the alert
    interval: 1m
    input_series:
      - {series: 'cr_state_metrics_watch_up{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", state="live"}', values: 1x40}
      - {series: 'kube_customresource_problem{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c", problem="NotReady"}', values: 1x19 stale}
      - {series: 'kube_customresource_problem{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c", problem="Missing"}', values: _x20 1x20}
      - {series: 'kube_customresource_problem{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", namespace="a", name="sold", problem="NotReady", team="old"}', values: 1x19 stale}
      - {series: 'kube_customresource_problem{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", namespace="a", name="sold", problem="NotReady", team="new"}', values: _x20 1x20}
    promql_expr_test:
      - eval_time: 20m
        expr: count by (alertname, team) (ALERTS)
        exp_samples:
          - {labels: '{alertname="CustomResourceMissing"}', value: 1}
          - {labels: '{alertname="CustomResourceNotReady", team="new"}', value: 1}

  - name: namesakes in two clusters are two alerts, and a watch in one says nothing of the other
    interval: 1m
    input_series:
      - {series: 'cr_state_metrics_watch_up{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", cluster="east", state="live"}', values: 1x20}
      - {series: 'kube_customresource_problem{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c", problem="NotReady", cluster="east"}', values: 1x15 stale}
      - {series: 'kube_customresource_problem{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c", problem="NotReady", cluster="west"}', values: 1x15 stale}
    promql_expr_test:
      - eval_time: 15m
        expr: count by (cluster) (ALERTS{alertstate="firing", name="c"})
        exp_samples:
          - {labels: '{cluster="east"}', value: 1}
          - {labels: '{cluster="west"}', value: 1}
      - eval_time: 16m
        expr: count by (cluster) (ALERTS{alertstate="firing", name="c"})
        exp_samples:
          - {labels: '{cluster="west"}', value: 1}

  - name: without honor_labels, exporters in two namespaces give one alert in the object's
    interval: 1m
    input_series:
      - {series: 'cr_state_metrics_watch_up{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", state="live"}', values: 1x20}
      - {series: 'cr_state_metrics_watch_up{job="x", instance="q", customresource_group="shop", customresource_kind="Cart", state="live"}', values: 1x20}
      - {series: 'kube_customresource_problem{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", namespace="ops", exported_namespace="a", name="c", problem="NotReady"}', values: 2x20}
      - {series: 'kube_customresource_problem{job="x", instance="q", customresource_group="shop", customresource_kind="Cart", namespace="dev", exported_namespace="a", name="c", problem="NotReady"}', values: 2x20}
      - {series: 'kube_customresource_health{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", namespace="ops", exported_namespace="b", name="c", health="degraded", reason="Other"}', values: 1x20}
      - {series: 'kube_customresource_health{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", namespace="ops", exported_namespace="a", name="c", health="degraded", reason="NoStock"}', values: 1x20}
    alert_rule_test:
      - eval_time: 15m
        alertname: CustomResourceNotReady
        exp_alerts:
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, name: c, namespace: a, exported_namespace: a}
            exp_annotations:
              summary: A custom resource is not Ready.
              description: "Cart a/c has not been Ready for 15 minutes. Reason: NoStock. Objects affected: 2. To list them: cr-state-metrics health --effects"
              runbook_url: docs/runbook.md#customresourcenotready

  - name: three failures in an hour are flapping, for an object that is no effect and is not ignored
    interval: 1m
    input_series:
      - {series: 'cr_state_metrics_watch_up{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", state="live"}', values: 1x90}
      - {series: 'kube_customresource_problem{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c", problem="NotReady", team="pay"}', values: 1 1 stale _ 1 1 stale _ 1 1 stale}
      - {series: 'kube_customresource_problem{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", namespace="a", name="twice", problem="NotReady"}', values: 1 1 stale _ 1 1 stale}
      - {series: 'kube_customresource_problem{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", namespace="a", name="busy", problem="Progressing"}', values: 1 1 stale _ 1 1 stale _ 1 1 stale}
      - {series: 'kube_customresource_problem{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", namespace="ops", exported_namespace="a", name="ignored", problem="NotReady"}', values: 1 1 stale _ 1 1 stale _ 1 1 stale}
      - {series: 'kube_customresource_health{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", namespace="ops", exported_namespace="a", name="ignored", health="suspended", reason="Ignored"}', values: _x27 1x60}
      - {series: 'kube_customresource_problem{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", namespace="a", name="effect", problem="NotReady"}', values: 1 1 stale _ 1 1 stale _ 1 1 stale}
      - {series: 'kube_customresource_affected{customresource_group="shop", customresource_kind="Cart", namespace="a", name="effect", cause_name="c"}', values: _ _ 1 stale}
    alert_rule_test:
      - eval_time: 27m
        alertname: CustomResourceFlapping
        exp_alerts:
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, name: c, namespace: a, team: pay}
            exp_annotations:
              summary: A custom resource keeps failing and recovering.
              description: "Cart a/c has been degraded at least 3 times in the last hour."
              runbook_url: docs/runbook.md#customresourceflapping
    promql_expr_test:
      - eval_time: 24m
        expr: count by (name) (ALERTS{alertstate="firing", alertname=~"CustomResource.*"})
        exp_samples: []
      - eval_time: 25m
        expr: count by (name) (ALERTS{alertstate="firing", alertname=~"CustomResource.*"})
        exp_samples:
          - {labels: '{name="c"}', value: 1}
          - {labels: '{name="ignored"}', value: 1}
      - eval_time: 55m
        expr: count by (name) (ALERTS{alertstate="firing", alertname=~"CustomResource.*"})
        exp_samples:
          - {labels: '{name="c"}', value: 1}
      - eval_time: 65m
        expr: count by (name) (ALERTS{alertstate="firing", alertname=~"CustomResource.*"})
        exp_samples: []

  - name: restarts of the exporter and a changing size are not flapping
    interval: 1m
    input_series:
      - {series: 'cr_state_metrics_watch_up{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", state="live"}', values: 1 1 stale _ 1 1 stale _ 1 1 stale _ 1x30}
      - {series: 'kube_customresource_problem{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c", problem="NotReady"}', values: 1 2 stale _ 3 4 stale _ 5 6 stale _ 7+1x30}
    promql_expr_test:
      - eval_time: 30m
        expr: count by (name) (ALERTS{alertstate="firing", alertname=~"CustomResourceFlapping"})
        exp_samples: []
