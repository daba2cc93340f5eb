# A JSON patch, because a strategic merge would put this container first and so
# make it the default for kubectl logs and exec.
- op: add
  path: /spec/template/spec/containers/-
  value:
    name: cr-state-metrics
    # No image is published. Build the Dockerfile, and name yours under `images`.
    image: cr-state-metrics:0.1.0
    args: [] # the Sidecar object's
    env:
      - name: WATCH_NAMESPACE
        valueFrom:
          fieldRef:
            fieldPath: metadata.namespace
      - name: POD_NAME
        valueFrom:
          fieldRef:
            fieldPath: metadata.name
      - name: POD_NAMESPACE
        valueFrom:
          fieldRef:
            fieldPath: metadata.namespace
      - name: SERVICE_NAME
        valueFrom:
          fieldRef:
            fieldPath: metadata.annotations['cr-state-metrics/service-name']
      # As --stay-up: a container that exits takes its host out of service. It is
      # not in args, because a patch to those replaces the whole list.
      - name: CR_STATE_METRICS_STAY_UP
        value: "true"
    # Read only if the args have --config=/etc/cr-state-metrics-config.
    volumeMounts:
      - name: cr-state-metrics-config
        mountPath: /etc/cr-state-metrics-config
        readOnly: true
    terminationMessagePolicy: FallbackToLogsOnError
    ports:
      - name: crsm-metrics
        containerPort: 8686
      - name: crsm-telemetry
        containerPort: 8687
    # No readiness or startup probe: either could keep the host out of service.
    livenessProbe:
      # It finds the exporter's port, with or without TLS.
      exec:
        command: [/cr-state-metrics, probe]
      timeoutSeconds: 5
    resources:
      requests:
        cpu: 5m
        memory: 16Mi
      limits:
        # Room for one object at the limits that docs/operations.md lists.
        memory: 96Mi
    securityContext:
      runAsNonRoot: true
      allowPrivilegeEscalation: false
      readOnlyRootFilesystem: true
      capabilities:
        drop: [ALL]
      seccompProfile:
        type: RuntimeDefault
