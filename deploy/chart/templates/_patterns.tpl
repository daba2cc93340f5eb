{{/* Takes a group. Not empty if it is one of Kubernetes' own. The exporter has the same list. */}}
{{- define "cr-state-metrics.isBuiltIn" -}}
{{- $own := list "admissionregistration" "apiextensions" "apiregistration" "authentication" "authorization"
  "certificates" "coordination" "discovery" "events" "flowcontrol.apiserver" "internal.apiserver" "lifecycle"
  "networking" "node" "rbac.authorization" "resource" "scheduling" "storage" "storagemigration" -}}
{{- if or (not (regexMatch "[.*]" .)) (and (hasSuffix ".k8s.io" .) (has (trimSuffix ".k8s.io" .) $own)) -}}
  true
{{- end -}}
{{- end }}

{{/*
Not empty if Helm has the cluster's list of APIs, as in an install or from Argo CD. The list that `helm template` has by
itself names no kinds.
*/}}
{{- define "cr-state-metrics.knowsApis" -}}
{{- if .Capabilities.APIVersions.Has "apps/v1/Deployment" }}true{{ end -}}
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

{{/*
Takes (list PATTERN KIND), the second from `kinds`. Gives the version at which it matches, "*" if it names none, or
nothing. As for kubectl, carts.v1.example.com also means the group v1.example.com.
*/}}
{{- define "cr-state-metrics.matchesKind" -}}
{{- $pattern := first . -}}
{{- $kind := last . -}}
{{- $isLoose := and (not $pattern.literal) (has (lower $pattern.kind) (list (lower $kind.kind) $kind.plural)) -}}
{{- if and $isLoose (not (has $pattern.version (list "" "*"))) (include "cr-state-metrics.matchesGroup" (list (print $pattern.version "." $pattern.group) $kind.group)) -}}
  *
{{- else if and (or $isLoose (has $pattern.kind (list "*" $kind.kind))) (include "cr-state-metrics.matchesGroup" (list $pattern.group $kind.group)) -}}
  {{- $pattern.version | default "*" -}}
{{- end -}}
{{- end }}

{{/*
Takes (list VALUE TEXTS), where VALUE is for messages. Reads each text as --gvk does, into a JSON list with the keys
value, text, group, version (empty if none is given), kind, and exact (whether it names one kind).
*/}}
{{- define "cr-state-metrics.patterns" -}}
{{- $group := `([*A-Za-z0-9][-.*A-Za-z0-9]*)` -}}
{{- $version := `(v[0-9][-A-Za-z0-9]*)` -}}
{{- $word := `([A-Za-z0-9][-A-Za-z0-9]*)` -}}
{{- $part := `(\*|[A-Za-z0-9][-.A-Za-z0-9]*)` -}}
{{- /* The first form that fits gives GROUP/VERSION/KIND. */ -}}
{{- $forms := list
  (list `\*` "*//*")
  (list (printf `%s\.%s\.%s?` $word $version $group) "$3/$2/$1")
  (list (printf `%s\.%s` $word $group) "$2//$1")
  (list (printf `/?%s/%s` $version $part) "/$1/$2")
  (list (printf `%s/%s` $group $version) "")
  (list (printf `%s(?:/%s)?/%s` $group $part $part) "$1/$2/$3")
  (list `(?s).*` "") -}}
{{- $patterns := list -}}
{{- range last . | toStrings -}}
  {{- $text := regexReplaceAll `\s*/\s*` (trim .) "/" -}}
  {{- $parts := list -}}
  {{- range $forms -}}
    {{- $form := printf "^%s$" (first .) -}}
    {{- if and (not $parts) (regexMatch $form $text) }}{{ $parts = regexReplaceAll $form $text (last .) | splitList "/" }}{{ end -}}
  {{- end -}}
  {{- if ne (len $parts) 3 -}}
    {{- fail (printf "`%s` has %q, which is not a pattern; write *, group/*, group/Kind, group/version/Kind or plural.group. Before a slash the group may be a glob, as in *.fluxcd.io/*" (first $) $text) -}}
  {{- end -}}
  {{- $patterns = append $patterns (dict "value" (first $) "text" $text "group" (first $parts | lower)
    "version" (index $parts 1 | lower) "kind" (last $parts) "exact" (not (contains "*" (print (first $parts) (last $parts))))) -}}
{{- end -}}
{{- toJson $patterns -}}
{{- end }}

{{/*
The config's entries that the exporter does not skip, as a JSON list. Each has `resource`, the entry as written,
`excluded`, its own exclusions, and `standard`, whether it gives the standard metrics. One that is not for a category
has the keys of a pattern too, `grants` if it is written as one, and `literal` if its kind counts letter for letter.
*/}}
{{- define "cr-state-metrics.entries" -}}
{{- $entries := list -}}
{{- range $document := include "cr-state-metrics.documents" . | fromJsonArray -}}
  {{- range (.spec | default dict).resources | default list | compact -}}
    {{- $entry := dict -}}
    {{- if .gvk -}}
      {{- $entry = set (include "cr-state-metrics.patterns" (list "config" (list .gvk)) | fromJsonArray | first) "grants" true -}}
    {{- else if not .category -}}
      {{- $gvk := .groupVersionKind | default dict -}}
      {{- $group := $gvk.group | default "" | toString -}}
      {{- $kind := $gvk.kind | default "*" | toString -}}
      {{- if eq $group "*" -}}
        {{- fail "`config` has an entry whose group is \"*\", which the exporter skips; for every custom kind, write `gvk: \"*\"` in place of its `groupVersionKind`" -}}
      {{- end -}}
      {{- $entry = dict "value" "config" "text" (print $group "/" $kind) "group" $group "version" ($gvk.version | default "*" | toString)
        "kind" $kind "literal" true "exact" (not (contains "*" (print $group $kind))) "grants" (contains "*" $group) -}}
    {{- end -}}
    {{- /* The exporter takes every other word as on, or refuses it. */ -}}
    {{- $isOff := has (.standardMetrics | default false | toString | lower) (list "false" "no" "n" "off") -}}
    {{- $_ := set $entry "standard" (not (or $isOff (eq (toString $document.kind) "MetricSet"))) -}}
    {{- $_ := set $entry "excluded" (include "cr-state-metrics.patterns" (list "config" .excludeGvk) | fromJsonArray) -}}
    {{- if ne (toString $entry.text) "/*" }}{{ $entries = append $entries (set $entry "resource" .) }}{{ end -}}
  {{- end -}}
{{- end -}}
{{- toJson $entries -}}
{{- end }}

