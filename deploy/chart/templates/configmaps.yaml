{{- $name := include "cr-state-metrics.fullname" . }}
{{- with include "cr-state-metrics.config" . }}
---
apiVersion: v1
kind: ConfigMap
{{ include "cr-state-metrics.metadata" (list $ $name $.Release.Namespace) }}
data:
  {{- dict "config.yaml" . | toYaml | nindent 2 }}
{{- end }}
{{- if .Values.tls.secretName }}
---
apiVersion: v1
kind: ConfigMap
{{ include "cr-state-metrics.metadata" (list . (print $name "-web") .Release.Namespace) }}
data:
  web-config.yaml: |
    tls_server_config:
      cert_file: /etc/cr-state-metrics-tls/tls.crt
      key_file: /etc/cr-state-metrics-tls/tls.key
{{- end }}
