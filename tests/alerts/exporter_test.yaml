rule_files: [../../deploy/chart/files/alerts.yaml]
tests:
  - name: a job that stops serving or lacks a shard is down, and one that loses a replica or changes its pod is not
    interval: 1m
    input_series:
      - {series: 'cr_state_metrics_watch_up{job="gone", instance="p", customresource_group="shop", customresource_kind="Cart", state="live"}', values: 1x4 stale}
      - {series: 'cr_state_metrics_watch_up{job="replicas", instance="p", customresource_group="shop", customresource_kind="Cart", state="live"}', values: 1x4 stale}
      - {series: 'cr_state_metrics_watch_up{job="replicas", instance="q", customresource_group="shop", customresource_kind="Cart", state="live"}', values: 1x30}
      - {series: 'cr_state_metrics_watch_up{job="renewed", instance="p", customresource_group="shop", customresource_kind="Cart", state="live"}', values: 1x4 stale}
      - {series: 'cr_state_metrics_watch_up{job="renewed", instance="q", customresource_group="shop", customresource_kind="Cart", state="live"}', values: _x9 1x20}
      - {series: 'cr_state_metrics_watch_up{job="shards", instance="p", customresource_group="shop", customresource_kind="Cart", state="live"}', values: 1x30}
      - {series: 'kube_state_metrics_total_shards{job="shards", instance="p"}', values: 2x30}
      - {series: 'cr_state_metrics_shard_info{job="shards", instance="p", shard_ordinal="0"}', values: 1x30}
      - {series: 'cr_state_metrics_shard_info{job="shards", instance="p2", shard_ordinal="0"}', values: 1x30}
      - {series: 'cr_state_metrics_shard_info{job="shards", instance="q", shard_ordinal="1"}', values: _x12 1x18}
      - {series: 'kube_state_metrics_total_shards{job="kube-state-metrics"}', values: 2x30}
    alert_rule_test:
      - eval_time: 15m
        alertname: CRStateMetricsDown
        exp_alerts:
          - exp_labels: {severity: warning, job: gone}
            exp_annotations:
              summary: The exporter is not scraped.
              description: "Prometheus has had no series from gone, or from one of its shards, for 10 minutes. Those objects raise no alerts."
              runbook_url: docs/runbook.md#crstatemetricsdown
    promql_expr_test:
      - eval_time: 9m
        expr: count by (job) (ALERTS{alertstate="firing"})
        exp_samples: []
      - eval_time: 10m
        expr: count by (job) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{job="shards"}', value: 1}

  - name: the only exporter is one alert when it goes, and stays one once its job is forgotten
    interval: 1m
    input_series:
      - {series: 'cr_state_metrics_watch_up{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", state="live"}', values: 1x4 stale}
    promql_expr_test:
      - eval_time: 15m
        expr: count by (job) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{job="x"}', value: 1}
    alert_rule_test:
      - eval_time: 7h
        alertname: CRStateMetricsDown
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: The exporter is not scraped.
              description: "Prometheus has had no series from any exporter for 10 minutes. Those objects raise no alerts."
              runbook_url: docs/runbook.md#crstatemetricsdown

  - name: an exporter with nothing to watch yet is not down
    interval: 1m
    input_series:
      - {series: 'cr_state_metrics_build_info{job="x"}', values: 1x20}
    promql_expr_test:
      - eval_time: 15m
        expr: ALERTS
        exp_samples: []

  - name: more than three forbidden kinds of a job are one alert, through a new pod
    interval: 1m
    input_series:
      - {series: 'cr_state_metrics_watch_up{job="x", instance="old", customresource_kind="A", state="forbidden"}', values: 0x4 stale}
      - {series: 'cr_state_metrics_watch_up{job="x", instance="new", customresource_kind="A", state="listing"}', values: _x5 0 0 stale}
      - {series: 'cr_state_metrics_watch_up{job="x", instance="new", customresource_kind="A", state="forbidden"}', values: _x7 0x10}
      - {series: 'cr_state_metrics_watch_up{job="x", instance="old", customresource_kind="B", state="forbidden"}', values: 0x4 stale}
      - {series: 'cr_state_metrics_watch_up{job="x", instance="new", customresource_kind="B", state="listing"}', values: _x5 0 0 stale}
      - {series: 'cr_state_metrics_watch_up{job="x", instance="new", customresource_kind="B", state="forbidden"}', values: _x7 0x10}
      - {series: 'cr_state_metrics_watch_up{job="x", instance="old", customresource_kind="C", state="forbidden"}', values: 0x4 stale}
      - {series: 'cr_state_metrics_watch_up{job="x", instance="new", customresource_kind="C", state="listing"}', values: _x5 0 0 stale}
      - {series: 'cr_state_metrics_watch_up{job="x", instance="new", customresource_kind="C", state="forbidden"}', values: _x7 0x10}
      - {series: 'cr_state_metrics_watch_up{job="x", instance="old", customresource_kind="D", state="forbidden"}', values: 0x4 stale}
      - {series: 'cr_state_metrics_watch_up{job="x", instance="new", customresource_kind="D", state="listing"}', values: _x5 0 0 stale}
      - {series: 'cr_state_metrics_watch_up{job="x", instance="new", customresource_kind="D", state="forbidden"}', values: _x7 0x10}
      - {series: 'cr_state_metrics_watch_up{job="x", instance="new", customresource_kind="E", state="absent"}', values: 0x20}
      - {series: 'cr_state_metrics_watch_up{job="few", instance="p", customresource_kind="A", state="forbidden"}', values: 0x20}
      - {series: 'cr_state_metrics_watch_up{job="few", instance="p", customresource_kind="B", state="forbidden"}', values: 0x20}
      - {series: 'cr_state_metrics_watch_up{job="few", instance="p", customresource_kind="C", state="forbidden"}', values: 0x20}
    promql_expr_test:
      - eval_time: 10m
        expr: count by (job, customresource_kind) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{job="x"}', value: 1}
          - {labels: '{job="x", customresource_kind="E"}', value: 1}
          - {labels: '{job="few", customresource_kind="A"}', value: 1}
          - {labels: '{job="few", customresource_kind="B"}', value: 1}
          - {labels: '{job="few", customresource_kind="C"}', value: 1}

  - name: without honor_labels, a watch that is down names the watched namespace
    interval: 1m
    input_series:
      - {series: 'cr_state_metrics_watch_up{job="x", instance="p", customresource_group="shop", customresource_kind="Cart", namespace="ops", exported_namespace="a", state="stale"}', values: 0x10}
    promql_expr_test:
      - eval_time: 10m
        expr: count by (namespace) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{namespace="a"}', value: 1}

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

  - name: each step of the memory budget fires once, with the budget that would be enough
    interval: 1m
    input_series:
      - series: 'cr_state_metrics_memory_budget_lost_objects{job="x", instance="p0", customresource_kind="Cart", lost="healthy_detail"}'
        values: 900x12 stale
      - series: 'cr_state_metrics_memory_budget_lost_objects{job="x", instance="p1", customresource_kind="Till", lost="healthy_detail"}'
        values: 700x12 stale
      - series: 'cr_state_metrics_memory_budget_lost_objects{job="x", instance="p1", lost="problems"}'
        values: 3x12 stale
      - series: 'cr_state_metrics_memory_budget_needed_bytes{job="x", instance="p0"}'
        values: 104857600x12 stale
      - series: 'cr_state_metrics_memory_budget_needed_bytes{job="x", instance="p1"}'
        values: 209715200x12 stale
    alert_rule_test:
      - {eval_time: 9m, alertname: CRStateMetricsShortOfMemory, exp_alerts: []}
      - eval_time: 10m
        alertname: CRStateMetricsShortOfMemory
        exp_alerts:
          - exp_labels: {severity: warning, job: x, lost: healthy_detail}
            exp_annotations:
              summary: &short The exporter gives something up to stay within its memory.
              description: x has given up healthy_detail. A budget of 200MiB would be enough, or a memory limit a ninth above that.
              runbook_url: docs/runbook.md#crstatemetricsshortofmemory
          - exp_labels: {severity: warning, job: x, lost: problems}
            exp_annotations:
              summary: *short
              description: x has given up problems. Some objects in trouble raise no alert. A budget of 200MiB would be enough, or a memory limit a ninth above that.
              runbook_url: docs/runbook.md#crstatemetricsshortofmemory
      - {eval_time: 14m, alertname: CRStateMetricsShortOfMemory, exp_alerts: []}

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
