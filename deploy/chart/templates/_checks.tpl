{{/* What the values schema cannot say. Renders nothing, or fails. */}}
{{- define "cr-state-metrics.check" -}}
{{- if and (gt (int .Values.shards) 1) (ne (int .Values.replicas) 1) -}}
  {{- fail "`shards` above 1 runs one pod for each shard; leave `replicas` at 1" -}}
{{- end -}}
{{- if and .Values.auth.enabled (not .Values.tls.secretName) -}}
  {{- fail "`auth.enabled` needs `tls.secretName`, or the scraper's token would travel in clear" -}}
{{- end -}}
{{- if regexMatch ":[^/]*$" .Values.image.repository -}}
  {{- fail "`image.repository` ends in a tag or digest; give that in `image.tag`" -}}
{{- end -}}
{{- $monitor := .Values.serviceMonitor -}}
{{- if and $monitor.interval $monitor.scrapeTimeout -}}
  {{- if gt (include "cr-state-metrics.milliseconds" $monitor.scrapeTimeout | int64) (include "cr-state-metrics.milliseconds" $monitor.interval | int64) -}}
    {{- fail "`serviceMonitor.scrapeTimeout` is longer than `serviceMonitor.interval`, which Prometheus refuses" -}}
  {{- end -}}
{{- end -}}
{{- /* The exporter would refuse these at its start. */ -}}
{{- if $monitor.enabled -}}
  {{- range $key, $duration := pick $monitor "interval" "scrapeTimeout" -}}
    {{- if and $duration (eq (include "cr-state-metrics.milliseconds" $duration) "0") -}}
      {{- fail (printf "`serviceMonitor.%s` is zero; leave it empty for the Prometheus's own" $key) -}}
    {{- end -}}
  {{- end -}}
  {{- $hasInterval := or $monitor.interval (contains "--scrape-interval" (join " " .Values.extraArgs)) -}}
  {{- if and (not $hasInterval) (gt (include "cr-state-metrics.milliseconds" ($monitor.scrapeTimeout | default "") | int64) 30000) -}}
    {{- fail (printf "`serviceMonitor.scrapeTimeout` is longer than the default interval of 30s; set `serviceMonitor.interval` to %s or more" $monitor.scrapeTimeout) -}}
  {{- end -}}
{{- end -}}
{{- include "cr-state-metrics.checkAlertNames" . -}}
{{- if .Values.securityContext -}}
  {{- fail "charts differ on what `securityContext` applies to; write `podSecurityContext` or `containerSecurityContext`" -}}
{{- end -}}
{{- if not (or .Values.serviceAccount.create .Values.serviceAccount.name) -}}
  {{- fail "`serviceAccount.create` is false; give the account to use in `serviceAccount.name`" -}}
{{- end -}}
{{- if and .Values.config .Values.existingConfigMap -}}
  {{- fail "`config` and `existingConfigMap` are both set; keep one" -}}
{{- end -}}
{{- $budget := .Values.podDisruptionBudget | default dict -}}
{{- if not (or (kindIs "invalid" $budget.minAvailable) (kindIs "invalid" $budget.maxUnavailable)) -}}
  {{- fail "`podDisruptionBudget` has both `minAvailable` and `maxUnavailable`; keep one" -}}
{{- end -}}
{{- range $key, $_ := include "cr-state-metrics.selectorLabels" . | fromYaml -}}
  {{- if hasKey ($.Values.podLabels | default dict) $key -}}
    {{- fail (printf "`podLabels` cannot set %s, which the pods are selected by" $key) -}}
  {{- end -}}
{{- end -}}
{{- $taken := list "name" "namespace" "health" "reason" "cluster" "job" "instance" "pod" "container" "endpoint" "service"
  "node" "severity" "alertname" "alertstate" "problem" "prometheus" "prometheus_replica" "replica" "pod_name"
  "kubernetes_pod_name" "kubernetes_node" "pod_template_hash" "controller_revision_hash" "statefulset_kubernetes_io_pod_name"
  "apps_kubernetes_io_pod_index" "app_kubernetes_io_version" "helm_sh_chart" -}}
{{- $routed := list -}}
{{- range .Values.routingLabels -}}
  {{- $name := splitList "=" . | first -}}
  {{- if or (has $name $taken) (regexMatch "^(__|customresource_|exported_)" $name) -}}
    {{- fail (printf "`routingLabels` cannot use the name %s, which Prometheus or the alerts use; give it another, as in object_%s=%s" $name $name (splitList "=" . | last)) -}}
  {{- end -}}
  {{- if has $name $routed -}}
    {{- fail (printf "`routingLabels` has the name %s twice" $name) -}}
  {{- end -}}
  {{- $routed = append $routed $name -}}
{{- end -}}
{{- range .Values.routingDefaults -}}
  {{- if or (empty $routed) (and (contains "=" .) (not (has (splitList "=" . | first) $routed))) -}}
    {{- fail (printf "`routingDefaults` has %q, which is for no routing label; add the label to `routingLabels`" .) -}}
  {{- end -}}
{{- end -}}

