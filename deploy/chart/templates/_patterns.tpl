{{/* Takes a group. Not empty if it is one of Kubernetes' own. The exporter has the same list. */}}
{{- define "cr-state-metrics.isBuiltIn" -}}
{{- $own := list "admissionregistration" "apiextensions" "apiregistration" "authentication" "authorization"
  "certificates" "coordination" "discovery" "events" "flowcontrol.apiserver" "internal.apiserver" "lifecycle"
  "networking" "node" "rbac.authorization" "resource" "scheduling" "storage" "storagemigration" -}}
{{- if or (not (regexMatch "[.*]" .)) (and (hasSuffix ".k8s.io" .) (has (trimSuffix ".k8s.io" .) $own)) -}}
  true
{{- end -}}
{{- end }}

{{/* Takes (list GLOB GROUP). Not empty if the first is the second, or a glob that matches it. */}}
{{- define "cr-state-metrics.matchesGroup" -}}
{{- $expression := printf "^%s$" (first . | regexQuoteMeta | replace "\\*" ".*") -}}
{{- if eq (first .) (last .) -}}
  true
{{- else if and (regexMatch $expression (last .)) (not (include "cr-state-metrics.isBuiltIn" (last .))) -}}
  true
{{- end -}}
{{- end }}

{{/* Takes (list PATTERN KIND), the second from `kinds`. Not empty if it matches, at whatever version. */}}
{{- define "cr-state-metrics.matchesKind" -}}
{{- if has (lower (first .).kind) (list "*" (lower (last .).kind) (last .).plural) -}}
  {{- include "cr-state-metrics.matchesGroup" (list (first .).group (last .).group) -}}
{{- end -}}
{{- end }}

{{/*
Takes (list VALUE TEXT), where VALUE is for messages. Reads the text as --gvk does, into JSON with the keys
value, text, group, version (empty if none is given), kind, and exact (whether it names one kind).
*/}}
{{- define "cr-state-metrics.pattern" -}}
{{- $text := last . | toString | trim -}}
{{- $name := "[A-Za-z0-9][-.A-Za-z0-9]*" -}}
{{- $part := printf "(\\*|%s)" $name -}}
{{- $version := "v[0-9][-A-Za-z0-9]*" -}}
{{- $slashed := splitList "/" $text -}}
{{- $dotted := splitList "." $text -}}
{{- $parts := list -}}
{{- if eq $text "*" -}}
  {{- $parts = list "*" "" "*" -}}
{{- else if regexMatch (printf "^/?%s/%s$" $version $part) $text -}}
  {{- $parts = prepend (compact $slashed) "" -}}
{{- else if regexMatch (printf "^[*A-Za-z0-9][-.*A-Za-z0-9]*(/%s){1,2}$" $part) $text -}}
  {{- if eq (len $slashed) 3 -}}
    {{- $parts = $slashed -}}
  {{- else if not (regexMatch (printf "^%s$" $version) (last $slashed)) -}}
    {{- $parts = list (first $slashed) "" (last $slashed) -}}
  {{- end -}}
{{- else if regexMatch (printf "^[A-Za-z0-9][-A-Za-z0-9]*\\.%s\\.%s$" $version $name) $text -}}
  {{- $parts = list (slice $dotted 2 | join ".") (index $dotted 1) (first $dotted) -}}
{{- else if regexMatch (printf "^%s\\.%s$" $name $name) $text -}}
  {{- $parts = list (rest $dotted | join ".") "" (first $dotted) -}}
{{- end -}}
{{- if not $parts -}}
  {{- fail (printf "`%s` has %q, which is not a pattern; write *, group/*, group/Kind, group/version/Kind or plural.group. Before a slash the group may be a glob, as in *.fluxcd.io/*" (first .) $text) -}}
{{- end -}}
{{- $exact := not (contains "*" (print (first $parts) (last $parts))) -}}
{{- dict "value" (first .) "text" $text "group" (first $parts | lower) "version" (index $parts 1)
  "kind" (last $parts) "exact" $exact | toJson -}}
{{- end }}

{{/* Takes (list VALUE TEXTS). The same for each, as a JSON list. */}}
{{- define "cr-state-metrics.patterns" -}}
{{- $patterns := list -}}
{{- $texts := last . | default list -}}
{{- range kindIs "slice" $texts | ternary $texts (list $texts) -}}
  {{- $patterns = append $patterns (include "cr-state-metrics.pattern" (list (first $) .) | fromJson) -}}
{{- end -}}
{{- toJson $patterns -}}
{{- end }}

{{/*
The config's entries, as a JSON list. Each has `resource`, the entry as written, and `excluded`, its own
exclusions. One that is not for a category has the keys of a pattern too, and `grants` if it is written as one.
*/}}
{{- define "cr-state-metrics.entries" -}}
{{- $entries := list -}}
{{- range include "cr-state-metrics.documents" . | fromJsonArray -}}
  {{- range (.spec | default dict).resources | default list | compact -}}
    {{- $entry := dict -}}
    {{- if .gvk -}}
      {{- $entry = set (include "cr-state-metrics.pattern" (list "config" .gvk) | fromJson) "grants" true -}}
    {{- else if not .category -}}
      {{- $gvk := .groupVersionKind | default dict -}}
      {{- $group := $gvk.group | default "" | toString -}}
      {{- $kind := $gvk.kind | default "*" | toString -}}
      {{- if eq $group "*" -}}
        {{- fail "`config` has an entry whose group is \"*\", which the exporter skips; for every custom kind, write `gvk: \"*\"` in place of its `groupVersionKind`" -}}
      {{- end -}}
      {{- $entry = dict "value" "config" "text" (print $group "/" $kind) "group" $group "kind" $kind
        "exact" (not (contains "*" (print $group $kind))) "grants" (contains "*" $group) -}}
    {{- end -}}
    {{- $excluded := include "cr-state-metrics.patterns" (list "config" .excludeGvk) | fromJsonArray -}}
    {{- $entries = append $entries (set (set $entry "resource" .) "excluded" $excluded) -}}
  {{- end -}}
{{- end -}}
{{- toJson $entries -}}
{{- end }}

