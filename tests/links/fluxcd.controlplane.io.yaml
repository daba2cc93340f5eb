# Model-labelled objects, after Flux Operator's controllers. Each namespace is a scene.
expectCause: itself
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: app, namespace: wait}
status: {conditions: [{type: Ready, status: "False", reason: InstallFailed}]}
---
expectCause: HelmRelease/app
apiVersion: fluxcd.controlplane.io/v1
kind: ResourceSet
metadata: {name: timed-out, namespace: wait}
spec: {wait: true}
status:
  inventory: {entries: [{id: wait_app_helm.toolkit.fluxcd.io_HelmRelease}]}
  conditions:
    - {type: Ready, status: "False", reason: ReconciliationFailed,
       message: "reconciliation failed: timeout waiting for: [...]"}
---
expectCause: HelmRelease/app
apiVersion: fluxcd.controlplane.io/v1
kind: ResourceSet
metadata: {name: stalled, namespace: wait}
spec: {steps: [{name: a}]}
status:
  inventory: {entries: [{id: wait_app_helm.toolkit.fluxcd.io_HelmRelease}]}
  conditions:
    - {type: Ready, status: "False", reason: ReconciliationFailed,
       message: "reconciliation failed: step \"a\" health check failed: failed early due to stalled resources: [...]"}
---
expectCause: itself
apiVersion: fluxcd.controlplane.io/v1
kind: ResourceSet
metadata: {name: refused, namespace: wait}
spec: {wait: true}
status:
  inventory: {entries: [{id: wait_app_helm.toolkit.fluxcd.io_HelmRelease}]}
  conditions:
    - {type: Ready, status: "False", reason: ReconciliationFailed, message: "reconciliation failed: dry-run failed"}
---
expectCause: itself
apiVersion: fluxcd.controlplane.io/v1
kind: ResourceSet
metadata: {name: checks-nothing, namespace: wait}
status:
  inventory: {entries: [{id: wait_app_helm.toolkit.fluxcd.io_HelmRelease}]}
  conditions:
    - {type: Ready, status: Unknown, reason: Progressing}
---
expectCause: itself
apiVersion: fluxcd.controlplane.io/v1
kind: ResourceSetInputProvider
metadata: {name: branches, namespace: inputs}
status: {conditions: [{type: Ready, status: "False", reason: ReconciliationFailed}]}
---
expectCause: ResourceSetInputProvider/branches
apiVersion: fluxcd.controlplane.io/v1
kind: ResourceSet
metadata: {name: previews, namespace: inputs}
spec: {inputsFrom: [{name: branches}]}
status: {conditions: [{type: Ready, status: "False", reason: BuildFailed, message: failed to compute inputs}]}
---
expectCause: ResourceSetInputProvider/branches
apiVersion: fluxcd.controlplane.io/v1
kind: ResourceSet
metadata: {name: later, namespace: inputs}
spec: {dependsOn: [{apiVersion: fluxcd.controlplane.io/v1, kind: ResourceSet, name: previews}]}
status: {conditions: [{type: Ready, status: "False", reason: DependencyNotReady}]}
