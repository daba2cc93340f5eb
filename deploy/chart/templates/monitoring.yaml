{{- $name := include "cr-state-metrics.fullname" . }}
{{- $labels := include "cr-state-metrics.labels" . | fromYaml }}
{{- $monitoring := include "cr-state-metrics.monitoring" . | fromJson }}
{{- /* Nobody has switched these on, so they do not fail the render. */}}
{{- range $monitoring.undecided }}
# WARNING: Helm is asking no cluster, and {{ . }}.
{{- end }}
{{- if $monitoring.groups }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ $name }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- merge (dict) $monitoring.ruleLabels $labels | toYaml | nindent 4 }}
spec:
  groups:
    {{- range include "cr-state-metrics.ruleGroups" . | fromJsonArray }}
    {{- if has .name $monitoring.groups }}
    {{- list . | toYaml | nindent 4 }}
    {{- end }}
    {{- end }}
{{- end }}
{{- if $monitoring.dashboard }}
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
