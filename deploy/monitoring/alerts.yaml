# Generated from deploy/chart by scripts/manifests. See kustomization.yaml for what to change.
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: cr-state-metrics
  labels:
    app.kubernetes.io/instance: cr-state-metrics
    app.kubernetes.io/name: cr-state-metrics
    app.kubernetes.io/version: 0.1.0
spec:
  groups:
    - name: cr-state-metrics.objects
      rules:
      - alert: CustomResourceNotReady
        annotations:
          description: '{{ $labels.customresource_kind }} {{ with $labels.namespace }}{{
            . }}/{{ end }}{{ $labels.name }} has not been Ready for 15 minutes. {{- with
            printf "kube_customresource_health{reason!='''', cluster=%q, customresource_group=%q,
            customresource_kind=%q, name=%q, %s=%q}" (or $labels.cluster "") $labels.customresource_group
            $labels.customresource_kind $labels.name (or (and $labels.exported_namespace
            "exported_namespace") "namespace") (or $labels.namespace "") | query }} Reason:
            {{ . | first | label "reason" }}.{{ end }} Objects affected: {{ printf "%.0f"
            $value }}. To list them: cr-state-metrics health --effects'
          runbook_url: docs/runbook.md#customresourcenotready
          summary: A custom resource is not Ready.
        expr: |
          max without (
            problem, customresource_version,
            job, instance, pod, container, endpoint, service, node, prometheus, prometheus_replica, replica,
            pod_name, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash,
            statefulset_kubernetes_io_pod_name, apps_kubernetes_io_pod_index, app_kubernetes_io_version, helm_sh_chart
          ) (label_replace(
            kube_customresource_problem{problem="NotReady"}
            or last_over_time(kube_customresource_problem{problem="NotReady"}[5m])
            unless on (cluster, job, instance, customresource_group, customresource_kind)
            (cr_state_metrics_watch_up == 1 unless on (cluster, job) changes(kube_state_metrics_total_shards[5m]) > 0),
            "namespace", "$1", "exported_namespace", "(.+)"
          ))
        for: 15m
        labels:
          severity: warning
      - alert: CustomResourceUnhealthy
        annotations:
          description: '{{ $labels.customresource_kind }} {{ with $labels.namespace }}{{
            . }}/{{ end }}{{ $labels.name }} has been degraded for 15 minutes. {{- with
            printf "kube_customresource_health{reason!='''', cluster=%q, customresource_group=%q,
            customresource_kind=%q, name=%q, %s=%q}" (or $labels.cluster "") $labels.customresource_group
            $labels.customresource_kind $labels.name (or (and $labels.exported_namespace
            "exported_namespace") "namespace") (or $labels.namespace "") | query }} Reason:
            {{ . | first | label "reason" }}.{{ end }} Objects affected: {{ printf "%.0f"
            $value }}. To list them: cr-state-metrics health --effects'
          runbook_url: docs/runbook.md#customresourceunhealthy
          summary: A custom resource is degraded.
        expr: |
          max without (
            problem, customresource_version,
            job, instance, pod, container, endpoint, service, node, prometheus, prometheus_replica, replica,
            pod_name, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash,
            statefulset_kubernetes_io_pod_name, apps_kubernetes_io_pod_index, app_kubernetes_io_version, helm_sh_chart
          ) (label_replace(
            kube_customresource_problem{problem="Unhealthy"}
            or last_over_time(kube_customresource_problem{problem="Unhealthy"}[5m])
            unless on (cluster, job, instance, customresource_group, customresource_kind)
            (cr_state_metrics_watch_up == 1 unless on (cluster, job) changes(kube_state_metrics_total_shards[5m]) > 0),
            "namespace", "$1", "exported_namespace", "(.+)"
          ))
        for: 15m
        labels:
          severity: warning
      - alert: CustomResourceMissing
        annotations:
          description: '{{ $labels.customresource_kind }} {{ with $labels.namespace }}{{
            . }}/{{ end }}{{ $labels.name }} has been missing for 15 minutes, and objects
            in trouble refer to it. Objects affected: {{ printf "%.0f" $value }}. To list
            them: cr-state-metrics health --effects'
          runbook_url: docs/runbook.md#customresourcemissing
          summary: A custom resource that others need does not exist.
        expr: |
          max without (
            problem, customresource_version,
            job, instance, pod, container, endpoint, service, node, prometheus, prometheus_replica, replica,
            pod_name, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash,
            statefulset_kubernetes_io_pod_name, apps_kubernetes_io_pod_index, app_kubernetes_io_version, helm_sh_chart
          ) (label_replace(
            kube_customresource_problem{problem="Missing"}
            or last_over_time(kube_customresource_problem{problem="Missing"}[5m])
            unless on (cluster, job, instance, customresource_group, customresource_kind)
            (cr_state_metrics_watch_up == 1 unless on (cluster, job) changes(kube_state_metrics_total_shards[5m]) > 0),
            "namespace", "$1", "exported_namespace", "(.+)"
          ))
        for: 15m
        labels:
          severity: warning
      - alert: CustomResourceGenerationNotObserved
        annotations:
          description: '{{ $labels.customresource_kind }} {{ with $labels.namespace }}{{
            . }}/{{ end }}{{ $labels.name }} has had no status for its current spec for
            15 minutes. Check that its controller is running. Objects affected: {{ printf
            "%.0f" $value }}. To list them: cr-state-metrics health --effects'
          runbook_url: docs/runbook.md#customresourcegenerationnotobserved
          summary: A controller has not seen a change to a custom resource.
        expr: |
          max without (
            problem, customresource_version,
            job, instance, pod, container, endpoint, service, node, prometheus, prometheus_replica, replica,
            pod_name, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash,
            statefulset_kubernetes_io_pod_name, apps_kubernetes_io_pod_index, app_kubernetes_io_version, helm_sh_chart
          ) (label_replace(
            kube_customresource_problem{problem="NotObserved"}
            or last_over_time(kube_customresource_problem{problem="NotObserved"}[5m])
            unless on (cluster, job, instance, customresource_group, customresource_kind)
            (cr_state_metrics_watch_up == 1 unless on (cluster, job) changes(kube_state_metrics_total_shards[5m]) > 0),
            "namespace", "$1", "exported_namespace", "(.+)"
          ))
        for: 15m
        labels:
          severity: warning
      - alert: CustomResourceStuckDeleting
        annotations:
          description: '{{ $labels.customresource_kind }} {{ with $labels.namespace }}{{
            . }}/{{ end }}{{ $labels.name }} has been deleting for 15 minutes. Check its
            finalizers and their controllers. Objects affected: {{ printf "%.0f" $value
            }}. To list them: cr-state-metrics health --effects'
          runbook_url: docs/runbook.md#customresourcestuckdeleting
          summary: A custom resource is stuck deleting.
        expr: |
          max without (
            problem, customresource_version,
            job, instance, pod, container, endpoint, service, node, prometheus, prometheus_replica, replica,
            pod_name, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash,
            statefulset_kubernetes_io_pod_name, apps_kubernetes_io_pod_index, app_kubernetes_io_version, helm_sh_chart
          ) (label_replace(
            kube_customresource_problem{problem="Deleting"}
            or last_over_time(kube_customresource_problem{problem="Deleting"}[5m])
            unless on (cluster, job, instance, customresource_group, customresource_kind)
            (cr_state_metrics_watch_up == 1 unless on (cluster, job) changes(kube_state_metrics_total_shards[5m]) > 0),
            "namespace", "$1", "exported_namespace", "(.+)"
          ))
        for: 15m
        labels:
          severity: warning
      - alert: CustomResourceStuckProgressing
        annotations:
          description: '{{ $labels.customresource_kind }} {{ with $labels.namespace }}{{
            . }}/{{ end }}{{ $labels.name }} has been progressing for 6 hours. {{- with
            printf "kube_customresource_health{reason!='''', cluster=%q, customresource_group=%q,
            customresource_kind=%q, name=%q, %s=%q}" (or $labels.cluster "") $labels.customresource_group
            $labels.customresource_kind $labels.name (or (and $labels.exported_namespace
            "exported_namespace") "namespace") (or $labels.namespace "") | query }} Reason:
            {{ . | first | label "reason" }}.{{ end }} Objects affected: {{ printf "%.0f"
            $value }}. To list them: cr-state-metrics health --effects'
          runbook_url: docs/runbook.md#customresourcestuckprogressing
          summary: A custom resource is stuck progressing.
        expr: |
          max without (
            problem, customresource_version,
            job, instance, pod, container, endpoint, service, node, prometheus, prometheus_replica, replica,
            pod_name, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash,
            statefulset_kubernetes_io_pod_name, apps_kubernetes_io_pod_index, app_kubernetes_io_version, helm_sh_chart
          ) (label_replace(
            kube_customresource_problem{problem="Progressing"}
            or last_over_time(kube_customresource_problem{problem="Progressing"}[5m])
            unless on (cluster, job, instance, customresource_group, customresource_kind)
            (cr_state_metrics_watch_up == 1 unless on (cluster, job) changes(kube_state_metrics_total_shards[5m]) > 0),
            "namespace", "$1", "exported_namespace", "(.+)"
          ))
        for: 6h
        labels:
          severity: warning
      - alert: CustomResourceFlapping
        annotations:
          description: '{{ $labels.customresource_kind }} {{ with $labels.namespace }}{{
            . }}/{{ end }}{{ $labels.name }} has been degraded at least 3 times in the
            last hour.'
          runbook_url: docs/runbook.md#customresourceflapping
          summary: A custom resource keeps failing and recovering.
        expr: |
          changes(max without (
            problem, customresource_version,
            job, instance, pod, container, endpoint, service, node, prometheus, prometheus_replica, replica,
            pod_name, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash,
            statefulset_kubernetes_io_pod_name, apps_kubernetes_io_pod_index, app_kubernetes_io_version, helm_sh_chart
          ) (label_replace(
            sgn(kube_customresource_problem{problem=~"NotReady|Unhealthy"})
            or 0 * last_over_time(kube_customresource_problem{problem=~"NotReady|Unhealthy"}[1h])
            and on (cluster, job, instance, customresource_group, customresource_kind) cr_state_metrics_watch_up == 1,
            "namespace", "$1", "exported_namespace", "(.+)"
          ))[1h:1m]) >= 5
          unless on (cluster, customresource_group, customresource_kind, namespace, name) label_replace(
            kube_customresource_health{health="suspended"} or last_over_time(kube_customresource_affected[1h]),
            "namespace", "$1", "exported_namespace", "(.+)"
          )
        for: 15m
        labels:
          severity: warning
    - name: cr-state-metrics.exporter
      rules:
      - alert: CRStateMetricsDown
        annotations:
          description: Prometheus has had no series from {{ with $labels.job }}{{ . }},
            or from one of its shards,{{ else }}any exporter{{ end }} for 10 minutes.
            Those objects raise no alerts.
          runbook_url: docs/runbook.md#crstatemetricsdown
          summary: The exporter is not scraped.
        expr: |
          group by (cluster, job) (
            last_over_time(cr_state_metrics_watch_up[6h]) unless on (cluster, job) cr_state_metrics_watch_up
            or count by (cluster, job) (group by (cluster, job, shard_ordinal) (cr_state_metrics_shard_info))
            < max by (cluster, job) (kube_state_metrics_total_shards)
          )
          or on () (absent(cr_state_metrics_watch_up) and absent(cr_state_metrics_build_info))
        for: 10m
        labels:
          severity: warning
      - alert: CRStateMetricsWatchDown
        annotations:
          description: '{{ $labels.job }} has not watched {{ with $labels.customresource_kind
            }}{{ . }}{{ else }}{{ $value }} forbidden kinds{{ end }} {{- with $labels.namespace
            }} in {{ . }}{{ end }} for 10 minutes, so those series are old or missing.
            The state label of cr_state_metrics_watch_up says {{ if $labels.customresource_kind
            }}why{{ else }}which{{ end }}.'
          runbook_url: docs/runbook.md#crstatemetricswatchdown
          summary: The exporter cannot watch {{ if $labels.customresource_kind }}a kind{{
            else }}many kinds{{ end }}.
        expr: |
          group by (cluster, job, namespace, exported_namespace, customresource_group, customresource_kind) (label_replace(
            cr_state_metrics_watch_up == 0
            unless on (cluster, job, customresource_group, customresource_kind) (
              last_over_time(cr_state_metrics_watch_up{state="forbidden"}[5m])
              and on (cluster, job)
              count by (cluster, job) (group by (cluster, job, customresource_group, customresource_kind) (
                last_over_time(cr_state_metrics_watch_up{state="forbidden"}[5m])
                and on (cluster, job, customresource_group, customresource_kind) cr_state_metrics_watch_up == 0
              )) > 3
            ),
            "namespace", "$1", "exported_namespace", "(.+)"
          ))
          or
          count by (cluster, job) (group by (cluster, job, customresource_group, customresource_kind) (
            last_over_time(cr_state_metrics_watch_up{state="forbidden"}[5m])
            and on (cluster, job, customresource_group, customresource_kind) cr_state_metrics_watch_up == 0
          )) > 3
        for: 10m
        labels:
          severity: warning
      - alert: CRStateMetricsSeriesDropped
        annotations:
          description: '{{ $labels.job }} leaves out series of {{ $labels.customresource_kind
            }}: a limit is reached, objects give the same series, or an object is too
            large or unreadable. Its log says which.'
          runbook_url: docs/runbook.md#crstatemetricsseriesdropped
          summary: The exporter leaves series out.
        expr: |
          group by (cluster, job, namespace, customresource_group, customresource_kind) (
            cr_state_metrics_dropped_objects > 0
            or cr_state_metrics_repeated_series > 0
            or increase(cr_state_metrics_errors_total{reason=~"event_too_large|decode"}[1h]) > 0
            or (
              cr_state_metrics_errors_total{reason=~"event_too_large|decode"} > 0
              unless last_over_time(cr_state_metrics_errors_total{reason=~"event_too_large|decode"}[1h] offset 1h)
            )
          )
        for: 10m
        labels:
          severity: warning
      - alert: CRStateMetricsShortOfMemory
        annotations:
          description: '{{ $labels.job }} has given up {{ $labels.lost }}. {{- if eq $labels.lost
            "problems" }} Some objects in trouble raise no alert.{{ end }} A budget of
            {{ $value | humanize1024 }}B would be enough, or a memory limit a ninth above
            that.'
          runbook_url: docs/runbook.md#crstatemetricsshortofmemory
          summary: The exporter gives something up to stay within its memory.
        expr: |
          group by (cluster, job, lost) (cr_state_metrics_memory_budget_lost_objects)
          * on (cluster, job) group_left max by (cluster, job) (cr_state_metrics_memory_budget_needed_bytes)
        for: 10m
        labels:
          severity: warning
      - alert: CRStateMetricsReloadFailing
        annotations:
          description: '{{ $labels.job }} cannot load its config. A running pod keeps
            the previous one. A new pod exits, or with --stay-up serves no metrics. Its
            log has the error.'
          runbook_url: docs/runbook.md#crstatemetricsreloadfailing
          summary: The exporter cannot load its config.
        expr: |
          group by (cluster, job, namespace) (cr_state_metrics_config_last_reload_successful == 0)
        for: 10m
        labels:
          severity: warning
      - alert: CRStateMetricsRegistrationFailing
        annotations:
          description: '{{ $labels.job }} has failed to create or update its {{ $labels.object
            }} for 10 minutes. Its log has the error.'
          runbook_url: docs/runbook.md#crstatemetricsregistrationfailing
          summary: The exporter cannot register itself for scraping.
        expr: |
          group by (cluster, job, namespace, object) (cr_state_metrics_registration_up == 0)
        for: 10m
        labels:
          severity: warning
