apiVersion: v1
kind: Namespace
metadata:
  name: cr-state-metrics
  labels:
    pod-security.kubernetes.io/enforce: restricted