{{/*
Those of `kinds` that need a --gvk for their standard metrics, as a JSON list of its values. For a kind that has them
from the config, it would serve them again at another version, and past the config's selectors.
*/}}
{{- define "cr-state-metrics.ownKinds" -}}
{{- $entries := include "cr-state-metrics.entries" . | fromJsonArray -}}
{{- $excluded := include "cr-state-metrics.patterns" (list "excludeGvk" .Values.excludeGvk) | fromJsonArray -}}
{{- $own := list -}}
{{- range $kind := .Values.kinds -}}
  {{- $isNeeded := dig "standardMetrics" true . -}}
  {{- range $entry := $entries -}}
    {{- if and .standard .kind (include "cr-state-metrics.matchesKind" (list . $kind)) -}}
      {{- /* Where it is not known which version is watched, an exclusion of any counts. */ -}}
      {{- $version := eq .version "*" | ternary $kind.version .version -}}
      {{- $isExcluded := false -}}
      {{- range .exact | ternary list (concat $excluded .excluded) -}}
        {{- $at := include "cr-state-metrics.matchesKind" (list . $kind) -}}
        {{- $isExcluded = or $isExcluded (and $at (has $at (list "*" ($version | default $at)))) -}}
      {{- end -}}
      {{- $isNeeded = and $isNeeded $isExcluded -}}
    {{- end -}}
  {{- end -}}
  {{- if $isNeeded -}}
    {{- $own = append $own (list .group (.version | default (empty .group | ternary "v1" "")) .kind | compact | join "/") -}}
  {{- end -}}
{{- end -}}
{{- toJson $own -}}
{{- end }}

{{/*
What the patterns come to, as JSON:
  all         whether `rbac.allGroups` is set
  groups      the groups whose every resource is granted; never a built-in one
  globs       whether the cluster's API versions were needed
  unmatched   the patterns that gave no group
  undecided   what to set, for each glob that Helm has nothing to expand from
  categories  those of the values and of the config
*/}}
{{- define "cr-state-metrics.expansion" -}}
{{- $all := .Values.rbac.allGroups -}}
{{- $excluded := include "cr-state-metrics.patterns" (list "excludeGvk" .Values.excludeGvk) | fromJsonArray -}}
{{- $patterns := include "cr-state-metrics.patterns" (list "gvk" .Values.gvk) | fromJsonArray -}}
{{- range .Values.rbac.groups -}}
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
{{- $served := keys $known -}}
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
{{- $undecided := list -}}
{{- $needsNone := or $all (not .Values.rbac.create) -}}
{{- range $pattern := $needsNone | ternary list $patterns -}}
  {{- $listed := false -}}
  {{- range $.Values.kinds -}}
    {{- $listed = or $listed (and $pattern.exact (include "cr-state-metrics.matchesKind" (list $pattern .))) -}}
  {{- end -}}
  {{- $matched := list -}}
  {{- if contains "*" .group -}}
    {{- $globs = true -}}
    {{- $isDecided := include "cr-state-metrics.knowsApis" $ -}}
    {{- range $group, $kinds := $known -}}
      {{- /* A name in lower case may be a plural, and Helm knows no plurals. */ -}}
      {{- $lacks := and $kinds (regexMatch "^[A-Z]" $pattern.kind) (not (hasKey $kinds (lower $pattern.kind))) -}}
      {{- if and (not $lacks) (not (contains "*" $group)) (include "cr-state-metrics.matchesGroup" (list $pattern.group $group)) -}}
        {{- $matched = append $matched $group -}}
        {{- $isDecided = or $isDecided (has $group $served) -}}
      {{- end -}}
    {{- end -}}
    {{- if not $isDecided -}}
      {{- $undecided = append $undecided (printf "`%s` has the glob %q: name the groups without globs, or pass --api-versions GROUP/VERSION for each" .value .text) -}}
    {{- end -}}
  {{- else if not $listed -}}
    {{- if include "cr-state-metrics.isBuiltIn" .group -}}
      {{- $hint := regexMatch "^[^/.]+\\.[^/.]+$" .text | ternary (printf ". If %s is itself a group, write %s/*" .text .text) "" -}}
      {{- fail (printf "`%s` has %q, of the built-in group %q. A pattern is granted its whole group, and built-in groups hold Secrets and the like; list the kind under `kinds`, with its plural%s" .value .text .group $hint) -}}
    {{- end -}}
    {{- $second := print .version "." .group -}}
    {{- $matched = list (and (hasKey $known $second) (not (hasKey $known .group)) | ternary $second .group) -}}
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
  "undecided" (uniq $undecided) "categories" (uniq $categories) | toJson -}}
{{- end }}
