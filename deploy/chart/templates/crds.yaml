{{- /* Deleting a CRD deletes its objects, and those are the teams' own. */}}
{{- if .Values.metricSets.installCrds }}
{{- $labels := include "cr-state-metrics.labels" . | fromYaml }}
{{- range regexSplit "(?m)^---$" (.Files.Get "files/crds.yaml") -1 }}
{{- with fromYaml . }}
---
{{ merge . (dict "metadata" (dict "labels" $labels "annotations" (dict "helm.sh/resource-policy" "keep"))) | toYaml }}
{{- end }}
{{- end }}
{{- end }}
