# The six-hour alert, with a sample every 3 minutes. alerts_test.yaml explains the notation.
rule_files:
  - ../../deploy/chart/files/alerts.yaml
evaluation_interval: 3m
tests:
  - name: only six hours of progress fire, through a new spec, until a spec goes unobserved
    interval: 3m
    input_series:
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="backup", health="progressing", reason="Running"}'
        values: 1x20 stale
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="stuck", health="progressing", reason="Waiting", team="pay"}'
        values: 1x49 stale 1x74 stale
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="stuck", health="progressing", reason="NotObserved", team="pay"}'
        values: _x50 1 stale _x74 1x10
    alert_rule_test:
      - {eval_time: 357m, alertname: CustomResourceStuckProgressing, exp_alerts: []}
      - eval_time: 6h
        alertname: CustomResourceStuckProgressing
        exp_alerts:
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, namespace: a, name: stuck, team: pay}
            exp_annotations:
              summary: A custom resource is stuck progressing.
              description: "Cart a/stuck has been progressing for 6 hours. Reason: Waiting."
              runbook_url: docs/runbook.md#customresourcestuckprogressing
    promql_expr_test:
      - eval_time: 1h
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples: []
      - eval_time: 390m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="CustomResourceStuckProgressing", name="stuck"}', value: 1}
      - eval_time: 393m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="CustomResourceGenerationNotObserved", name="stuck"}', value: 1}

  - name: a kind that always has many runs under way raises nothing, and one with many stuck raises one
    interval: 3m
    input_series:
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Run", namespace="a", name="early0", health="progressing", reason="Running"}'
        values: 1x70 stale
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Run", namespace="a", name="early1", health="progressing", reason="Running"}'
        values: 1x70 stale
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Run", namespace="a", name="early2", health="progressing", reason="Running"}'
        values: 1x70 stale
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Run", namespace="a", name="early3", health="progressing", reason="Running"}'
        values: 1x70 stale
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Run", namespace="a", name="early4", health="progressing", reason="Running"}'
        values: 1x70 stale
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Run", namespace="a", name="early5", health="progressing", reason="Running"}'
        values: 1x70 stale
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Run", namespace="a", name="early6", health="progressing", reason="Running"}'
        values: 1x70 stale
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Run", namespace="a", name="early7", health="progressing", reason="Running"}'
        values: 1x70 stale
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Run", namespace="a", name="early8", health="progressing", reason="Running"}'
        values: 1x70 stale
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Run", namespace="a", name="early9", health="progressing", reason="Running"}'
        values: 1x70 stale
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Run", namespace="a", name="early10", health="progressing", reason="Running"}'
        values: 1x70 stale
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Run", namespace="a", name="late0", health="progressing", reason="Running"}'
        values: _x60 1x70
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Run", namespace="a", name="late1", health="progressing", reason="Running"}'
        values: _x60 1x70
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Run", namespace="a", name="late2", health="progressing", reason="Running"}'
        values: _x60 1x70
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Run", namespace="a", name="late3", health="progressing", reason="Running"}'
        values: _x60 1x70
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Run", namespace="a", name="late4", health="progressing", reason="Running"}'
        values: _x60 1x70
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Run", namespace="a", name="late5", health="progressing", reason="Running"}'
        values: _x60 1x70
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Run", namespace="a", name="late6", health="progressing", reason="Running"}'
        values: _x60 1x70
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Run", namespace="a", name="late7", health="progressing", reason="Running"}'
        values: _x60 1x70
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Run", namespace="a", name="late8", health="progressing", reason="Running"}'
        values: _x60 1x70
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Run", namespace="a", name="late9", health="progressing", reason="Running"}'
        values: _x60 1x70
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Run", namespace="a", name="late10", health="progressing", reason="Running"}'
        values: _x60 1x70
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c0", health="progressing", reason="Waiting"}'
        values: 1x130
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c1", health="progressing", reason="Waiting"}'
        values: 1x130
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c2", health="progressing", reason="Waiting"}'
        values: 1x130
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c3", health="progressing", reason="Waiting"}'
        values: 1x130
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c4", health="progressing", reason="Waiting"}'
        values: 1x130
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c5", health="progressing", reason="Waiting"}'
        values: 1x130
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c6", health="progressing", reason="Waiting"}'
        values: 1x130
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c7", health="progressing", reason="Waiting"}'
        values: 1x130
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c8", health="progressing", reason="Waiting"}'
        values: 1x130
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c9", health="progressing", reason="Waiting"}'
        values: 1x130
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c10", health="progressing", reason="Waiting"}'
        values: 1x130
    alert_rule_test:
      - {eval_time: 357m, alertname: CustomResourceStuckProgressing, exp_alerts: []}
      - eval_time: 6h
        alertname: CustomResourceStuckProgressing
        exp_alerts:
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, namespace: a}
            exp_annotations:
              summary: Many custom resources are stuck progressing.
              description: "Cart objects progressing for 6 hours: 11. The series customresource:collapsed names them. Most common reason in the kind: Waiting."
              runbook_url: docs/runbook.md#customresourcestuckprogressing
