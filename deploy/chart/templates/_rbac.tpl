{{/*
A role and its binding to a ServiceAccount of the release. Takes a dict of
root, name, namespace ("" for the cluster), account and rules (as YAML).
*/}}
{{- define "cr-state-metrics.grant" -}}
{{- if .root.Values.rbac.create -}}
{{- $kind := empty .namespace | ternary "ClusterRole" "Role" -}}
{{- $metadata := include "cr-state-metrics.metadata" (list .root .name .namespace) }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
{{ $metadata }}
rules:
  {{- .rules | trim | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
{{ $metadata }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ $kind }}
  name: {{ .name }}
subjects:
  - kind: ServiceAccount
    name: {{ quote .account }}
    namespace: {{ .root.Release.Namespace | quote }}
{{- end }}
{{- end }}

{{- define "cr-state-metrics.watchRule" }}
- apiGroups: [{{ quote .group }}]
  resources: [{{ quote .plural }}]
  verbs: [list, watch]
{{- end }}

{{/* Takes (list ROOT SCOPES), where SCOPES has the values of `clusterScoped` to grant. May be empty. */}}
{{- define "cr-state-metrics.presetRules" }}
{{- $plurals := dict }}
{{- range include "cr-state-metrics.presetKinds" (first .) | fromJsonArray }}
{{- if has .clusterScoped (last $) }}
{{- $_ := set $plurals .group (append (get $plurals .group | default list) .plural) }}
{{- end }}
{{- end }}
{{- range $group, $names := $plurals }}
- apiGroups: [{{ quote $group }}]
  resources: {{ $names | uniq | sortAlpha | toJson }}
  verbs: [list, watch]
{{- end }}
{{- end }}

{{/* Takes the plural of a kind of set. */}}
{{- define "cr-state-metrics.setRules" }}
{{- include "cr-state-metrics.watchRule" (dict "group" "cr-state-metrics.local" "plural" .) }}
- apiGroups: ["cr-state-metrics.local"]
  resources: ["{{ . }}/status"]
  verbs: [patch]
{{- end }}

{{/* For the patterns, whose plurals Helm cannot know, and then `rbac.extraRules`. May be empty. */}}
{{- define "cr-state-metrics.groupRules" }}
{{- $expansion := include "cr-state-metrics.expansion" . | fromJson }}
{{- with $expansion.all | ternary (list "*") $expansion.groups }}
- apiGroups:
    {{- range . }}
    - {{ quote . }}
    {{- end }}
  resources: ["*"]
  verbs: [list, watch]
{{- end }}
{{- with .Values.rbac.extraRules }}
{{ toYaml . }}
{{- end }}
{{- end }}

{{/* In the release's namespace: to find the pod's workload, and to register it. */}}
{{- define "cr-state-metrics.ownRules" }}
- apiGroups: [""]
  resources: [pods]
  verbs: [get, list]
{{- $sharded := gt (int .Values.shards) 1 }}
{{- if not $sharded }}
- apiGroups: [apps]
  resources: [replicasets]
  verbs: [get]
{{- end }}
- apiGroups: [apps]
  resources: [{{ $sharded | ternary "statefulsets" "deployments" }}]
  resourceNames: [{{ include "cr-state-metrics.fullname" . }}]
  verbs: [get]
- apiGroups: [""]
  resources: [services]
  resourceNames: [{{ include "cr-state-metrics.serviceName" . }}]
  verbs: [get, create, patch]
{{- if .Values.serviceMonitor.enabled }}
- apiGroups: [monitoring.coreos.com]
  resources: [servicemonitors]
  resourceNames: [{{ include "cr-state-metrics.serviceName" . }}]
  verbs: [get, create, patch]
{{- end }}
{{- end }}

{{/* In each namespace that is watched by name. May be empty. */}}
{{- define "cr-state-metrics.namespaceRules" }}
{{- range .Values.kinds }}
{{- if not .clusterScoped }}
{{- include "cr-state-metrics.watchRule" . }}
{{- end }}
{{- end }}
{{- include "cr-state-metrics.presetRules" (list . (list false)) }}
{{- include "cr-state-metrics.groupRules" . }}
{{- if .Values.metricSets.enabled }}
{{- include "cr-state-metrics.setRules" "metricsets" }}
{{- end }}
{{- end }}

{{/* What no Role can grant. May be empty. */}}
{{- define "cr-state-metrics.clusterRules" }}
{{- range .Values.kinds }}
{{- if or .clusterScoped (has "" $.Values.namespaces) }}
{{- include "cr-state-metrics.watchRule" . }}
{{- end }}
{{- end }}
{{- include "cr-state-metrics.presetRules" (list . (has "" .Values.namespaces | ternary (list true false) (list true))) }}
{{- if has "" .Values.namespaces }}
{{- include "cr-state-metrics.groupRules" . }}
{{- end }}
{{- if .Values.metricSets.enabled }}
{{- if has "" .Values.namespaces }}
{{- include "cr-state-metrics.setRules" "metricsets" }}
{{- end }}
{{- include "cr-state-metrics.setRules" "clustermetricsets" }}
{{- end }}
{{- if or .Values.namespaceSelector .Values.inheritFromNamespace }}
{{- include "cr-state-metrics.watchRule" (dict "group" "" "plural" "namespaces") }}
{{- end }}
{{- if .Values.auth.enabled }}
- apiGroups: [authentication.k8s.io]
  resources: [tokenreviews]
  verbs: [create]
- apiGroups: [authorization.k8s.io]
  resources: [subjectaccessreviews]
  verbs: [create]
{{- end }}
{{- end }}

{{- define "cr-state-metrics.scraperRules" }}
- nonResourceURLs: [/metrics]
  verbs: [get]
{{- end }}
