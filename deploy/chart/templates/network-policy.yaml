{{- $policy := .Values.networkPolicy }}
{{- if $policy.enabled }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
{{ include "cr-state-metrics.metadata" (list . (include "cr-state-metrics.fullname" .) .Release.Namespace) }}
spec:
  podSelector:
    matchLabels:
      {{- include "cr-state-metrics.selectorLabels" . | nindent 6 }}
  policyTypes: [Ingress{{ if $policy.egress }}, Egress{{ end }}]
  ingress:
    {{- $bothPorts := dict "ports" (list (dict "port" 8686) (dict "port" 8687)) }}
    {{- $policy.ingress | default (list $bothPorts) | toYaml | nindent 4 }}
  {{- with $policy.egress }}
  egress:
    {{- toYaml . | nindent 4 }}
  {{- end }}
{{- end }}
