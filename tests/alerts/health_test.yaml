# Alerts on kube_customresource_health. alerts_test.yaml explains the notation.
rule_files:
  - ../../deploy/chart/files/alerts.yaml
evaluation_interval: 1m
tests:
  - name: degraded fires once with its routing labels and reason, through a change of reason and a gap between pods
    interval: 1m
    input_series:
      - series: 'cr_state_metrics_watch_up{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", state="live"}'
        values: 1x7 stale
      - series: 'cr_state_metrics_watch_up{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", state="live"}'
        values: _x11 1x19
      - series: 'kube_customresource_info{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", uid="u"}'
        values: 1x7 stale
      - series: 'kube_customresource_info{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", uid="u"}'
        values: _x11 1x19
      - series: 'kube_customresource_health{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", health="degraded", reason="First", pod="old", team="pay"}'
        values: 1x3 stale
      - series: 'kube_customresource_health{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", health="degraded", reason="Second", pod="old", pod_template_hash="1", team="pay"}'
        values: _x4 1x3 stale
      - series: 'kube_customresource_health{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", health="degraded", reason="Third", pod="new", pod_template_hash="2", customresource_version="v1", team="pay"}'
        values: _x11 1x8 stale
      - series: 'kube_customresource_health{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", health="degraded", reason="Third", pod="new", customresource_version="v2", team="pay"}'
        values: _x11 1x8 stale
      - series: 'kube_customresource_health{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", health="healthy", team="pay"}'
        values: _x20 1x10
    alert_rule_test:
      - {eval_time: 14m, alertname: CustomResourceUnhealthy, exp_alerts: []}
      - eval_time: 15m
        alertname: CustomResourceUnhealthy
        exp_alerts:
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, namespace: a, name: bad, team: pay}
            exp_annotations:
              summary: A custom resource is degraded.
              description: "Cart a/bad has been degraded for 15 minutes. Reason: Third."
              runbook_url: docs/runbook.md#customresourceunhealthy
      - {eval_time: 20m, alertname: CustomResourceUnhealthy, exp_alerts: []}

  - name: pods that disagree on the routing labels raise one alert
    interval: 1m
    input_series:
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", health="degraded", reason="Why", team="pay"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p1", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", health="degraded", reason="Why", team="ship"}'
        values: 1x30
    promql_expr_test:
      - eval_time: 15m
        expr: count(ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{}', value: 1}
      - eval_time: 25m
        expr: count(ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{}', value: 1}

  - name: each object raises one alert, by precedence
    interval: 1m
    input_series:
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="going", health="progressing", reason="Deleting"}'
        values: 1x30
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="going", condition="Ready", status="true"}'
        values: 0x30
      - series: 'kube_customresource_deletion_timestamp{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="going"}'
        values: 0x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="graceful", health="progressing", reason="Deleting"}'
        values: 1x30
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="graceful", condition="Ready", status="true"}'
        values: 0x30
      - series: 'kube_customresource_deletion_timestamp{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="graceful"}'
        values: 3600x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="unready", health="degraded", reason="Why", team="pay"}'
        values: 1x30
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="unready", condition="Ready", status="true"}'
        values: 0x30
      - series: 'kube_customresource_metadata_generation{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="unready"}'
        values: 2x30
      - series: 'kube_customresource_status_observed_generation{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="unready"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="broken", health="degraded", reason="Why"}'
        values: 1x30
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="broken", condition="Ready", status="true"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="unseen", health="progressing", reason="NotObserved", team="pay"}'
        values: 1x30
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="unseen", condition="Ready", status="true"}'
        values: 0x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="working", health="progressing", reason="Reconciling"}'
        values: 1x30
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="working", condition="Ready", status="true"}'
        values: 0x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bare", health="unknown", team="ship"}'
        values: 1x30
      - series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bare", uid="u"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Shelf", namespace="a", name="behind", health="unknown"}'
        values: 1x30
      - series: 'kube_customresource_metadata_generation{job="x", instance="p0", customresource_group="shop", customresource_kind="Shelf", namespace="a", name="behind"}'
        values: 2x30
      - series: 'kube_customresource_status_observed_generation{job="x", instance="p0", customresource_group="shop", customresource_kind="Shelf", namespace="a", name="behind"}'
        values: 1x30
      # From an exporter without the health family.
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="old", condition="Ready", status="true"}'
        values: 0x30
      - series: 'kube_customresource_status_condition_reason{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="old", condition="Ready", reason="Stalled"}'
        values: 1x30
      - series: 'kube_customresource_metadata_generation{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="old"}'
        values: 2x30
      - series: 'kube_customresource_status_observed_generation{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="old"}'
        values: 1x30
    alert_rule_test:
      - eval_time: 20m
        alertname: CustomResourceNotReady
        exp_alerts:
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, namespace: a, name: unready, team: pay}
            exp_annotations:
              summary: A custom resource is not Ready.
              description: "Cart a/unready has not been Ready for 15 minutes. If it has no Ready condition, check that its controller sees it. Reason: Why."
              runbook_url: docs/runbook.md#customresourcenotready
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, namespace: a, name: bare, team: ship}
            exp_annotations:
              summary: A custom resource is not Ready.
              description: "Cart a/bare has not been Ready for 15 minutes. If it has no Ready condition, check that its controller sees it."
              runbook_url: docs/runbook.md#customresourcenotready
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, namespace: a, name: old}
            exp_annotations:
              summary: A custom resource is not Ready.
              description: "Cart a/old has not been Ready for 15 minutes. If it has no Ready condition, check that its controller sees it. Reason: Stalled."
              runbook_url: docs/runbook.md#customresourcenotready
      - eval_time: 20m
        alertname: CustomResourceGenerationNotObserved
        exp_alerts:
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, namespace: a, name: unseen, team: pay}
            exp_annotations:
              summary: A controller has not seen a change to a custom resource.
              description: "Cart a/unseen has had no status for its current spec for 15 minutes. Check that its controller is running."
              runbook_url: docs/runbook.md#customresourcegenerationnotobserved
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Shelf, namespace: a, name: behind}
            exp_annotations:
              summary: A controller has not seen a change to a custom resource.
              description: "Shelf a/behind has had no status for its current spec for 15 minutes. Check that its controller is running."
              runbook_url: docs/runbook.md#customresourcegenerationnotobserved
    promql_expr_test:
      - eval_time: 20m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="CustomResourceStuckDeleting", name="going"}', value: 1}
          - {labels: '{alertname="CustomResourceNotReady", name="unready"}', value: 1}
          - {labels: '{alertname="CustomResourceUnhealthy", name="broken"}', value: 1}
          - {labels: '{alertname="CustomResourceGenerationNotObserved", name="unseen"}', value: 1}
          - {labels: '{alertname="CustomResourceNotReady", name="bare"}', value: 1}
          - {labels: '{alertname="CustomResourceGenerationNotObserved", name="behind"}', value: 1}
          - {labels: '{alertname="CustomResourceNotReady", name="old"}', value: 1}

  - name: healthy, suspended and ignored objects raise nothing, and are not recorded
    interval: 1m
    input_series:
      - series: 'cr_state_metrics_watch_up{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", state="live"}'
        values: 1x30
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="good", condition="Ready", status="true"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="good", health="healthy"}'
        values: 1x30
      # An empty status by design, as a Flux OCI HelmRepository has.
      - series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="oci", uid="u"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="oci", health="healthy"}'
        values: 1x30
      # An observedGeneration that is a hash, as a Rollout's may be.
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Rollout", namespace="a", name="hash", health="healthy"}'
        values: 1x30
      - series: 'kube_customresource_metadata_generation{job="x", instance="p0", customresource_group="shop", customresource_kind="Rollout", namespace="a", name="hash"}'
        values: 2x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Rollout", namespace="a", name="digits", health="healthy"}'
        values: 1x30
      - series: 'kube_customresource_metadata_generation{job="x", instance="p0", customresource_group="shop", customresource_kind="Rollout", namespace="a", name="digits"}'
        values: 9x30
      - series: 'kube_customresource_status_observed_generation{job="x", instance="p0", customresource_group="shop", customresource_kind="Rollout", namespace="a", name="digits"}'
        values: 5x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="paused", health="suspended", reason="Suspended"}'
        values: 1x30
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="paused", condition="Ready", status="true"}'
        values: 0x30
      - series: 'kube_customresource_metadata_generation{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="paused"}'
        values: 2x30
      - series: 'kube_customresource_status_observed_generation{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="paused"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="ignored", health="suspended", reason="Ignored"}'
        values: 1x30
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="ignored", condition="Ready", status="true"}'
        values: 0x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="ignored-going", health="suspended", reason="Ignored"}'
        values: 1x30
      - series: 'kube_customresource_deletion_timestamp{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="ignored-going"}'
        values: 0x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Shelf", namespace="a", name="silent", health="unknown"}'
        values: 1x30
      # Another config's family of the same name.
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Shelf", namespace="a", name="other", reason="NotObserved"}'
        values: 1x30
    promql_expr_test:
      - eval_time: 20m
        expr: ALERTS
        exp_samples: []
      - eval_time: 20m
        expr: '{__name__=~"customresource:.+"}'
        exp_samples: []

  - name: a kind whose objects all lose Ready fires, and keeps its alert when another object gets Ready
    interval: 1m
    input_series:
      - series: 'cr_state_metrics_watch_up{job="x", instance="p0", customresource_group="shop", customresource_kind="Kafka", state="live"}'
        values: 1x40
      - series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Kafka", namespace="a", name="lost", uid="u"}'
        values: 1x40
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Kafka", namespace="a", name="lost", condition="Ready", status="true"}'
        values: 1x4 stale
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Kafka", namespace="a", name="lost", health="healthy"}'
        values: 1x4 stale
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Kafka", namespace="a", name="lost", health="degraded", reason="NotReady"}'
        values: _x5 1x35
      - series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Kafka", namespace="a", name="never", uid="u"}'
        values: _x12 1x28
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Kafka", namespace="a", name="never", health="degraded", reason="NotReady"}'
        values: _x12 1x28
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Kafka", namespace="a", name="later", condition="Ready", status="true"}'
        values: _x30 1x10
    promql_expr_test:
      - eval_time: 19m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples: []
      - eval_time: 20m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="CustomResourceUnhealthy", name="lost"}', value: 1}
      - eval_time: 27m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="CustomResourceUnhealthy", name="lost"}', value: 1}
          - {labels: '{alertname="CustomResourceUnhealthy", name="never"}', value: 1}
      - eval_time: 35m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="CustomResourceUnhealthy", name="lost"}', value: 1}
          - {labels: '{alertname="CustomResourceUnhealthy", name="never"}', value: 1}

  - name: a retry loop does not restart the wait, and a lasting retry ends the alert
    interval: 1m
    input_series:
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="loop", health="degraded", reason="Failed"}'
        values: 1x2 stale _x4 1x2 stale _x4 1 stale
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="loop", health="progressing", reason="Retrying"}'
        values: _x3 1x4 stale _x2 1x4 stale 1x20
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Order", namespace="a", name="flux", health="degraded", reason="Failed"}'
        values: 1x2 stale _x8 1 stale
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Order", namespace="a", name="flux", health="progressing", reason="Retrying"}'
        values: _x3 1x8 stale 1x25
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Order", namespace="a", name="flux", condition="Ready", status="true"}'
        values: 0x40
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="once", health="degraded", reason="Failed"}'
        values: 1 stale
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="once", health="progressing", reason="Retrying"}'
        values: _ 1x39
    alert_rule_test:
      - eval_time: 15m
        alertname: CustomResourceUnhealthy
        exp_alerts:
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, namespace: a, name: loop}
            exp_annotations:
              summary: A custom resource is degraded.
              description: "Cart a/loop has been degraded for 15 minutes. Reason: Failed."
              runbook_url: docs/runbook.md#customresourceunhealthy
      - eval_time: 15m
        alertname: CustomResourceNotReady
        exp_alerts:
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Order, namespace: a, name: flux}
            exp_annotations:
              summary: A custom resource is not Ready.
              description: "Order a/flux has not been Ready for 15 minutes. If it has no Ready condition, check that its controller sees it. Reason: Failed."
              runbook_url: docs/runbook.md#customresourcenotready
    promql_expr_test:
      - eval_time: 14m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples: []
      - eval_time: 20m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="CustomResourceUnhealthy", name="loop"}', value: 1}
          - {labels: '{alertname="CustomResourceNotReady", name="flux"}', value: 1}
      - eval_time: 28m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples: []

  - name: clusters are kept apart
    interval: 1m
    input_series:
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", health="degraded", reason="East", cluster="east"}'
        values: 1x30
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", condition="Ready", status="true", cluster="east"}'
        values: 0x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", health="degraded", reason="West", cluster="west"}'
        values: 1x30
      - series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", uid="u", cluster="west"}'
        values: 1x30
      - series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", health="suspended", reason="Ignored", cluster="north"}'
        values: 1x30
      - series: 'cr_state_metrics_config_last_reload_successful{cluster="east", job="x"}'
        values: 0x30
      - series: 'cr_state_metrics_registration_up{cluster="east", job="x"}'
        values: 0x30
      - series: 'cr_state_metrics_dropped_objects{cluster="east", job="x"}'
        values: 1x30
      - series: 'cr_state_metrics_watch_up{job="x", instance="p0", customresource_group="shop", customresource_kind="Till", state="stale", cluster="east"}'
        values: 0x30
    alert_rule_test:
      - eval_time: 15m
        alertname: CustomResourceNotReady
        exp_alerts:
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, namespace: a, name: bad, cluster: east}
            exp_annotations:
              summary: A custom resource is not Ready.
              description: "Cart a/bad has not been Ready for 15 minutes. If it has no Ready condition, check that its controller sees it. Reason: East."
              runbook_url: docs/runbook.md#customresourcenotready
      - eval_time: 15m
        alertname: CustomResourceUnhealthy
        exp_alerts:
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, namespace: a, name: bad, cluster: west}
            exp_annotations:
              summary: A custom resource is degraded.
              description: "Cart a/bad has been degraded for 15 minutes. Reason: West."
              runbook_url: docs/runbook.md#customresourceunhealthy
    promql_expr_test:
      - eval_time: 15m
        expr: count by (cluster) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{cluster="east"}', value: 5}
          - {labels: '{cluster="west"}', value: 1}
