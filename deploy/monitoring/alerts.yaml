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
  # Alerts on the standard metrics of every kind, and on the exporter.
  #
  # No alert keeps a label that names a pod, a version or a state, so neither
  # replicas, shards nor a change of state can repeat or restart one.
  groups:
    - name: cr-state-metrics.objects
      rules:
        # Objects that left the scrapes in the last 5 minutes and may still exist: their
        # pod or its watch is gone, or the shards are being redrawn. The alerts below keep
        # their state for these, by reading it back from ALERTS. Usually there are none.
        - record: customresource:out_of_sight
          expr: |
            group by (customresource_group, customresource_kind, namespace, name) (
              (
                last_over_time(kube_customresource_info{uid!=""}[5m])
                unless on (job, instance, customresource_group, customresource_kind)
                cr_state_metrics_watch_up == 1
              ) or (
                last_over_time(kube_customresource_info{uid!=""}[5m])
                and on (job) changes(kube_state_metrics_total_shards[5m]) > 0
              )
            )
            unless on (customresource_group, customresource_kind, namespace, name)
            kube_customresource_info{uid!=""}
        - alert: CustomResourceNotReady
          expr: |
            group by (customresource_group, customresource_kind, namespace, name) (
              (
                kube_customresource_status_condition{condition="Ready", status="true", name!=""} == 0
              ) or (
                kube_customresource_info{uid!="", name!=""}
                unless on (customresource_group, customresource_kind, namespace, name)
                kube_customresource_status_condition{condition="Ready", status="true"}
                and on (customresource_group, customresource_kind)
                last_over_time(kube_customresource_status_condition{condition="Ready", status="true", name!=""}[5m])
              ) or (
                ALERTS{alertname="CustomResourceNotReady"}
                and on (customresource_group, customresource_kind, namespace, name) customresource:out_of_sight
              )
            )
            unless on (customresource_group, customresource_kind, namespace, name)
            kube_customresource_deletion_timestamp
          for: 15m
          labels:
            severity: warning
          annotations:
            summary: A custom resource is not Ready.
            description: >-
              {{ $labels.customresource_kind }} {{ with $labels.namespace }}{{ . }}/{{ end }}{{ $labels.name }}
              has not been Ready for 15 minutes. If it has no Ready condition, check that its controller sees it.
        - alert: CustomResourceStuckDeleting
          expr: |
            group by (customresource_group, customresource_kind, namespace, name) (
              (
                time() - kube_customresource_deletion_timestamp{name!=""} > 15 * 60
              ) or (
                ALERTS{alertname="CustomResourceStuckDeleting"}
                and on (customresource_group, customresource_kind, namespace, name) customresource:out_of_sight
              )
            )
          labels:
            severity: warning
          annotations:
            summary: A custom resource is stuck deleting.
            description: >-
              {{ $labels.customresource_kind }} {{ with $labels.namespace }}{{ . }}/{{ end }}{{ $labels.name }}
              was due to be deleted over 15 minutes ago. Check its finalizers and their controllers.
        # The two generations are compared within one pod, which saw both at the same moment. An object
        # with no observed generation at all is left to CustomResourceNotReady, if its kind has Ready.
        - alert: CustomResourceGenerationNotObserved
          expr: |
            group by (customresource_group, customresource_kind, namespace, name) (
              (
                kube_customresource_metadata_generation{name!=""} > kube_customresource_status_observed_generation
              ) or (
                kube_customresource_metadata_generation{name!=""}
                unless on (customresource_group, customresource_kind, namespace, name)
                kube_customresource_status_observed_generation
                and on (customresource_group, customresource_kind)
                last_over_time(kube_customresource_status_observed_generation{name!=""}[5m])
                unless on (customresource_group, customresource_kind)
                last_over_time(kube_customresource_status_condition{condition="Ready", status="true", name!=""}[5m])
              ) or (
                ALERTS{alertname="CustomResourceGenerationNotObserved"}
                and on (customresource_group, customresource_kind, namespace, name) customresource:out_of_sight
              )
            )
            unless on (customresource_group, customresource_kind, namespace, name)
            kube_customresource_deletion_timestamp
          for: 15m
          labels:
            severity: warning
          annotations:
            summary: A controller has not seen a change to a custom resource.
            description: >-
              {{ $labels.customresource_kind }} {{ with $labels.namespace }}{{ . }}/{{ end }}{{ $labels.name }}
              has had no status for its current spec for 15 minutes. Check that its controller is running.
    - name: cr-state-metrics.exporter
      rules:
        # Here `namespace` is the watched one. In the other alerts of this group it is the exporter's.
        - alert: CRStateMetricsWatchDown
          expr: |
            group by (job, namespace, customresource_group, customresource_kind) (cr_state_metrics_watch_up == 0)
          for: 10m
          labels:
            severity: warning
          annotations:
            summary: The exporter cannot watch a kind.
            description: >-
              {{ $labels.job }} has not watched {{ $labels.customresource_kind }}
              {{- with $labels.namespace }} in {{ . }}{{ end }} for 10 minutes, so those series are old or missing.
              The state label of cr_state_metrics_watch_up says why.
        # increase() misses errors from before a pod's first scrape. The last term finds those.
        - alert: CRStateMetricsSeriesDropped
          expr: |
            group by (job, namespace, customresource_group, customresource_kind) (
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
          annotations:
            summary: The exporter leaves series out.
            description: >-
              {{ $labels.job }} leaves out series of {{ $labels.customresource_kind }}: a limit is reached,
              objects give the same series, or an object is too large or unreadable. Its log says which.
        - alert: CRStateMetricsReloadFailing
          expr: |
            group by (job, namespace) (cr_state_metrics_config_last_reload_successful == 0)
          for: 10m
          labels:
            severity: warning
          annotations:
            summary: The exporter cannot load its changed config.
            description: >-
              {{ $labels.job }} still runs its previous config, and a new pod would not start. Its log has the error.
        - alert: CRStateMetricsRegistrationFailing
          expr: |
            group by (job, namespace, object) (cr_state_metrics_registration_up == 0)
          for: 10m
          labels:
            severity: warning
          annotations:
            summary: The exporter cannot register itself for scraping.
            description: >-
              {{ $labels.job }} has failed to create or update its {{ $labels.object }} for 10 minutes.
              Its log has the error.
