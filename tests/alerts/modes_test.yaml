# What full and summary mode have in common. alerts_test.yaml explains the notation.
#
# tests/alerts/run runs this file twice: as it is, and without the lines that only full mode serves.
# Where a series is served in summary mode only at times, its other samples have pod="calm".
rule_files:
  - ../../deploy/chart/files/alerts.yaml
evaluation_interval: 1m
tests:
  - name: degraded without Ready is Unhealthy beside healthy objects that have it, also after it had no status
    interval: 1m
    input_series:
      - {series: 'cr_state_metrics_watch_up{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", state="live"}', values: 1x25}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="good", health="healthy", team="pay"}', values: 1x25} # full only
      - {series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="good", uid="u"}', values: 1x25} # full only
      - {series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="good", condition="Ready", status="true"}', values: 1x25} # full only
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", health="healthy", team="pay"}', values: 1x21 2x3}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", health="degraded", reason="Failed", team="pay"}', values: 1x21 stale}
      - {series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", uid="u"}', values: 1x21 stale}
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", health="degraded", team="pay"}', values: 1x2 2x18 1x3}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", health="healthy", team="pay"}', values: _x22 1x3} # full only
      - {series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", uid="u", pod="calm"}', values: _x22 1x3} # full only
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="late", health="unknown", team="pay"}', values: 1x2 stale} # full only
      - {series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="late", uid="u", pod="calm"}', values: 1x2 stale} # full only
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", health="unknown", team="pay"}', values: 1x2 stale}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="late", health="degraded", reason="Failed", team="pay"}', values: _x3 1x22}
      - {series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="late", uid="u"}', values: _x3 1x22}
    promql_expr_test:
      - eval_time: 14m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples: []
      - eval_time: 17m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="CustomResourceUnhealthy", name="bad"}', value: 1}
      - eval_time: 21m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="CustomResourceUnhealthy", name="bad"}', value: 1}
          - {labels: '{alertname="CustomResourceUnhealthy", name="late"}', value: 1}
      - eval_time: 22m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="CustomResourceUnhealthy", name="late"}', value: 1}

  - name: one replica that sees the trouble is enough
    interval: 1m
    input_series:
      - {series: 'cr_state_metrics_watch_up{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", state="live"}', values: 1x15}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", health="degraded", reason="Failed", team="pay"}', values: 1x15}
      - {series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", uid="u"}', values: 1x15}
      - {series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", condition="Ready", status="true"}', values: 0x15}
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", health="degraded", team="pay"}', values: 1x15}
      - {series: 'cr_state_metrics_watch_up{job="x", instance="p1", customresource_group="shop", customresource_kind="Cart", state="live"}', values: 1x15}
      - {series: 'kube_customresource_health{job="x", instance="p1", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", health="healthy", team="pay"}', values: 1x15} # full only
      - {series: 'kube_customresource_info{job="x", instance="p1", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", uid="u"}', values: 1x15} # full only
      - {series: 'kube_customresource_status_condition{job="x", instance="p1", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", condition="Ready", status="true"}', values: 1x15} # full only
      - {series: 'kube_customresource_objects{job="x", instance="p1", customresource_group="shop", customresource_kind="Cart", namespace="a", health="healthy", team="pay"}', values: 1x15}
    promql_expr_test:
      - eval_time: 15m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="CustomResourceNotReady", name="bad"}', value: 1}

  - name: an alert outlasts a gap between pods, and ends at once if the object healed in it or after it
    interval: 1m
    input_series:
      - {series: 'cr_state_metrics_watch_up{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", state="live"}', values: 1x17 stale}
      - {series: 'cr_state_metrics_watch_up{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", state="listing"}', values: _x19 0 stale}
      - {series: 'cr_state_metrics_watch_up{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", state="live"}', values: _x20 1x6}
      - {series: 'kube_customresource_health{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", namespace="a", name="during", health="degraded", reason="Failed", team="pay"}', values: 1x17 stale}
      - {series: 'kube_customresource_info{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", namespace="a", name="during", uid="u"}', values: 1x17 stale}
      - {series: 'kube_customresource_status_condition{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", namespace="a", name="during", condition="Ready", status="true"}', values: 0x17 stale}
      - {series: 'kube_customresource_objects{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", namespace="a", health="degraded", team="pay"}', values: 2x17 stale}
      - {series: 'kube_customresource_health{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", namespace="a", name="during", health="healthy", team="pay"}', values: _x20 1x6} # full only
      - {series: 'kube_customresource_info{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", namespace="a", name="during", uid="u"}', values: _x20 1x6} # full only
      - {series: 'kube_customresource_status_condition{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", namespace="a", name="during", condition="Ready", status="true"}', values: _x20 1x6} # full only
      - {series: 'kube_customresource_objects{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", namespace="a", health="healthy", team="pay"}', values: _x20 1 2x5}
      - {series: 'kube_customresource_health{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", namespace="a", name="after", health="degraded", reason="Failed", team="pay"}', values: 1x17 stale}
      - {series: 'kube_customresource_info{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", namespace="a", name="after", uid="u"}', values: 1x17 stale}
      - {series: 'kube_customresource_status_condition{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", namespace="a", name="after", condition="Ready", status="true"}', values: 0x17 stale}
      - {series: 'kube_customresource_health{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", namespace="a", name="after", health="degraded", reason="Failed", team="pay"}', values: _x20 1 stale}
      - {series: 'kube_customresource_info{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", namespace="a", name="after", uid="u"}', values: _x20 1 stale}
      - {series: 'kube_customresource_status_condition{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", namespace="a", name="after", condition="Ready", status="true"}', values: _x20 0 stale}
      - {series: 'kube_customresource_objects{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", namespace="a", health="degraded", team="pay"}', values: _x20 1 stale}
      - {series: 'kube_customresource_health{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", namespace="a", name="after", health="healthy", team="pay"}', values: _x21 1x5} # full only
      - {series: 'kube_customresource_info{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", namespace="a", name="after", uid="u", pod="calm"}', values: _x21 1x5} # full only
      - {series: 'kube_customresource_status_condition{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", namespace="a", name="after", condition="Ready", status="true", pod="calm"}', values: _x21 1x5} # full only
    promql_expr_test:
      - eval_time: 19m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="CustomResourceNotReady", name="during"}', value: 1}
          - {labels: '{alertname="CustomResourceNotReady", name="after"}', value: 1}
      - eval_time: 20m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="CustomResourceNotReady", name="after"}', value: 1}
      - eval_time: 21m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples: []

  - name: a shard that stays does not speak for one that is replaced
    interval: 1m
    input_series:
      - {series: 'cr_state_metrics_watch_up{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", state="live"}', values: 1x24}
      - {series: 'cr_state_metrics_shard_info{job="x", instance="p0", shard_ordinal="0", total_shards="2"}', values: 1x24}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="good", health="healthy", team="pay"}', values: 1x24} # full only
      - {series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="good", uid="u"}', values: 1x24} # full only
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", health="healthy", team="pay"}', values: 1x24}
      - {series: 'cr_state_metrics_watch_up{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", state="live"}', values: 1x17 stale}
      - {series: 'cr_state_metrics_shard_info{job="x", instance="old", shard_ordinal="1", total_shards="2"}', values: 1x17 stale}
      - {series: 'cr_state_metrics_watch_up{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", state="listing"}', values: _x19 0 stale}
      - {series: 'cr_state_metrics_shard_info{job="x", instance="new", shard_ordinal="1", total_shards="2"}', values: _x19 1x5}
      - {series: 'cr_state_metrics_watch_up{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", state="live"}', values: _x20 1x4}
      - {series: 'kube_customresource_health{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", namespace="a", name="healed", health="degraded", reason="Failed", team="pay"}', values: 1x17 stale}
      - {series: 'kube_customresource_info{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", namespace="a", name="healed", uid="u"}', values: 1x17 stale}
      - {series: 'kube_customresource_objects{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", namespace="a", health="degraded", team="pay"}', values: 2x17 stale}
      - {series: 'kube_customresource_health{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", namespace="a", name="healed", health="healthy", team="pay"}', values: _x20 1x4} # full only
      - {series: 'kube_customresource_info{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", namespace="a", name="healed", uid="u"}', values: _x20 1x4} # full only
      - {series: 'kube_customresource_objects{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", namespace="a", health="healthy", team="pay"}', values: _x20 1x4}
      - {series: 'kube_customresource_health{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", health="degraded", reason="Failed", team="pay"}', values: 1x17 stale}
      - {series: 'kube_customresource_info{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", uid="u"}', values: 1x17 stale}
      - {series: 'kube_customresource_health{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", health="degraded", reason="Failed", team="pay"}', values: _x20 1x4}
      - {series: 'kube_customresource_info{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", uid="u"}', values: _x20 1x4}
      - {series: 'kube_customresource_objects{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", namespace="a", health="degraded", team="pay"}', values: _x20 1x4}
    promql_expr_test:
      - eval_time: 18m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="CustomResourceUnhealthy", name="healed"}', value: 1}
          - {labels: '{alertname="CustomResourceUnhealthy", name="bad"}', value: 1}
      - eval_time: 19m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="CustomResourceUnhealthy", name="healed"}', value: 1}
          - {labels: '{alertname="CustomResourceUnhealthy", name="bad"}', value: 1}
      - eval_time: 20m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="CustomResourceUnhealthy", name="bad"}', value: 1}

  - name: an alert outlasts a redrawing of the shards, and ends when all have listed
    interval: 1m
    input_series:
      - {series: 'cr_state_metrics_watch_up{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", state="live"}', values: 1x24}
      - {series: 'cr_state_metrics_shard_info{job="x", instance="p0", shard_ordinal="0", total_shards="2"}', values: _x18 1x6}
      - {series: 'cr_state_metrics_watch_up{job="x", instance="p1", customresource_group="shop", customresource_kind="Cart", state="live"}', values: _x20 1x4}
      - {series: 'cr_state_metrics_shard_info{job="x", instance="p1", shard_ordinal="1", total_shards="2"}', values: _x20 1x4}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="good", health="healthy", team="pay"}', values: 1x24} # full only
      - {series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="good", uid="u"}', values: 1x24} # full only
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", health="healthy", team="pay"}', values: 1x24}
      - {series: 'kube_state_metrics_total_shards{job="x", instance="p0-telemetry"}', values: 1x17 2x6}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="healed", health="degraded", reason="Failed", team="pay"}', values: 1x17 stale}
      - {series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="healed", uid="u"}', values: 1x17 stale}
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", health="degraded", team="pay"}', values: 2x17 stale}
      - {series: 'kube_customresource_health{job="x", instance="p1", customresource_group="shop", customresource_kind="Cart", namespace="a", name="healed", health="healthy", team="pay"}', values: _x20 1x4} # full only
      - {series: 'kube_customresource_info{job="x", instance="p1", customresource_group="shop", customresource_kind="Cart", namespace="a", name="healed", uid="u"}', values: _x20 1x4} # full only
      - {series: 'kube_customresource_objects{job="x", instance="p1", customresource_group="shop", customresource_kind="Cart", namespace="a", health="healthy", team="pay"}', values: _x20 1x4}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", health="degraded", reason="Failed", team="pay"}', values: 1x17 stale}
      - {series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", uid="u"}', values: 1x17 stale}
      - {series: 'kube_customresource_health{job="x", instance="p1", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", health="degraded", reason="Failed", team="pay"}', values: _x20 1x4}
      - {series: 'kube_customresource_info{job="x", instance="p1", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad", uid="u"}', values: _x20 1x4}
      - {series: 'kube_customresource_objects{job="x", instance="p1", customresource_group="shop", customresource_kind="Cart", namespace="a", health="degraded", team="pay"}', values: _x20 1x4}
    promql_expr_test:
      - eval_time: 19m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="CustomResourceUnhealthy", name="healed"}', value: 1}
          - {labels: '{alertname="CustomResourceUnhealthy", name="bad"}', value: 1}
      - eval_time: 20m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="CustomResourceUnhealthy", name="bad"}', value: 1}

  - name: a retry does not restart the wait, and a healthy minute does
    interval: 1m
    input_series:
      - {series: 'cr_state_metrics_watch_up{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", state="live"}', values: 1x30}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="retry", health="degraded", reason="Failed", team="pay"}', values: 1x1 stale _x4 1x1 stale _x4 1x1 stale}
      - {series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="retry", uid="u"}', values: 1x30}
      - {series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="retry", condition="Ready", status="true"}', values: 0x30}
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", health="degraded", team="pay"}', values: 2x1 1x4 2x1 1 stale 1x2 2x1 1x14}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="retry", health="progressing", reason="Working", team="pay"}', values: _x2 1x4 stale _ 1x4 stale _ 1x14}
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", health="progressing", team="pay"}', values: _x2 1x4 stale _ 1x4 stale _ 1x14}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="through", health="degraded", reason="Failed", team="pay"}', values: 1x9 stale 1x19}
      - {series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="through", uid="u"}', values: 1x9 stale 1x19}
      - {series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="through", condition="Ready", status="true"}', values: 0x9 stale 0x19}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="through", health="healthy", team="pay"}', values: _x10 1 stale} # full only
      - {series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="through", uid="u", pod="calm"}', values: _x10 1 stale} # full only
      - {series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="through", condition="Ready", status="true", pod="calm"}', values: _x10 1 stale} # full only
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", health="healthy", team="pay"}', values: _x10 1 stale}
    promql_expr_test:
      - eval_time: 15m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="CustomResourceNotReady", name="retry"}', value: 1}
      - eval_time: 24m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="CustomResourceNotReady", name="retry"}', value: 1}
      - eval_time: 27m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="CustomResourceNotReady", name="through"}', value: 1}

  - name: degraded ten minutes in eleven is flapping, through its healthy minutes, two replicas and a new pod, until it is calm
    interval: 1m
    input_series:
      - {series: 'cr_state_metrics_watch_up{job="x", instance="p0", cluster="east", customresource_group="shop", customresource_kind="Cart", state="live"}', values: 1x125}
      - {series: 'cr_state_metrics_watch_up{job="x", instance="old", cluster="east", customresource_group="shop", customresource_kind="Cart", state="live"}', values: 1x46 stale}
      - {series: 'cr_state_metrics_watch_up{job="x", instance="new", cluster="east", customresource_group="shop", customresource_kind="Cart", state="live"}', values: _x49 1x76}
      - {series: 'kube_customresource_health{job="x", instance="p0", cluster="east", customresource_group="shop", customresource_kind="Cart", namespace="a", name="flap", health="degraded", reason="Failed", team="pay"}', values: 1x9 stale 1x9 stale 1x9 stale 1x9 stale 1x9 stale 1x9 stale 1x9 stale}
      - {series: 'kube_customresource_info{job="x", instance="p0", cluster="east", customresource_group="shop", customresource_kind="Cart", namespace="a", name="flap", uid="u"}', values: 1x9 stale 1x9 stale 1x9 stale 1x9 stale 1x9 stale 1x9 stale 1x9 stale}
      - {series: 'kube_customresource_status_condition{job="x", instance="p0", cluster="east", customresource_group="shop", customresource_kind="Cart", namespace="a", name="flap", condition="Ready", status="true"}', values: 0x9 stale 0x9 stale 0x9 stale 0x9 stale 0x9 stale 0x9 stale 0x9 stale}
      - {series: 'kube_customresource_objects{job="x", instance="p0", cluster="east", customresource_group="shop", customresource_kind="Cart", namespace="a", health="degraded", team="pay"}', values: 1x9 stale 1x9 stale 1x9 stale 1x9 stale 1x9 stale 1x9 stale 1x9 stale}
      - {series: 'kube_customresource_health{job="x", instance="p0", cluster="east", customresource_group="shop", customresource_kind="Cart", namespace="a", name="flap", health="healthy", team="pay"}', values: _x10 1 stale _x9 1 stale _x9 1 stale _x9 1 stale _x9 1 stale _x9 1 stale _x9 1x49} # full only
      - {series: 'kube_customresource_info{job="x", instance="p0", cluster="east", customresource_group="shop", customresource_kind="Cart", namespace="a", name="flap", uid="u", pod="calm"}', values: _x10 1 stale _x9 1 stale _x9 1 stale _x9 1 stale _x9 1 stale _x9 1 stale _x9 1x49} # full only
      - {series: 'kube_customresource_status_condition{job="x", instance="p0", cluster="east", customresource_group="shop", customresource_kind="Cart", namespace="a", name="flap", condition="Ready", status="true", pod="calm"}', values: _x10 1 stale _x9 1 stale _x9 1 stale _x9 1 stale _x9 1 stale _x9 1 stale _x9 1x49} # full only
      - {series: 'kube_customresource_objects{job="x", instance="p0", cluster="east", customresource_group="shop", customresource_kind="Cart", namespace="a", health="healthy", team="pay"}', values: _x10 1 stale _x9 1 stale _x9 1 stale _x9 1 stale _x9 1 stale _x9 1 stale _x9 1x49}
      - {series: 'kube_customresource_health{job="x", instance="old", cluster="east", customresource_group="shop", customresource_kind="Cart", namespace="a", name="flap", health="degraded", reason="Failed", team="pay"}', values: 1x9 stale 1x9 stale 1x9 stale 1x9 stale 1x2 stale}
      - {series: 'kube_customresource_info{job="x", instance="old", cluster="east", customresource_group="shop", customresource_kind="Cart", namespace="a", name="flap", uid="u"}', values: 1x9 stale 1x9 stale 1x9 stale 1x9 stale 1x2 stale}
      - {series: 'kube_customresource_status_condition{job="x", instance="old", cluster="east", customresource_group="shop", customresource_kind="Cart", namespace="a", name="flap", condition="Ready", status="true"}', values: 0x9 stale 0x9 stale 0x9 stale 0x9 stale 0x2 stale}
      - {series: 'kube_customresource_objects{job="x", instance="old", cluster="east", customresource_group="shop", customresource_kind="Cart", namespace="a", health="degraded", team="pay"}', values: 1x9 stale 1x9 stale 1x9 stale 1x9 stale 1x2 stale}
      - {series: 'kube_customresource_health{job="x", instance="old", cluster="east", customresource_group="shop", customresource_kind="Cart", namespace="a", name="flap", health="healthy", team="pay"}', values: _x10 1 stale _x9 1 stale _x9 1 stale _x9 1 stale} # full only
      - {series: 'kube_customresource_info{job="x", instance="old", cluster="east", customresource_group="shop", customresource_kind="Cart", namespace="a", name="flap", uid="u", pod="calm"}', values: _x10 1 stale _x9 1 stale _x9 1 stale _x9 1 stale} # full only
      - {series: 'kube_customresource_status_condition{job="x", instance="old", cluster="east", customresource_group="shop", customresource_kind="Cart", namespace="a", name="flap", condition="Ready", status="true", pod="calm"}', values: _x10 1 stale _x9 1 stale _x9 1 stale _x9 1 stale} # full only
      - {series: 'kube_customresource_objects{job="x", instance="old", cluster="east", customresource_group="shop", customresource_kind="Cart", namespace="a", health="healthy", team="pay"}', values: _x10 1 stale _x9 1 stale _x9 1 stale _x9 1 stale}
      - {series: 'kube_customresource_health{job="x", instance="new", cluster="east", customresource_group="shop", customresource_kind="Cart", namespace="a", name="flap", health="degraded", reason="Failed", team="pay"}', values: _x49 1x4 stale 1x9 stale 1x9 stale}
      - {series: 'kube_customresource_info{job="x", instance="new", cluster="east", customresource_group="shop", customresource_kind="Cart", namespace="a", name="flap", uid="u"}', values: _x49 1x4 stale 1x9 stale 1x9 stale}
      - {series: 'kube_customresource_status_condition{job="x", instance="new", cluster="east", customresource_group="shop", customresource_kind="Cart", namespace="a", name="flap", condition="Ready", status="true"}', values: _x49 0x4 stale 0x9 stale 0x9 stale}
      - {series: 'kube_customresource_objects{job="x", instance="new", cluster="east", customresource_group="shop", customresource_kind="Cart", namespace="a", health="degraded", team="pay"}', values: _x49 1x4 stale 1x9 stale 1x9 stale}
      - {series: 'kube_customresource_health{job="x", instance="new", cluster="east", customresource_group="shop", customresource_kind="Cart", namespace="a", name="flap", health="healthy", team="pay"}', values: _x54 1 stale _x9 1 stale _x9 1x49} # full only
      - {series: 'kube_customresource_info{job="x", instance="new", cluster="east", customresource_group="shop", customresource_kind="Cart", namespace="a", name="flap", uid="u", pod="calm"}', values: _x54 1 stale _x9 1 stale _x9 1x49} # full only
      - {series: 'kube_customresource_status_condition{job="x", instance="new", cluster="east", customresource_group="shop", customresource_kind="Cart", namespace="a", name="flap", condition="Ready", status="true", pod="calm"}', values: _x54 1 stale _x9 1 stale _x9 1x49} # full only
      - {series: 'kube_customresource_objects{job="x", instance="new", cluster="east", customresource_group="shop", customresource_kind="Cart", namespace="a", health="healthy", team="pay"}', values: _x54 1 stale _x9 1 stale _x9 1x49}
    alert_rule_test:
      - eval_time: 43m
        alertname: CustomResourceFlapping
        exp_alerts:
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, cluster: east, namespace: a, name: flap, team: pay}
            exp_annotations:
              summary: A custom resource keeps failing and recovering.
              description: "Cart a/flap has been degraded at least 3 times in the last hour. Reason: Failed."
              runbook_url: docs/runbook.md#customresourceflapping
    promql_expr_test:
      - eval_time: 37m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples: []
      - eval_time: 100m
        expr: count by (alertname, name) (count_over_time(ALERTS{alertstate="firing"}[62m30s]) == 63)
        exp_samples:
          - {labels: '{alertname="CustomResourceFlapping", name="flap"}', value: 1}
      - eval_time: 100m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="CustomResourceFlapping", name="flap"}', value: 1}
      - eval_time: 115m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples: []

  - name: flapping gives way to a lasting failure with no gap and no overlap, and ends when ignored
    interval: 1m
    input_series:
      - {series: 'cr_state_metrics_watch_up{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", state="live"}', values: 1x70}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="worse", health="degraded", reason="Failed", team="pay"}', values: 1x9 stale 1x9 stale 1x9 stale 1x9 stale 1x26}
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", health="degraded", team="pay"}', values: 2x9 stale 2x9 stale 2x9 stale 2x9 stale 2x5 1x20}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="worse", health="healthy", team="pay"}', values: _x10 1 stale _x9 1 stale _x9 1 stale _x9 1 stale} # full only
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", health="healthy", team="pay"}', values: _x10 2 stale _x9 2 stale _x9 2 stale _x9 2 stale}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="muted", health="degraded", reason="Failed", team="pay"}', values: 1x9 stale 1x9 stale 1x9 stale 1x9 stale 1x5 stale}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="muted", health="healthy", team="pay"}', values: _x10 1 stale _x9 1 stale _x9 1 stale _x9 1 stale} # full only
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="muted", health="suspended", reason="Ignored", team="pay"}', values: _x50 1x20}
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", health="suspended", team="pay"}', values: _x50 1x20}
    promql_expr_test:
      - eval_time: 49m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="CustomResourceFlapping", name="worse"}', value: 1}
          - {labels: '{alertname="CustomResourceFlapping", name="muted"}', value: 1}
      - eval_time: 50m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="CustomResourceFlapping", name="worse"}', value: 1}
      - eval_time: 58m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="CustomResourceFlapping", name="worse"}', value: 1}
      - eval_time: 59m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="CustomResourceUnhealthy", name="worse"}', value: 1}
      - eval_time: 70m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="CustomResourceUnhealthy", name="worse"}', value: 1}

  - name: reconciles, a creation with retries, and two failures are not flapping
    interval: 1m
    input_series:
      - {series: 'cr_state_metrics_watch_up{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", state="live"}', values: 1x60}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="flux", health="healthy", team="pay"}', values: 1x3 stale 1x3 stale 1x3 stale 1x3 stale 1x3 stale 1x3 stale 1x3 stale 1x3 stale 1x3 stale 1x3 stale 1x3 stale 1x3 stale 1} # full only
      - {series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="flux", uid="u", pod="calm"}', values: 1x3 stale 1x3 stale 1x3 stale 1x3 stale 1x3 stale 1x3 stale 1x3 stale 1x3 stale 1x3 stale 1x3 stale 1x3 stale 1x3 stale 1} # full only
      - {series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="flux", condition="Ready", status="true", pod="calm"}', values: 1x3 stale 1x3 stale 1x3 stale 1x3 stale 1x3 stale 1x3 stale 1x3 stale 1x3 stale 1x3 stale 1x3 stale 1x3 stale 1x3 stale 1} # full only
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", health="healthy", team="pay"}', values: 2 1x1 2 1 2 1x1 2 1 2 3x2 2 3x3 2 3x3 2 3x3 2 3x3 2 3x3 2 3x3 2 3x3 2 3x3 2 3x3 2 3}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="flux", health="progressing", reason="Working", team="pay"}', values: _x4 1 stale _x3 1 stale _x3 1 stale _x3 1 stale _x3 1 stale _x3 1 stale _x3 1 stale _x3 1 stale _x3 1 stale _x3 1 stale _x3 1 stale _x3 1 stale}
      - {series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="flux", uid="u"}', values: _x4 1 stale _x3 1 stale _x3 1 stale _x3 1 stale _x3 1 stale _x3 1 stale _x3 1 stale _x3 1 stale _x3 1 stale _x3 1 stale _x3 1 stale _x3 1 stale}
      - {series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="flux", condition="Ready", status="true"}', values: _x4 0 stale _x3 0 stale _x3 0 stale _x3 0 stale _x3 0 stale _x3 0 stale _x3 0 stale _x3 0 stale _x3 0 stale _x3 0 stale _x3 0 stale _x3 0 stale}
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", health="progressing", team="pay"}', values: _x2 1 stale 2 stale 1 stale 1x2 stale _x2 1 stale _x3 1 stale _x3 1 stale _x3 1 stale _x3 1 stale _x3 1 stale _x3 1 stale _x3 1 stale _x3 1 stale _x3 1 stale}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="born", health="unknown", team="pay"}', values: _ 1 stale} # full only
      - {series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="born", uid="u", pod="calm"}', values: _ 1 stale _x8 1x49} # full only
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", health="unknown", team="pay"}', values: _ 1 stale}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="born", health="progressing", reason="Working", team="pay"}', values: _x2 1 stale 1 stale 1 stale 1 stale 1 stale}
      - {series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="born", uid="u"}', values: _x2 1x8 stale}
      - {series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="born", condition="Ready", status="true"}', values: _x2 0x8 stale}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="born", health="degraded", reason="Failed", team="pay"}', values: _x3 1 stale 1 stale 1 stale 1 stale}
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", health="degraded", team="pay"}', values: _ 1x2 stale 1x1 2 stale 1 stale}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="born", health="healthy", team="pay"}', values: _x11 1x49} # full only
      - {series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="born", condition="Ready", status="true", pod="calm"}', values: _x11 1x49} # full only
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="twice", health="healthy", team="pay"}', values: 1 stale _ 1x2 stale _ 1x52} # full only
      - {series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="twice", uid="u", pod="calm"}', values: 1 stale _ 1x2 stale _ 1x52} # full only
      - {series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="twice", condition="Ready", status="true", pod="calm"}', values: 1 stale _ 1x2 stale _ 1x52} # full only
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="twice", health="degraded", reason="Failed", team="pay"}', values: _ 1x1 stale _x2 1x1 stale}
      - {series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="twice", uid="u"}', values: _ 1x1 stale _x2 1x1 stale}
      - {series: 'kube_customresource_status_condition{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="twice", condition="Ready", status="true"}', values: _ 0x1 stale _x2 0x1 stale}
    promql_expr_test:
      - eval_time: 60m
        expr: count_over_time(ALERTS{alertstate="firing"}[1h])
        exp_samples: []
      - eval_time: 60m
        expr: count_over_time(customresource:flapping[1h])
        exp_samples: []

  - name: with history, spells between scrapes are flapping, but not for a neighbour that reconciles, retries or is ignored
    interval: 1m
    input_series:
      - {series: 'cr_state_metrics_watch_up{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", state="live"}', values: 1x50}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="blink", health="healthy", team="pay"}', values: 1x50} # full only
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", health="healthy", team="pay"}', values: 2x50}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="flux", health="healthy", team="pay"}', values: 1x50} # full only
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="b", name="retry", health="healthy", team="pay"}', values: 1x50} # full only
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="b", health="healthy", team="pay"}', values: 1x50}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="c", name="muted", health="suspended", reason="Ignored", team="pay"}', values: 1x50}
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="c", health="suspended", team="pay"}', values: 1x50}
      - {series: 'kube_customresource_health_changes_total{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="blink"}', values: 0+2x50}
      - {series: 'kube_customresource_health_transitions_total{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", from="healthy", to="degraded"}', values: 0+1x50}
      - {series: 'kube_customresource_health_transitions_total{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", from="degraded", to="healthy"}', values: 0+1x50}
      - {series: 'kube_customresource_health_changes_total{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="flux"}', values: _x20 0+2x30}
      - {series: 'kube_customresource_health_transitions_total{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", from="healthy", to="progressing"}', values: _x20 0+1x30}
      - {series: 'kube_customresource_health_transitions_total{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", from="progressing", to="healthy"}', values: _x20 0+1x30}
      - {series: 'kube_customresource_health_changes_total{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="b", name="retry"}', values: 0 10 21x48}
      - {series: 'kube_customresource_health_transitions_total{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="b", from="progressing", to="degraded"}', values: 0 5 10x48}
      - {series: 'kube_customresource_health_transitions_total{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="b", from="degraded", to="progressing"}', values: 0 5 10x48}
      - {series: 'kube_customresource_health_transitions_total{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="b", from="progressing", to="healthy"}', values: _ 0 1x48}
      - {series: 'kube_customresource_health_changes_total{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="c", name="muted"}', values: 0 20x49}
      - {series: 'kube_customresource_health_transitions_total{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="c", from="healthy", to="degraded"}', values: 0 10x49}
      - {series: 'kube_customresource_health_transitions_total{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="c", from="degraded", to="healthy"}', values: 0 10x49}
    alert_rule_test:
      - eval_time: 50m
        alertname: CustomResourceFlapping
        exp_alerts:
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, namespace: a, name: blink}
            exp_annotations:
              summary: A custom resource keeps failing and recovering.
              description: "Cart a/blink has been degraded at least 3 times in the last hour."
              runbook_url: docs/runbook.md#customresourceflapping
    promql_expr_test:
      - eval_time: 17m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples: []
      - eval_time: 18m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="CustomResourceFlapping", name="blink"}', value: 1}
      - eval_time: 50m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="CustomResourceFlapping", name="blink"}', value: 1}

  - name: many flapping objects share one alert
    interval: 1m
    input_series:
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c0", health="degraded", reason="Failed", team="pay"}', values: 1x9 stale 1x9 stale 1x9 stale 1x9 stale 1x1}
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", health="degraded", team="pay"}', values: 11x9 stale 11x9 stale 11x9 stale 11x9 stale 11x1}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c0", health="healthy", team="pay"}', values: _x10 1 stale _x9 1 stale _x9 1 stale _x9 1 stale} # full only
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", health="healthy", team="pay"}', values: _x10 11 stale _x9 11 stale _x9 11 stale _x9 11 stale}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c1", health="degraded", reason="Failed", team="pay"}', values: 1x9 stale 1x9 stale 1x9 stale 1x9 stale 1x1}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c1", health="healthy", team="pay"}', values: _x10 1 stale _x9 1 stale _x9 1 stale _x9 1 stale} # full only
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c2", health="degraded", reason="Failed", team="pay"}', values: 1x9 stale 1x9 stale 1x9 stale 1x9 stale 1x1}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c2", health="healthy", team="pay"}', values: _x10 1 stale _x9 1 stale _x9 1 stale _x9 1 stale} # full only
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c3", health="degraded", reason="Failed", team="pay"}', values: 1x9 stale 1x9 stale 1x9 stale 1x9 stale 1x1}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c3", health="healthy", team="pay"}', values: _x10 1 stale _x9 1 stale _x9 1 stale _x9 1 stale} # full only
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c4", health="degraded", reason="Failed", team="pay"}', values: 1x9 stale 1x9 stale 1x9 stale 1x9 stale 1x1}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c4", health="healthy", team="pay"}', values: _x10 1 stale _x9 1 stale _x9 1 stale _x9 1 stale} # full only
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c5", health="degraded", reason="Failed", team="pay"}', values: 1x9 stale 1x9 stale 1x9 stale 1x9 stale 1x1}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c5", health="healthy", team="pay"}', values: _x10 1 stale _x9 1 stale _x9 1 stale _x9 1 stale} # full only
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c6", health="degraded", reason="Failed", team="pay"}', values: 1x9 stale 1x9 stale 1x9 stale 1x9 stale 1x1}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c6", health="healthy", team="pay"}', values: _x10 1 stale _x9 1 stale _x9 1 stale _x9 1 stale} # full only
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c7", health="degraded", reason="Failed", team="pay"}', values: 1x9 stale 1x9 stale 1x9 stale 1x9 stale 1x1}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c7", health="healthy", team="pay"}', values: _x10 1 stale _x9 1 stale _x9 1 stale _x9 1 stale} # full only
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c8", health="degraded", reason="Failed", team="pay"}', values: 1x9 stale 1x9 stale 1x9 stale 1x9 stale 1x1}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c8", health="healthy", team="pay"}', values: _x10 1 stale _x9 1 stale _x9 1 stale _x9 1 stale} # full only
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c9", health="degraded", reason="Failed", team="pay"}', values: 1x9 stale 1x9 stale 1x9 stale 1x9 stale 1x1}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c9", health="healthy", team="pay"}', values: _x10 1 stale _x9 1 stale _x9 1 stale _x9 1 stale} # full only
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c10", health="degraded", reason="Failed", team="pay"}', values: 1x9 stale 1x9 stale 1x9 stale 1x9 stale 1x1}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c10", health="healthy", team="pay"}', values: _x10 1 stale _x9 1 stale _x9 1 stale _x9 1 stale} # full only
    alert_rule_test:
      - eval_time: 43m
        alertname: CustomResourceFlapping
        exp_alerts:
          - exp_labels: {severity: warning, customresource_group: shop, customresource_kind: Cart, namespace: a, team: pay}
            exp_annotations:
              summary: Many custom resources keep failing and recovering.
              description: "Cart objects degraded at least 3 times in the last hour: 11. The series customresource:collapsed names them. Most common reason in the kind: Failed."
              runbook_url: docs/runbook.md#customresourceflapping
    promql_expr_test:
      - eval_time: 45m
        expr: count by (alertname, name) (count_over_time(ALERTS{alertstate="firing"}[1h]))
        exp_samples:
          - {labels: '{alertname="CustomResourceFlapping"}', value: 1}

  - name: an object with no status raises one alert, through a gap between pods, until it has one
    interval: 1m
    input_series:
      - {series: 'cr_state_metrics_watch_up{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", state="live"}', values: 1x7 stale}
      - {series: 'cr_state_metrics_watch_up{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", state="live"}', values: _x11 1x13}
      - {series: 'kube_customresource_health{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", namespace="a", name="good", health="healthy", team="pay"}', values: 1x7 stale} # full only
      - {series: 'kube_customresource_info{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", namespace="a", name="good", uid="u"}', values: 1x7 stale} # full only
      - {series: 'kube_customresource_status_condition{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", namespace="a", name="good", condition="Ready", status="true"}', values: 1x7 stale} # full only
      - {series: 'kube_customresource_objects{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", namespace="a", health="healthy", team="pay"}', values: 1x7 stale}
      - {series: 'kube_customresource_health{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", namespace="a", name="good", health="healthy", team="pay"}', values: _x11 1x13} # full only
      - {series: 'kube_customresource_info{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", namespace="a", name="good", uid="u"}', values: _x11 1x13} # full only
      - {series: 'kube_customresource_status_condition{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", namespace="a", name="good", condition="Ready", status="true"}', values: _x11 1x13} # full only
      - {series: 'kube_customresource_objects{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", namespace="a", health="healthy", team="pay"}', values: _x11 1x8 2x4}
      - {series: 'kube_customresource_health{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bare", health="unknown", team="pay"}', values: 1x7 stale} # full only
      - {series: 'kube_customresource_info{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bare", uid="u"}', values: 1x7 stale} # full only
      - {series: 'kube_customresource_objects{job="x", instance="old", customresource_group="shop", customresource_kind="Cart", namespace="a", health="unknown", team="pay"}', values: 1x7 stale}
      - {series: 'kube_customresource_health{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bare", health="unknown", team="pay"}', values: _x11 1x8 stale} # full only
      - {series: 'kube_customresource_info{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bare", uid="u"}', values: _x11 1x13} # full only
      - {series: 'kube_customresource_objects{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", namespace="a", health="unknown", team="pay"}', values: _x11 1x8 stale}
      - {series: 'kube_customresource_health{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bare", health="healthy", team="pay"}', values: _x20 1x4} # full only
      - {series: 'kube_customresource_status_condition{job="x", instance="new", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bare", condition="Ready", status="true"}', values: _x20 1x4} # full only
    promql_expr_test:
      - eval_time: 14m
        expr: count by (alertname, namespace, team) (ALERTS{alertstate="firing"})
        exp_samples: []
      - eval_time: 15m
        expr: count by (alertname, namespace, team) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="CustomResourceNotReady", namespace="a", team="pay"}', value: 1}
      - eval_time: 19m
        expr: count by (alertname, namespace, team) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="CustomResourceNotReady", namespace="a", team="pay"}', value: 1}
      - eval_time: 20m
        expr: count by (alertname, namespace, team) (ALERTS{alertstate="firing"})
        exp_samples: []

  - name: a kind that has no status raises nothing
    interval: 1m
    input_series:
      - {series: 'cr_state_metrics_watch_up{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", state="live"}', values: 1x20}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="plain", health="unknown", team="pay"}', values: 1x20} # full only
      - {series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="plain", uid="u"}', values: 1x20} # full only
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", health="unknown", team="pay"}', values: 1x20}
      - {series: 'kube_customresource_health{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="muted", health="suspended", reason="Ignored", team="pay"}', values: 1x20}
      - {series: 'kube_customresource_info{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="muted", uid="u"}', values: 1x20}
      - {series: 'kube_customresource_objects{job="x", instance="p0", customresource_group="shop", customresource_kind="Cart", namespace="a", health="suspended", team="pay"}', values: 1x20}
    promql_expr_test:
      - eval_time: 20m
        expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        exp_samples: []
