# Model-labelled objects, after Flux Operator's API types.
apiVersion: fluxcd.controlplane.io/v1
kind: FluxInstance
metadata:
  name: disabled-after-failure
  generation: 2
  annotations: {fluxcd.controlplane.io/reconcile: Disabled}
status:
  conditions:
    - {type: Ready, status: "False", reason: BuildFailed}
expect: suspended ReconciliationDisabled
---
apiVersion: fluxcd.controlplane.io/v1
kind: ResourceSet
metadata: {name: waits-for-another, generation: 2}
status:
  conditions:
    - {type: Ready, status: "False", reason: DependencyNotReady, message: no such CRD yet}
expect: progressing DependencyNotReady
expectMessage: "no such CRD yet"
---
apiVersion: fluxcd.controlplane.io/v1
kind: ResourceSet
metadata: {name: retrying, generation: 2}
status:
  conditions:
    - {type: Reconciling, status: "True", reason: ProgressingWithRetry}
    - {type: Ready, status: "False", reason: ReconciliationFailed}
expect: degraded ReconciliationFailed
---
expect: progressing HealthCheckCanceled
apiVersion: fluxcd.controlplane.io/v1
kind: ResourceSet
metadata: {name: resourceset-overtaken}
status: {conditions: [{type: Ready, status: "False", reason: HealthCheckCanceled}]}
---
expect: progressing HealthCheckCanceled
apiVersion: fluxcd.controlplane.io/v1
kind: FluxInstance
metadata: {name: fluxinstance-overtaken}
status: {conditions: [{type: Ready, status: "False", reason: HealthCheckCanceled}]}
