# Generated from deploy/chart by scripts/manifests. See kustomization.yaml for what to change.
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: cr-state-metrics-dashboard
  labels:
    app.kubernetes.io/instance: cr-state-metrics
    app.kubernetes.io/name: cr-state-metrics
    app.kubernetes.io/version: 0.1.0
    grafana_dashboard: "1"
data:
  cr-state-metrics.json: |
    {
      "uid": "cr-state-metrics",
      "title": "Custom resources",
      "tags": ["kubernetes", "cr-state-metrics"],
      "schemaVersion": 39,
      "time": {"from": "now-3h", "to": "now"},
      "refresh": "1m",
      "templating": {
        "list": [
          {"name": "datasource", "label": "Data source", "type": "datasource", "query": "prometheus"},
          {
            "name": "kind", "label": "Kind", "type": "query", "query": "label_values({__name__=~\"kube_customresource_(objects|info|problem)\"}, customresource_kind)",
            "datasource": {"type": "prometheus", "uid": "${datasource}"}, "refresh": 2, "sort": 1,
            "multi": true, "includeAll": true, "allValue": ".*", "current": {"text": "All", "value": "$__all"}
          },
          {
            "name": "nslabel", "label": "Namespace label", "type": "custom", "query": "namespace,exported_namespace",
            "description": "exported_namespace where Prometheus does not honor labels, as on OpenShift.",
            "current": {"text": "namespace", "value": "namespace"}
          },
          {
            "name": "namespace", "label": "Namespace", "type": "query", "query": "label_values({__name__=~\"kube_customresource_(objects|info|problem)\"}, $nslabel)",
            "datasource": {"type": "prometheus", "uid": "${datasource}"}, "refresh": 2, "sort": 1,
            "multi": true, "includeAll": true, "allValue": ".*", "current": {"text": "All", "value": "$__all"}
          }
        ]
      },
      "panels": [
        {"id": 34, "type": "row", "title": "Problems", "gridPos": {"x": 0, "y": 0, "w": 24, "h": 1}},
        {
          "id": 35, "type": "stat", "title": "Problems", "gridPos": {"x": 0, "y": 1, "w": 4, "h": 5},
          "description": "Causes to act on. Each raises one alert if it lasts.",
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {"unit": "short", "thresholds": {"mode": "absolute", "steps": [{"color": "green", "value": null}, {"color": "red", "value": 1}]}}},
          "targets": [
            {"refId": "A", "instant": true, "expr": "count(group by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name) (kube_customresource_problem{customresource_kind=~\"$kind\", $nslabel=~\"$namespace\"})) or vector(0)"}
          ]
        },
        {
          "id": 36, "type": "stat", "title": "Objects affected", "gridPos": {"x": 0, "y": 6, "w": 4, "h": 5},
          "description": "The objects that those problems stand for, in any kind and namespace.",
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {"unit": "short", "thresholds": {"mode": "absolute", "steps": [{"color": "text", "value": null}]}}},
          "targets": [
            {"refId": "A", "instant": true, "expr": "sum(max by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name) (kube_customresource_problem{customresource_kind=~\"$kind\", $nslabel=~\"$namespace\"})) or vector(0)"}
          ]
        },
        {
          "id": 37, "type": "table", "title": "Problems, largest first", "gridPos": {"x": 4, "y": 1, "w": 20, "h": 10},
          "description": "Each cause, with the number of objects that it stands for, its reason and its routing labels.",
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {}, "overrides": [{"matcher": {"id": "byType", "options": "number"}, "properties": [{"id": "unit", "value": "short"}]}]},
          "transformations": [{"id": "sortBy", "options": {"sort": [{"field": "Value", "desc": true}]}}, {"id": "organize", "options": {"excludeByName": {"Time": true}, "indexByName": {"Value": 0, "problem": 1, "reason": 2, "customresource_kind": 3, "namespace": 4, "exported_namespace": 5, "name": 6, "team": 7, "customresource_group": 8, "cluster": 9}, "renameByName": {"Value": "objects", "customresource_group": "group", "customresource_kind": "kind"}}}],
          "targets": [
            {"refId": "A", "instant": true, "format": "table", "expr": "topk by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name) (1, max without (customresource_version, job, instance, pod, container, endpoint, service, node, prometheus, prometheus_replica, replica, pod_name, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash, statefulset_kubernetes_io_pod_name, apps_kubernetes_io_pod_index, app_kubernetes_io_version, helm_sh_chart) (kube_customresource_problem{customresource_kind=~\"$kind\", $nslabel=~\"$namespace\"} * on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name) group_left (reason) topk by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name) (1, kube_customresource_health{reason!=\"\", customresource_kind=~\"$kind\", $nslabel=~\"$namespace\"}) or on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name) kube_customresource_problem{customresource_kind=~\"$kind\", $nslabel=~\"$namespace\"}))"}
          ]
        },
        {
          "id": 38, "type": "table", "title": "Effects", "gridPos": {"x": 0, "y": 11, "w": 24, "h": 9},
          "description": "Objects that are in trouble because of another, and raise no alert of their own. The variables choose the effect, not its cause.",
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {"custom": {"filterable": true}}, "overrides": []},
          "transformations": [{"id": "sortBy", "options": {"sort": [{"field": "cause_name", "desc": false}]}}, {"id": "organize", "options": {"excludeByName": {"Time": true, "Value": true}, "indexByName": {"cause_kind": 0, "cause_namespace": 1, "cause_name": 2, "customresource_kind": 3, "namespace": 4, "exported_namespace": 5, "name": 6, "cause_group": 7, "customresource_group": 8, "cluster": 9}, "renameByName": {"customresource_group": "group", "customresource_kind": "kind"}}}],
          "targets": [
            {"refId": "A", "instant": true, "format": "table", "expr": "group by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name, cause_group, cause_kind, cause_namespace, cause_name) (kube_customresource_affected{customresource_kind=~\"$kind\", $nslabel=~\"$namespace\"})"}
          ]
        },
        {"id": 23, "type": "row", "title": "Health", "gridPos": {"x": 0, "y": 20, "w": 24, "h": 1}},
        {
          "id": 24, "type": "stat", "title": "Degraded", "gridPos": {"x": 0, "y": 21, "w": 4, "h": 5},
          "description": "Objects whose status reports a failure.",
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {"unit": "short", "thresholds": {"mode": "absolute", "steps": [{"color": "green", "value": null}, {"color": "red", "value": 1}]}}},
          "targets": [
            {"refId": "A", "instant": true, "expr": "count(group by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name) (kube_customresource_health{health=\"degraded\", customresource_kind=~\"$kind\", $nslabel=~\"$namespace\", name!=\"\"})) or vector(0)"}
          ]
        },
        {
          "id": 25, "type": "stat", "title": "Progressing", "gridPos": {"x": 0, "y": 26, "w": 4, "h": 5},
          "description": "Objects that are being worked on, wait for their controller, or are being deleted.",
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {"unit": "short", "thresholds": {"mode": "absolute", "steps": [{"color": "text", "value": null}]}}},
          "targets": [
            {"refId": "A", "instant": true, "expr": "count(group by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name) (kube_customresource_health{health=\"progressing\", customresource_kind=~\"$kind\", $nslabel=~\"$namespace\", name!=\"\"})) or vector(0)"}
          ]
        },
        {
          "id": 26, "type": "table", "title": "Degraded and progressing objects", "gridPos": {"x": 4, "y": 21, "w": 20, "h": 10},
          "description": "Causes and effects alike, and failed runs that are past.",
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {}, "overrides": [{"matcher": {"id": "byType", "options": "number"}, "properties": [{"id": "unit", "value": "short"}]}]},
          "transformations": [{"id": "sortBy", "options": {"sort": [{"field": "health", "desc": false}]}}, {"id": "organize", "options": {"excludeByName": {"Time": true, "Value": true}, "indexByName": {"health": 0, "reason": 1, "customresource_kind": 2, "namespace": 3, "exported_namespace": 4, "name": 5, "customresource_group": 6, "cluster": 7}, "renameByName": {"customresource_group": "group", "customresource_kind": "kind"}}}],
          "targets": [
            {"refId": "A", "instant": true, "format": "table", "expr": "topk by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name) (1, group by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name, health, reason) (kube_customresource_health{health=\"degraded\", customresource_kind=~\"$kind\", $nslabel=~\"$namespace\", name!=\"\"} or on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name) kube_customresource_health{health=\"progressing\", customresource_kind=~\"$kind\", $nslabel=~\"$namespace\", name!=\"\"}))"}
          ]
        },
        {
          "id": 27, "type": "table", "title": "Kinds", "gridPos": {"x": 0, "y": 31, "w": 15, "h": 9},
          "description": "Objects by health. Series are summed over all pods and namespaces, as Prometheus stores them.",
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {}, "overrides": [{"matcher": {"id": "byType", "options": "number"}, "properties": [{"id": "unit", "value": "short"}]}]},
          "transformations": [{"id": "groupingToMatrix", "options": {"rowField": "kind", "columnField": "health", "valueField": "Value", "emptyValue": "null"}}, {"id": "organize", "options": {"indexByName": {"kind\\health": 0, "degraded": 1, "progressing": 2, "suspended": 3, "unknown": 4, "healthy": 5, "series": 6}, "renameByName": {"kind\\health": "kind"}}}, {"id": "sortBy", "options": {"sort": [{"field": "degraded", "desc": true}]}}],
          "targets": [
            {"refId": "A", "instant": true, "format": "table", "expr": "label_join(sum by (customresource_group, customresource_kind, health) (max by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, health) (sum by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, health, job, customresource_version, total_shards) (max by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, health, job, customresource_version, total_shards, shard_ordinal) (sum by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, health, job, customresource_version, instance) (kube_customresource_objects{health!=\"\", customresource_kind=~\"$kind\", $nslabel=~\"$namespace\"}) * on (cluster, job, instance) group_left (total_shards, shard_ordinal) topk by (cluster, job, instance) (1, cr_state_metrics_shard_info) or on (cluster, job, instance) sum by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, health, job, customresource_version, instance) (kube_customresource_objects{health!=\"\", customresource_kind=~\"$kind\", $nslabel=~\"$namespace\"})))) or on (cluster, customresource_group, customresource_kind, namespace, exported_namespace) count by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, health) (topk by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name) (1, kube_customresource_health{health!=\"\", customresource_kind=~\"$kind\", $nslabel=~\"$namespace\", name!=\"\"}))) or label_replace(sum by (customresource_group, customresource_kind) (cr_state_metrics_series{customresource_kind=~\"$kind\"}), \"health\", \"series\", \"\", \"\"), \"kind\", \".\", \"customresource_kind\", \"customresource_group\")"}
          ]
        },
        {
          "id": 28, "type": "table", "title": "Kinds that are not watched", "gridPos": {"x": 15, "y": 31, "w": 9, "h": 9},
          "description": "Custom kinds of each group that an exporter does not watch. With several exporters, another may watch them.",
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {}, "overrides": [{"matcher": {"id": "byType", "options": "number"}, "properties": [{"id": "unit", "value": "short"}]}]},
          "transformations": [{"id": "sortBy", "options": {"sort": [{"field": "Value", "desc": true}]}}, {"id": "organize", "options": {"excludeByName": {"Time": true}, "renameByName": {"customresource_group": "group", "Value": "kinds"}}}],
          "targets": [
            {"refId": "A", "instant": true, "format": "table", "expr": "max by (cluster, job, customresource_group) (cr_state_metrics_unwatched_kinds) > 0"}
          ]
        },
        {"id": 1, "type": "row", "title": "Objects", "gridPos": {"x": 0, "y": 40, "w": 24, "h": 1}},
        {
          "id": 2, "type": "stat", "title": "Objects", "gridPos": {"x": 0, "y": 41, "w": 6, "h": 4},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {"unit": "short", "thresholds": {"mode": "absolute", "steps": [{"color": "green", "value": null}]}}},
          "targets": [
            {"refId": "A", "instant": true, "expr": "sum(max by (cluster, customresource_group, customresource_kind, namespace, exported_namespace) (sum by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, job, customresource_version, total_shards) (max by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, job, customresource_version, total_shards, shard_ordinal) (sum by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, job, customresource_version, instance) (kube_customresource_objects{health!=\"\", customresource_kind=~\"$kind\", $nslabel=~\"$namespace\"}) * on (cluster, job, instance) group_left (total_shards, shard_ordinal) topk by (cluster, job, instance) (1, cr_state_metrics_shard_info) or on (cluster, job, instance) sum by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, job, customresource_version, instance) (kube_customresource_objects{health!=\"\", customresource_kind=~\"$kind\", $nslabel=~\"$namespace\"})))) or count by (cluster, customresource_group, customresource_kind, namespace, exported_namespace) (group by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name) (kube_customresource_info{uid!=\"\", customresource_kind=~\"$kind\", $nslabel=~\"$namespace\", name!=\"\"}))) or vector(0)"}
          ]
        },
        {
          "id": 3, "type": "stat", "title": "Not Ready", "gridPos": {"x": 6, "y": 41, "w": 6, "h": 4},
          "description": "Degraded, progressing or suspended objects whose Ready is false or unknown. Where health is not served: any such object, and those that lack Ready while others of the kind have it. Objects being deleted are left out.",
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {"unit": "short", "thresholds": {"mode": "absolute", "steps": [{"color": "green", "value": null}, {"color": "orange", "value": 1}]}}},
          "targets": [
            {"refId": "A", "instant": true, "expr": "count(group by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name) (kube_customresource_status_condition{condition=\"Ready\", status=\"true\", customresource_kind=~\"$kind\", $nslabel=~\"$namespace\", name!=\"\"} == 0 unless on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name, job, instance, customresource_version) kube_customresource_health{health=~\"healthy|unknown\", customresource_kind=~\"$kind\", $nslabel=~\"$namespace\", name!=\"\"} or (kube_customresource_info{uid!=\"\", customresource_kind=~\"$kind\", $nslabel=~\"$namespace\", name!=\"\"} unless on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name) (kube_customresource_status_condition{condition=\"Ready\", status=\"true\", customresource_kind=~\"$kind\", $nslabel=~\"$namespace\", name!=\"\"} or kube_customresource_health{health!=\"\", customresource_kind=~\"$kind\", $nslabel=~\"$namespace\", name!=\"\"}) and on (cluster, customresource_group, customresource_kind) kube_customresource_status_condition{condition=\"Ready\", status=\"true\", name!=\"\"})) unless on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name) kube_customresource_deletion_timestamp{customresource_kind=~\"$kind\", $nslabel=~\"$namespace\", name!=\"\"}) or vector(0)"}
          ]
        },
        {
          "id": 4, "type": "stat", "title": "Generation not observed", "gridPos": {"x": 12, "y": 41, "w": 6, "h": 4},
          "description": "Degraded, progressing or suspended objects with no status for their current spec. Where health is not served: any such object.",
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {"unit": "short", "thresholds": {"mode": "absolute", "steps": [{"color": "green", "value": null}, {"color": "orange", "value": 1}]}}},
          "targets": [
            {"refId": "A", "instant": true, "expr": "count(group by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name) (kube_customresource_metadata_generation{customresource_kind=~\"$kind\", $nslabel=~\"$namespace\", name!=\"\"} > kube_customresource_status_observed_generation{customresource_kind=~\"$kind\", $nslabel=~\"$namespace\", name!=\"\"} unless on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name, job, instance, customresource_version) kube_customresource_health{health=~\"healthy|unknown\", customresource_kind=~\"$kind\", $nslabel=~\"$namespace\", name!=\"\"} or kube_customresource_health{health=\"progressing\", reason=\"NotObserved\", customresource_kind=~\"$kind\", $nslabel=~\"$namespace\", name!=\"\"} or (kube_customresource_metadata_generation{customresource_kind=~\"$kind\", $nslabel=~\"$namespace\", name!=\"\"} unless on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name) (kube_customresource_status_observed_generation or kube_customresource_health{health!=\"\", customresource_kind=~\"$kind\", $nslabel=~\"$namespace\", name!=\"\"}) and on (cluster, customresource_group, customresource_kind) kube_customresource_status_observed_generation{name!=\"\"} unless on (cluster, customresource_group, customresource_kind) kube_customresource_status_condition{condition=\"Ready\", status=\"true\", name!=\"\"})) unless on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name) kube_customresource_deletion_timestamp{customresource_kind=~\"$kind\", $nslabel=~\"$namespace\", name!=\"\"}) or vector(0)"}
          ]
        },
        {
          "id": 5, "type": "stat", "title": "Being deleted", "gridPos": {"x": 18, "y": 41, "w": 6, "h": 4},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {"unit": "short", "thresholds": {"mode": "absolute", "steps": [{"color": "green", "value": null}]}}},
          "targets": [
            {"refId": "A", "instant": true, "expr": "count(group by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name) (kube_customresource_deletion_timestamp{customresource_kind=~\"$kind\", $nslabel=~\"$namespace\", name!=\"\"} unless on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name, job, instance, customresource_version) kube_customresource_health{health=~\"healthy|unknown\", customresource_kind=~\"$kind\", $nslabel=~\"$namespace\", name!=\"\"})) or vector(0)"}
          ]
        },
        {
          "id": 6, "type": "timeseries", "title": "By kind", "gridPos": {"x": 0, "y": 45, "w": 12, "h": 8},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {"unit": "short", "min": 0}},
          "targets": [
            {"refId": "A", "legendFormat": "{{customresource_kind}} {{customresource_group}}", "expr": "sum by (customresource_group, customresource_kind) (max by (cluster, customresource_group, customresource_kind, namespace, exported_namespace) (sum by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, job, customresource_version, total_shards) (max by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, job, customresource_version, total_shards, shard_ordinal) (sum by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, job, customresource_version, instance) (kube_customresource_objects{health!=\"\", customresource_kind=~\"$kind\", $nslabel=~\"$namespace\"}) * on (cluster, job, instance) group_left (total_shards, shard_ordinal) topk by (cluster, job, instance) (1, cr_state_metrics_shard_info) or on (cluster, job, instance) sum by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, job, customresource_version, instance) (kube_customresource_objects{health!=\"\", customresource_kind=~\"$kind\", $nslabel=~\"$namespace\"})))) or count by (cluster, customresource_group, customresource_kind, namespace, exported_namespace) (group by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name) (kube_customresource_info{uid!=\"\", customresource_kind=~\"$kind\", $nslabel=~\"$namespace\", name!=\"\"})))"}
          ]
        },
        {
          "id": 7, "type": "timeseries", "title": "By namespace", "gridPos": {"x": 12, "y": 45, "w": 12, "h": 8},
          "description": "Cluster-scoped objects count under the exporter's namespace.",
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {"unit": "short", "min": 0}},
          "targets": [
            {"refId": "A", "legendFormat": "{{$nslabel}}", "expr": "sum by ($nslabel) (max by (cluster, customresource_group, customresource_kind, namespace, exported_namespace) (sum by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, job, customresource_version, total_shards) (max by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, job, customresource_version, total_shards, shard_ordinal) (sum by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, job, customresource_version, instance) (kube_customresource_objects{health!=\"\", customresource_kind=~\"$kind\", $nslabel=~\"$namespace\"}) * on (cluster, job, instance) group_left (total_shards, shard_ordinal) topk by (cluster, job, instance) (1, cr_state_metrics_shard_info) or on (cluster, job, instance) sum by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, job, customresource_version, instance) (kube_customresource_objects{health!=\"\", customresource_kind=~\"$kind\", $nslabel=~\"$namespace\"})))) or count by (cluster, customresource_group, customresource_kind, namespace, exported_namespace) (group by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name) (kube_customresource_info{uid!=\"\", customresource_kind=~\"$kind\", $nslabel=~\"$namespace\", name!=\"\"})))"}
          ]
        },
        {
          "id": 8, "type": "timeseries", "title": "In trouble, by phase", "gridPos": {"x": 0, "y": 53, "w": 12, "h": 8},
          "description": "Degraded, progressing and suspended objects. Where health is not served: all objects.",
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {"unit": "short", "min": 0}},
          "targets": [
            {"refId": "A", "legendFormat": "{{customresource_kind}} {{phase}}", "expr": "count by (customresource_group, customresource_kind, phase) (topk by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name) (1, kube_customresource_status_phase{phase!=\"\", customresource_kind=~\"$kind\", $nslabel=~\"$namespace\", name!=\"\"} == 1 unless on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name, job, instance, customresource_version) kube_customresource_health{health=~\"healthy|unknown\", customresource_kind=~\"$kind\", $nslabel=~\"$namespace\", name!=\"\"}))"}
          ]
        },
        {
          "id": 9, "type": "timeseries", "title": "In trouble, by condition", "gridPos": {"x": 12, "y": 53, "w": 12, "h": 8},
          "description": "Degraded, progressing and suspended objects. Where health is not served: all objects.",
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {"unit": "short", "min": 0}},
          "targets": [
            {"refId": "A", "legendFormat": "{{customresource_kind}} {{condition}}={{status}}", "expr": "count by (customresource_group, customresource_kind, condition, status) (topk by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name, condition) (1, kube_customresource_status_condition{condition!=\"\", status=~\"true|false|unknown\", customresource_kind=~\"$kind\", $nslabel=~\"$namespace\", name!=\"\"} == 1 unless on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name, job, instance, customresource_version) kube_customresource_health{health=~\"healthy|unknown\", customresource_kind=~\"$kind\", $nslabel=~\"$namespace\", name!=\"\"}))"}
          ]
        },
        {
          "id": 10, "type": "table", "title": "Objects that are not Ready", "gridPos": {"x": 0, "y": 61, "w": 14, "h": 8},
          "description": "Degraded, progressing or suspended objects whose Ready is false or unknown. Where health is not served: any such object, and those that lack Ready while others of the kind have it. Objects being deleted are left out.",
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {}, "overrides": [{"matcher": {"id": "byType", "options": "number"}, "properties": [{"id": "unit", "value": "short"}]}]},
          "transformations": [{"id": "organize", "options": {"excludeByName": {"Time": true, "Value": true}, "renameByName": {"customresource_group": "group", "customresource_kind": "kind"}}}],
          "targets": [
            {"refId": "A", "instant": true, "format": "table", "expr": "topk by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name) (1, group by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name, reason) (kube_customresource_status_condition_reason{condition=\"Ready\", customresource_kind=~\"$kind\", $nslabel=~\"$namespace\", name!=\"\"} unless on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name, job, instance, customresource_version) kube_customresource_health{health=~\"healthy|unknown\", customresource_kind=~\"$kind\", $nslabel=~\"$namespace\", name!=\"\"} or on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name) kube_customresource_info{uid!=\"\", customresource_kind=~\"$kind\", $nslabel=~\"$namespace\", name!=\"\"})) and on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name) (group by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name) (kube_customresource_status_condition{condition=\"Ready\", status=\"true\", customresource_kind=~\"$kind\", $nslabel=~\"$namespace\", name!=\"\"} == 0 unless on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name, job, instance, customresource_version) kube_customresource_health{health=~\"healthy|unknown\", customresource_kind=~\"$kind\", $nslabel=~\"$namespace\", name!=\"\"} or (kube_customresource_info{uid!=\"\", customresource_kind=~\"$kind\", $nslabel=~\"$namespace\", name!=\"\"} unless on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name) (kube_customresource_status_condition{condition=\"Ready\", status=\"true\", customresource_kind=~\"$kind\", $nslabel=~\"$namespace\", name!=\"\"} or kube_customresource_health{health!=\"\", customresource_kind=~\"$kind\", $nslabel=~\"$namespace\", name!=\"\"}) and on (cluster, customresource_group, customresource_kind) kube_customresource_status_condition{condition=\"Ready\", status=\"true\", name!=\"\"})) unless on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name) kube_customresource_deletion_timestamp{customresource_kind=~\"$kind\", $nslabel=~\"$namespace\", name!=\"\"})"}
          ]
        },
        {
          "id": 11, "type": "table", "title": "Objects being deleted", "gridPos": {"x": 14, "y": 61, "w": 10, "h": 8},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {}, "overrides": [{"matcher": {"id": "byType", "options": "number"}, "properties": [{"id": "unit", "value": "s"}]}]},
          "transformations": [{"id": "organize", "options": {"excludeByName": {"Time": true}, "renameByName": {"customresource_group": "group", "customresource_kind": "kind", "Value": "overdue"}}}],
          "targets": [
            {"refId": "A", "instant": true, "format": "table", "expr": "time() - min by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name) (kube_customresource_deletion_timestamp{customresource_kind=~\"$kind\", $nslabel=~\"$namespace\", name!=\"\"} unless on (cluster, customresource_group, customresource_kind, namespace, exported_namespace, name, job, instance, customresource_version) kube_customresource_health{health=~\"healthy|unknown\", customresource_kind=~\"$kind\", $nslabel=~\"$namespace\", name!=\"\"})"}
          ]
        },
        {"id": 29, "type": "row", "title": "History", "gridPos": {"x": 0, "y": 69, "w": 24, "h": 1}},
        {
          "id": 30, "type": "timeseries", "title": "Time to healthy", "gridPos": {"x": 0, "y": 70, "w": 12, "h": 8},
          "description": "From creation to first being healthy, in all namespaces. Over 3 hours shows as 3 hours. Needs --history.",
          "datasource": {"type": "prometheus", "uid": "${datasource}"}, "interval": "5m",
          "fieldConfig": {"defaults": {"unit": "s", "min": 0, "custom": {"showPoints": "always"}}},
          "targets": [
            {"refId": "A", "legendFormat": "{{customresource_kind}} median", "expr": "histogram_quantile(0.5, sum by (customresource_group, customresource_kind, le) (max by (cluster, customresource_group, customresource_kind, le) (sum by (cluster, customresource_group, customresource_kind, le, job, customresource_version, total_shards) (max by (cluster, customresource_group, customresource_kind, le, job, customresource_version, total_shards, shard_ordinal) (sum by (cluster, customresource_group, customresource_kind, le, job, customresource_version, instance) (rate(kube_customresource_time_to_healthy_seconds_bucket{customresource_kind=~\"$kind\"}[$__rate_interval])) * on (cluster, job, instance) group_left (total_shards, shard_ordinal) topk by (cluster, job, instance) (1, last_over_time(cr_state_metrics_shard_info[$__rate_interval])) or on (cluster, job, instance) sum by (cluster, customresource_group, customresource_kind, le, job, customresource_version, instance) (rate(kube_customresource_time_to_healthy_seconds_bucket{customresource_kind=~\"$kind\"}[$__rate_interval])))))))"},
            {"refId": "B", "legendFormat": "{{customresource_kind}} 95th percentile", "expr": "histogram_quantile(0.95, sum by (customresource_group, customresource_kind, le) (max by (cluster, customresource_group, customresource_kind, le) (sum by (cluster, customresource_group, customresource_kind, le, job, customresource_version, total_shards) (max by (cluster, customresource_group, customresource_kind, le, job, customresource_version, total_shards, shard_ordinal) (sum by (cluster, customresource_group, customresource_kind, le, job, customresource_version, instance) (rate(kube_customresource_time_to_healthy_seconds_bucket{customresource_kind=~\"$kind\"}[$__rate_interval])) * on (cluster, job, instance) group_left (total_shards, shard_ordinal) topk by (cluster, job, instance) (1, last_over_time(cr_state_metrics_shard_info[$__rate_interval])) or on (cluster, job, instance) sum by (cluster, customresource_group, customresource_kind, le, job, customresource_version, instance) (rate(kube_customresource_time_to_healthy_seconds_bucket{customresource_kind=~\"$kind\"}[$__rate_interval])))))))"}
          ]
        },
        {
          "id": 31, "type": "timeseries", "title": "Time to reconcile", "gridPos": {"x": 12, "y": 70, "w": 12, "h": 8},
          "description": "From a new generation to its being observed and healthy, in all namespaces. Over 3 hours shows as 3 hours. Needs --history.",
          "datasource": {"type": "prometheus", "uid": "${datasource}"}, "interval": "5m",
          "fieldConfig": {"defaults": {"unit": "s", "min": 0, "custom": {"showPoints": "always"}}},
          "targets": [
            {"refId": "A", "legendFormat": "{{customresource_kind}} median", "expr": "histogram_quantile(0.5, sum by (customresource_group, customresource_kind, le) (max by (cluster, customresource_group, customresource_kind, le) (sum by (cluster, customresource_group, customresource_kind, le, job, customresource_version, total_shards) (max by (cluster, customresource_group, customresource_kind, le, job, customresource_version, total_shards, shard_ordinal) (sum by (cluster, customresource_group, customresource_kind, le, job, customresource_version, instance) (rate(kube_customresource_reconcile_seconds_bucket{customresource_kind=~\"$kind\"}[$__rate_interval])) * on (cluster, job, instance) group_left (total_shards, shard_ordinal) topk by (cluster, job, instance) (1, last_over_time(cr_state_metrics_shard_info[$__rate_interval])) or on (cluster, job, instance) sum by (cluster, customresource_group, customresource_kind, le, job, customresource_version, instance) (rate(kube_customresource_reconcile_seconds_bucket{customresource_kind=~\"$kind\"}[$__rate_interval])))))))"},
            {"refId": "B", "legendFormat": "{{customresource_kind}} 95th percentile", "expr": "histogram_quantile(0.95, sum by (customresource_group, customresource_kind, le) (max by (cluster, customresource_group, customresource_kind, le) (sum by (cluster, customresource_group, customresource_kind, le, job, customresource_version, total_shards) (max by (cluster, customresource_group, customresource_kind, le, job, customresource_version, total_shards, shard_ordinal) (sum by (cluster, customresource_group, customresource_kind, le, job, customresource_version, instance) (rate(kube_customresource_reconcile_seconds_bucket{customresource_kind=~\"$kind\"}[$__rate_interval])) * on (cluster, job, instance) group_left (total_shards, shard_ordinal) topk by (cluster, job, instance) (1, last_over_time(cr_state_metrics_shard_info[$__rate_interval])) or on (cluster, job, instance) sum by (cluster, customresource_group, customresource_kind, le, job, customresource_version, instance) (rate(kube_customresource_reconcile_seconds_bucket{customresource_kind=~\"$kind\"}[$__rate_interval])))))))"}
          ]
        },
        {
          "id": 32, "type": "timeseries", "title": "Changes of health", "gridPos": {"x": 0, "y": 78, "w": 12, "h": 8},
          "description": "Those between two scrapes too. Needs --history.",
          "datasource": {"type": "prometheus", "uid": "${datasource}"}, "interval": "5m",
          "fieldConfig": {"defaults": {"unit": "cps", "min": 0}},
          "targets": [
            {"refId": "A", "legendFormat": "{{customresource_kind}} {{from}} to {{to}}", "expr": "sum by (customresource_group, customresource_kind, from, to) (max by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, from, to) (sum by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, from, to, job, customresource_version, total_shards) (max by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, from, to, job, customresource_version, total_shards, shard_ordinal) (sum by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, from, to, job, customresource_version, instance) (rate(kube_customresource_health_transitions_total{customresource_kind=~\"$kind\", $nslabel=~\"$namespace\"}[$__rate_interval])) * on (cluster, job, instance) group_left (total_shards, shard_ordinal) topk by (cluster, job, instance) (1, last_over_time(cr_state_metrics_shard_info[$__rate_interval])) or on (cluster, job, instance) sum by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, from, to, job, customresource_version, instance) (rate(kube_customresource_health_transitions_total{customresource_kind=~\"$kind\", $nslabel=~\"$namespace\"}[$__rate_interval]))))))"}
          ]
        },
        {
          "id": 33, "type": "timeseries", "title": "Creations and deletions", "gridPos": {"x": 12, "y": 78, "w": 12, "h": 8},
          "description": "Those between two scrapes too. Needs --history.",
          "datasource": {"type": "prometheus", "uid": "${datasource}"}, "interval": "5m",
          "fieldConfig": {"defaults": {"unit": "cps", "min": 0}},
          "targets": [
            {"refId": "A", "legendFormat": "{{customresource_kind}} created", "expr": "sum by (customresource_group, customresource_kind) (max by (cluster, customresource_group, customresource_kind, namespace, exported_namespace) (sum by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, job, customresource_version, total_shards) (max by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, job, customresource_version, total_shards, shard_ordinal) (sum by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, job, customresource_version, instance) (rate(kube_customresource_creations_total{customresource_kind=~\"$kind\", $nslabel=~\"$namespace\"}[$__rate_interval])) * on (cluster, job, instance) group_left (total_shards, shard_ordinal) topk by (cluster, job, instance) (1, last_over_time(cr_state_metrics_shard_info[$__rate_interval])) or on (cluster, job, instance) sum by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, job, customresource_version, instance) (rate(kube_customresource_creations_total{customresource_kind=~\"$kind\", $nslabel=~\"$namespace\"}[$__rate_interval]))))))"},
            {"refId": "B", "legendFormat": "{{customresource_kind}} deleted", "expr": "sum by (customresource_group, customresource_kind) (max by (cluster, customresource_group, customresource_kind, namespace, exported_namespace) (sum by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, job, customresource_version, total_shards) (max by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, job, customresource_version, total_shards, shard_ordinal) (sum by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, job, customresource_version, instance) (rate(kube_customresource_deletions_total{customresource_kind=~\"$kind\", $nslabel=~\"$namespace\"}[$__rate_interval])) * on (cluster, job, instance) group_left (total_shards, shard_ordinal) topk by (cluster, job, instance) (1, last_over_time(cr_state_metrics_shard_info[$__rate_interval])) or on (cluster, job, instance) sum by (cluster, customresource_group, customresource_kind, namespace, exported_namespace, job, customresource_version, instance) (rate(kube_customresource_deletions_total{customresource_kind=~\"$kind\", $nslabel=~\"$namespace\"}[$__rate_interval]))))))"}
          ]
        },
        {"id": 12, "type": "row", "title": "Exporter", "gridPos": {"x": 0, "y": 86, "w": 24, "h": 1}},
        {
          "id": 13, "type": "stat", "title": "Pods", "gridPos": {"x": 0, "y": 87, "w": 6, "h": 4},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {"unit": "short", "thresholds": {"mode": "absolute", "steps": [{"color": "green", "value": null}]}}},
          "targets": [
            {"refId": "A", "instant": true, "expr": "count(cr_state_metrics_build_info) or vector(0)"}
          ]
        },
        {
          "id": 14, "type": "stat", "title": "Watches down", "gridPos": {"x": 6, "y": 87, "w": 6, "h": 4},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {"unit": "short", "thresholds": {"mode": "absolute", "steps": [{"color": "green", "value": null}, {"color": "orange", "value": 1}]}}},
          "targets": [
            {"refId": "A", "instant": true, "expr": "count(group by (cluster, job, namespace, exported_namespace, customresource_group, customresource_kind) (cr_state_metrics_watch_up{customresource_kind=~\"$kind\"} == 0)) or vector(0)"}
          ]
        },
        {
          "id": 15, "type": "stat", "title": "Config reload", "gridPos": {"x": 12, "y": 87, "w": 6, "h": 4},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {"unit": "short", "thresholds": {"mode": "absolute", "steps": [{"color": "green", "value": null}]}, "mappings": [{"type": "value", "options": {"0": {"text": "Failing", "color": "red"}, "1": {"text": "OK", "color": "green"}}}]}},
          "targets": [
            {"refId": "A", "instant": true, "expr": "min(cr_state_metrics_config_last_reload_successful)"}
          ]
        },
        {
          "id": 16, "type": "stat", "title": "Registration", "gridPos": {"x": 18, "y": 87, "w": 6, "h": 4},
          "description": "No data if no exporter registers itself.",
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {"unit": "short", "thresholds": {"mode": "absolute", "steps": [{"color": "green", "value": null}]}, "mappings": [{"type": "value", "options": {"0": {"text": "Failing", "color": "red"}, "1": {"text": "OK", "color": "green"}}}]}},
          "targets": [
            {"refId": "A", "instant": true, "expr": "min(cr_state_metrics_registration_up)"}
          ]
        },
        {
          "id": 17, "type": "table", "title": "Watches", "gridPos": {"x": 0, "y": 91, "w": 12, "h": 8},
          "description": "A watch with no namespace covers the cluster.",
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {}, "overrides": [{"matcher": {"id": "byType", "options": "number"}, "properties": [{"id": "unit", "value": "short"}]}]},
          "transformations": [{"id": "organize", "options": {"excludeByName": {"Time": true}, "renameByName": {"customresource_group": "group", "customresource_kind": "kind", "Value": "pods"}}}],
          "targets": [
            {"refId": "A", "instant": true, "format": "table", "expr": "count by (cluster, job, namespace, exported_namespace, customresource_group, customresource_kind, state) (group by (cluster, job, instance, namespace, exported_namespace, customresource_group, customresource_kind, state) (cr_state_metrics_watch_up{customresource_kind=~\"$kind\"}))"}
          ]
        },
        {
          "id": 18, "type": "timeseries", "title": "Errors", "gridPos": {"x": 12, "y": 91, "w": 12, "h": 8},
          "description": "Summed over all pods.",
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {"unit": "cps", "min": 0}},
          "targets": [
            {"refId": "A", "legendFormat": "{{reason}}", "expr": "sum by (reason) (rate(cr_state_metrics_errors_total{customresource_kind=~\"$kind\"}[$__rate_interval]))"},
            {"refId": "B", "legendFormat": "discovery", "expr": "sum(rate(cr_state_metrics_discovery_errors_total[$__rate_interval]))"}
          ]
        },
        {
          "id": 19, "type": "timeseries", "title": "Dropped", "gridPos": {"x": 0, "y": 99, "w": 6, "h": 8},
          "description": "On the pod that drops the most.",
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {"unit": "short", "min": 0}},
          "targets": [
            {"refId": "A", "legendFormat": "{{customresource_kind}} objects over a limit", "expr": "max by (customresource_group, customresource_kind) (cr_state_metrics_dropped_objects{customresource_kind=~\"$kind\"})"},
            {"refId": "B", "legendFormat": "{{customresource_kind}} repeated series", "expr": "max by (customresource_group, customresource_kind) (cr_state_metrics_repeated_series{customresource_kind=~\"$kind\"})"}
          ]
        },
        {
          "id": 20, "type": "timeseries", "title": "Scrape duration, 99th percentile", "gridPos": {"x": 6, "y": 99, "w": 6, "h": 8},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {"unit": "s", "min": 0}},
          "targets": [
            {"refId": "A", "legendFormat": "{{job}}", "expr": "histogram_quantile(0.99, sum by (job, le) (rate(cr_state_metrics_scrape_duration_seconds_bucket[$__rate_interval])))"}
          ]
        },
        {
          "id": 21, "type": "timeseries", "title": "Memory", "gridPos": {"x": 12, "y": 99, "w": 6, "h": 8},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {"unit": "bytes", "min": 0}},
          "targets": [
            {"refId": "A", "legendFormat": "{{pod}} {{instance}}", "expr": "cr_state_metrics_process_resident_memory_bytes"}
          ]
        },
        {
          "id": 22, "type": "timeseries", "title": "CPU, in cores", "gridPos": {"x": 18, "y": 99, "w": 6, "h": 8},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "fieldConfig": {"defaults": {"unit": "short", "min": 0}},
          "targets": [
            {"refId": "A", "legendFormat": "{{pod}} {{instance}}", "expr": "rate(cr_state_metrics_process_cpu_seconds_total[$__rate_interval])"}
          ]
        }
      ]
    }
