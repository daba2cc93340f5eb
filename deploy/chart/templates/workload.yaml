{{- include "cr-state-metrics.check" . -}}
{{- $name := include "cr-state-metrics.fullname" . -}}
{{- $sharded := gt (int .Values.shards) 1 -}}
{{- $configMap := empty .Values.config | ternary .Values.existingConfigMap $name -}}
{{- $scheme := empty .Values.tls.secretName | ternary "HTTP" "HTTPS" -}}
apiVersion: apps/v1
kind: {{ include "cr-state-metrics.workloadKind" . }}
{{ include "cr-state-metrics.metadata" (list . $name .Release.Namespace) }}
  {{- with (include "cr-state-metrics.monitoring" . | fromJson).discovered }}
  annotations:
    cr-state-metrics.local/labels: {{ toJson . | quote }}
  {{- end }}
spec:
  {{- if $sharded }}
  replicas: {{ int .Values.shards }}
  podManagementPolicy: Parallel
  serviceName: {{ include "cr-state-metrics.serviceName" . }}
  {{- else }}
  replicas: {{ int .Values.replicas }}
  {{- end }}
  selector:
    matchLabels:
      {{- include "cr-state-metrics.selectorLabels" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "cr-state-metrics.selectorLabels" . | nindent 8 }}
        {{- with .Values.podLabels }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
      {{- with .Values.podAnnotations }}
      annotations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: {{ include "cr-state-metrics.serviceAccountName" . | quote }}
      {{- include "cr-state-metrics.securityContext" .Values.podSecurityContext | nindent 6 }}
      containers:
        - name: cr-state-metrics
          {{- include "cr-state-metrics.container" . | nindent 10 }}
          args:
            {{- /* The kubelet expands $(NAME) in args, and reads $$ as $. */}}
            {{- include "cr-state-metrics.args" . | trim | replace "$" "$$" | nindent 12 }}
            {{- if $sharded }}
            - --pod=$(POD_NAME)
            - --pod-namespace=$(POD_NAMESPACE)
            {{- end }}
          env:
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            {{- with .Values.extraEnv }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
          ports:
            - name: cr-metrics
              containerPort: 8686
            - name: telemetry
              containerPort: 8687
          livenessProbe:
            httpGet:
              path: /livez
              port: 8686
              scheme: {{ $scheme }}
            timeoutSeconds: 5
          readinessProbe:
            httpGet:
              path: /readyz
              port: 8687
              scheme: {{ $scheme }}
            timeoutSeconds: 5
      {{- if or $configMap .Values.tls.secretName .Values.extraVolumeMounts }}
          volumeMounts:
            {{- if $configMap }}
            - name: config
              mountPath: /etc/cr-state-metrics
              readOnly: true
            {{- end }}
            {{- if .Values.tls.secretName }}
            - name: tls
              mountPath: /etc/cr-state-metrics-tls
              readOnly: true
            {{- end }}
            {{- with .Values.extraVolumeMounts }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
      {{- end }}
      {{- if or $configMap .Values.tls.secretName .Values.extraVolumes }}
      volumes:
        {{- if $configMap }}
        - name: config
          configMap:
            name: {{ quote $configMap }}
        {{- end }}
        {{- with .Values.tls.secretName }}
        - name: tls
          projected:
            sources:
              - configMap:
                  name: {{ $name }}-web
              - secret:
                  name: {{ quote . }}
                  items:
                    - {key: tls.crt, path: tls.crt}
                    - {key: tls.key, path: tls.key}
        {{- end }}
        {{- with .Values.extraVolumes }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
      {{- end }}
      {{- with .Values.topologySpreadConstraints }}
      {{- $selector := dict "matchLabels" (include "cr-state-metrics.selectorLabels" $ | fromYaml) }}
      topologySpreadConstraints:
        {{- range . }}
        {{- /* Without a selector a constraint counts no pods, and spreads nothing. */}}
        {{- list (set (deepCopy .) "labelSelector" (.labelSelector | default $selector)) | toYaml | nindent 8 }}
        {{- end }}
      {{- end }}
      {{- range $key, $value := pick .Values "imagePullSecrets" "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
      {{- if $value }}
      {{- dict $key $value | toYaml | nindent 6 }}
      {{- end }}
      {{- end }}