{{/*
What the patterns come to, as JSON:
  all         whether `rbac.allGroups` is set
  groups      the groups whose every resource is granted; never a built-in one
  globs       whether the cluster's API versions were needed
  unmatched   the patterns that gave no group
  categories  those of the values and of the config
*/}}
{{- define "cr-state-metrics.expansion" -}}
{{- $rbac := .Values.rbac | default dict -}}
{{- $all := $rbac.allGroups | default false -}}
{{- $excluded := include "cr-state-metrics.patterns" (list "excludeGvk" .Values.excludeGvk) | fromJsonArray -}}
{{- $patterns := include "cr-state-metrics.patterns" (list "gvk" .Values.gvk) | fromJsonArray -}}
{{- range $rbac.groups -}}
  {{- $patterns = append $patterns (dict "value" "rbac.groups" "text" . "group" . "kind" "*") -}}
{{- end -}}

{{- /* What a glob may match: each group, with those of its kinds that Helm knows. */ -}}
{{- $known := dict -}}
{{- range .Capabilities.APIVersions -}}
  {{- $parts := splitList "/" . -}}
  {{- $kinds := get $known (first $parts) | default dict -}}
  {{- if eq (len $parts) 3 }}{{ $_ := set $kinds (last $parts | lower) true }}{{ end -}}
  {{- $_ := set $known (first $parts) $kinds -}}
{{- end -}}
{{- $categories := .Values.categories | default list -}}
{{- range include "cr-state-metrics.entries" . | fromJsonArray -}}
  {{- if .grants -}}
    {{- $patterns = append $patterns . -}}
  {{- else if .resource.category -}}
    {{- $categories = append $categories (toString .resource.category) -}}
  {{- else if not (hasKey $known .group) -}}
    {{- /* So that a glob covers the config's kinds before their CRDs are installed. */ -}}
    {{- $_ := set $known .group dict -}}
  {{- end -}}
{{- end -}}

{{- $groups := dict -}}
{{- $globs := false -}}
{{- $unmatched := list -}}
{{- $needsNone := or $all (empty (include "cr-state-metrics.createsRbac" .)) -}}
{{- range $pattern := $needsNone | ternary list $patterns -}}
  {{- $listed := false -}}
  {{- range $.Values.kinds -}}
    {{- $listed = or $listed (and $pattern.exact (include "cr-state-metrics.matchesKind" (list $pattern .))) -}}
  {{- end -}}
  {{- $matched := list -}}
  {{- if contains "*" .group -}}
    {{- $globs = true -}}
    {{- range $group, $kinds := $known -}}
      {{- /* A name in lower case may be a plural, and Helm knows no plurals. */ -}}
      {{- $lacks := and $kinds (regexMatch "^[A-Z]" $pattern.kind) (not (hasKey $kinds (lower $pattern.kind))) -}}
      {{- if and (not $lacks) (not (contains "*" $group)) (include "cr-state-metrics.matchesGroup" (list $pattern.group $group)) -}}
        {{- $matched = append $matched $group -}}
      {{- end -}}
    {{- end -}}
  {{- else if not $listed -}}
    {{- if include "cr-state-metrics.isBuiltIn" .group -}}
      {{- $hint := regexMatch "^[^/.]+\\.[^/.]+$" .text | ternary (printf ". If %s is itself a group, write %s/*" .text .text) "" -}}
      {{- fail (printf "`%s` has %q, of the built-in group %q. A pattern is granted its whole group, and built-in groups hold Secrets and the like; list the kind under `kinds`, with its plural%s" .value .text .group $hint) -}}
    {{- end -}}
    {{- $matched = list .group -}}
  {{- end -}}
  {{- $found := $listed -}}
  {{- range $group := $matched -}}
    {{- $gone := false -}}
    {{- range concat $excluded ($pattern.excluded | default list) -}}
      {{- $whole := and (eq .kind "*") (has .version (list "" "*")) -}}
      {{- $gone = or $gone (and $whole (include "cr-state-metrics.matchesGroup" (list .group $group))) -}}
    {{- end -}}
    {{- if or $pattern.exact (not $gone) -}}
      {{- $_ := set $groups $group true -}}
      {{- $found = true -}}
    {{- end -}}
  {{- end -}}
  {{- if not $found }}{{ $unmatched = append $unmatched .text }}{{ end -}}
{{- end -}}
{{- dict "all" $all "groups" (keys $groups | sortAlpha) "globs" $globs "unmatched" (uniq $unmatched)
  "categories" (uniq $categories) | toJson -}}
{{- end }}
