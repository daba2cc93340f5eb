{{/* What the values schema cannot say. Renders nothing, or fails. */}}
{{- define "cr-state-metrics.check" -}}
{{- if and (gt (int .Values.shards) 1) (ne (int .Values.replicas) 1) -}}
  {{- fail "`shards` above 1 runs one pod for each shard; leave `replicas` at 1" -}}
{{- end -}}
{{- if and .Values.auth.enabled (not .Values.tls.secretName) -}}
  {{- fail "`auth.enabled` needs `tls.secretName`, or the scraper's token would travel in clear" -}}
{{- end -}}
{{- range $key, $_ := include "cr-state-metrics.selectorLabels" . | fromYaml -}}
  {{- if hasKey ($.Values.podLabels | default dict) $key -}}
    {{- fail (printf "`podLabels` cannot set %s, which the pods are selected by" $key) -}}
  {{- end -}}
{{- end -}}

{{- $watches := false -}}
{{- range .Values.kinds -}}
  {{- $watches = or $watches (dig "standardMetrics" true .) -}}
{{- end -}}
{{- range regexSplit "(?m)^---(\\s|$)" (include "cr-state-metrics.config" .) -1 -}}
  {{- $document := fromYaml . | default dict -}}
  {{- /* What Helm cannot parse is left for the exporter to judge. */ -}}
  {{- $watches = or $watches (hasKey $document "Error") -}}
  {{- $spec := $document.spec | default dict -}}
  {{- with $spec.namespaces -}}
    {{- if ne (include "cr-state-metrics.namespaces" (dict "Values" $spec)) (include "cr-state-metrics.namespaces" $) -}}
      {{- fail "`config` has `spec.namespaces`, which the chart's `namespaces` would override; give the list there" -}}
    {{- end -}}
  {{- end -}}
  {{- range $spec.resources | default list | compact -}}
    {{- $watches = true -}}
    {{- include "cr-state-metrics.checkResource" (list $ .) -}}
  {{- end -}}
{{- end -}}
{{- if not $watches -}}
  {{- fail "there is nothing to watch: list a kind under `kinds`, with its standard metrics or with metrics in `config`" -}}
{{- end -}}
{{- end }}

{{/* Takes (list ROOT RESOURCE). Fails unless the chart grants the rights for that entry of the config. */}}
{{- define "cr-state-metrics.checkResource" -}}
{{- $values := (first .).Values -}}
{{- $resource := last . -}}
{{- $gvk := $resource.groupVersionKind | default dict -}}
{{- $group := $gvk.group | default "" | toString -}}
{{- $kind := $gvk.kind | default "*" | toString -}}
{{- $granted := false -}}
{{- range $values.kinds -}}
  {{- $granted = or $granted (and (eq .group $group) (has $kind (list .kind "*"))) -}}
{{- end -}}
{{- if not $granted -}}
  {{- fail (printf "`config` names the kind %q of group %q, which the exporter would have no right to watch; add it to `kinds`" $kind $group) -}}
{{- end -}}
{{- range $resource.namespaces -}}
  {{- if not (or (has "" $values.namespaces) (has (toString .) $values.namespaces)) -}}
    {{- fail (printf "`config` watches %s in namespace %q, where the exporter would have no rights; add it to `namespaces`" $kind (toString .)) -}}
  {{- end -}}
{{- end -}}
{{- end }}
