{{- /* Who Prometheus scrapes as. A ServiceMonitor takes its token from a Secret in its own namespace. */}}
{{- if .Values.auth.enabled }}
{{- $name := print (include "cr-state-metrics.fullname" .) "-scraper" }}
{{- $global := print (include "cr-state-metrics.globalName" .) ":scraper" -}}
apiVersion: v1
kind: ServiceAccount
{{ include "cr-state-metrics.metadata" (list . $name .Release.Namespace) }}
automountServiceAccountToken: false
---
apiVersion: v1
kind: Secret
{{ include "cr-state-metrics.metadata" (list . $name .Release.Namespace) }}
  annotations:
    kubernetes.io/service-account.name: {{ $name }}
type: kubernetes.io/service-account-token
{{- $rules := include "cr-state-metrics.scraperRules" . }}
{{- include "cr-state-metrics.grant" (dict "root" . "name" $global "namespace" "" "account" $name "rules" $rules) }}
{{- end }}
