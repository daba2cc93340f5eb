apiVersion: v2
name: cr-state-metrics
description: Prometheus metrics for Kubernetes custom resources
version: 0.1.0
appVersion: "0.1.0"
