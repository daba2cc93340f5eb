{{/*
What the release gives Prometheus and Grafana, as JSON:
  automatic      which of alerts, dashboard and labels the chart decides by itself
  groups         the names of the rule groups to install
  dashboard      whether to install the dashboard
  elsewhere      the other PrometheusRules that hold groups which this release leaves out
  monitorLabels  for the ServiceMonitor
  ruleLabels     for the PrometheusRule
  discovered     the labels that Prometheus selects by, under the keys monitor and rules
  prometheus     NAMESPACE/NAME of the cluster's one Prometheus, if it was looked up
It asks the cluster, so the answer is kept for the other templates.
*/}}
{{- define "cr-state-metrics.monitoring" -}}
{{- if not (hasKey . "crStateMetricsMonitoring") -}}
  {{- $_ := set . "crStateMetricsMonitoring" (include "cr-state-metrics.decideMonitoring" .) -}}
{{- end -}}
{{- .crStateMetricsMonitoring -}}
{{- end }}

{{/* Not empty if the release makes a ClusterRole to watch the whole cluster. */}}
{{- define "cr-state-metrics.isClusterWide" -}}
{{- if and (has "" .Values.namespaces) .Values.rbac.create }}true{{ end -}}
{{- end }}

{{/* The annotations of the workload that is being upgraded, as JSON. Helm gives each one some, so {} means there is none. */}}
{{- define "cr-state-metrics.installed" -}}
{{- $annotations := dict -}}
{{- if .Release.IsUpgrade -}}
  {{- $kinds := list (include "cr-state-metrics.workloadKind" .) -}}
  {{- if include "cr-state-metrics.isClusterWide" . }}{{ $kinds = list "Deployment" "StatefulSet" }}{{ end -}}
  {{- range $kinds -}}
    {{- with lookup "apps/v1" . $.Release.Namespace (include "cr-state-metrics.fullname" $) -}}
      {{- $annotations = .metadata.annotations | default dict -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- toJson $annotations -}}
{{- end }}

{{/*
Which of alerts, dashboard and labels the chart decides by itself, as a JSON list.

A lookup that is forbidden fails the install, so only a release that makes a ClusterRole for the whole cluster decides
anything. The workload's annotation carries the list to the next upgrade, which so starts nothing that was off.
*/}}
{{- define "cr-state-metrics.automatic" -}}
{{- $asked := list -}}
{{- if eq (toString .Values.alerts.enabled) "auto" }}{{ $asked = append $asked "alerts" }}{{ end -}}
{{- if eq (toString .Values.dashboard.enabled) "auto" }}{{ $asked = append $asked "dashboard" }}{{ end -}}
{{- if .Values.discoverLabels }}{{ $asked = append $asked "labels" }}{{ end -}}
{{- $allowed := include "cr-state-metrics.isClusterWide" . | empty | ternary list $asked -}}
{{- with include "cr-state-metrics.installed" . | fromJson -}}
  {{- $allowed = get . "cr-state-metrics.local/automatic" | splitList "," -}}
{{- end -}}
{{- $automatic := list -}}
{{- range $asked }}{{ if has . $allowed }}{{ $automatic = append $automatic . }}{{ end }}{{ end -}}
{{- toJson $automatic -}}
{{- end }}

{{- define "cr-state-metrics.decideMonitoring" -}}
{{- $api := "monitoring.coreos.com/v1" -}}
{{- $name := include "cr-state-metrics.fullname" . -}}
{{- $automatic := include "cr-state-metrics.automatic" . | fromJsonArray -}}
{{- $servesRules := .Capabilities.APIVersions.Has (print $api "/PrometheusRule") -}}

{{- /* Two copies of a group would record the same series, and raise each alert twice. */ -}}
{{- $ours := list -}}
{{- $theirs := dict -}}
{{- $otherDashboard := false -}}
{{- if and $servesRules (without $automatic "labels") -}}
  {{- range (lookup $api "PrometheusRule" "" "").items -}}
    {{- $at := .metadata -}}
    {{- range (.spec | default dict).groups -}}
      {{- if and (eq $at.namespace $.Release.Namespace) (eq $at.name $name) -}}
        {{- $ours = append $ours .name -}}
      {{- else if hasPrefix "cr-state-metrics." .name -}}
        {{- $_ := set $theirs .name (print $at.namespace "/" $at.name) -}}
        {{- $otherDashboard = or $otherDashboard (lookup "v1" "ConfigMap" $at.namespace (print $at.name "-dashboard")) -}}
      {{- end -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- $groups := list -}}
{{- $elsewhere := list -}}
{{- $forced := eq (toString .Values.alerts.enabled) "true" -}}
{{- if or $forced (and $servesRules (has "alerts" $automatic)) -}}
  {{- range include "cr-state-metrics.ruleGroups" . | fromJsonArray -}}
    {{- if or $forced (has .name $ours) (not (hasKey $theirs .name)) -}}
      {{- $groups = append $groups .name -}}
    {{- else -}}
      {{- $elsewhere = append $elsewhere (get $theirs .name) -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- $dashboard := eq (toString .Values.dashboard.enabled) "true" -}}
{{- if has "dashboard" $automatic -}}
  {{- $dashboard = or (not $otherDashboard) (not (empty (lookup "v1" "ConfigMap" .Release.Namespace (print $name "-dashboard")))) -}}
{{- end -}}

{{- $discovered := dict -}}
{{- $prometheus := "" -}}
{{- if and (has "labels" $automatic) (.Capabilities.APIVersions.Has (print $api "/Prometheus")) -}}
  {{- $all := (lookup $api "Prometheus" "" "").items | default list -}}
  {{- if eq (len $all) 1 -}}
    {{- $only := first $all -}}
    {{- $prometheus = print $only.metadata.namespace "/" $only.metadata.name -}}
    {{- range $key, $selector := dict "monitor" "serviceMonitorSelector" "rules" "ruleSelector" -}}
      {{- with dig "spec" $selector "matchLabels" dict $only }}{{ $_ := set $discovered $key . }}{{ end -}}
    {{- end -}}
  {{- else -}}
    {{- /* A second Prometheus must not cost the first its target. */ -}}
    {{- $discovered = get (include "cr-state-metrics.installed" . | fromJson) "cr-state-metrics.local/labels" | default "{}" | fromJson -}}
  {{- end -}}
{{- end -}}
{{- $monitorLabels := or .Values.serviceMonitor.labels $discovered.monitor dict -}}
{{- $ruleLabels := or .Values.alerts.labels $discovered.rules dict -}}
{{- if not $forced }}{{ $ruleLabels = $ruleLabels | default $monitorLabels }}{{ end -}}
{{- dict "automatic" $automatic "groups" $groups "dashboard" $dashboard "elsewhere" (uniq $elsewhere)
  "monitorLabels" $monitorLabels "ruleLabels" $ruleLabels "discovered" $discovered "prometheus" $prometheus | toJson -}}
{{- end }}
