# Model-labelled objects, after Prometheus Operator's API types.
apiVersion: monitoring.coreos.com/v1
kind: Prometheus
metadata: {name: new, generation: 2}
spec: {replicas: 2}
expect: progressing NotObserved
---
apiVersion: monitoring.coreos.com/v1
kind: Prometheus
metadata: {name: created-paused, generation: 2}
spec: {paused: true}
expect: suspended Paused
---
apiVersion: monitoring.coreos.com/v1
kind: Prometheus
metadata: {name: up, generation: 2}
status:
  conditions:
    - {type: Available, status: "True"}
    - {type: Reconciled, status: "True"}
expect: healthy
---
apiVersion: monitoring.coreos.com/v1
kind: Prometheus
metadata: {name: one-pod-down, generation: 2}
status:
  conditions:
    - {type: Available, status: "Degraded", reason: SomePodsNotReady}
    - {type: Reconciled, status: "True"}
expect: degraded SomePodsNotReady
---
apiVersion: monitoring.coreos.com/v1
kind: Alertmanager
metadata: {name: bad-config, generation: 2}
status:
  conditions:
    - {type: Available, status: "True"}
    - {type: Reconciled, status: "False", reason: ReconciliationFailed}
expect: degraded ReconciliationFailed
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata: {name: without-the-gate, generation: 2}
expect: unknown
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata: {name: accepted, generation: 2}
status:
  bindings: [{conditions: [{type: Accepted, status: "True"}]}]
expect: healthy
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata: {name: rejected, generation: 2}
status:
  bindings: [{conditions: [{type: Accepted, status: "False", reason: InvalidConfiguration}]}]
expect: degraded NotAccepted
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata: {name: tells-why, generation: 2}
status:
  bindings:
    - conditions: [{type: Accepted, status: "True"}]
    - conditions: [{type: Accepted, status: "False", message: no such secret, lastTransitionTime: "2026-03-04T05:06:07Z"}]
expect: degraded NotAccepted
expectMessage: "no such secret"
expectSince: "2026-03-04T05:06:07Z"