{{- if and (kindIs "string" .Values.config) (regexMatch "^[^:\\n]+$" (toString .Values.config)) -}}
  {{- fail (printf "`config` holds just %q; to give a file's text, use --set-file config=FILE" .Values.config) -}}
{{- end -}}
{{- $listed := list -}}
{{- range $document := include "cr-state-metrics.documents" . | fromJsonArray -}}
  {{- if has $document.kind (list "CustomResourceDefinition" "ConfigMap") -}}
    {{- fail (printf "`config` holds a %s, not a CustomResourceStateMetrics document; `cr-state-metrics generate` makes one of a CRD" $document.kind) -}}
  {{- end -}}
  {{- $listed = concat $listed (toStrings ($document.spec | default dict).namespaces) -}}
{{- end -}}
{{- if and $listed (ne (include "cr-state-metrics.namespaces" (dict "Values" (dict "namespaces" $listed))) (include "cr-state-metrics.namespaces" .)) -}}
  {{- fail "`config` has `spec.namespaces`, which the chart's `namespaces` would override; give the list there" -}}
{{- end -}}
{{- $expansion := include "cr-state-metrics.expansion" . | fromJson -}}
{{- $presetKinds := include "cr-state-metrics.presetKinds" . | fromJsonArray -}}
{{- $grants := .Values.rbac.create -}}
{{- range include "cr-state-metrics.entries" . | fromJsonArray -}}
  {{- if $grants }}{{ include "cr-state-metrics.checkEntry" (list $ $expansion $presetKinds .) }}{{ end -}}
{{- end -}}
{{- if not (or (include "cr-state-metrics.watches" .) .Values.metricSets.enabled .Values.existingConfigMap) -}}
  {{- fail "there is nothing to watch: give a pattern under `gvk`, or list a kind under `kinds`, with its standard metrics or with metrics in `config`; or set `presets`, `existingConfigMap` or `metricSets.enabled`" -}}
{{- end -}}
{{- if and $grants $expansion.categories (not (or $expansion.all $expansion.groups $expansion.globs .Values.rbac.extraRules)) -}}
  {{- fail (printf "Helm cannot tell which groups hold the category %q, so the exporter would have no right to watch it; name them in `rbac.groups`, as in [\"*.upbound.io\"]. `kubectl api-resources --categories=%s` lists them" (first $expansion.categories) (first $expansion.categories)) -}}
{{- end -}}
{{- with $expansion.undecided -}}
  {{- fail (printf "these values need a cluster, and Helm is asking none, as in `helm template`, Argo CD or a dry run without --dry-run=server:\n- %s" (join "\n- " .)) -}}
{{- end -}}
{{- end }}

{{/* Takes (list ROOT EXPANSION PRESET_KINDS ENTRY). Fails unless the chart grants the rights for that entry of the config. */}}
{{- define "cr-state-metrics.checkEntry" -}}
{{- $values := (first .).Values -}}
{{- $expansion := index . 1 -}}
{{- $entry := last . -}}
{{- $resource := $entry.resource -}}
{{- $group := $entry.group | default "" -}}
{{- $kind := $entry.kind | default "*" -}}
{{- $granted := or $entry.grants $resource.category $expansion.all (has $group $expansion.groups) -}}
{{- range index . 2 -}}
  {{- $granted = or $granted (and (eq .group $group) (eq .kind $kind)) -}}
{{- end -}}
{{- range $values.rbac.extraRules -}}
  {{- $granted = or $granted (has $group (.apiGroups | default list)) (has "*" (.apiGroups | default list)) -}}
{{- end -}}
{{- range $values.kinds -}}
  {{- $granted = or $granted (and (eq .group $group) (has $kind (list .kind "*"))) -}}
  {{- if and (eq .group $group) (eq .kind $kind) (ne .plural ($resource.resourcePlural | default .plural | toString)) -}}
    {{- fail (printf "`kinds` gives %s the plural %q, and `config` gives it %q; `kubectl api-resources` has the right one" $kind .plural $resource.resourcePlural) -}}
  {{- end -}}
{{- end -}}
{{- if not $granted -}}
  {{- $other := include "cr-state-metrics.isBuiltIn" $group | empty | ternary ", or its group to `rbac.groups`" "" -}}
  {{- fail (printf "`config` names the kind %q of group %q, which the exporter would have no right to watch; add it to `kinds`%s" $kind $group $other) -}}
{{- end -}}
{{- range toStrings $resource.namespaces -}}
  {{- if not (or (has "" $values.namespaces) (has . $values.namespaces)) -}}
    {{- fail (printf "`config` watches %s in namespace %q, where the exporter would have no rights; add it to `namespaces`" ($entry.text | default $resource.category | toString) .) -}}
  {{- end -}}
{{- end -}}
{{- end }}

{{/* Takes a duration as Prometheus writes it. */}}
{{- define "cr-state-metrics.milliseconds" -}}
{{- $units := dict "ms" 1 "s" 1000 "m" 60000 "h" 3600000 "d" 86400000 "w" 604800000 "y" 31536000000 -}}
{{- $sum := 0 -}}
{{- range regexFindAll "[0-9]+[a-z]+" . -1 -}}
  {{- $sum = add $sum (mul (regexFind "[0-9]+" . | atoi) (regexFind "[a-z]+" . | get $units)) -}}
{{- end -}}
{{- $sum -}}
{{- end }}
