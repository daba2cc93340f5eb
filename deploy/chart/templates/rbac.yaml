{{- $name := include "cr-state-metrics.fullname" . -}}
{{- $global := include "cr-state-metrics.globalName" . -}}
apiVersion: v1
kind: ServiceAccount
{{ include "cr-state-metrics.metadata" (list . $name .Release.Namespace) }}

{{- $rules := include "cr-state-metrics.ownRules" . }}
{{- include "cr-state-metrics.grant" (dict "root" . "name" $name "namespace" .Release.Namespace "account" $name "rules" $rules) }}

{{- with include "cr-state-metrics.clusterRules" . }}
{{- include "cr-state-metrics.grant" (dict "root" $ "name" $global "namespace" "" "account" $name "rules" .) }}
{{- end }}

{{- range $namespace := include "cr-state-metrics.namespaces" . | splitList "," | compact }}
{{- with include "cr-state-metrics.namespaceRules" $ }}
{{- include "cr-state-metrics.grant" (dict "root" $ "name" $global "namespace" $namespace "account" $name "rules" .) }}
{{- end }}
{{- end }}
