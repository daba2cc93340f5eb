# Objects with no status, which summary mode only counts. alerts_test.yaml explains the notation.
rule_files:
  - ../../deploy/chart/files/alerts.yaml
evaluation_interval: 1m
tests:
  - name: two replicas raise one alert for the namespace, and a passing object raises none
    interval: 1m
    input_series:
      - {series: 'cr_state_metrics_watch_up{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", state="live"}', values: 1x20}
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="b", health="healthy", team="pay"}', values: 1x20}
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", health="unknown", team="pay"}', values: 1x20}
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", health="unknown", team="ship"}', values: _x14 1x1 stale}
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", health="healthy", team="ship"}', values: _x16 1x4}
      - {series: 'cr_state_metrics_watch_up{job="x", instance="p1", customresource_group="shop", customresource_kind="Cart", state="live"}', values: 1x20}
      - {series: 'kube_customresource_objects{job="x", instance="p1", customresource_group="shop", customresource_kind="Cart", namespace="b", health="healthy", team="pay"}', values: 1x20}
      - {series: 'kube_customresource_objects{job="x", instance="p1", customresource_group="shop", customresource_kind="Cart", namespace="a", health="unknown", team="pay"}', values: 1x20}
      - {series: 'kube_customresource_objects{job="x", instance="p1", customresource_group="shop", customresource_kind="Cart", namespace="a", health="unknown", team="ship"}', values: _x14 1x1 stale}
      - {series: 'kube_customresource_objects{job="x", instance="p1", customresource_group="shop", customresource_kind="Cart", namespace="a", health="healthy", team="ship"}', values: _x16 1x4}
    alert_rule_test:
      - eval_time: 15m
        alertname: CustomResourceNotReady
        exp_alerts:
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, namespace: a, health: unknown, team: pay}
            exp_annotations:
              summary: Some custom resources have no status.
              description: "For 15 minutes there have been Cart objects in a with no status, while others have one. Summary mode does not name them. Check that their controller sees them."
              runbook_url: docs/runbook.md#customresourcenotready
    promql_expr_test:
      - eval_time: 14m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples: []

  - name: an exporter that names the object leaves only the named alert
    interval: 1m
    input_series:
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", health="healthy", team="pay"}', values: 1x20}
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", health="unknown", team="pay"}', values: 1x20}
      - {series: 'kube_customresource_health{job="y", instance="p1", customresource_group="shop", customresource_kind="Cart", namespace="a", name="good", health="healthy", team="pay"}', values: 1x20}
      - {series: 'kube_customresource_info{job="y", instance="p1", customresource_group="shop", customresource_kind="Cart", namespace="a", name="good", uid="u"}', values: 1x20}
      - {series: 'kube_customresource_status_condition{job="y", instance="p1", customresource_group="shop", customresource_kind="Cart", namespace="a", name="good", condition="Ready", status="true"}', values: 1x20}
      - {series: 'kube_customresource_objects{job="y", instance="p1", customresource_group="shop", customresource_kind="Cart", namespace="a", health="healthy", team="pay"}', values: 1x20}
      - {series: 'kube_customresource_health{job="y", instance="p1", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bare", health="unknown", team="pay"}', values: 1x20}
      - {series: 'kube_customresource_info{job="y", instance="p1", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bare", uid="u"}', values: 1x20}
      - {series: 'kube_customresource_objects{job="y", instance="p1", customresource_group="shop", customresource_kind="Cart", namespace="a", health="unknown", team="pay"}', values: 1x20}
    promql_expr_test:
      - eval_time: 20m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="CustomResourceNotReady", name="bare"}', value: 1}

  - name: more than 10 namespaces share one alert
    interval: 1m
    input_series:
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", health="healthy", team="pay"}', values: 1x15}
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="n0", health="unknown", team="pay"}', values: 1x15}
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="n1", health="unknown", team="pay"}', values: 1x15}
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="n2", health="unknown", team="pay"}', values: 1x15}
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="n3", health="unknown", team="pay"}', values: 1x15}
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="n4", health="unknown", team="pay"}', values: 1x15}
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="n5", health="unknown", team="pay"}', values: 1x15}
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="n6", health="unknown", team="pay"}', values: 1x15}
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="n7", health="unknown", team="pay"}', values: 1x15}
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="n8", health="unknown", team="pay"}', values: 1x15}
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="n9", health="unknown", team="pay"}', values: 1x15}
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="n10", health="unknown", team="pay"}', values: 1x15}
    alert_rule_test:
      - eval_time: 15m
        alertname: CustomResourceNotReady
        exp_alerts:
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, health: unknown, team: pay}
            exp_annotations:
              summary: Some custom resources have no status.
              description: "For 15 minutes there have been Cart objects with no status, while others have one. Summary mode does not name them. Check that their controller sees them."
              runbook_url: docs/runbook.md#customresourcenotready
