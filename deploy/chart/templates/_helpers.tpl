{{- define "cr-state-metrics.name" -}}
{{ .Values.nameOverride | default .Chart.Name }}
{{- end }}

{{/*
The workload's name. It must suit a Service (no dots, a letter first) and a
StatefulSet (52 characters). One that had to be altered ends in a hash of the
original, so that two releases never share it.
*/}}
{{- define "cr-state-metrics.fullname" -}}
{{- $app := include "cr-state-metrics.name" . -}}
{{- $name := .Values.fullnameOverride | default (eq .Release.Name $app | ternary $app (printf "%s-%s" .Release.Name $app)) -}}
{{- if regexMatch "^[a-z][-a-z0-9]{0,51}$" $name -}}
  {{- $name -}}
{{- else -}}
  {{- $stem := regexReplaceAll "^[0-9]" ($name | lower | replace "." "-") "r${0}" -}}
  {{- printf "%s-%s" ($stem | trunc 43 | trimAll "-") (sha256sum $name | trunc 8) -}}
{{- end -}}
{{- end }}

{{- define "cr-state-metrics.workloadKind" -}}
{{ gt (int .Values.shards) 1 | ternary "StatefulSet" "Deployment" }}
{{- end }}

{{- define "cr-state-metrics.serviceAccountName" -}}
{{ .Values.serviceAccount.name | default (include "cr-state-metrics.fullname" .) }}
{{- end }}

{{- define "cr-state-metrics.serviceName" -}}
{{ include "cr-state-metrics.fullname" . }}-metrics
{{- end }}

{{/* For RBAC objects outside the release's namespace. None of the parts can hold a colon. */}}
{{- define "cr-state-metrics.globalName" -}}
{{ .Chart.Name }}:{{ .Release.Namespace }}:{{ .Release.Name }}
{{- end }}

