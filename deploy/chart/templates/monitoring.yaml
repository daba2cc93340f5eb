{{- $name := include "cr-state-metrics.fullname" . }}
{{- $labels := include "cr-state-metrics.labels" . | fromYaml }}
{{- if .Values.alerts.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ $name }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- merge (dict) (.Values.alerts.labels | default dict) $labels | toYaml | nindent 4 }}
spec:
  {{- $runbook := dig "runbookUrl" "" .Values.alerts | default "docs/runbook.md" }}
  {{- .Files.Get "files/alerts.yaml" | replace "docs/runbook.md#" (print $runbook "#") | trim | nindent 2 }}
  {{- range include "cr-state-metrics.presets" . | fromJsonArray }}
  {{- with $.Files.Get (printf "files/presets/%s.yaml" .) }}
  {{- regexSplit "(?m)^groups:\n" . 2 | last | trimSuffix "\n" | nindent 2 }}
  {{- end }}
  {{- end }}
{{- end }}
{{- if .Values.dashboard.enabled }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ $name }}-dashboard
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- merge (dict) (.Values.dashboard.labels | default dict) $labels | toYaml | nindent 4 }}
data:
  cr-state-metrics.json: |
    {{- .Files.Get "files/dashboard.json" | trim | nindent 4 }}
{{- end }}
