# Generated from deploy/chart by scripts/manifests. See kustomization.yaml for what to change.
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: "cr-state-metrics"
  namespace: "cr-state-metrics"
  labels:
    app.kubernetes.io/name: "cr-state-metrics"
    app.kubernetes.io/instance: "cr-state-metrics"
    app.kubernetes.io/version: "0.1.0"
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: cr-state-metrics:cr-state-metrics:cr-state-metrics
  labels:
    app.kubernetes.io/name: "cr-state-metrics"
    app.kubernetes.io/instance: "cr-state-metrics"
    app.kubernetes.io/version: "0.1.0"
rules:
  - apiGroups: ["shop.example.com"]
    resources: ["carts"]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: cr-state-metrics:cr-state-metrics:cr-state-metrics
  labels:
    app.kubernetes.io/name: "cr-state-metrics"
    app.kubernetes.io/instance: "cr-state-metrics"
    app.kubernetes.io/version: "0.1.0"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: cr-state-metrics:cr-state-metrics:cr-state-metrics
subjects:
  - kind: ServiceAccount
    name: "cr-state-metrics"
    namespace: "cr-state-metrics"
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: cr-state-metrics
  namespace: "cr-state-metrics"
  labels:
    app.kubernetes.io/name: "cr-state-metrics"
    app.kubernetes.io/instance: "cr-state-metrics"
    app.kubernetes.io/version: "0.1.0"
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, list]
  - apiGroups: [apps]
    resources: [replicasets]
    verbs: [get]
  - apiGroups: [apps]
    resources: [deployments]
    resourceNames: [cr-state-metrics]
    verbs: [get]
  - apiGroups: [""]
    resources: [services]
    resourceNames: [cr-state-metrics-metrics]
    verbs: [get, create, patch]
  - apiGroups: [monitoring.coreos.com]
    resources: [servicemonitors]
    resourceNames: [cr-state-metrics-metrics]
    verbs: [get, create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: cr-state-metrics
  namespace: "cr-state-metrics"
  labels:
    app.kubernetes.io/name: "cr-state-metrics"
    app.kubernetes.io/instance: "cr-state-metrics"
    app.kubernetes.io/version: "0.1.0"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: cr-state-metrics
subjects:
  - kind: ServiceAccount
    name: "cr-state-metrics"
    namespace: "cr-state-metrics"
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: cr-state-metrics
  namespace: "cr-state-metrics"
  labels:
    app.kubernetes.io/name: "cr-state-metrics"
    app.kubernetes.io/instance: "cr-state-metrics"
    app.kubernetes.io/version: "0.1.0"
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: "cr-state-metrics"
      app.kubernetes.io/instance: "cr-state-metrics"
  template:
    metadata:
      labels:
        app.kubernetes.io/name: "cr-state-metrics"
        app.kubernetes.io/instance: "cr-state-metrics"
    spec:
      serviceAccountName: "cr-state-metrics"
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: cr-state-metrics
          image: "cr-state-metrics:0.1.0"
          imagePullPolicy: IfNotPresent
          terminationMessagePolicy: FallbackToLogsOnError
          resources:
            limits:
              memory: 128Mi
            requests:
              cpu: 10m
              memory: 24Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
          args:
            - --gvk=shop.example.com/v1/Cart
            - --namespaces=
            - --service-name=cr-state-metrics-metrics
          env:
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
          ports:
            - name: cr-metrics
              containerPort: 8686
            - name: telemetry
              containerPort: 8687
          livenessProbe:
            httpGet:
              path: /livez
              port: 8686
              scheme: HTTP
            timeoutSeconds: 5
          readinessProbe:
            httpGet:
              path: /readyz
              port: 8687
              scheme: HTTP
            timeoutSeconds: 5
