{{/*
What the release gives Prometheus and Grafana, as JSON:
  mayLook        whether the release may ask the whole cluster, as `auto` and `discoverLabels` need to
  groups         the names of the rule groups to install
  dashboard      whether to install the dashboard
  elsewhere      the other PrometheusRules that hold groups which this release leaves out
  monitorLabels  for the ServiceMonitor
  ruleLabels     for the PrometheusRule
  discovered     the labels that Prometheus selects by, under the keys monitor and rules
  prometheus     NAMESPACE/NAME of the cluster's one Prometheus, if it was looked up
  undecided      what to set, for each answer that needs a cluster which Helm cannot ask
It asks the cluster, so the answer is kept for the other templates.
*/}}
{{- define "cr-state-metrics.monitoring" -}}
{{- if not (hasKey . "crStateMetricsMonitoring") -}}
  {{- $_ := set . "crStateMetricsMonitoring" (include "cr-state-metrics.decideMonitoring" .) -}}
{{- end -}}
{{- .crStateMetricsMonitoring -}}
{{- end }}

{{- define "cr-state-metrics.decideMonitoring" -}}
{{- $api := "monitoring.coreos.com/v1" -}}
{{- $name := include "cr-state-metrics.fullname" . -}}
{{- /* A lookup that is forbidden fails the install. Who may make a ClusterRole for the whole cluster may also look. */ -}}
{{- $mayLook := and (has "" .Values.namespaces) .Values.rbac.create -}}
{{- $autoAlerts := and $mayLook (eq (toString .Values.alerts.enabled) "auto") -}}
{{- $autoDashboard := and $mayLook (eq (toString .Values.dashboard.enabled) "auto") -}}
{{- $servesRules := .Capabilities.APIVersions.Has (print $api "/PrometheusRule") -}}
{{- $knowsApis := include "cr-state-metrics.knowsApis" . -}}
{{- $undecided := list -}}
{{- if and $autoAlerts (not $servesRules) (not $knowsApis) -}}
  {{- $undecided = append $undecided "`alerts.enabled` is auto: set it to true or false" -}}
{{- end -}}

{{- /* Two copies of a group would record the same series, and raise each alert twice. */ -}}
{{- $ours := list -}}
{{- $theirs := dict -}}
{{- $otherDashboard := false -}}
{{- if and $servesRules (or $autoAlerts $autoDashboard) -}}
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
{{- if or $forced (and $servesRules $autoAlerts) -}}
  {{- range include "cr-state-metrics.ruleGroups" . | fromJsonArray -}}
    {{- if or $forced (has .name $ours) (not (hasKey $theirs .name)) -}}
      {{- $groups = append $groups .name -}}
    {{- else -}}
      {{- $elsewhere = append $elsewhere (get $theirs .name) -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- $dashboard := eq (toString .Values.dashboard.enabled) "true" -}}
{{- if $autoDashboard -}}
  {{- $dashboard = or (not $otherDashboard) (not (empty (lookup "v1" "ConfigMap" .Release.Namespace (print $name "-dashboard")))) -}}
{{- end -}}

{{- $discovered := dict -}}
{{- $prometheus := "" -}}
{{- $discovers := and $mayLook .Values.discoverLabels -}}
{{- $isBlind := not $knowsApis -}}
{{- if and $discovers (.Capabilities.APIVersions.Has (print $api "/Prometheus")) -}}
  {{- $answer := lookup $api "Prometheus" "" "" -}}
  {{- /* A cluster answers with a list, even if that has no items. */ -}}
  {{- $isBlind = empty $answer -}}
  {{- $all := $answer.items | default list -}}
  {{- if eq (len $all) 1 -}}
    {{- $only := first $all -}}
    {{- $prometheus = print $only.metadata.namespace "/" $only.metadata.name -}}
    {{- range $key, $selector := dict "monitor" "serviceMonitorSelector" "rules" "ruleSelector" -}}
      {{- with dig "spec" $selector "matchLabels" dict $only }}{{ $_ := set $discovered $key . }}{{ end -}}
    {{- end -}}
  {{- else -}}
    {{- /* A second Prometheus must not cost the first its target. */ -}}
    {{- range list "Deployment" "StatefulSet" -}}
      {{- with lookup "apps/v1" . $.Release.Namespace $name -}}
        {{- $discovered = dig "metadata" "annotations" "cr-state-metrics.local/labels" "{}" . | fromJson -}}
      {{- end -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- $monitorLabels := or .Values.serviceMonitor.labels $discovered.monitor dict -}}
{{- $ruleLabels := or .Values.alerts.labels $discovered.rules dict -}}
{{- if not $forced }}{{ $ruleLabels = $ruleLabels | default $monitorLabels }}{{ end -}}
{{- if and $discovers $isBlind -}}
  {{- $remedy := "`discoverLabels` cannot fill in `%s`: set that to what your Prometheus selects by, or `discoverLabels` to false" -}}
  {{- if and .Values.serviceMonitor.enabled (not $monitorLabels) }}{{ $undecided = append $undecided (printf $remedy "serviceMonitor.labels") }}{{ end -}}
  {{- if and $groups (not $ruleLabels) }}{{ $undecided = append $undecided (printf $remedy "alerts.labels") }}{{ end -}}
{{- end -}}
{{- dict "undecided" $undecided "mayLook" $mayLook "groups" $groups "dashboard" $dashboard "elsewhere" (uniq $elsewhere)
  "monitorLabels" $monitorLabels "ruleLabels" $ruleLabels "discovered" $discovered "prometheus" $prometheus | toJson -}}
{{- end }}