{{- define "cr-state-metrics.selectorLabels" -}}
app.kubernetes.io/name: {{ include "cr-state-metrics.name" . | quote }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "cr-state-metrics.labels" -}}
{{ include "cr-state-metrics.selectorLabels" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
helm.sh/chart: {{ printf "%s-%s" .Chart.Name .Chart.Version | replace "+" "_" }}
{{- end }}

{{/* Takes (list ROOT NAME NAMESPACE), with "" as the namespace of a cluster-scoped object. */}}
{{- define "cr-state-metrics.metadata" -}}
metadata:
  name: {{ index . 1 }}
  {{- with index . 2 }}
  namespace: {{ quote . }}
  {{- end }}
  labels:
    {{- include "cr-state-metrics.labels" (first .) | nindent 4 }}
{{- end }}

{{/* The watched namespaces as a comma list; empty for the whole cluster. */}}
{{- define "cr-state-metrics.namespaces" -}}
{{- if not (has "" .Values.namespaces) }}{{ .Values.namespaces | uniq | sortAlpha | join "," }}{{ end -}}
{{- end }}

{{- define "cr-state-metrics.config" -}}
{{- with .Values.config }}{{ kindIs "string" . | ternary . (toYaml .) }}{{ end -}}
{{- end }}

{{/* The config's documents, as a JSON list. One that Helm cannot parse has the key Error. */}}
{{- define "cr-state-metrics.documents" -}}
{{- $documents := list -}}
{{- range regexSplit `(?m)^(---|\.\.\.)(\s|$)` (include "cr-state-metrics.config" .) -1 -}}
  {{- $documents = append $documents (fromYaml . | default dict) -}}
{{- end -}}
{{- toJson $documents -}}
{{- end }}

{{/* Not empty if the values name something to watch. Sets and an existing ConfigMap do not count. */}}
{{- define "cr-state-metrics.watches" -}}
{{- $watches := or .Values.gvk .Values.categories .Values.presets (include "cr-state-metrics.entries" . | fromJsonArray) -}}
{{- range .Values.kinds -}}
  {{- $watches = or $watches (dig "standardMetrics" true .) -}}
{{- end -}}
{{- /* What Helm cannot parse is left for the exporter to judge. */ -}}
{{- range include "cr-state-metrics.documents" . | fromJsonArray -}}
  {{- $watches = or $watches (hasKey . "Error") -}}
{{- end -}}
{{- if $watches }}true{{ end -}}
{{- end }}

{{/* Takes a security context. Leaves out the keys that are null, which Helm does only for its own defaults. */}}
{{- define "cr-state-metrics.securityContext" -}}
{{- $context := dict -}}
{{- range $key, $value := . -}}
  {{- if not (kindIs "invalid" $value) }}{{ $_ := set $context $key $value }}{{ end -}}
{{- end -}}
{{- dict "securityContext" $context | toYaml -}}
{{- end }}

{{/* What the exporter's container and the upgrade check's have in common. */}}
{{- define "cr-state-metrics.container" -}}
image: {{ printf "%s:%s" .Values.image.repository (.Values.image.tag | default .Chart.AppVersion) | quote }}
imagePullPolicy: {{ .Values.image.pullPolicy }}
terminationMessagePolicy: FallbackToLogsOnError
{{- with .Values.resources }}
resources:
  {{- toYaml . | nindent 2 }}
{{- end }}
{{ include "cr-state-metrics.securityContext" .Values.containerSecurityContext }}
{{- end }}

{{/* The flags that say what to serve, as a YAML list. */}}
{{- define "cr-state-metrics.configArgs" -}}
{{- range include "cr-state-metrics.ownKinds" . | fromJsonArray }}
- --gvk={{ . }}
{{- end }}
{{- range .Values.gvk }}
- {{ print "--gvk=" . | toJson }}
{{- end }}
{{- range .Values.categories }}
- {{ print "--category=" . | toJson }}
{{- end }}
{{- range .Values.presets }}
- {{ print "--preset=" . | toJson }}
{{- end }}
{{- range .Values.excludeGvk }}
- {{ print "--exclude-gvk=" . | toJson }}
{{- end }}
{{- if .Values.config }}
- --config=/etc/cr-state-metrics
{{- end }}
{{- end }}

{{/* Those, and the ones of extraArgs that `validate` takes, as --flag=VALUE or as --flag VALUE. */}}
{{- define "cr-state-metrics.validateArgs" -}}
{{- include "cr-state-metrics.configArgs" . }}
{{- $valued := list "--gvk" "--category" "--preset" "--exclude-gvk" "-c" "--config" "--custom-resource-state-config"
  "--custom-resource-state-config-file" "--max-config-bytes" }}
{{- $flags := append $valued "--continue-without-custom-resource-state-config-file" }}
{{- $isValue := false }}
{{- range .Values.extraArgs }}
{{- if or $isValue (has (splitList "=" . | first) $flags) (hasPrefix "-c" .) }}
- {{ toJson . }}
{{- end }}
{{- $isValue = and (not $isValue) (has . $valued) }}
{{- end }}
{{- end }}

{{/* The flags that follow from the values, as a YAML list. */}}
{{- define "cr-state-metrics.args" -}}
{{- include "cr-state-metrics.configArgs" . }}
{{- if .Values.existingConfigMap }}
- --config=/etc/cr-state-metrics
{{- end }}
{{- if .Values.metricSets.enabled }}
- --metric-sets
{{- with .Values.metricSets.selector }}
- {{ print "--metric-set-selector=" . | toJson }}
{{- end }}
{{- end }}
- --namespaces={{ include "cr-state-metrics.namespaces" . }}
{{- with .Values.namespaceSelector }}
- {{ print "--namespace-selector=" . | toJson }}
{{- end }}
{{- with .Values.labelSelector }}
- {{ print "--label-selector=" . | toJson }}
{{- end }}
{{- range .Values.routingLabels }}
- {{ print "--routing-label=" . | toJson }}
{{- end }}
{{- if .Values.inheritFromNamespace }}
- --inherit-from-namespace
{{- end }}
{{- range .Values.routingDefaults }}
- {{ print "--routing-default=" . | toJson }}
{{- end }}
{{- with .Values.failedRunTtl }}
- --failed-run-ttl={{ . }}
{{- end }}
{{- if eq .Values.standardMetrics "summary" }}
- --standard-metrics=summary
{{- end }}
{{- if .Values.history }}
- --history
{{- end }}
{{- if .Values.tls.secretName }}
- --tls-config=/etc/cr-state-metrics-tls/web-config.yaml
{{- end }}
{{- if .Values.auth.enabled }}
- --auth-filter
{{- end }}
- --service-name={{ include "cr-state-metrics.serviceName" . }}
{{- range $key, $value := .Values.service.labels }}
- {{ printf "--service-label=%s=%s" $key $value | toJson }}
{{- end }}
{{- if .Values.serviceMonitor.enabled }}
{{- range $key, $value := (include "cr-state-metrics.monitoring" . | fromJson).monitorLabels }}
- {{ printf "--service-monitor-label=%s=%s" $key $value | toJson }}
{{- end }}
{{- with .Values.serviceMonitor.interval }}
- --scrape-interval={{ . }}
{{- end }}
{{- with .Values.serviceMonitor.scrapeTimeout }}
- --scrape-timeout={{ . }}
{{- end }}
{{- with .Values.serviceMonitor.relabelings }}
- {{ print "--scrape-relabelings=" (toJson .) | toJson }}
{{- end }}
{{- with .Values.serviceMonitor.metricRelabelings }}
- {{ print "--scrape-metric-relabelings=" (toJson .) | toJson }}
{{- end }}
{{- with .Values.serviceMonitor.sampleLimit | int64 }}
- --scrape-sample-limit={{ . }}
{{- end }}
{{- if .Values.tls.secretName }}
{{- if .Values.tls.caKey }}
- --scrape-ca-secret={{ .Values.tls.secretName }}/{{ .Values.tls.caKey }}
{{- end }}
{{- with .Values.tls.serverName }}
- {{ print "--scrape-server-name=" . | toJson }}
{{- end }}
{{- end }}
{{- if .Values.auth.enabled }}
- --scrape-token-secret={{ include "cr-state-metrics.fullname" . }}-scraper
{{- end }}
{{- else }}
- --no-service-monitor
{{- end }}
{{- range .Values.extraArgs }}
- {{ toJson . }}
{{- end }}
{{- end }}
