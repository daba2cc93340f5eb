# Stands for your operator's manifests, which need no change.
apiVersion: v1
kind: Namespace
metadata:
  name: shop
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: cart-operator
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: cart-operator
spec:
  selector:
    matchLabels:
      control-plane: controller
  template:
    metadata:
      labels:
        control-plane: controller
        app.kubernetes.io/name: cart-operator
    spec:
      serviceAccountName: cart-operator
      containers:
        - name: operator
          image: example.com/cart-operator:1.0.0
          terminationMessagePolicy: FallbackToLogsOnError
          ports:
            - name: http-metrics
              containerPort: 8383
          securityContext:
            runAsNonRoot: true
            allowPrivilegeEscalation: false
            capabilities:
              drop: [ALL]
            seccompProfile:
              type: RuntimeDefault
