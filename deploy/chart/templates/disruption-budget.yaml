{{- /* Some charts take `enabled` and some a bare spec, so both work. */}}
{{- $budget := .Values.podDisruptionBudget | default dict }}
{{- if dig "enabled" $budget $budget }}
{{- $spec := dict }}
{{- range $key, $value := omit $budget "enabled" }}
{{- if not (kindIs "invalid" $value) }}{{ $_ := set $spec $key $value }}{{ end }}
{{- end }}
{{- if not (or (hasKey $spec "minAvailable") (hasKey $spec "maxUnavailable")) }}
{{- $_ := set $spec "maxUnavailable" 1 }}
{{- end }}
apiVersion: policy/v1
kind: PodDisruptionBudget
{{ include "cr-state-metrics.metadata" (list . (include "cr-state-metrics.fullname" .) .Release.Namespace) }}
spec:
  {{- toYaml $spec | nindent 2 }}
  selector:
    matchLabels:
      {{- include "cr-state-metrics.selectorLabels" . | nindent 6 }}
{{- end }}
