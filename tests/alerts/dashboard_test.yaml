# The dashboard's queries, in both modes: a series marked "full only" is left out for summary mode.
#
# tests/alerts/run replaces `panel TITLE REFID` with that query.
tests:
  - name: each object and event counts once with replicas, shards, versions, jobs and an exporter without counts
    interval: 1m
    input_series:
      - {series: 'cr_state_metrics_watch_up{job="x", instance="a0", customresource_group="shop", customresource_kind="Cart", state="live"}', values: 1x5}
      - {series: 'cr_state_metrics_shard_info{job="x", instance="a0", shard_ordinal="0", total_shards="2"}', values: 1x5}
      - {series: 'kube_customresource_health{job="x", instance="a0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="good0", health="healthy", team="pay"}', values: 1x5} # full only
      - {series: 'kube_customresource_info{job="x", instance="a0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="good0", uid="u"}', values: 1x5} # full only
      - {series: 'kube_customresource_status_condition{job="x", instance="a0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="good0", condition="Ready", status="true"}', values: 1x5} # full only
      - {series: 'kube_customresource_objects{job="x", instance="a0", customresource_group="shop", customresource_kind="Cart", namespace="a", health="healthy", team="pay"}', values: 1x5}
      - {series: 'kube_customresource_health{job="x", instance="a0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad0", health="degraded", reason="Failed", team="pay"}', values: 1x5}
      - {series: 'kube_customresource_info{job="x", instance="a0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad0", uid="u"}', values: 1x5}
      - {series: 'kube_customresource_status_condition{job="x", instance="a0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad0", condition="Ready", status="true"}', values: 0x5}
      - {series: 'kube_customresource_objects{job="x", instance="a0", customresource_group="shop", customresource_kind="Cart", namespace="a", health="degraded", team="pay"}', values: 1x5}
      - {series: 'cr_state_metrics_watch_up{job="x", instance="b0", customresource_group="shop", customresource_kind="Cart", state="live"}', values: 1x5}
      - {series: 'cr_state_metrics_shard_info{job="x", instance="b0", shard_ordinal="0", total_shards="2"}', values: 1x5}
      - {series: 'kube_customresource_health{job="x", instance="b0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="good0", health="healthy", team="pay"}', values: 1x5} # full only
      - {series: 'kube_customresource_info{job="x", instance="b0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="good0", uid="u"}', values: 1x5} # full only
      - {series: 'kube_customresource_status_condition{job="x", instance="b0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="good0", condition="Ready", status="true"}', values: 1x5} # full only
      - {series: 'kube_customresource_objects{job="x", instance="b0", customresource_group="shop", customresource_kind="Cart", namespace="a", health="healthy", team="pay"}', values: 1x5}
      - {series: 'kube_customresource_health{job="x", instance="b0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad0", health="degraded", reason="Failed", team="pay"}', values: 1x5}
      - {series: 'kube_customresource_info{job="x", instance="b0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad0", uid="u"}', values: 1x5}
      - {series: 'kube_customresource_status_condition{job="x", instance="b0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad0", condition="Ready", status="true"}', values: 0x5}
      - {series: 'kube_customresource_objects{job="x", instance="b0", customresource_group="shop", customresource_kind="Cart", namespace="a", health="degraded", team="pay"}', values: 1x5}
      - {series: 'cr_state_metrics_watch_up{job="x", instance="a1", customresource_group="shop", customresource_kind="Cart", state="live"}', values: 1x5}
      - {series: 'cr_state_metrics_shard_info{job="x", instance="a1", shard_ordinal="1", total_shards="2"}', values: 1x5}
      - {series: 'kube_customresource_health{job="x", instance="a1", customresource_group="shop", customresource_kind="Cart", namespace="a", name="good1", health="healthy", team="pay"}', values: 1x5} # full only
      - {series: 'kube_customresource_info{job="x", instance="a1", customresource_group="shop", customresource_kind="Cart", namespace="a", name="good1", uid="u"}', values: 1x5} # full only
      - {series: 'kube_customresource_status_condition{job="x", instance="a1", customresource_group="shop", customresource_kind="Cart", namespace="a", name="good1", condition="Ready", status="true"}', values: 1x5} # full only
      - {series: 'kube_customresource_objects{job="x", instance="a1", customresource_group="shop", customresource_kind="Cart", namespace="a", health="healthy", team="pay"}', values: 1x5}
      - {series: 'kube_customresource_health{job="x", instance="a1", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad1", health="degraded", reason="Failed", team="pay"}', values: 1x5}
      - {series: 'kube_customresource_info{job="x", instance="a1", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad1", uid="u"}', values: 1x5}
      - {series: 'kube_customresource_status_condition{job="x", instance="a1", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad1", condition="Ready", status="true"}', values: 0x5}
      - {series: 'kube_customresource_objects{job="x", instance="a1", customresource_group="shop", customresource_kind="Cart", namespace="a", health="degraded", team="pay"}', values: 1x5}
      - {series: 'kube_customresource_health{job="x", instance="a1", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bare", health="unknown", team="pay"}', values: 1x5} # full only
      - {series: 'kube_customresource_info{job="x", instance="a1", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bare", uid="u"}', values: 1x5} # full only
      - {series: 'kube_customresource_objects{job="x", instance="a1", customresource_group="shop", customresource_kind="Cart", namespace="a", health="unknown", team="pay"}', values: 1x5}
      - {series: 'kube_customresource_health{job="x", instance="a1", customresource_group="shop", customresource_kind="Cart", namespace="a", name="busy", health="progressing", reason="Working", team="pay"}', values: 1x5}
      - {series: 'kube_customresource_info{job="x", instance="a1", customresource_group="shop", customresource_kind="Cart", namespace="a", name="busy", uid="u"}', values: 1x5}
      - {series: 'kube_customresource_status_condition{job="x", instance="a1", customresource_group="shop", customresource_kind="Cart", namespace="a", name="busy", condition="Ready", status="true"}', values: 0x5}
      - {series: 'kube_customresource_objects{job="x", instance="a1", customresource_group="shop", customresource_kind="Cart", namespace="a", health="progressing", team="pay"}', values: 1x5}
      - {series: 'kube_customresource_creations_total{job="x", instance="a0", customresource_group="shop", customresource_kind="Cart", namespace="a"}', values: 0+60x5}
      - {series: 'kube_customresource_deletions_total{job="x", instance="a0", customresource_group="shop", customresource_kind="Cart", namespace="a"}', values: 0+60x5}
      - {series: 'kube_customresource_health_transitions_total{job="x", instance="a0", customresource_group="shop", customresource_kind="Cart", namespace="a", from="healthy", to="degraded"}', values: 0+60x5}
      - {series: 'kube_customresource_time_to_healthy_seconds_bucket{job="x", instance="a0", customresource_group="shop", customresource_kind="Cart", le="5"}', values: 0+60x5}
      - {series: 'kube_customresource_time_to_healthy_seconds_bucket{job="x", instance="a0", customresource_group="shop", customresource_kind="Cart", le="15"}', values: 0+60x5}
      - {series: 'kube_customresource_time_to_healthy_seconds_bucket{job="x", instance="a0", customresource_group="shop", customresource_kind="Cart", le="+Inf"}', values: 0+60x5}
      - {series: 'kube_customresource_reconcile_seconds_bucket{job="x", instance="a0", customresource_group="shop", customresource_kind="Cart", le="5"}', values: 0+60x5}
      - {series: 'kube_customresource_reconcile_seconds_bucket{job="x", instance="a0", customresource_group="shop", customresource_kind="Cart", le="15"}', values: 0+60x5}
      - {series: 'kube_customresource_reconcile_seconds_bucket{job="x", instance="a0", customresource_group="shop", customresource_kind="Cart", le="+Inf"}', values: 0+60x5}
      - {series: 'kube_customresource_creations_total{job="x", instance="b0", customresource_group="shop", customresource_kind="Cart", namespace="a"}', values: 0+60x5}
      - {series: 'kube_customresource_deletions_total{job="x", instance="b0", customresource_group="shop", customresource_kind="Cart", namespace="a"}', values: 0+60x5}
      - {series: 'kube_customresource_health_transitions_total{job="x", instance="b0", customresource_group="shop", customresource_kind="Cart", namespace="a", from="healthy", to="degraded"}', values: 0+60x5}
      - {series: 'kube_customresource_time_to_healthy_seconds_bucket{job="x", instance="b0", customresource_group="shop", customresource_kind="Cart", le="5"}', values: 0+60x5}
      - {series: 'kube_customresource_time_to_healthy_seconds_bucket{job="x", instance="b0", customresource_group="shop", customresource_kind="Cart", le="15"}', values: 0+60x5}
      - {series: 'kube_customresource_time_to_healthy_seconds_bucket{job="x", instance="b0", customresource_group="shop", customresource_kind="Cart", le="+Inf"}', values: 0+60x5}
      - {series: 'kube_customresource_reconcile_seconds_bucket{job="x", instance="b0", customresource_group="shop", customresource_kind="Cart", le="5"}', values: 0+60x5}
      - {series: 'kube_customresource_reconcile_seconds_bucket{job="x", instance="b0", customresource_group="shop", customresource_kind="Cart", le="15"}', values: 0+60x5}
      - {series: 'kube_customresource_reconcile_seconds_bucket{job="x", instance="b0", customresource_group="shop", customresource_kind="Cart", le="+Inf"}', values: 0+60x5}
      - {series: 'kube_customresource_creations_total{job="x", instance="a1", customresource_group="shop", customresource_kind="Cart", namespace="a"}', values: 0+60x5}
      - {series: 'kube_customresource_deletions_total{job="x", instance="a1", customresource_group="shop", customresource_kind="Cart", namespace="a"}', values: 0+60x5}
      - {series: 'kube_customresource_health_transitions_total{job="x", instance="a1", customresource_group="shop", customresource_kind="Cart", namespace="a", from="healthy", to="degraded"}', values: 0+60x5}
      - {series: 'kube_customresource_time_to_healthy_seconds_bucket{job="x", instance="a1", customresource_group="shop", customresource_kind="Cart", le="5"}', values: 0x5}
      - {series: 'kube_customresource_time_to_healthy_seconds_bucket{job="x", instance="a1", customresource_group="shop", customresource_kind="Cart", le="15"}', values: 0+60x5}
      - {series: 'kube_customresource_time_to_healthy_seconds_bucket{job="x", instance="a1", customresource_group="shop", customresource_kind="Cart", le="+Inf"}', values: 0+60x5}
      - {series: 'kube_customresource_reconcile_seconds_bucket{job="x", instance="a1", customresource_group="shop", customresource_kind="Cart", le="5"}', values: 0x5}
      - {series: 'kube_customresource_reconcile_seconds_bucket{job="x", instance="a1", customresource_group="shop", customresource_kind="Cart", le="15"}', values: 0+60x5}
      - {series: 'kube_customresource_reconcile_seconds_bucket{job="x", instance="a1", customresource_group="shop", customresource_kind="Cart", le="+Inf"}', values: 0+60x5}
      - {series: 'kube_customresource_objects{job="y", instance="q", customresource_version="v1", customresource_group="shop", customresource_kind="Cart", namespace="a", health="healthy"}', values: 2x5}
      - {series: 'kube_customresource_objects{job="y", instance="q", customresource_version="v2", customresource_group="shop", customresource_kind="Cart", namespace="a", health="healthy"}', values: 2x5}
      - {series: 'kube_customresource_info{job="z", instance="r", customresource_group="shop", customresource_kind="Till", namespace="a", name="old", uid="u"}', values: 1x5}
      - {series: 'kube_customresource_status_phase{job="x", instance="a0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="good0", phase="Open"}', values: 1x5} # full only
      - {series: 'kube_customresource_metadata_generation{job="x", instance="a0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="good0"}', values: 2x5} # full only
      - {series: 'kube_customresource_status_observed_generation{job="x", instance="a0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="good0"}', values: 1x5} # full only
      - {series: 'kube_customresource_status_phase{job="x", instance="a0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad0", phase="Failed"}', values: 1x5}
      - {series: 'kube_customresource_metadata_generation{job="x", instance="a0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad0"}', values: 2x5}
      - {series: 'kube_customresource_status_observed_generation{job="x", instance="a0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad0"}', values: 1x5}
      - {series: 'kube_customresource_status_phase{job="x", instance="b0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad0", phase="Failed"}', values: 1x5}
      - {series: 'kube_customresource_metadata_generation{job="x", instance="b0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad0"}', values: 2x5}
      - {series: 'kube_customresource_status_observed_generation{job="x", instance="b0", customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad0"}', values: 1x5}
    promql_expr_test:
      - eval_time: 5m
        expr: panel Degraded A
        exp_samples:
          - {labels: '{}', value: 2}
      - eval_time: 5m
        expr: panel Objects A
        exp_samples:
          - {labels: '{}', value: 7}
      - eval_time: 5m
        expr: panel By kind A
        exp_samples:
          - {labels: '{customresource_group="shop", customresource_kind="Cart"}', value: 6}
          - {labels: '{customresource_group="shop", customresource_kind="Till"}', value: 1}
      - eval_time: 5m
        expr: panel By namespace A
        exp_samples:
          - {labels: '{namespace="a"}', value: 7}
      - eval_time: 5m
        expr: panel Kinds A
        exp_samples:
          - {labels: '{customresource_group="shop", customresource_kind="Cart", kind="Cart.shop", health="healthy"}', value: 2}
          - {labels: '{customresource_group="shop", customresource_kind="Cart", kind="Cart.shop", health="degraded"}', value: 2}
          - {labels: '{customresource_group="shop", customresource_kind="Cart", kind="Cart.shop", health="progressing"}', value: 1}
          - {labels: '{customresource_group="shop", customresource_kind="Cart", kind="Cart.shop", health="unknown"}', value: 1}
      - eval_time: 5m
        expr: panel Not Ready A
        exp_samples:
          - {labels: '{}', value: 3}
      - eval_time: 5m
        expr: panel Generation not observed A
        exp_samples:
          - {labels: '{}', value: 1}
      - eval_time: 5m
        expr: panel Objects that are not Ready A
        exp_samples:
          - {labels: '{customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad0"}', value: 1}
          - {labels: '{customresource_group="shop", customresource_kind="Cart", namespace="a", name="bad1"}', value: 1}
          - {labels: '{customresource_group="shop", customresource_kind="Cart", namespace="a", name="busy"}', value: 1}
      - eval_time: 5m
        expr: panel In trouble, by phase A
        exp_samples:
          - {labels: '{customresource_group="shop", customresource_kind="Cart", phase="Failed"}', value: 1}
      - eval_time: 5m
        expr: panel In trouble, by condition A
        exp_samples: []
      - eval_time: 5m
        expr: panel Time to healthy A
        exp_samples:
          - {labels: '{customresource_group="shop", customresource_kind="Cart"}', value: 5}
      - eval_time: 5m
        expr: panel Time to reconcile B
        exp_samples:
          - {labels: '{customresource_group="shop", customresource_kind="Cart"}', value: 14}
      - eval_time: 5m
        expr: panel Changes of health A
        exp_samples:
          - {labels: '{customresource_group="shop", customresource_kind="Cart", from="healthy", to="degraded"}', value: 2}
      - eval_time: 5m
        expr: panel Creations and deletions A
        exp_samples:
          - {labels: '{customresource_group="shop", customresource_kind="Cart"}', value: 2}
      - eval_time: 5m
        expr: panel Creations and deletions B
        exp_samples:
          - {labels: '{customresource_group="shop", customresource_kind="Cart"}', value: 2}

  - name: problems and effects count once with replicas, and a problem has its team and reason
    interval: 1m
    input_series:
      - {series: 'kube_customresource_problem{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c", problem="NotReady", team="pay"}', values: 3x5}
      - {series: 'kube_customresource_affected{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", namespace="b", name="e", cause_kind="Cart", cause_name="c"}', values: 1x5}
      - {series: 'kube_customresource_problem{job="x", instance="q", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c", problem="NotReady", team="pay"}', values: 3x5}
      - {series: 'kube_customresource_affected{job="x", instance="q", customresource_group="shop", customresource_kind="Cart", namespace="b", name="e", cause_kind="Cart", cause_name="c"}', values: 1x5}
      - {series: 'kube_customresource_health{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", namespace="a", name="c", health="degraded", reason="NoStock"}', values: 1x5}
      - {series: 'kube_customresource_problem{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", namespace="a", name="gone", problem="Missing"}', values: 24x5}
    promql_expr_test:
      - eval_time: 5m
        expr: panel Problems A
        exp_samples:
          - {labels: '{}', value: 2}
      - eval_time: 5m
        expr: panel Objects affected A
        exp_samples:
          - {labels: '{}', value: 27}
      - eval_time: 5m
        expr: panel Problems, largest first A
        exp_samples:
          - {labels: '{customresource_group="shop", customresource_kind="Cart", namespace="a", name="gone", problem="Missing"}', value: 24}
          - {labels: '{customresource_group="shop", customresource_kind="Cart", namespace="a", name="c", problem="NotReady", reason="NoStock", team="pay"}', value: 3}
      - eval_time: 5m
        expr: panel Effects A
        exp_samples:
          - {labels: '{customresource_group="shop", customresource_kind="Cart", namespace="b", name="e", cause_kind="Cart", cause_name="c"}', value: 1}
