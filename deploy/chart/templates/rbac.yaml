{{- $name := include "cr-state-metrics.fullname" . -}}
{{- $global := include "cr-state-metrics.globalName" . -}}
{{- $account := include "cr-state-metrics.serviceAccountName" . -}}
{{- if .Values.serviceAccount.create -}}
apiVersion: v1
kind: ServiceAccount
{{ include "cr-state-metrics.metadata" (list . (quote $account) .Release.Namespace) }}
  {{- with .Values.serviceAccount.annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
{{- with .Values.serviceAccount.imagePullSecrets }}
imagePullSecrets:
  {{- toYaml . | nindent 2 }}
{{- end }}
{{- end }}
{{- /* `helm template` prints no notes. */}}
{{- range (include "cr-state-metrics.expansion" . | fromJson).unmatched }}
# WARNING: {{ quote . }} matched no API group, and is granted nothing.
{{- end }}

{{- $rules := include "cr-state-metrics.ownRules" . }}
{{- include "cr-state-metrics.grant" (dict "root" . "name" $name "namespace" .Release.Namespace "account" $account "rules" $rules) }}

{{- with include "cr-state-metrics.clusterRules" . }}
{{- include "cr-state-metrics.grant" (dict "root" $ "name" $global "namespace" "" "account" $account "rules" .) }}
{{- end }}

{{- $namespaceRules := include "cr-state-metrics.namespaceRules" . }}
{{- range $namespace := include "cr-state-metrics.namespaces" . | splitList "," | compact }}
{{- with $namespaceRules }}
{{- include "cr-state-metrics.grant" (dict "root" $ "name" $global "namespace" $namespace "account" $account "rules" .) }}
{{- end }}
{{- end }}
