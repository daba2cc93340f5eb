# As exported_namespace_test.yaml, with namespace=ops forced on every rule. tests/alerts/run writes those rules.
rule_files:
  - enforced.yaml
evaluation_interval: 1m
tests:
  - name: objects of one name are kept apart, and outlast a gap between pods
    interval: 1m
    input_series:
      - series: 'cr_state_metrics_watch_up{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", state="live", namespace="ops"}'
        values: 1x7 stale _x2 1x19
      - series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="ops", name="c", uid="u", exported_namespace="a"}'
        values: 1x7 stale _x2 1x19
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="ops", name="c", condition="Ready", status="true", exported_namespace="a"}'
        values: 0x7 stale _x2 0x19
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="ops", name="c", health="degraded", reason="Why", team="pay", exported_namespace="a"}'
        values: 1x7 stale _x2 1x19
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="ops", name="c", condition="Ready", status="true", exported_namespace="b"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="ops", name="c", health="healthy", exported_namespace="b"}'
        values: 1x30
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="ops", name="c", condition="Ready", status="true", exported_namespace="d"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="ops", name="c", health="degraded", reason="Other", exported_namespace="d"}'
        values: 1x30
      - series: 'kube_customresource_deletion_timestamp{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="ops", name="c", exported_namespace="e"}'
        values: 0x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="ops", name="c", health="progressing", reason="NotObserved", exported_namespace="f"}'
        values: 1x30
      # Cluster-scoped.
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Shelf", namespace="ops", name="wide", health="degraded", reason="Why"}'
        values: 1x30
    alert_rule_test:
      - eval_time: 15m
        alertname: CustomResourceNotReady
        exp_alerts:
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, namespace: ops, name: c, team: pay, exported_namespace: a}
            exp_annotations:
              summary: A custom resource is not Ready.
              description: "Cart a/c has not been Ready for 15 minutes. If it has no Ready condition, check that its controller sees it. Reason: Why."
              runbook_url: docs/runbook.md#customresourcenotready
      - eval_time: 15m
        alertname: CustomResourceUnhealthy
        exp_alerts:
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, namespace: ops, name: c, exported_namespace: d}
            exp_annotations:
              summary: A custom resource is degraded.
              description: "Cart d/c has been degraded for 15 minutes. Reason: Other."
              runbook_url: docs/runbook.md#customresourceunhealthy
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Shelf, namespace: ops, name: wide}
            exp_annotations:
              summary: A custom resource is degraded.
              description: "Shelf ops/wide has been degraded for 15 minutes. Reason: Why."
              runbook_url: docs/runbook.md#customresourceunhealthy
      - eval_time: 16m
        alertname: CustomResourceStuckDeleting
        exp_alerts:
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, namespace: ops, name: c, exported_namespace: e}
            exp_annotations:
              summary: A custom resource is stuck deleting.
              description: "Cart e/c was due to be deleted over 15 minutes ago. Check its finalizers and their controllers."
              runbook_url: docs/runbook.md#customresourcestuckdeleting
      - eval_time: 15m
        alertname: CustomResourceGenerationNotObserved
        exp_alerts:
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, namespace: ops, name: c, exported_namespace: f}
            exp_annotations:
              summary: A controller has not seen a change to a custom resource.
              description: "Cart f/c has had no status for its current spec for 15 minutes. Check that its controller is running."
              runbook_url: docs/runbook.md#customresourcegenerationnotobserved

  - name: one that fires goes on, and the others collapse by their own namespaces or over many
    interval: 1m
    input_series:
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="ops", name="first", health="degraded", reason="Failed", exported_namespace="a"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="ops", name="c0", health="degraded", reason="Failed", exported_namespace="a"}'
        values: _x5 1x25
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="ops", name="c1", health="degraded", reason="Failed", exported_namespace="b"}'
        values: _x5 1x25
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="ops", name="c2", health="degraded", reason="Failed", exported_namespace="a"}'
        values: _x5 1x25
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="ops", name="c3", health="degraded", reason="Failed", exported_namespace="b"}'
        values: _x5 1x25
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="ops", name="c4", health="degraded", reason="Failed", exported_namespace="a"}'
        values: _x5 1x25
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="ops", name="c5", health="degraded", reason="Failed", exported_namespace="b"}'
        values: _x5 1x25
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="ops", name="c6", health="degraded", reason="Failed", exported_namespace="a"}'
        values: _x5 1x25
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="ops", name="c7", health="degraded", reason="Failed", exported_namespace="b"}'
        values: _x5 1x25
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="ops", name="c8", health="degraded", reason="Failed", exported_namespace="a"}'
        values: _x5 1x25
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="ops", name="c9", health="degraded", reason="Failed", exported_namespace="b"}'
        values: _x5 1x25
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Run", namespace="ops", name="run", health="degraded", reason="Failed", exported_namespace="n0"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Run", namespace="ops", name="run", health="degraded", reason="Failed", exported_namespace="n1"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Run", namespace="ops", name="run", health="degraded", reason="Failed", exported_namespace="n2"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Run", namespace="ops", name="run", health="degraded", reason="Failed", exported_namespace="n3"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Run", namespace="ops", name="run", health="degraded", reason="Failed", exported_namespace="n4"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Run", namespace="ops", name="run", health="degraded", reason="Failed", exported_namespace="n5"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Run", namespace="ops", name="run", health="degraded", reason="Failed", exported_namespace="n6"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Run", namespace="ops", name="run", health="degraded", reason="Failed", exported_namespace="n7"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Run", namespace="ops", name="run", health="degraded", reason="Failed", exported_namespace="n8"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Run", namespace="ops", name="run", health="degraded", reason="Failed", exported_namespace="n9"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Run", namespace="ops", name="run", health="degraded", reason="Failed", exported_namespace="n10"}'
        values: 1x30
    alert_rule_test:
      - eval_time: 22m
        alertname: CustomResourceUnhealthy
        exp_alerts:
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, namespace: ops, name: first, exported_namespace: a}
            exp_annotations:
              summary: A custom resource is degraded.
              description: "Cart a/first has been degraded for 15 minutes. Reason: Failed."
              runbook_url: docs/runbook.md#customresourceunhealthy
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, namespace: ops, exported_namespace: a}
            exp_annotations:
              summary: Many custom resources are degraded.
              description: "Cart objects degraded for 15 minutes: 5. The series customresource:collapsed names them. Most common reason in the kind: Failed."
              runbook_url: docs/runbook.md#customresourceunhealthy
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, namespace: ops, exported_namespace: b}
            exp_annotations:
              summary: Many custom resources are degraded.
              description: "Cart objects degraded for 15 minutes: 5. The series customresource:collapsed names them. Most common reason in the kind: Failed."
              runbook_url: docs/runbook.md#customresourceunhealthy
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Run, namespace: ops}
            exp_annotations:
              summary: Many custom resources are degraded.
              description: "Run objects degraded for 15 minutes: 11. The series customresource:collapsed names them. Most common reason in the kind: Failed."
              runbook_url: docs/runbook.md#customresourceunhealthy

  - name: a watch that is down names the watched namespace
    interval: 1m
    input_series:
      - series: 'cr_state_metrics_watch_up{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", state="stale", namespace="ops", exported_namespace="a"}'
        values: 0x15
      - series: 'cr_state_metrics_watch_up{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", state="stale", namespace="ops", exported_namespace="b"}'
        values: 0x15
      - series: 'cr_state_metrics_watch_up{job="x", instance="p0", customresource_group="shop", customresource_kind="A", state="forbidden", namespace="ops", exported_namespace="a"}'
        values: 0x15
      - series: 'cr_state_metrics_watch_up{job="x", instance="p0", customresource_group="shop", customresource_kind="B", state="forbidden", namespace="ops", exported_namespace="a"}'
        values: 0x15
      - series: 'cr_state_metrics_watch_up{job="x", instance="p0", customresource_group="shop", customresource_kind="C", state="forbidden", namespace="ops", exported_namespace="a"}'
        values: 0x15
      - series: 'cr_state_metrics_watch_up{job="x", instance="p0", customresource_group="shop", customresource_kind="D", state="forbidden", namespace="ops", exported_namespace="a"}'
        values: 0x15
    alert_rule_test:
      - eval_time: 10m
        alertname: CRStateMetricsWatchDown
        exp_alerts:
          - exp_labels: {severity: warning, job: x, customresource_group: shop, customresource_kind: Cart, namespace: ops, exported_namespace: a}
            exp_annotations:
              summary: The exporter cannot watch a kind.
              description: "x has not watched Cart in a for 10 minutes, so those series are old or missing. The state label of cr_state_metrics_watch_up says why."
              runbook_url: docs/runbook.md#crstatemetricswatchdown
          - exp_labels: {severity: warning, job: x, customresource_group: shop, customresource_kind: Cart, namespace: ops, exported_namespace: b}
            exp_annotations:
              summary: The exporter cannot watch a kind.
              description: "x has not watched Cart in b for 10 minutes, so those series are old or missing. The state label of cr_state_metrics_watch_up says why."
              runbook_url: docs/runbook.md#crstatemetricswatchdown
          - exp_labels: {severity: warning, job: x, namespace: ops}
            exp_annotations:
              summary: The exporter cannot watch many kinds.
              description: "x has not watched 4 forbidden kinds for 10 minutes, so those series are old or missing. The state label of cr_state_metrics_watch_up says which."
              runbook_url: docs/runbook.md#crstatemetricswatchdown

  - name: flapping and unnamed objects keep the object's namespace
    interval: 1m
    input_series:
      - {series: 'cr_state_metrics_watch_up{job="x", instance="p0", namespace="ops", customresource_group="shop", customresource_kind="Cart", state="live"}', values: 1x43}
      - {series: 'kube_customresource_health{job="x", instance="p0", namespace="ops", customresource_group="shop", customresource_kind="Cart", exported_namespace="a", name="flap", health="degraded", reason="Failed", team="pay"}', values: 1x9 stale 1x9 stale 1x9 stale 1x9 stale}
      - {series: 'kube_customresource_info{job="x", instance="p0", namespace="ops", customresource_group="shop", customresource_kind="Cart", exported_namespace="a", name="flap", uid="u"}', values: 1x9 stale 1x9 stale 1x9 stale 1x9 stale}
      - {series: 'kube_customresource_objects{job="x", instance="p0", namespace="ops", customresource_group="shop", customresource_kind="Cart", exported_namespace="a", health="degraded", team="pay"}', values: 1x9 stale 1x9 stale 1x9 stale 1x9 stale}
      - {series: 'kube_customresource_health{job="x", instance="p0", namespace="ops", customresource_group="shop", customresource_kind="Cart", exported_namespace="a", name="flap", health="healthy", team="pay"}', values: _x10 1 stale _x9 1 stale _x9 1 stale _x9 1}
      - {series: 'kube_customresource_info{job="x", instance="p0", namespace="ops", customresource_group="shop", customresource_kind="Cart", exported_namespace="a", name="flap", uid="u", pod="calm"}', values: _x10 1 stale _x9 1 stale _x9 1 stale _x9 1}
      - {series: 'kube_customresource_objects{job="x", instance="p0", namespace="ops", customresource_group="shop", customresource_kind="Cart", exported_namespace="a", health="healthy", team="pay"}', values: _x10 1 stale _x9 1 stale _x9 1 stale _x9 1}
      - {series: 'kube_customresource_objects{job="x", instance="p0", namespace="ops", customresource_group="shop", customresource_kind="Cart", exported_namespace="a", health="unknown", team="pay"}', values: 1x43}
    alert_rule_test:
      - eval_time: 43m
        alertname: CustomResourceFlapping
        exp_alerts:
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, namespace: ops, exported_namespace: a, name: flap, team: pay}
            exp_annotations:
              summary: A custom resource keeps failing and recovering.
              description: "Cart a/flap has been degraded at least 3 times in the last hour. Reason: Failed."
              runbook_url: docs/runbook.md#customresourceflapping
      - eval_time: 15m
        alertname: CustomResourceNotReady
        exp_alerts:
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, namespace: ops, exported_namespace: a, health: unknown, team: pay}
            exp_annotations:
              summary: Some custom resources have no status.
              description: "For 15 minutes there have been Cart objects in a with no status, while others have one. Summary mode does not name them. Check that their controller sees them."
              runbook_url: docs/runbook.md#customresourcenotready
