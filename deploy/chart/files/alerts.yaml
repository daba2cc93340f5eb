# Alerts on the standard metrics of every kind, and on the exporter. docs/alerts.md describes them.
#
# No alert keeps a label that names a pod, a version or a state, so neither
# replicas, shards nor a change of state can repeat or restart one.
#
# An object is (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name).
# Without honor_labels, `namespace` is the exporter's and `exported_namespace` the object's. Only the
# last step copies one to the other, so the joins hold even where `namespace` is forced on every rule.
#
# The order of the rules matters. One that reads itself, or a later one, gets the previous evaluation.
# A healthy object has no recorded series, except while it is out of sight or flapping.
# In summary mode a healthy or unknown object has no series at all, and is only counted.
#
# "# wait: ALERT" marks each place in an expression that repeats an alert's `for`. Change them together, as the
# chart's alerts.rules does.
groups:
  - name: cr-state-metrics.objects
    rules:
      # Objects that left the scrapes in the last 5 minutes and may still exist: their
      # pod or its watch is gone, or the shards are being redrawn. Usually there are none.
      # A series without `name` stands for a namespace's count of unknown objects.
      - record: customresource:out_of_sight
        expr: |
          group by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name) (
            (last_over_time(kube_customresource_info{uid!=""}[5m]) or last_over_time(kube_customresource_objects{health="unknown"}[5m]))
            unless on (cluster, job, instance, customresource_group, customresource_kind)
            (cr_state_metrics_watch_up == 1 unless on (cluster, job) changes(kube_state_metrics_total_shards[5m]) > 0)
            # Once the job counts the namespace again, on all its shards, what it does not serve has healed or is gone.
            unless on (cluster, job, customresource_group, customresource_kind, namespace, exported_namespace)
            (
              kube_customresource_objects
              unless on (cluster, job, instance, customresource_group, customresource_kind)
              cr_state_metrics_watch_up{state="listing"}
              unless on (cluster, job)
              (
                # count_values makes a label of the number of shards that have listed.
                cr_state_metrics_shard_info
                unless on (cluster, job, total_shards)
                count_values by (cluster, job) ("total_shards", count by (cluster, job, total_shards) (
                  group by (cluster, job, total_shards, shard_ordinal) (
                    cr_state_metrics_shard_info
                    and on (cluster, job, instance) cr_state_metrics_watch_up == 1
                    unless on (cluster, job, instance) cr_state_metrics_watch_up{state="listing"}
                  )
                ))
              )
            )
          )
          unless on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name)
          kube_customresource_info{uid!=""}

      # Each object's one `problem`: the first term that has it wins. The value is the present time.
      - record: customresource:symptom
        expr: |
          time() * group by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name, problem) (
            label_replace(
              time() - kube_customresource_deletion_timestamp{name!=""} > 15 * 60, # wait: CustomResourceStuckDeleting
              "problem", "StuckDeleting", "", ""
            )
            or on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name)
            (
              (
                # A degraded object keeps its problem through a retry, and if it loses its Ready
                # condition. It does not keep the one that it had while unknown.
                customresource:problem_since{problem=~"NotReady|Unhealthy"}
                and on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name)
                (
                  (
                    kube_customresource_health{health="progressing"}
                    and on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name)
                    last_over_time(kube_customresource_health{health="degraded"}[10m])
                  ) or (
                    kube_customresource_health{health="degraded"}
                    unless on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name)
                    (
                      kube_customresource_status_condition{condition="Ready", status="true"}
                      or last_over_time(kube_customresource_health{health="unknown"}[5m])
                    )
                  )
                )
              )
              or on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name)
              label_replace(
                (
                  kube_customresource_status_condition{condition="Ready", status="true", name!=""} == 0
                  or (
                    kube_customresource_info{uid!="", name!=""}
                    unless on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name)
                    (kube_customresource_status_condition{condition="Ready", status="true"} or kube_customresource_health{health="degraded"})
                    and on (cluster, customresource_group, customresource_kind)
                    last_over_time(kube_customresource_status_condition{condition="Ready", status="true", name!=""}[5m])
                  )
                )
                unless on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name)
                (
                  kube_customresource_health{health=~"progressing|suspended"}
                  or kube_customresource_health{health="healthy"}
                  unless on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name)
                  kube_customresource_health{health="degraded"}
                ),
                "problem", "NotReady", "", ""
              )
              or on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name)
              label_replace(kube_customresource_health{health="degraded", name!=""}, "problem", "Unhealthy", "", "")
              or on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name)
              label_replace(
                kube_customresource_health{health="progressing", reason="NotObserved", name!=""}
                or (
                  (
                    # Compared within one pod, which saw both at the same moment.
                    kube_customresource_metadata_generation{name!=""} > kube_customresource_status_observed_generation
                    or (
                      kube_customresource_metadata_generation{name!=""}
                      unless on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name)
                      kube_customresource_status_observed_generation
                      and on (cluster, customresource_group, customresource_kind)
                      last_over_time(kube_customresource_status_observed_generation{name!=""}[5m])
                      unless on (cluster, customresource_group, customresource_kind)
                      last_over_time(kube_customresource_status_condition{condition="Ready", status="true", name!=""}[5m])
                    )
                  )
                  unless on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name)
                  kube_customresource_health{health=~"healthy|progressing|degraded|suspended"}
                ),
                "problem", "GenerationNotObserved", "", ""
              )
              or on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name)
              label_replace(kube_customresource_health{health="progressing", name!=""}, "problem", "StuckProgressing", "", "")
            )
            unless on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name)
            kube_customresource_deletion_timestamp
          )
          unless on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name)
          kube_customresource_health{health="suspended", reason="Ignored"}

      # Objects that were degraded three times in the last hour. The value is the present time.
      - record: customresource:flapping
        expr: |
          time() * group by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name) (
            changes(customresource:degraded_since[1h]) >= 2
            or
            # With --history. Of an object's changes, those that the namespace's other transitions cannot account
            # for were between healthy and degraded. increase() rounds up, so it is used only for what is subtracted.
            (last_over_time(kube_customresource_health_changes_total[1h]) - min_over_time(kube_customresource_health_changes_total[1h]))
            - ignoring (name) group_left ()
            sum without (from, to) (
              0 * increase(kube_customresource_health_transitions_total{from=~"healthy|degraded", to=~"healthy|degraded"}[1h])
              or increase(kube_customresource_health_transitions_total[1h])
            ) > 4
          )
          unless on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name)
          (
            kube_customresource_health{health="suspended"}
            or last_over_time(kube_customresource_deletion_timestamp[1h])
            # Another problem waits beside this one, and takes over at the moment that it fires.
            or last_over_time(customresource:overdue{problem!="Flapping"}[15m])
            or (
              customresource:problem_since{problem="NotReady"} < time() - (15 * 60 - 1) # wait: CustomResourceNotReady
              or customresource:problem_since{problem="Unhealthy"} < time() - (15 * 60 - 1) # wait: CustomResourceUnhealthy
              or customresource:problem_since{problem="GenerationNotObserved"} < time() - (15 * 60 - 1) # wait: CustomResourceGenerationNotObserved
            )
            and on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name, problem)
            customresource:symptom
          )

      # Symptoms and flapping, with the routing labels. The value is when the problem began.
      - record: customresource:problem_since
        expr: |
          (
            (
              # Routing labels have any names, so they are what remains. Pods may disagree on them.
              topk by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name) (
                1,
                group without (
                  health, reason, customresource_version, job, instance, pod, container, endpoint, service, node,
                  prometheus, prometheus_replica, replica, pod_name, kubernetes_pod_name, kubernetes_node,
                  pod_template_hash, controller_revision_hash, statefulset_kubernetes_io_pod_name,
                  apps_kubernetes_io_pod_index, app_kubernetes_io_version, helm_sh_chart
                ) (
                  kube_customresource_health{health!=""}
                  and on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name)
                  customresource:symptom
                )
              )
              * on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name) group_left (problem)
              # After a restart of Prometheus, an earlier symptom lingers beside the present one.
              topk by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name) (1, customresource:symptom)
              or on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name)
              customresource:symptom
            ) > bool 0
          )
          * on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name, problem) group_left ()
          min by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name, problem) (
            customresource:problem_since
            or on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name, problem)
            customresource:symptom
          )
          or on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name)
          (
            customresource:problem_since{problem!="Flapping"}
            and on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name)
            customresource:out_of_sight
          )
          or on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name, problem)
          (
            # A new spec does not restart the six hours, unless it goes unobserved long enough to alert.
            customresource:problem_since{problem="StuckProgressing"}
            and on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name)
            customresource:symptom{problem="GenerationNotObserved"}
            unless on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name)
            customresource:problem_since{problem="GenerationNotObserved"} < time() - (15 * 60 - 1) # wait: CustomResourceGenerationNotObserved
          )
          or label_replace(
            (
              # It keeps the routing labels that it had when last seen degraded, if it ever was.
              topk by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name) (
                1,
                last_over_time(customresource:degraded_since[1h])
                or on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name)
                customresource:problem_since{problem="Flapping"}
                or on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name)
                customresource:flapping
              ) >= bool 0
            )
            * on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name) group_left ()
            min by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name) (
              (customresource:problem_since{problem="Flapping"} or customresource:flapping)
              and on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name)
              customresource:flapping
            ),
            "problem", "Flapping", "", ""
          )

      # Its value changes with each degraded spell, but not with a retry, a reason or a pod.
      - record: customresource:degraded_since
        expr: |
          min without (problem) (
            customresource:problem_since{problem=~"NotReady|Unhealthy"}
            and on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name)
            kube_customresource_health{health="degraded"}
          )

      # Problems that have lasted their alert's `for`, less a second for rounding. Only these count
      # as many: a busy kind always has objects in passing trouble, but never the same ones.
      - record: customresource:overdue
        expr: |
          customresource:problem_since{problem="StuckDeleting"}
          or customresource:problem_since{problem="StuckProgressing"} < time() - (6 * 3600 - 1) # wait: CustomResourceStuckProgressing
          or customresource:problem_since{problem="NotReady"} < time() - (15 * 60 - 1) # wait: CustomResourceNotReady
          or customresource:problem_since{problem="Unhealthy"} < time() - (15 * 60 - 1) # wait: CustomResourceUnhealthy
          or customresource:problem_since{problem="GenerationNotObserved"} < time() - (15 * 60 - 1) # wait: CustomResourceGenerationNotObserved
          or customresource:problem_since{problem="Flapping"} < time() - (15 * 60 - 1) # wait: CustomResourceFlapping

      # Objects that share an alert. One stays here until its problem ends, as an alert of its own
      # would have to wait all over again. One that fires by itself already goes on doing so.
      - record: customresource:collapsed
        expr: |
          (
            customresource:overdue
            and on (cluster, customresource_group, customresource_kind, problem)
            count by (cluster, customresource_group, customresource_kind, problem) (customresource:overdue) > 10
            or
            customresource:overdue
            and on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name, problem)
            customresource:collapsed
          )
          unless on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name)
          ALERTS{alertstate="firing", alertname=~"CustomResource(NotReady|Unhealthy|GenerationNotObserved|StuckDeleting|StuckProgressing|Flapping)"}
          unless on (cluster, customresource_group, customresource_kind, exported_namespace, name)
          ALERTS{alertstate="firing", alertname=~"CustomResource(NotReady|Unhealthy|GenerationNotObserved|StuckDeleting|StuckProgressing|Flapping)", exported_namespace!=""}

      # One series for each alert, whose value is its number of objects.
      - record: customresource:alerting
        expr: |
          label_replace(
            group without (namespace) (customresource:problem_since{exported_namespace!=""} unless customresource:collapsed),
            "namespace", "$1", "exported_namespace", "(.+)"
          )
          or group without () (customresource:problem_since{exported_namespace=""} unless customresource:collapsed)
          or (
            (
              label_replace(
                count without (namespace, name) (customresource:collapsed{exported_namespace!=""}),
                "namespace", "$1", "exported_namespace", "(.+)"
              )
              or count without (name) (customresource:collapsed{exported_namespace=""})
            )
            and on (cluster, customresource_group, customresource_kind, problem)
            count by (cluster, customresource_group, customresource_kind, problem) (
              group by (cluster, customresource_group, customresource_kind, problem, namespace, exported_namespace) (customresource:collapsed)
            ) <= 10
            or on (cluster, customresource_group, customresource_kind, problem)
            count without (namespace, exported_namespace, name) (customresource:collapsed)
          )

      # Namespaces with unknown objects that summary mode only counts, in a kind whose other objects have a status.
      - record: customresource:unnamed
        expr: |
          (
            group without (
              customresource_version, job, instance, pod, container, endpoint, service, node,
              prometheus, prometheus_replica, replica, pod_name, kubernetes_pod_name, kubernetes_node,
              pod_template_hash, controller_revision_hash, statefulset_kubernetes_io_pod_name,
              apps_kubernetes_io_pod_index, app_kubernetes_io_version, helm_sh_chart
            ) (kube_customresource_objects{health="unknown"} > 0)
            and on (cluster, customresource_group, customresource_kind)
            last_over_time(kube_customresource_objects{health=~"healthy|degraded"}[5m])
            or customresource:unnamed
            and on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name)
            customresource:out_of_sight
          )
          unless on (cluster, customresource_group, customresource_kind, namespace, exported_namespace)
          last_over_time(kube_customresource_health{health="unknown"}[5m])

      - record: customresource:unnamed_since
        expr: customresource:unnamed_since and customresource:unnamed or time() * customresource:unnamed

      - record: customresource:unnamed_overdue
        expr: |
          customresource:unnamed_since < time() - (15 * 60 - 1) # wait: CustomResourceNotReady

      # Each alert has two rules: for one object, and for many, which have done their waiting.
      # The empty `name` adds no label, and tells the two rules apart.
      - alert: CustomResourceStuckDeleting
        expr: sum without (problem) (customresource:alerting{problem="StuckDeleting", name!=""})
        labels:
          severity: warning
        annotations:
          summary: A custom resource is stuck deleting.
          description: >-
            {{ $labels.customresource_kind }} {{ with or $labels.exported_namespace $labels.namespace }}{{ . }}/{{ end }}{{ $labels.name }}
            was due to be deleted over 15 minutes ago. Check its finalizers and their controllers.
          runbook_url: docs/runbook.md#customresourcestuckdeleting
      - alert: CustomResourceStuckDeleting
        expr: sum without (problem) (customresource:alerting{problem="StuckDeleting", name=""})
        labels:
          severity: warning
          name: ""
        annotations:
          summary: Many custom resources are stuck deleting.
          description: >-
            {{ $labels.customresource_kind }} objects due to be deleted over 15 minutes ago: {{ printf "%.0f" $value }}.
            The series customresource:collapsed names them.
          runbook_url: docs/runbook.md#customresourcestuckdeleting

      - alert: CustomResourceNotReady
        expr: sum without (problem) (customresource:alerting{problem="NotReady", name!=""})
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: A custom resource is not Ready.
          description: >-
            {{ $labels.customresource_kind }} {{ with or $labels.exported_namespace $labels.namespace }}{{ . }}/{{ end }}{{ $labels.name }}
            has not been Ready for 15 minutes. If it has no Ready condition, check that its controller sees it.
            {{- $in := printf "namespace=%q" $labels.namespace }}
            {{- with $labels.exported_namespace }}{{ $in = printf "exported_namespace=%q" . }}{{ end }}
            {{- $is := printf "cluster=%q, customresource_group=%q, customresource_kind=%q, name=%q, %s, reason!=''"
            $labels.cluster $labels.customresource_group $labels.customresource_kind $labels.name $in }}
            {{- with printf "kube_customresource_health{health='degraded', %[1]s}
            or on () last_over_time(kube_customresource_health{health='degraded', %[1]s}[10m])
            or on () kube_customresource_status_condition_reason{condition='Ready', %[1]s}" $is | query }}
            Reason: {{ . | sortByLabel "reason" | first | label "reason" }}.{{ end }}
          runbook_url: docs/runbook.md#customresourcenotready
      - alert: CustomResourceNotReady
        expr: sum without (problem) (customresource:alerting{problem="NotReady", name=""})
        labels:
          severity: warning
          name: ""
        annotations:
          summary: Many custom resources are not Ready.
          description: >-
            {{ $labels.customresource_kind }} objects not Ready for 15 minutes: {{ printf "%.0f" $value }}.
            The series customresource:collapsed names them.
            {{- with printf "topk(1, count by (reason) (kube_customresource_health{health='degraded', reason!=''}
            and on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name)
            customresource:collapsed{problem='NotReady', cluster=%q, customresource_group=%q, customresource_kind=%q}))"
            $labels.cluster $labels.customresource_group $labels.customresource_kind | query }}
            Most common reason in the kind: {{ . | first | label "reason" }}.{{ end }}
          runbook_url: docs/runbook.md#customresourcenotready
      # Its label health="unknown" tells this one from the one above.
      - alert: CustomResourceNotReady
        expr: |
          (
            label_replace(
              group without (namespace) (customresource:unnamed_overdue{exported_namespace!=""}),
              "namespace", "$1", "exported_namespace", "(.+)"
            )
            or group without () (customresource:unnamed_overdue{exported_namespace=""})
          )
          and on (cluster, customresource_group, customresource_kind)
          count by (cluster, customresource_group, customresource_kind) (
            group by (cluster, customresource_group, customresource_kind, namespace, exported_namespace) (customresource:unnamed_overdue)
          ) <= 10
          or on (cluster, customresource_group, customresource_kind)
          group without (namespace, exported_namespace) (customresource:unnamed_overdue)
        labels:
          severity: warning
          health: unknown
        annotations:
          summary: Some custom resources have no status.
          description: >-
            For 15 minutes there have been {{ $labels.customresource_kind }} objects
            {{- with or $labels.exported_namespace $labels.namespace }} in {{ . }}{{ end }} with no status, while others have one.
            Summary mode does not name them. Check that their controller sees them.
          runbook_url: docs/runbook.md#customresourcenotready

      - alert: CustomResourceUnhealthy
        expr: sum without (problem) (customresource:alerting{problem="Unhealthy", name!=""})
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: A custom resource is degraded.
          description: >-
            {{ $labels.customresource_kind }} {{ with or $labels.exported_namespace $labels.namespace }}{{ . }}/{{ end }}{{ $labels.name }}
            has been degraded for 15 minutes.
            {{- $in := printf "namespace=%q" $labels.namespace }}
            {{- with $labels.exported_namespace }}{{ $in = printf "exported_namespace=%q" . }}{{ end }}
            {{- $is := printf "cluster=%q, customresource_group=%q, customresource_kind=%q, name=%q, %s, reason!=''"
            $labels.cluster $labels.customresource_group $labels.customresource_kind $labels.name $in }}
            {{- with printf "kube_customresource_health{health='degraded', %[1]s}
            or on () last_over_time(kube_customresource_health{health='degraded', %[1]s}[10m])" $is | query }}
            Reason: {{ . | sortByLabel "reason" | first | label "reason" }}.{{ end }}
          runbook_url: docs/runbook.md#customresourceunhealthy
      - alert: CustomResourceUnhealthy
        expr: sum without (problem) (customresource:alerting{problem="Unhealthy", name=""})
        labels:
          severity: warning
          name: ""
        annotations:
          summary: Many custom resources are degraded.
          description: >-
            {{ $labels.customresource_kind }} objects degraded for 15 minutes: {{ printf "%.0f" $value }}.
            The series customresource:collapsed names them.
            {{- with printf "topk(1, count by (reason) (kube_customresource_health{health='degraded', reason!=''}
            and on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name)
            customresource:collapsed{problem='Unhealthy', cluster=%q, customresource_group=%q, customresource_kind=%q}))"
            $labels.cluster $labels.customresource_group $labels.customresource_kind | query }}
            Most common reason in the kind: {{ . | first | label "reason" }}.{{ end }}
          runbook_url: docs/runbook.md#customresourceunhealthy

      - alert: CustomResourceGenerationNotObserved
        expr: sum without (problem) (customresource:alerting{problem="GenerationNotObserved", name!=""})
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: A controller has not seen a change to a custom resource.
          description: >-
            {{ $labels.customresource_kind }} {{ with or $labels.exported_namespace $labels.namespace }}{{ . }}/{{ end }}{{ $labels.name }}
            has had no status for its current spec for 15 minutes. Check that its controller is running.
          runbook_url: docs/runbook.md#customresourcegenerationnotobserved
      - alert: CustomResourceGenerationNotObserved
        expr: sum without (problem) (customresource:alerting{problem="GenerationNotObserved", name=""})
        labels:
          severity: warning
          name: ""
        annotations:
          summary: A controller has not seen changes to many custom resources.
          description: >-
            {{ $labels.customresource_kind }} objects with no status for their current spec for 15 minutes: {{ printf "%.0f" $value }}.
            The series customresource:collapsed names them.
          runbook_url: docs/runbook.md#customresourcegenerationnotobserved

      - alert: CustomResourceStuckProgressing
        expr: sum without (problem) (customresource:alerting{problem="StuckProgressing", name!=""})
        for: 6h
        labels:
          severity: warning
        annotations:
          summary: A custom resource is stuck progressing.
          description: >-
            {{ $labels.customresource_kind }} {{ with or $labels.exported_namespace $labels.namespace }}{{ . }}/{{ end }}{{ $labels.name }}
            has been progressing for 6 hours.
            {{- $in := printf "namespace=%q" $labels.namespace }}
            {{- with $labels.exported_namespace }}{{ $in = printf "exported_namespace=%q" . }}{{ end }}
            {{- $is := printf "cluster=%q, customresource_group=%q, customresource_kind=%q, name=%q, %s, reason!=''"
            $labels.cluster $labels.customresource_group $labels.customresource_kind $labels.name $in }}
            {{- with printf "kube_customresource_health{health='progressing', %s}" $is | query }}
            Reason: {{ . | sortByLabel "reason" | first | label "reason" }}.{{ end }}
          runbook_url: docs/runbook.md#customresourcestuckprogressing
      - alert: CustomResourceStuckProgressing
        expr: sum without (problem) (customresource:alerting{problem="StuckProgressing", name=""})
        labels:
          severity: warning
          name: ""
        annotations:
          summary: Many custom resources are stuck progressing.
          description: >-
            {{ $labels.customresource_kind }} objects progressing for 6 hours: {{ printf "%.0f" $value }}.
            The series customresource:collapsed names them.
            {{- with printf "topk(1, count by (reason) (kube_customresource_health{health='progressing', reason!=''}
            and on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name)
            customresource:collapsed{problem='StuckProgressing', cluster=%q, customresource_group=%q, customresource_kind=%q}))"
            $labels.cluster $labels.customresource_group $labels.customresource_kind | query }}
            Most common reason in the kind: {{ . | first | label "reason" }}.{{ end }}
          runbook_url: docs/runbook.md#customresourcestuckprogressing

      - alert: CustomResourceFlapping
        expr: sum without (problem) (customresource:alerting{problem="Flapping", name!=""})
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: A custom resource keeps failing and recovering.
          description: >-
            {{ $labels.customresource_kind }} {{ with or $labels.exported_namespace $labels.namespace }}{{ . }}/{{ end }}{{ $labels.name }}
            has been degraded at least 3 times in the last hour.
            {{- $in := printf "namespace=%q" $labels.namespace }}
            {{- with $labels.exported_namespace }}{{ $in = printf "exported_namespace=%q" . }}{{ end }}
            {{- $is := printf "cluster=%q, customresource_group=%q, customresource_kind=%q, name=%q, %s, reason!=''"
            $labels.cluster $labels.customresource_group $labels.customresource_kind $labels.name $in }}
            {{- with printf "kube_customresource_health{health='degraded', %[1]s}
            or on () last_over_time(kube_customresource_health{health='degraded', %[1]s}[1h])" $is | query }}
            Reason: {{ . | sortByLabel "reason" | first | label "reason" }}.{{ end }}
          runbook_url: docs/runbook.md#customresourceflapping
      - alert: CustomResourceFlapping
        expr: sum without (problem) (customresource:alerting{problem="Flapping", name=""})
        labels:
          severity: warning
          name: ""
        annotations:
          summary: Many custom resources keep failing and recovering.
          description: >-
            {{ $labels.customresource_kind }} objects degraded at least 3 times in the last hour: {{ printf "%.0f" $value }}.
            The series customresource:collapsed names them.
            {{- with printf "topk(1, count by (reason) (last_over_time(kube_customresource_health{health='degraded', reason!=''}[1h])
            and on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name)
            customresource:collapsed{problem='Flapping', cluster=%q, customresource_group=%q, customresource_kind=%q}))"
            $labels.cluster $labels.customresource_group $labels.customresource_kind | query }}
            Most common reason in the kind: {{ . | first | label "reason" }}.{{ end }}
          runbook_url: docs/runbook.md#customresourceflapping

  - name: cr-state-metrics.exporter
    rules:
      # Watches that are down. `state` stays "forbidden" while a new pod lists, and is otherwise absent.
      - record: customresource:watch_down
        expr: |
          group by (cluster, job, namespace, exported_namespace, customresource_group, customresource_kind, state) (
            last_over_time(cr_state_metrics_watch_up{state="forbidden"}[5m])
            and on (cluster, job, namespace, exported_namespace, customresource_group, customresource_kind)
            cr_state_metrics_watch_up == 0
          )
          or on (cluster, job, namespace, exported_namespace, customresource_group, customresource_kind)
          group by (cluster, job, namespace, exported_namespace, customresource_group, customresource_kind) (cr_state_metrics_watch_up == 0)

      - record: customresource:many_forbidden_kinds
        expr: |
          count by (cluster, job) (
            group by (cluster, job, customresource_group, customresource_kind) (customresource:watch_down{state="forbidden"})
          ) > 3

      # Here `namespace` is the watched one. In the other alerts of this group it is the exporter's.
      - alert: CRStateMetricsWatchDown
        expr: |
          label_replace(
            group by (cluster, job, exported_namespace, customresource_group, customresource_kind) (
              customresource:watch_down{exported_namespace!=""}
              unless (customresource:watch_down{state="forbidden"} and on (cluster, job) customresource:many_forbidden_kinds)
            ),
            "namespace", "$1", "exported_namespace", "(.+)"
          )
          or group by (cluster, job, namespace, customresource_group, customresource_kind) (
            customresource:watch_down{exported_namespace=""}
            unless (customresource:watch_down{state="forbidden"} and on (cluster, job) customresource:many_forbidden_kinds)
          )
          or max by (cluster, job) (customresource:many_forbidden_kinds)
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: The exporter cannot watch {{ if $labels.customresource_kind }}a kind{{ else }}many kinds{{ end }}.
          description: >-
            {{ $labels.job }} has not watched
            {{ with $labels.customresource_kind }}{{ . }}{{ else }}{{ $value }} forbidden kinds{{ end }}
            {{- with $labels.namespace }} in {{ . }}{{ end }} for 10 minutes, so those series are old or missing.
            The state label of cr_state_metrics_watch_up says {{ if $labels.customresource_kind }}why{{ else }}which{{ end }}.
          runbook_url: docs/runbook.md#crstatemetricswatchdown

      # increase() misses errors from before a pod's first scrape. The last term finds those.
      - alert: CRStateMetricsSeriesDropped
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
        annotations:
          summary: The exporter leaves series out.
          description: >-
            {{ $labels.job }} leaves out series of {{ $labels.customresource_kind }}: a limit is reached,
            objects give the same series, or an object is too large or unreadable. Its log says which.
          runbook_url: docs/runbook.md#crstatemetricsseriesdropped

      - alert: CRStateMetricsReloadFailing
        expr: |
          group by (cluster, job, namespace) (cr_state_metrics_config_last_reload_successful == 0)
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: The exporter cannot load its config.
          description: >-
            {{ $labels.job }} cannot load its config. A running pod keeps the previous one. A new pod
            exits, or with --stay-up serves no metrics. Its log has the error.
          runbook_url: docs/runbook.md#crstatemetricsreloadfailing

      - alert: CRStateMetricsRegistrationFailing
        expr: |
          group by (cluster, job, namespace, object) (cr_state_metrics_registration_up == 0)
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: The exporter cannot register itself for scraping.
          description: >-
            {{ $labels.job }} has failed to create or update its {{ $labels.object }} for 10 minutes.
            Its log has the error.
          runbook_url: docs/runbook.md#crstatemetricsregistrationfailing
