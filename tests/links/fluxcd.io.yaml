# Model-labelled objects, after Flux's controllers. Each namespace is a scene.
expectCause: itself
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: git, namespace: git}
status: {conditions: [{type: Ready, status: "False", reason: GitOperationFailed}]}
---
expectCause: GitRepository/git
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: infra, namespace: git}
spec: {sourceRef: {kind: GitRepository, name: git}}
status: {conditions: [{type: Ready, status: "False", reason: ArtifactFailed}]}
---
expectCause: itself
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: typo, namespace: git}
spec: {sourceRef: {kind: GitRepository, name: git}}
status: {conditions: [{type: Ready, status: "False", reason: ArtifactFailed, message: kustomization path not found}]}
---
expectCause: GitRepository/git
apiVersion: source.extensions.fluxcd.io/v1beta1
kind: ArtifactGenerator
metadata: {name: split, namespace: git}
spec: {sources: [{kind: GitRepository, name: git}]}
status: {conditions: [{type: Ready, status: "False", reason: SourceFetchFailed, message: get sources failed}]}
---
expectCause: itself
apiVersion: source.extensions.fluxcd.io/v1beta1
kind: ArtifactGenerator
metadata: {name: download, namespace: git}
spec: {sources: [{kind: GitRepository, name: git}]}
status: {conditions: [{type: Ready, status: "False", reason: SourceFetchFailed, message: fetch sources failed}]}
---
expectCause: GitRepository/git
apiVersion: source.toolkit.fluxcd.io/v1
kind: ExternalArtifact
metadata: {name: part, namespace: git}
spec: {sourceRef: {kind: ArtifactGenerator, name: split}}
status: {conditions: [{type: Ready, status: "False", reason: FetchFailed}]}
---
expectCause: GitRepository/gone
apiVersion: image.toolkit.fluxcd.io/v1beta1
kind: ImageUpdateAutomation
metadata: {name: images, namespace: git}
spec: {sourceRef: {kind: GitRepository, name: gone}}
status: {conditions: [{type: Ready, status: "False", reason: GitRepositoryNotAvailable}]}
---
expectCause: itself
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {name: repo, namespace: login}
status: {conditions: [{type: Ready, status: "False", reason: AuthenticationFailed}]}
---
expectCause: HelmRepository/repo
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmChart
metadata: {name: chart, namespace: login}
spec: {sourceRef: {kind: HelmRepository, name: repo}}
status: {conditions: [{type: Ready, status: "False", reason: AuthenticationFailed}]}
---
expectCause: itself
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmChart
metadata: {name: no-such-version, namespace: login}
spec: {sourceRef: {kind: HelmRepository, name: repo}}
status: {conditions: [{type: Ready, status: "False", reason: InvalidChartReference}]}
---
expectCause: HelmRepository/repo
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: release, namespace: login}
spec: {chartRef: {kind: HelmChart, name: chart}}
status: {conditions: [{type: Ready, status: "False", reason: SourceNotReady}]}
---
expectCause: itself
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: app, namespace: wait}
status: {conditions: [{type: Ready, status: "False", reason: InstallFailed}]}
---
expectCause: HelmRelease/app
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: waits, namespace: wait}
spec: {wait: true}
status:
  inventory: {entries: [{id: wait_app_helm.toolkit.fluxcd.io_HelmRelease}]}
  conditions:
    - {type: Ready, status: "False", reason: HealthCheckFailed}
---
expectCause: itself
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: checks-nothing, namespace: wait}
status:
  inventory: {entries: [{id: wait_app_helm.toolkit.fluxcd.io_HelmRelease}]}
  conditions:
    - {type: Ready, status: Unknown, reason: Progressing}
