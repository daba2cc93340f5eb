{{/* The names of the chosen presets, as a JSON list. `auto` stands for all. Fails on an unknown name. */}}
{{- define "cr-state-metrics.presets" -}}
{{- $chosen := .Values.presets | default list -}}
{{- $known := .Files.Get "files/preset-kinds.yaml" | fromYaml | keys | sortAlpha -}}
{{- range $chosen -}}
  {{- if not (has . (append $known "auto")) -}}
    {{- fail (printf "`presets` has %q, which is no preset; write auto, or any of %s" . (join ", " $known)) -}}
  {{- end -}}
{{- end -}}
{{- has "auto" $chosen | ternary $known $chosen | uniq | sortAlpha | toJson -}}
{{- end }}

{{/* Their kinds, less those that `excludeGvk` takes at every version, as a JSON list in the form of `kinds`. */}}
{{- define "cr-state-metrics.presetKinds" -}}
{{- $table := .Files.Get "files/preset-kinds.yaml" | fromYaml -}}
{{- $excluded := include "cr-state-metrics.patterns" (list "excludeGvk" .Values.excludeGvk) | fromJsonArray -}}
{{- $kinds := list -}}
{{- range include "cr-state-metrics.presets" . | fromJsonArray -}}
  {{- range $kind := get $table . -}}
    {{- $gone := false -}}
    {{- range $excluded -}}
      {{- $gone = or $gone (eq (include "cr-state-metrics.matchesKind" (list . $kind)) "*") -}}
    {{- end -}}
    {{- if not $gone }}{{ $kinds = append $kinds $kind }}{{ end -}}
  {{- end -}}
{{- end -}}
{{- toJson $kinds -}}
{{- end }}
