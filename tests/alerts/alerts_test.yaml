# Exporters without kube_customresource_health, and the exporter's own alerts. Run with tests/alerts/run.
#
# There is a sample each minute from 0m. `1x4` is five samples, `_x4` is four gaps, and
# `stale` is a scrape without the series. A series has only the labels that its test needs.
rule_files:
  - ../../deploy/chart/files/alerts.yaml
evaluation_interval: 1m
tests:
  - name: not Ready fires once for two replicas and two versions, and ends with Ready
    interval: 1m
    input_series:
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_version="v1", customresource_kind="Cart", namespace="a", name="bad", condition="Ready", status="true"}'
        values: 0x19 1x10
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_version="v2", customresource_kind="Cart", namespace="a", name="bad", condition="Ready", status="true"}'
        values: 0x19 1x10
      - series: 'kube_customresource_status_condition{job="x", instance="p1", customresource_group="shop", customresource_version="v1", customresource_kind="Cart", namespace="a", name="bad", condition="Ready", status="true"}'
        values: 0x19 1x10
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="good", condition="Ready", status="true"}'
        values: 1x30
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="good", condition="Ready", status="false"}'
        values: 0x30
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="good", condition="Paused", status="true"}'
        values: 0x30
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="brief", condition="Ready", status="true"}'
        values: 0x9 1 0x9 1x9
    alert_rule_test:
      - {eval_time: 14m, alertname: CustomResourceNotReady, exp_alerts: []}
      - eval_time: 15m
        alertname: CustomResourceNotReady
        exp_alerts:
          - &not-ready-bad
            exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, namespace: a, name: bad}
            exp_annotations:
              summary: A custom resource is not Ready.
              description: "Cart a/bad has not been Ready for 15 minutes. If it has no Ready condition, check that its controller sees it."
              runbook_url: docs/runbook.md#customresourcenotready
      - {eval_time: 20m, alertname: CustomResourceNotReady, exp_alerts: []}

  - name: an object without Ready counts if another of its kind has it, on any shard and in any namespace
    interval: 1m
    input_series:
      - series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bare", uid="bare"}'
        values: 1x30
      - series: 'kube_customresource_info{job="x", instance="p1", customresource_group="shop", customresource_kind="Cart", namespace="b", name="good", uid="good"}'
        values: 1x30
      - series: 'kube_customresource_status_condition{job="x", instance="p1", customresource_group="shop", customresource_kind="Cart", namespace="b", name="good", condition="Ready", status="true"}'
        values: 1x30
      # No Shelf has a Ready condition.
      - series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Shelf", namespace="a", name="plain", uid="plain"}'
        values: 1x30
      # Ready shows at only one of two versions.
      - series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_version="v1", customresource_kind="Cart", namespace="a", name="split", uid="split"}'
        values: 1x30
      - series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_version="v2", customresource_kind="Cart", namespace="a", name="split", uid="split"}'
        values: 1x30
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_version="v2", customresource_kind="Cart", namespace="a", name="split", condition="Ready", status="true"}'
        values: 1x30
    alert_rule_test:
      - {eval_time: 14m, alertname: CustomResourceNotReady, exp_alerts: []}
      - eval_time: 15m
        alertname: CustomResourceNotReady
        exp_alerts:
          - &not-ready-bare
            exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, namespace: a, name: bare}
            exp_annotations:
              summary: A custom resource is not Ready.
              description: "Cart a/bare has not been Ready for 15 minutes. If it has no Ready condition, check that its controller sees it."
              runbook_url: docs/runbook.md#customresourcenotready

  - name: going from no status to unknown, to false and back does not restart it
    interval: 1m
    input_series:
      - series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", uid="bad"}'
        values: 1x30
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", condition="Ready", status="true"}'
        values: _x4 0x7 stale
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", condition="Ready", status="unknown"}'
        values: _x4 1x3 0x3 stale
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", condition="Ready", status="false"}'
        values: _x4 0x3 1x3 stale
      - series: 'kube_customresource_status_condition{job="x", instance="p1", customresource_group="shop", customresource_kind="Cart", namespace="a", name="good", condition="Ready", status="true"}'
        values: 1x30
    alert_rule_test:
      - {eval_time: 14m, alertname: CustomResourceNotReady, exp_alerts: []}
      - eval_time: 15m
        alertname: CustomResourceNotReady
        exp_alerts:
          - *not-ready-bad
      - eval_time: 25m
        alertname: CustomResourceNotReady
        exp_alerts:
          - *not-ready-bad

  - name: not Ready leaves out objects that are being deleted or are gone
    interval: 1m
    input_series:
      - series: 'cr_state_metrics_watch_up{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", state="live"}'
        values: 1x30
      - series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="going", uid="going"}'
        values: 1x30
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="going", condition="Ready", status="true"}'
        values: 0x30
      - series: 'kube_customresource_deletion_timestamp{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="going"}'
        values: _x10 600x20
      - series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="gone", uid="gone"}'
        values: 1x13 stale
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="gone", condition="Ready", status="true"}'
        values: 0x13 stale
    alert_rule_test:
      - {eval_time: 15m, alertname: CustomResourceNotReady, exp_alerts: []}
      - {eval_time: 20m, alertname: CustomResourceNotReady, exp_alerts: []}

  - name: other configs' families of the same names raise nothing
    interval: 1m
    input_series:
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="good", condition="Ready", status="true"}'
        values: 1x30
      - series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="other", tier="gold"}'
        values: 1x30
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="other", status="true", type="Ready"}'
        values: 0x30
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", condition="Ready", status="true", cart="other"}'
        values: 0x30
    alert_rule_test:
      - {eval_time: 20m, alertname: CustomResourceNotReady, exp_alerts: []}

  - name: not Ready outlasts a pod replacement with a gap
    interval: 1m
    input_series:
      - series: 'cr_state_metrics_watch_up{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", state="live"}'
        values: 1x7 stale
      - series: 'cr_state_metrics_watch_up{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", state="live"}'
        values: _x11 1x19
      - series: 'kube_customresource_info{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", uid="bad"}'
        values: 1x7 stale
      - series: 'kube_customresource_status_condition{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", condition="Ready", status="true"}'
        values: 0x7 stale
      - series: 'kube_customresource_info{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", uid="bad"}'
        values: _x11 1x19
      - series: 'kube_customresource_status_condition{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", condition="Ready", status="true"}'
        values: _x11 0x19
      - series: 'kube_customresource_info{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bare", uid="bare"}'
        values: 1x7 stale
      - series: 'kube_customresource_info{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bare", uid="bare"}'
        values: _x11 1x19
      # On a shard that stays, while the only Ready conditions are out of sight.
      - series: 'cr_state_metrics_watch_up{job="x", instance="p1", customresource_group="shop", customresource_kind="Cart", state="live"}'
        values: 1x30
      - series: 'kube_customresource_info{job="x", instance="p1", customresource_group="shop", customresource_kind="Cart", namespace="a", name="apart", uid="apart"}'
        values: 1x30
      # Became Ready during the gap.
      - series: 'kube_customresource_info{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", namespace="a", name="mended", uid="mended"}'
        values: 1x7 stale
      - series: 'kube_customresource_status_condition{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", namespace="a", name="mended", condition="Ready", status="true"}'
        values: 0x7 stale
      - series: 'kube_customresource_info{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", namespace="a", name="mended", uid="mended"}'
        values: _x11 1x19
      - series: 'kube_customresource_status_condition{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", namespace="a", name="mended", condition="Ready", status="true"}'
        values: _x11 1x19
      # Deleted during the gap.
      - series: 'kube_customresource_info{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", namespace="a", name="gone", uid="gone"}'
        values: 1x7 stale
      - series: 'kube_customresource_status_condition{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", namespace="a", name="gone", condition="Ready", status="true"}'
        values: 0x7 stale
    alert_rule_test:
      - {eval_time: 14m, alertname: CustomResourceNotReady, exp_alerts: []}
      - eval_time: 15m
        alertname: CustomResourceNotReady
        exp_alerts:
          - &not-ready-apart
            exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, namespace: a, name: apart}
            exp_annotations:
              summary: A custom resource is not Ready.
              description: "Cart a/apart has not been Ready for 15 minutes. If it has no Ready condition, check that its controller sees it."
              runbook_url: docs/runbook.md#customresourcenotready
          - *not-ready-bad
          - *not-ready-bare

  - name: not Ready outlasts a move to another shard
    interval: 1m
    input_series:
      - series: 'cr_state_metrics_watch_up{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", state="live"}'
        values: 1x30
      - series: 'cr_state_metrics_watch_up{job="x", instance="p1", customresource_group="shop", customresource_kind="Cart", state="live"}'
        values: _x11 1x19
      - series: 'kube_state_metrics_total_shards{job="x", instance="p0-telemetry"}'
        values: 1x7 2x22
      - series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", uid="bad"}'
        values: 1x7 stale
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", condition="Ready", status="true"}'
        values: 0x7 stale
      - series: 'kube_customresource_info{job="x", instance="p1", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", uid="bad"}'
        values: _x11 1x19
      - series: 'kube_customresource_status_condition{job="x", instance="p1", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", condition="Ready", status="true"}'
        values: _x11 0x19
    alert_rule_test:
      - {eval_time: 14m, alertname: CustomResourceNotReady, exp_alerts: []}
      - eval_time: 15m
        alertname: CustomResourceNotReady
        exp_alerts:
          - *not-ready-bad

  - name: an alert ends 5 minutes after its exporter is gone for good
    interval: 1m
    input_series:
      - series: 'cr_state_metrics_watch_up{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", state="live"}'
        values: 1x19 stale
      - series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", uid="bad"}'
        values: 1x19 stale
      - series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", condition="Ready", status="true"}'
        values: 0x19 stale
    alert_rule_test:
      - eval_time: 23m
        alertname: CustomResourceNotReady
        exp_alerts:
          - *not-ready-bad
      - {eval_time: 25m, alertname: CustomResourceNotReady, exp_alerts: []}

  - name: stuck deleting counts from the due time, once for two replicas
    interval: 1m
    input_series:
      - series: 'kube_customresource_deletion_timestamp{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="stuck"}'
        values: 300x24 stale
      - series: 'kube_customresource_deletion_timestamp{job="x", instance="p1", customresource_group="shop", customresource_kind="Cart", namespace="a", name="stuck"}'
        values: 300x24 stale
      - series: 'kube_customresource_deletion_timestamp{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="prompt"}'
        values: 0x10 stale
      - series: 'kube_customresource_deletion_timestamp{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="graceful"}'
        values: 3600x30
    alert_rule_test:
      - {eval_time: 20m, alertname: CustomResourceStuckDeleting, exp_alerts: []}
      - eval_time: 21m
        alertname: CustomResourceStuckDeleting
        exp_alerts:
          - &stuck-deleting-stuck
            exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, namespace: a, name: stuck}
            exp_annotations:
              summary: A custom resource is stuck deleting.
              description: "Cart a/stuck was due to be deleted over 15 minutes ago. Check its finalizers and their controllers."
              runbook_url: docs/runbook.md#customresourcestuckdeleting
      - {eval_time: 25m, alertname: CustomResourceStuckDeleting, exp_alerts: []}

  - name: stuck deleting outlasts the replacement of its shard's pod
    interval: 1m
    input_series:
      - series: 'cr_state_metrics_watch_up{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", state="live"}'
        values: 1x19 stale
      - series: 'cr_state_metrics_watch_up{job="x", instance="p1", customresource_group="shop", customresource_kind="Cart", state="live"}'
        values: 1x30
      - series: 'kube_customresource_info{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", namespace="a", name="stuck", uid="stuck"}'
        values: 1x19 stale
      - series: 'kube_customresource_deletion_timestamp{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", namespace="a", name="stuck"}'
        values: 0x19 stale
      - series: 'kube_customresource_deletion_timestamp{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", namespace="a", name="stuck"}'
        values: _x23 0x7
    alert_rule_test:
      - eval_time: 19m
        alertname: CustomResourceStuckDeleting
        exp_alerts:
          - *stuck-deleting-stuck
      - eval_time: 22m
        alertname: CustomResourceStuckDeleting
        exp_alerts:
          - *stuck-deleting-stuck
      - eval_time: 23m
        alertname: CustomResourceStuckDeleting
        exp_alerts:
          - *stuck-deleting-stuck

  - name: generation not observed fires once, and only for a status that is behind
    interval: 1m
    input_series:
      - series: 'kube_customresource_metadata_generation{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="behind"}'
        values: 2x30
      - series: 'kube_customresource_status_observed_generation{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="behind"}'
        values: 1x19 2x10
      - series: 'kube_customresource_metadata_generation{job="x", instance="p1", customresource_group="shop", customresource_kind="Cart", namespace="a", name="behind"}'
        values: 2x30
      - series: 'kube_customresource_status_observed_generation{job="x", instance="p1", customresource_group="shop", customresource_kind="Cart", namespace="a", name="behind"}'
        values: 1x19 2x10
      # One replica is a step ahead of the other.
      - series: 'kube_customresource_metadata_generation{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="busy"}'
        values: 2+1x30
      - series: 'kube_customresource_status_observed_generation{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="busy"}'
        values: 2+1x30
      - series: 'kube_customresource_metadata_generation{job="x", instance="p1", customresource_group="shop", customresource_kind="Cart", namespace="a", name="busy"}'
        values: 1+1x30
      - series: 'kube_customresource_status_observed_generation{job="x", instance="p1", customresource_group="shop", customresource_kind="Cart", namespace="a", name="busy"}'
        values: 1+1x30
      # Its controller reports no generation.
      - series: 'kube_customresource_metadata_generation{job="x", instance="p0", customresource_group="shop", customresource_kind="Shelf", namespace="a", name="silent"}'
        values: 2x30
      # Deleting an object raises its generation.
      - series: 'kube_customresource_metadata_generation{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="going"}'
        values: 2x30
      - series: 'kube_customresource_status_observed_generation{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="going"}'
        values: 1x30
      - series: 'kube_customresource_deletion_timestamp{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="going"}'
        values: 0x30
    alert_rule_test:
      - {eval_time: 14m, alertname: CustomResourceGenerationNotObserved, exp_alerts: []}
      - eval_time: 15m
        alertname: CustomResourceGenerationNotObserved
        exp_alerts:
          - &generation-not-observed-behind
            exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, namespace: a, name: behind}
            exp_annotations:
              summary: A controller has not seen a change to a custom resource.
              description: "Cart a/behind has had no status for its current spec for 15 minutes. Check that its controller is running."
              runbook_url: docs/runbook.md#customresourcegenerationnotobserved
      - {eval_time: 20m, alertname: CustomResourceGenerationNotObserved, exp_alerts: []}

  - name: an object that was never observed counts if another of its kind was, and Ready does not cover it
    interval: 1m
    input_series:
      - series: 'kube_customresource_metadata_generation{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="behind"}'
        values: 1x30
      - series: 'kube_customresource_status_observed_generation{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="behind"}'
        values: _x20 1x10
      - series: 'kube_customresource_status_observed_generation{job="x", instance="p1", customresource_group="shop", customresource_kind="Cart", namespace="b", name="good"}'
        values: 1x30
      # Orders have Ready.
      - series: 'kube_customresource_metadata_generation{job="x", instance="p0", customresource_group="shop", customresource_kind="Order", namespace="a", name="bare"}'
        values: 1x30
      - series: 'kube_customresource_status_observed_generation{job="x", instance="p1", customresource_group="shop", customresource_kind="Order", namespace="b", name="good"}'
        values: 1x30
      - series: 'kube_customresource_status_condition{job="x", instance="p1", customresource_group="shop", customresource_kind="Order", namespace="b", name="good", condition="Ready", status="true"}'
        values: 1x30
    alert_rule_test:
      - {eval_time: 14m, alertname: CustomResourceGenerationNotObserved, exp_alerts: []}
      - eval_time: 15m
        alertname: CustomResourceGenerationNotObserved
        exp_alerts:
          - *generation-not-observed-behind
      - {eval_time: 20m, alertname: CustomResourceGenerationNotObserved, exp_alerts: []}

  - name: generation not observed outlasts the replacement of its shard's pod
    interval: 1m
    input_series:
      - series: 'cr_state_metrics_watch_up{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", state="live"}'
        values: 1x7 stale
      - series: 'cr_state_metrics_watch_up{job="x", instance="p1", customresource_group="shop", customresource_kind="Cart", state="live"}'
        values: 1x30
      - series: 'kube_customresource_info{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", namespace="a", name="behind", uid="behind"}'
        values: 1x7 stale
      - series: 'kube_customresource_metadata_generation{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", namespace="a", name="behind"}'
        values: 2x7 stale
      - series: 'kube_customresource_status_observed_generation{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", namespace="a", name="behind"}'
        values: 1x7 stale
      - series: 'kube_customresource_metadata_generation{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", namespace="a", name="behind"}'
        values: _x11 2x19
      - series: 'kube_customresource_status_observed_generation{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", namespace="a", name="behind"}'
        values: _x11 1x19
    alert_rule_test:
      - {eval_time: 14m, alertname: CustomResourceGenerationNotObserved, exp_alerts: []}
      - eval_time: 15m
        alertname: CustomResourceGenerationNotObserved
        exp_alerts:
          - *generation-not-observed-behind

  - name: a watch down fires once through changes of state and of pod
    interval: 1m
    input_series:
      - series: 'cr_state_metrics_watch_up{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", state="stale"}'
        values: 0x2 stale
      - series: 'cr_state_metrics_watch_up{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", state="forbidden"}'
        values: _x3 0x3 stale
      - series: 'cr_state_metrics_watch_up{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", state="listing"}'
        values: _x6 0x1 stale
      - series: 'cr_state_metrics_watch_up{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", state="forbidden"}'
        values: _x8 0x6 stale
      - series: 'cr_state_metrics_watch_up{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", state="live"}'
        values: _x15 1x15
      - series: 'cr_state_metrics_watch_up{job="x", instance="p1", customresource_group="shop", customresource_version="v2", customresource_kind="Cart", state="forbidden"}'
        values: _x8 0x6 stale
      # Down on one shard, and in one namespace.
      - series: 'cr_state_metrics_watch_up{job="x", instance="p0", customresource_group="shop", customresource_kind="Shelf", namespace="a", state="stale"}'
        values: 0x14 stale
      - series: 'cr_state_metrics_watch_up{job="x", instance="p1", customresource_group="shop", customresource_kind="Shelf", namespace="a", state="live"}'
        values: 1x30
      - series: 'cr_state_metrics_watch_up{job="x", instance="p0", customresource_group="shop", customresource_kind="Shelf", namespace="b", state="live"}'
        values: 1x30
    alert_rule_test:
      - {eval_time: 9m, alertname: CRStateMetricsWatchDown, exp_alerts: []}
      - eval_time: 10m
        alertname: CRStateMetricsWatchDown
        exp_alerts:
          - &watch-down-cart
            exp_labels: {severity: warning, job: x, customresource_group: shop, customresource_kind: Cart}
            exp_annotations:
              summary: The exporter cannot watch a kind.
              description: "x has not watched Cart for 10 minutes, so those series are old or missing. The state label of cr_state_metrics_watch_up says why."
              runbook_url: docs/runbook.md#crstatemetricswatchdown
          - &watch-down-shelf-a
            exp_labels: {severity: warning, job: x, customresource_group: shop, customresource_kind: Shelf, namespace: a}
            exp_annotations:
              summary: The exporter cannot watch a kind.
              description: "x has not watched Shelf in a for 10 minutes, so those series are old or missing. The state label of cr_state_metrics_watch_up says why."
              runbook_url: docs/runbook.md#crstatemetricswatchdown
      - {eval_time: 15m, alertname: CRStateMetricsWatchDown, exp_alerts: []}

  - name: a limit or a repeated series fires once for a kind, through a pod replacement
    interval: 1m
    input_series:
      - series: 'cr_state_metrics_dropped_objects{job="x", instance="old", namespace="ops", customresource_group="shop", customresource_kind="Cart"}'
        values: 3x5 stale
      - series: 'cr_state_metrics_dropped_objects{job="x", instance="new", namespace="ops", customresource_group="shop", customresource_kind="Cart"}'
        values: _x5 3x9 0x15
      - series: 'cr_state_metrics_repeated_series{job="x", instance="p1", namespace="ops", customresource_group="shop", customresource_kind="Cart"}'
        values: _x8 2x6 0x15
      - series: 'cr_state_metrics_repeated_series{job="x", instance="p0", namespace="ops", customresource_group="shop", customresource_kind="Shelf"}'
        values: 0x30
      - series: 'cr_state_metrics_repeated_series{job="x", instance="p1", namespace="ops", customresource_group="shop", customresource_kind="Shelf"}'
        values: 1x14 0x15
      - series: 'cr_state_metrics_dropped_objects{job="x", instance="p0", namespace="ops", customresource_group="shop", customresource_kind="Till"}'
        values: 0x30
    alert_rule_test:
      - {eval_time: 9m, alertname: CRStateMetricsSeriesDropped, exp_alerts: []}
      - eval_time: 10m
        alertname: CRStateMetricsSeriesDropped
        exp_alerts:
          - &series-dropped-cart
            exp_labels: {severity: warning, job: x, namespace: ops, customresource_group: shop, customresource_kind: Cart}
            exp_annotations:
              summary: The exporter leaves series out.
              description: "x leaves out series of Cart: a limit is reached, objects give the same series, or an object is too large or unreadable. Its log says which."
              runbook_url: docs/runbook.md#crstatemetricsseriesdropped
          - &series-dropped-shelf
            exp_labels: {severity: warning, job: x, namespace: ops, customresource_group: shop, customresource_kind: Shelf}
            exp_annotations:
              summary: The exporter leaves series out.
              description: "x leaves out series of Shelf: a limit is reached, objects give the same series, or an object is too large or unreadable. Its log says which."
              runbook_url: docs/runbook.md#crstatemetricsseriesdropped
      - {eval_time: 15m, alertname: CRStateMetricsSeriesDropped, exp_alerts: []}

  - name: an unreadable or oversized object fires for an hour
    interval: 1m
    input_series:
      - series: 'cr_state_metrics_errors_total{job="x", instance="p0", namespace="ops", customresource_group="shop", customresource_kind="Cart", reason="decode"}'
        values: 0x4 1x75
      - series: 'cr_state_metrics_errors_total{job="x", instance="p1", namespace="ops", customresource_group="shop", customresource_kind="Cart", reason="event_too_large"}'
        values: 0x4 1x75
      # Counted before the first scrape.
      - series: 'cr_state_metrics_errors_total{job="x", instance="p0", namespace="ops", customresource_group="shop", customresource_kind="Shelf", reason="event_too_large"}'
        values: 1x80
      # Loses no series.
      - series: 'cr_state_metrics_errors_total{job="x", instance="p0", namespace="ops", customresource_group="shop", customresource_kind="Till", reason="expired"}'
        values: 0+1x80
    alert_rule_test:
      - {eval_time: 9m, alertname: CRStateMetricsSeriesDropped, exp_alerts: []}
      - eval_time: 10m
        alertname: CRStateMetricsSeriesDropped
        exp_alerts:
          - *series-dropped-shelf
      - eval_time: 15m
        alertname: CRStateMetricsSeriesDropped
        exp_alerts:
          - *series-dropped-cart
          - *series-dropped-shelf
      - {eval_time: 70m, alertname: CRStateMetricsSeriesDropped, exp_alerts: []}

  - name: a failing reload fires once, if any pod has it
    interval: 1m
    input_series:
      - series: 'cr_state_metrics_config_last_reload_successful{job="x", instance="old", namespace="ops"}'
        values: 1 0x5 stale
      - series: 'cr_state_metrics_config_last_reload_successful{job="x", instance="p0", namespace="ops"}'
        values: 1x4 0x9 1x15
      - series: 'cr_state_metrics_config_last_reload_successful{job="x", instance="p1", namespace="ops"}'
        values: 1x4 0x9 1x15
      - series: 'cr_state_metrics_config_last_reload_successful{job="x", instance="new", namespace="ops"}'
        values: _x7 1x23
    alert_rule_test:
      - {eval_time: 10m, alertname: CRStateMetricsReloadFailing, exp_alerts: []}
      - eval_time: 11m
        alertname: CRStateMetricsReloadFailing
        exp_alerts:
          - &reload-failing
            exp_labels: {severity: warning, job: x, namespace: ops}
            exp_annotations:
              summary: The exporter cannot load its config.
              description: "x cannot load its config. A running pod keeps the previous one. A new pod exits, or with --stay-up serves no metrics. Its log has the error."
              runbook_url: docs/runbook.md#crstatemetricsreloadfailing
      - {eval_time: 15m, alertname: CRStateMetricsReloadFailing, exp_alerts: []}

  - name: failing registration fires once for the object, through a pod replacement
    interval: 1m
    input_series:
      - series: 'cr_state_metrics_registration_up{job="x", instance="old", namespace="ops", object="ServiceMonitor"}'
        values: 0x5 stale
      - series: 'cr_state_metrics_registration_up{job="x", instance="new", namespace="ops", object="ServiceMonitor"}'
        values: _x5 0x9 1x15
      - series: 'cr_state_metrics_registration_up{job="x", instance="p1", namespace="ops", object="ServiceMonitor"}'
        values: _x8 0x6 1x15
      - series: 'cr_state_metrics_registration_up{job="x", instance="p1", namespace="ops", object="Service"}'
        values: 1x30
    alert_rule_test:
      - {eval_time: 9m, alertname: CRStateMetricsRegistrationFailing, exp_alerts: []}
      - eval_time: 10m
        alertname: CRStateMetricsRegistrationFailing
        exp_alerts:
          - &registration-failing-servicemonitor
            exp_labels: {severity: warning, job: x, namespace: ops, object: ServiceMonitor}
            exp_annotations:
              summary: The exporter cannot register itself for scraping.
              description: "x has failed to create or update its ServiceMonitor for 10 minutes. Its log has the error."
              runbook_url: docs/runbook.md#crstatemetricsregistrationfailing
      - {eval_time: 15m, alertname: CRStateMetricsRegistrationFailing, exp_alerts: []}
