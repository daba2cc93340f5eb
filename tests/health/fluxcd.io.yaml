# Model-labelled objects, after Flux's API types.
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {name: oci-has-no-status, generation: 1}
spec: {type: oci}
status: {}
expect: healthy
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {name: oci-has-the-default-status, generation: 1}
spec: {type: oci}
status: {observedGeneration: -1}
expect: healthy
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {name: oci-suspended}
spec: {type: oci, suspend: true}
status: {}
expect: suspended Suspended
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {name: index-new}
status: {}
expect: progressing NotObserved
---
apiVersion: source.toolkit.fluxcd.io/v1beta2
kind: HelmRepository
metadata: {name: oci-before-2-2}
spec: {type: oci}
status: {conditions: [{type: Ready, status: "False", reason: AuthenticationFailed}]}
expect: degraded AuthenticationFailed
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: git-new, generation: 1}
status: {observedGeneration: -1}
expect: progressing NotObserved
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: git-fetched, generation: 1}
status:
  observedGeneration: 1
  conditions:
    - {type: Ready, status: "True", reason: Succeeded, observedGeneration: 1}
expect: healthy
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: git-never-fetched, generation: 1}
status:
  observedGeneration: -1
  conditions:
    - {type: Reconciling, status: "True", reason: ProgressingWithRetry, observedGeneration: 1}
    - {type: Ready, status: "False", reason: GitOperationFailed, observedGeneration: 1}
expect: degraded GitOperationFailed
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: applied, generation: 2}
status:
  observedGeneration: 2
  conditions:
    - {type: Ready, status: "True", reason: ReconciliationSucceeded, observedGeneration: 2}
expect: healthy
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: applying, generation: 2}
status:
  conditions:
    - {type: Reconciling, status: "True", reason: Progressing, observedGeneration: 2}
    - {type: Ready, status: "Unknown", reason: Progressing, observedGeneration: 2}
expect: progressing Progressing
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: waits-for-another, generation: 1}
status:
  observedGeneration: -1
  conditions:
    - {type: Ready, status: "False", reason: DependencyNotReady, observedGeneration: 1}
expect: progressing DependencyNotReady
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: edited-after-failure, generation: 2}
status:
  observedGeneration: 1
  conditions:
    - {type: Ready, status: "False", reason: BuildFailed, observedGeneration: 1}
expect: progressing NotObserved
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: suspended-after-failure}
spec: {suspend: true}
status: {conditions: [{type: Ready, status: "False", reason: BuildFailed}]}
expect: suspended Suspended
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: rolled-back-and-retrying, generation: 3}
status:
  conditions:
    - {type: Reconciling, status: "True", reason: ProgressingWithRetry, observedGeneration: 3}
    - {type: Ready, status: "False", reason: RollbackSucceeded, observedGeneration: 3}
expect: degraded RollbackSucceeded
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: test-failure-ignored, generation: 3}
status:
  observedGeneration: 3
  conditions:
    - {type: Ready, status: "True", reason: UpgradeSucceeded, observedGeneration: 3}
    - {type: TestSuccess, status: "False", reason: TestFailed, observedGeneration: 3}
expect: healthy
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: release-edited, generation: 4}
status:
  observedGeneration: 3
  conditions:
    - {type: Ready, status: "True", reason: UpgradeSucceeded, observedGeneration: 3}
expect: progressing NotObserved
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: release-reconciling, generation: 3}
status:
  observedGeneration: 3
  conditions:
    - {type: Ready, status: "True", reason: UpgradeSucceeded, observedGeneration: 3}
    - {type: Reconciling, status: "True", reason: Progressing, observedGeneration: 3}
expect: progressing Progressing
---
apiVersion: image.toolkit.fluxcd.io/v1
kind: ImagePolicy
metadata: {name: policy-new}
expect: progressing NotObserved
---
apiVersion: notification.toolkit.fluxcd.io/v1beta3
kind: Alert
metadata: {name: alert-is-silent, generation: 1}
expect: unknown
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: overtaken, generation: 2}
status:
  conditions:
    - {type: Ready, status: "False", reason: HealthCheckCanceled, message: a new revision}
expect: progressing HealthCheckCanceled
expectMessage: "a new revision"
---
expect: suspended ReconciliationDisabled
apiVersion: source.extensions.fluxcd.io/v1beta1
kind: ArtifactGenerator
metadata: {name: disabled-after-failure, annotations: {source.extensions.fluxcd.io/reconcile: Disabled}}
status: {conditions: [{type: Ready, status: "False", reason: SourceFetchFailed}]}
