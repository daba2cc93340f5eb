{{- /*
A running exporter keeps its last good config, so a bad one would show only at the next restart. This fails the
upgrade before anything is changed. It is not rendered for an install, as Argo CD would run it at every sync.
*/}}
{{- $args := include "cr-state-metrics.validateArgs" . | trim }}
{{- $watches := include "cr-state-metrics.watches" . }}
{{- /* With sets alone there is nothing to check, and exclusions do not change that. */}}
{{- $hasInput := or $watches (regexMatch "(?m)^- \"?(-c|--(gvk|category|preset|config|custom-resource-state-config))" $args) }}
{{- if and .Release.IsUpgrade .Values.upgradeCheck.enabled $hasInput }}
{{- $name := print (include "cr-state-metrics.fullname" .) "-check" }}
{{- with include "cr-state-metrics.config" . }}
---
# The release's own ConfigMap holds the old config until the hooks have passed.
apiVersion: v1
kind: ConfigMap
{{ include "cr-state-metrics.metadata" (list $ $name $.Release.Namespace) }}
  annotations:
    helm.sh/hook: pre-upgrade
    helm.sh/hook-weight: "-1"
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
data:
  {{- dict "config.yaml" . | toYaml | nindent 2 }}
{{- end }}
---
apiVersion: batch/v1
kind: Job
{{ include "cr-state-metrics.metadata" (list . $name .Release.Namespace) }}
  annotations:
    helm.sh/hook: pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
    helm.sh/hook-output-log-policy: hook-failed
spec:
  backoffLimit: 0
  activeDeadlineSeconds: {{ int .Values.upgradeCheck.deadlineSeconds }}
  # A failed Job is kept for its log, and `helm uninstall` leaves hooks behind.
  ttlSecondsAfterFinished: 86400
  template:
    metadata:
      {{- /* No selector may pick this pod, and a --service-selector may be made of podLabels alone. */}}
      {{- $labels := dict "app.kubernetes.io/name" (print .Chart.Name "-check") "sidecar.istio.io/inject" "false" }}
      {{- if not (contains "--service-selector" (join " " .Values.extraArgs)) }}
      {{- $labels = merge $labels (.Values.podLabels | default dict) }}
      {{- end }}
      labels:
        {{- toYaml $labels | nindent 8 }}
      annotations:
        # A mesh's proxy would keep the Job from ending.
        linkerd.io/inject: disabled
    spec:
      restartPolicy: Never
      {{- $account := include "cr-state-metrics.serviceAccountName" . }}
      {{- /* An account that this upgrade is to make does not exist yet. Without a cluster, neither is found. */}}
      {{- if .Values.serviceAccount.create }}
      {{- if not (lookup "v1" "ServiceAccount" .Release.Namespace $account) }}
      {{- if lookup "v1" "ServiceAccount" .Release.Namespace "default" }}{{ $account = "default" }}{{ end }}
      {{- end }}
      {{- end }}
      # For the pull secrets and the admission rules that go with the account.
      serviceAccountName: {{ quote $account }}
      automountServiceAccountToken: false
      {{- include "cr-state-metrics.securityContext" .Values.podSecurityContext | nindent 6 }}
      containers:
        - name: cr-state-metrics
          {{- include "cr-state-metrics.container" . | nindent 10 }}
          args:
            - validate
            - --allow-warnings
            {{- $args | replace "$" "$$" | nindent 12 }}
            {{- if not $watches }}
            {{- /* Stands in for the sets: `validate` refuses a config with nothing to watch. */}}
            - --gvk=*
            {{- end }}
      {{- $mounts := list }}
      {{- $volumes := list }}
      {{- if .Values.config }}
      {{- $mounts = list (dict "name" "config" "mountPath" "/etc/cr-state-metrics" "readOnly" true) }}
      {{- $volumes = list (dict "name" "config" "configMap" (dict "name" $name)) }}
      {{- end }}
      {{- /* Only for a config that extraArgs names: a volume's source may not exist before the upgrade. */}}
      {{- if regexMatch "(?m)^(-c|--config|--custom-resource-state-config-file)" (join "\n" .Values.extraArgs) }}
      {{- $mounts = concat $mounts (.Values.extraVolumeMounts | default list) }}
      {{- $volumes = concat $volumes (.Values.extraVolumes | default list) }}
      {{- end }}
      {{- if $mounts }}
          volumeMounts:
            {{- toYaml $mounts | nindent 12 }}
      volumes:
        {{- toYaml $volumes | nindent 8 }}
      {{- end }}
      {{- /* Anti-affinity to the exporter's own pods could leave this one no node. */}}
      {{- $placement := pick .Values "imagePullSecrets" "nodeSelector" "tolerations" "priorityClassName" }}
      {{- range $key, $value := set $placement "affinity" (omit (.Values.affinity | default dict) "podAntiAffinity") }}
      {{- if $value }}
      {{- dict $key $value | toYaml | nindent 6 }}
      {{- end }}
      {{- end }}
{{- end }}
