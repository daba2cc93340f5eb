{{/* Takes (list ROOT PRESETS). The built-in rule groups and those of the presets, as a JSON list. */}}
{{- define "cr-state-metrics.shippedGroups" -}}
{{- $files := (first .).Files -}}
{{- $groups := ($files.Get "files/alerts.yaml" | fromYaml).groups -}}
{{- range last . -}}
  {{- with $files.Get (printf "files/presets/%s.yaml" .) -}}
    {{- $groups = concat $groups (fromYaml .).groups -}}
  {{- end -}}
{{- end -}}
{{- toJson $groups -}}
{{- end }}

{{/* Fails if `alerts.rules` names an alert that no preset has either. */}}
{{- define "cr-state-metrics.checkAlertNames" -}}
{{- with .Values.alerts.rules -}}
  {{- $presets := $.Files.Get "files/preset-kinds.yaml" | fromYaml | keys -}}
  {{- $known := list -}}
  {{- range include "cr-state-metrics.shippedGroups" (list $ $presets) | fromJsonArray -}}
    {{- range .rules }}{{ $known = append $known .alert }}{{ end -}}
  {{- end -}}
  {{- range $name, $_ := . -}}
    {{- if not (has $name $known) -}}
      {{- fail (printf "`alerts.rules` has %q, which is no alert; write any of %s" $name (sortAlpha $known | join ", ")) -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- end }}

{{/* The rule groups that the values ask for, as a JSON list. */}}
{{- define "cr-state-metrics.ruleGroups" -}}
{{- $changes := .Values.alerts.rules | default dict -}}
{{- $runbook := .Values.alerts.runbookUrl | default "docs/runbook.md" -}}
{{- $groups := list -}}
{{- range include "cr-state-metrics.shippedGroups" (list . (include "cr-state-metrics.presets" . | fromJsonArray)) | fromJsonArray -}}
  {{- $rules := list -}}
  {{- range $rule := .rules -}}
    {{- $change := get $changes .alert | default dict -}}
    {{- include "cr-state-metrics.changeAlert" (list $rule $change $runbook) -}}
    {{- if not $change.disabled }}{{ $rules = append $rules $rule }}{{ end -}}
  {{- end -}}
  {{- if $rules }}{{ $groups = append $groups (set . "rules" $rules) }}{{ end -}}
{{- end -}}
{{- toJson $groups -}}
{{- end }}

{{/* Takes (list RULE CHANGE RUNBOOK), and changes that alerting rule in place. */}}
{{- define "cr-state-metrics.changeAlert" -}}
{{- $rule := first . -}}
{{- $change := index . 1 -}}
{{- with $rule.annotations.runbook_url -}}
  {{- $_ := set $rule.annotations "runbook_url" (replace "docs/runbook.md" (last $) .) -}}
{{- end -}}
{{- with $change.severity }}{{ $_ := set $rule.labels "severity" . }}{{ end -}}
{{- with $change.for -}}
  {{- $_ := set $rule "for" . -}}
  {{- $words := include "cr-state-metrics.durationInWords" . -}}
  {{- $_ := set $rule.annotations "description" (regexReplaceAll "[0-9]+ (minutes|hours)" $rule.annotations.description $words) -}}
{{- end -}}
{{- end }}

{{/* Takes a duration. 1h30m gives "1 hour 30 minutes". */}}
{{- define "cr-state-metrics.durationInWords" -}}
{{- $units := dict "s" "second" "m" "minute" "h" "hour" "d" "day" "w" "week" -}}
{{- $words := list -}}
{{- range regexFindAll "[0-9]+[a-z]" . -1 -}}
  {{- $count := regexFind "[0-9]+" . | atoi -}}
  {{- $words = append $words (printf "%d %s%s" $count (regexFind "[a-z]" . | get $units) (eq $count 1 | ternary "" "s")) -}}
{{- end -}}
{{- join " " $words -}}
{{- end }}
