# Many objects or kinds in one alert. alerts_test.yaml explains the notation.
rule_files:
  - ../../deploy/chart/files/alerts.yaml
evaluation_interval: 1m
tests:
  - name: ten fire by themselves and go on, and later ones share an alert for each namespace and team until they mend
    interval: 1m
    input_series:
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c0", health="degraded", reason="Failed"}'
        values: 1x24 stale
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c1", health="degraded", reason="Failed"}'
        values: 1x24 stale
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c2", health="degraded", reason="Failed"}'
        values: 1x24 stale
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c3", health="degraded", reason="Failed"}'
        values: 1x24 stale
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c4", health="degraded", reason="Failed"}'
        values: 1x24 stale
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c5", health="degraded", reason="Failed"}'
        values: 1x24 stale
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c6", health="degraded", reason="Failed"}'
        values: 1x24 stale
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c7", health="degraded", reason="Failed"}'
        values: 1x24 stale
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c8", health="degraded", reason="Failed"}'
        values: 1x24 stale
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c9", health="degraded", reason="Failed"}'
        values: 1x24 stale
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="d0", health="degraded", reason="Failed", team="pay"}'
        values: _x5 1x24 stale
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="d1", health="degraded", reason="Failed", team="pay"}'
        values: _x5 1x24 stale
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="d2", health="degraded", reason="Failed", team="ship"}'
        values: _x5 1x24 stale
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="b", name="d3", health="degraded", reason="Other", team="pay"}'
        values: _x5 1x24 stale
    alert_rule_test:
      - eval_time: 25m
        alertname: CustomResourceUnhealthy
        exp_alerts:
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, namespace: a, team: pay}
            exp_annotations:
              summary: Many custom resources are degraded.
              description: "Cart objects degraded for 15 minutes: 2. The series customresource:collapsed names them. Most common reason in the kind: Failed."
              runbook_url: docs/runbook.md#customresourceunhealthy
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, namespace: a, team: ship}
            exp_annotations:
              summary: Many custom resources are degraded.
              description: "Cart objects degraded for 15 minutes: 1. The series customresource:collapsed names them. Most common reason in the kind: Failed."
              runbook_url: docs/runbook.md#customresourceunhealthy
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, namespace: b, team: pay}
            exp_annotations:
              summary: Many custom resources are degraded.
              description: "Cart objects degraded for 15 minutes: 1. The series customresource:collapsed names them. Most common reason in the kind: Failed."
              runbook_url: docs/runbook.md#customresourceunhealthy
    promql_expr_test:
      - eval_time: 15m
        expr: count(ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{}', value: 10}
      - eval_time: 19m
        expr: count(ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{}', value: 10}
      - eval_time: 20m
        expr: count(ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{}', value: 13}
      - eval_time: 30m
        expr: count(ALERTS{alertstate="firing"})
        exp_samples: []

  - name: many namespaces share an alert for each team
    interval: 1m
    input_series:
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="n0", name="run", health="degraded", reason="Failed", team="ship"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="n1", name="run", health="degraded", reason="Failed", team="pay"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="n2", name="run", health="degraded", reason="Failed", team="pay"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="n3", name="run", health="degraded", reason="Failed", team="pay"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="n4", name="run", health="degraded", reason="Failed", team="pay"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="n5", name="run", health="degraded", reason="Failed", team="pay"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="n6", name="run", health="degraded", reason="Failed", team="pay"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="n7", name="run", health="degraded", reason="Failed", team="pay"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="n8", name="run", health="degraded", reason="Failed", team="pay"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="n9", name="run", health="degraded", reason="Failed", team="pay"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="n10", name="run", health="degraded", reason="Failed", team="pay"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="n11", name="run", health="degraded", reason="Failed", team="pay"}'
        values: 1x30
    alert_rule_test:
      - {eval_time: 14m, alertname: CustomResourceUnhealthy, exp_alerts: []}
      - eval_time: 15m
        alertname: CustomResourceUnhealthy
        exp_alerts:
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, team: pay}
            exp_annotations:
              summary: Many custom resources are degraded.
              description: "Cart objects degraded for 15 minutes: 11. The series customresource:collapsed names them. Most common reason in the kind: Failed."
              runbook_url: docs/runbook.md#customresourceunhealthy
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, team: ship}
            exp_annotations:
              summary: Many custom resources are degraded.
              description: "Cart objects degraded for 15 minutes: 1. The series customresource:collapsed names them. Most common reason in the kind: Failed."
              runbook_url: docs/runbook.md#customresourceunhealthy

  - name: many objects in passing trouble raise nothing, and do not hide the one that stays
    interval: 1m
    input_series:
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="early0", condition="Ready", status="true"}'
        values: 0x9 1x20
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="early1", condition="Ready", status="true"}'
        values: 0x9 1x20
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="early2", condition="Ready", status="true"}'
        values: 0x9 1x20
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="early3", condition="Ready", status="true"}'
        values: 0x9 1x20
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="early4", condition="Ready", status="true"}'
        values: 0x9 1x20
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="early5", condition="Ready", status="true"}'
        values: 0x9 1x20
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="early6", condition="Ready", status="true"}'
        values: 0x9 1x20
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="early7", condition="Ready", status="true"}'
        values: 0x9 1x20
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="early8", condition="Ready", status="true"}'
        values: 0x9 1x20
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="early9", condition="Ready", status="true"}'
        values: 0x9 1x20
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="early10", condition="Ready", status="true"}'
        values: 0x9 1x20
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="late0", condition="Ready", status="true"}'
        values: 1x7 0x11 1x10
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="late1", condition="Ready", status="true"}'
        values: 1x7 0x11 1x10
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="late2", condition="Ready", status="true"}'
        values: 1x7 0x11 1x10
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="late3", condition="Ready", status="true"}'
        values: 1x7 0x11 1x10
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="late4", condition="Ready", status="true"}'
        values: 1x7 0x11 1x10
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="late5", condition="Ready", status="true"}'
        values: 1x7 0x11 1x10
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="late6", condition="Ready", status="true"}'
        values: 1x7 0x11 1x10
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="late7", condition="Ready", status="true"}'
        values: 1x7 0x11 1x10
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="late8", condition="Ready", status="true"}'
        values: 1x7 0x11 1x10
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="late9", condition="Ready", status="true"}'
        values: 1x7 0x11 1x10
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="late10", condition="Ready", status="true"}'
        values: 1x7 0x11 1x10
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", condition="Ready", status="true"}'
        values: 0x30
    promql_expr_test:
      - eval_time: 15m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="CustomResourceNotReady", name="bad"}', value: 1}
      - eval_time: 19m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="CustomResourceNotReady", name="bad"}', value: 1}

  - name: the other alerts collapse too, and outlast a gap between pods
    interval: 1m
    input_series:
      - series: 'cr_state_metrics_watch_up{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", state="live"}'
        values: 1x17 stale
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c0", condition="Ready", status="true"}'
        values: 0x17 stale
      - series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c0", uid="u"}'
        values: 1x17 stale
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c1", condition="Ready", status="true"}'
        values: 0x17 stale
      - series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c1", uid="u"}'
        values: 1x17 stale
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c2", condition="Ready", status="true"}'
        values: 0x17 stale
      - series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c2", uid="u"}'
        values: 1x17 stale
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c3", condition="Ready", status="true"}'
        values: 0x17 stale
      - series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c3", uid="u"}'
        values: 1x17 stale
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c4", condition="Ready", status="true"}'
        values: 0x17 stale
      - series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c4", uid="u"}'
        values: 1x17 stale
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c5", condition="Ready", status="true"}'
        values: 0x17 stale
      - series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c5", uid="u"}'
        values: 1x17 stale
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c6", condition="Ready", status="true"}'
        values: 0x17 stale
      - series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c6", uid="u"}'
        values: 1x17 stale
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c7", condition="Ready", status="true"}'
        values: 0x17 stale
      - series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c7", uid="u"}'
        values: 1x17 stale
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c8", condition="Ready", status="true"}'
        values: 0x17 stale
      - series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c8", uid="u"}'
        values: 1x17 stale
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c9", condition="Ready", status="true"}'
        values: 0x17 stale
      - series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c9", uid="u"}'
        values: 1x17 stale
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c10", condition="Ready", status="true"}'
        values: 0x17 stale
      - series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c10", uid="u"}'
        values: 1x17 stale
      - series: 'kube_customresource_deletion_timestamp{job="x", instance="p0", customresource_group="shop", customresource_kind="Shelf", namespace="a", name="s0"}'
        values: 0x30
      - series: 'kube_customresource_deletion_timestamp{job="x", instance="p0", customresource_group="shop", customresource_kind="Shelf", namespace="a", name="s1"}'
        values: 0x30
      - series: 'kube_customresource_deletion_timestamp{job="x", instance="p0", customresource_group="shop", customresource_kind="Shelf", namespace="a", name="s2"}'
        values: 0x30
      - series: 'kube_customresource_deletion_timestamp{job="x", instance="p0", customresource_group="shop", customresource_kind="Shelf", namespace="a", name="s3"}'
        values: 0x30
      - series: 'kube_customresource_deletion_timestamp{job="x", instance="p0", customresource_group="shop", customresource_kind="Shelf", namespace="a", name="s4"}'
        values: 0x30
      - series: 'kube_customresource_deletion_timestamp{job="x", instance="p0", customresource_group="shop", customresource_kind="Shelf", namespace="a", name="s5"}'
        values: 0x30
      - series: 'kube_customresource_deletion_timestamp{job="x", instance="p0", customresource_group="shop", customresource_kind="Shelf", namespace="a", name="s6"}'
        values: 0x30
      - series: 'kube_customresource_deletion_timestamp{job="x", instance="p0", customresource_group="shop", customresource_kind="Shelf", namespace="a", name="s7"}'
        values: 0x30
      - series: 'kube_customresource_deletion_timestamp{job="x", instance="p0", customresource_group="shop", customresource_kind="Shelf", namespace="a", name="s8"}'
        values: 0x30
      - series: 'kube_customresource_deletion_timestamp{job="x", instance="p0", customresource_group="shop", customresource_kind="Shelf", namespace="a", name="s9"}'
        values: 0x30
      - series: 'kube_customresource_deletion_timestamp{job="x", instance="p0", customresource_group="shop", customresource_kind="Shelf", namespace="a", name="s10"}'
        values: 0x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Till", namespace="a", name="t0", health="progressing", reason="NotObserved"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Till", namespace="a", name="t1", health="progressing", reason="NotObserved"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Till", namespace="a", name="t2", health="progressing", reason="NotObserved"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Till", namespace="a", name="t3", health="progressing", reason="NotObserved"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Till", namespace="a", name="t4", health="progressing", reason="NotObserved"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Till", namespace="a", name="t5", health="progressing", reason="NotObserved"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Till", namespace="a", name="t6", health="progressing", reason="NotObserved"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Till", namespace="a", name="t7", health="progressing", reason="NotObserved"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Till", namespace="a", name="t8", health="progressing", reason="NotObserved"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Till", namespace="a", name="t9", health="progressing", reason="NotObserved"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Till", namespace="a", name="t10", health="progressing", reason="NotObserved"}'
        values: 1x30
    alert_rule_test:
      - eval_time: 20m
        alertname: CustomResourceNotReady
        exp_alerts:
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, namespace: a}
            exp_annotations:
              summary: Many custom resources are not Ready.
              description: "Cart objects not Ready for 15 minutes: 11. The series customresource:collapsed names them."
              runbook_url: docs/runbook.md#customresourcenotready
      - eval_time: 20m
        alertname: CustomResourceStuckDeleting
        exp_alerts:
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Shelf, namespace: a}
            exp_annotations:
              summary: Many custom resources are stuck deleting.
              description: "Shelf objects due to be deleted over 15 minutes ago: 11. The series customresource:collapsed names them."
              runbook_url: docs/runbook.md#customresourcestuckdeleting
      - eval_time: 20m
        alertname: CustomResourceGenerationNotObserved
        exp_alerts:
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Till, namespace: a}
            exp_annotations:
              summary: A controller has not seen changes to many custom resources.
              description: "Till objects with no status for their current spec for 15 minutes: 11. The series customresource:collapsed names them."
              runbook_url: docs/runbook.md#customresourcegenerationnotobserved

  - name: more than three forbidden kinds of a job are one alert, through a pod replacement
    interval: 1m
    input_series:
      - series: 'cr_state_metrics_watch_up{job="x", instance="old", customresource_group="shop", customresource_kind="A", state="forbidden"}'
        values: 0x4 stale
      - series: 'cr_state_metrics_watch_up{job="x", instance="new", customresource_group="shop", customresource_kind="A", state="listing"}'
        values: _x5 0 stale
      - series: 'cr_state_metrics_watch_up{job="x", instance="new", customresource_group="shop", customresource_kind="A", state="forbidden"}'
        values: _x6 0x8 stale
      - series: 'cr_state_metrics_watch_up{job="x", instance="old", customresource_group="shop", customresource_kind="B", state="forbidden"}'
        values: 0x4 stale
      - series: 'cr_state_metrics_watch_up{job="x", instance="new", customresource_group="shop", customresource_kind="B", state="listing"}'
        values: _x5 0 stale
      - series: 'cr_state_metrics_watch_up{job="x", instance="new", customresource_group="shop", customresource_kind="B", state="forbidden"}'
        values: _x6 0x8 stale
      - series: 'cr_state_metrics_watch_up{job="x", instance="old", customresource_group="shop", customresource_kind="C", state="forbidden"}'
        values: 0x4 stale
      - series: 'cr_state_metrics_watch_up{job="x", instance="new", customresource_group="shop", customresource_kind="C", state="listing"}'
        values: _x5 0 stale
      - series: 'cr_state_metrics_watch_up{job="x", instance="new", customresource_group="shop", customresource_kind="C", state="forbidden"}'
        values: _x6 0x8 stale
      - series: 'cr_state_metrics_watch_up{job="x", instance="old", customresource_group="shop", customresource_kind="D", state="forbidden"}'
        values: 0x4 stale
      - series: 'cr_state_metrics_watch_up{job="x", instance="new", customresource_group="shop", customresource_kind="D", state="listing"}'
        values: _x5 0 stale
      - series: 'cr_state_metrics_watch_up{job="x", instance="new", customresource_group="shop", customresource_kind="D", state="forbidden"}'
        values: _x6 0x8 stale
      - series: 'cr_state_metrics_watch_up{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", state="stale"}'
        values: 0x14 stale
      # Three kinds, though four watches.
      - series: 'cr_state_metrics_watch_up{job="few", instance="p0", customresource_group="shop", customresource_kind="A", state="forbidden", namespace="a"}'
        values: 0x14 stale
      - series: 'cr_state_metrics_watch_up{job="few", instance="p0", customresource_group="shop", customresource_kind="A", state="forbidden", namespace="b"}'
        values: 0x14 stale
      - series: 'cr_state_metrics_watch_up{job="few", instance="p0", customresource_group="shop", customresource_kind="B", state="forbidden", namespace="a"}'
        values: 0x14 stale
      - series: 'cr_state_metrics_watch_up{job="few", instance="p0", customresource_group="shop", customresource_kind="C", state="forbidden", namespace="a"}'
        values: 0x14 stale
    alert_rule_test:
      - {eval_time: 9m, alertname: CRStateMetricsWatchDown, exp_alerts: []}
      - eval_time: 10m
        alertname: CRStateMetricsWatchDown
        exp_alerts:
          - exp_labels: {severity: warning, job: x}
            exp_annotations:
              summary: The exporter cannot watch many kinds.
              description: "x has not watched 4 forbidden kinds for 10 minutes, so those series are old or missing. The state label of cr_state_metrics_watch_up says which."
              runbook_url: docs/runbook.md#crstatemetricswatchdown
          - exp_labels: {severity: warning, job: x, customresource_group: shop, customresource_kind: Cart}
            exp_annotations:
              summary: The exporter cannot watch a kind.
              description: "x has not watched Cart for 10 minutes, so those series are old or missing. The state label of cr_state_metrics_watch_up says why."
              runbook_url: docs/runbook.md#crstatemetricswatchdown
          - exp_labels: {severity: warning, job: few, customresource_group: shop, customresource_kind: A, namespace: a}
            exp_annotations:
              summary: The exporter cannot watch a kind.
              description: "few has not watched A in a for 10 minutes, so those series are old or missing. The state label of cr_state_metrics_watch_up says why."
              runbook_url: docs/runbook.md#crstatemetricswatchdown
          - exp_labels: {severity: warning, job: few, customresource_group: shop, customresource_kind: A, namespace: b}
            exp_annotations:
              summary: The exporter cannot watch a kind.
              description: "few has not watched A in b for 10 minutes, so those series are old or missing. The state label of cr_state_metrics_watch_up says why."
              runbook_url: docs/runbook.md#crstatemetricswatchdown
          - exp_labels: {severity: warning, job: few, customresource_group: shop, customresource_kind: B, namespace: a}
            exp_annotations:
              summary: The exporter cannot watch a kind.
              description: "few has not watched B in a for 10 minutes, so those series are old or missing. The state label of cr_state_metrics_watch_up says why."
              runbook_url: docs/runbook.md#crstatemetricswatchdown
          - exp_labels: {severity: warning, job: few, customresource_group: shop, customresource_kind: C, namespace: a}
            exp_annotations:
              summary: The exporter cannot watch a kind.
              description: "few has not watched C in a for 10 minutes, so those series are old or missing. The state label of cr_state_metrics_watch_up says why."
              runbook_url: docs/runbook.md#crstatemetricswatchdown
      - {eval_time: 15m, alertname: CRStateMetricsWatchDown, exp_alerts: []}
