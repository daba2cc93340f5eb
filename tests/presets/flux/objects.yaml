apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: apps, namespace: shop}
spec: {sourceRef: {kind: GitRepository, name: git}, interval: 5m, prune: true}
status:
  conditions:
    - {type: Reconciling, status: "True", reason: Progressing, message: "", lastTransitionTime: "2025-01-01T00:00:00Z"}
    - {type: Ready, status: "False", reason: Failed, message: "", lastTransitionTime: "2025-01-01T00:00:00Z"}
  lastAppliedRevision: main@sha1:aa11
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: new, namespace: shop}
spec: {suspend: true, sourceRef: {kind: GitRepository, name: git}, interval: 5m, prune: true}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: cart, namespace: shop}
spec: {suspend: false, chart: {spec: {chart: cart, sourceRef: {kind: HelmRepository, name: charts}}}, interval: 5m}
status:
  conditions:
    - {type: Ready, status: "True", reason: Succeeded, message: "", lastTransitionTime: "2025-01-01T00:00:00Z"}
  history:
    - chartName: cart
      chartVersion: 1.2.0
      appVersion: v5
      name: cart
      namespace: shop
      version: 2
      status: deployed
      digest: "sha256:ab12"
      configDigest: "sha256:cd34"
      firstDeployed: "2025-01-01T00:00:00Z"
      lastDeployed: "2025-01-01T00:00:00Z"
    - chartName: cart
      chartVersion: 1.1.0
      appVersion: v4
      name: cart
      namespace: shop
      version: 1
      status: superseded
      digest: "sha256:ab12"
      configDigest: "sha256:cd34"
      firstDeployed: "2025-01-01T00:00:00Z"
      lastDeployed: "2025-01-01T00:00:00Z"
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: new, namespace: shop}
spec: {chartRef: {kind: OCIRepository, name: oci}, interval: 5m}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: installing, namespace: shop}
spec: {chartRef: {kind: OCIRepository, name: oci}, interval: 5m}
status:
  conditions:
    - {type: Ready, status: "Unknown", reason: Progressing, message: "", lastTransitionTime: "2025-01-01T00:00:00Z"}
  history: []
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: git, namespace: shop}
spec: {suspend: false, url: "https://git.example.com/shop", interval: 5m}
status:
  conditions:
    - {type: Ready, status: "True", reason: Succeeded, message: "", lastTransitionTime: "2025-01-01T00:00:00Z"}
  artifact:
    revision: "main@sha1:bb22"
    digest: "sha256:ab12"
    path: a.tgz
    url: "http://example.com/a.tgz"
    lastUpdateTime: "2025-01-01T00:00:00Z"
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: OCIRepository
metadata: {name: oci, namespace: shop}
spec: {suspend: false, url: "oci://registry.example.com/cart", interval: 5m}
status:
  conditions:
    - {type: Ready, status: "True", reason: Succeeded, message: "", lastTransitionTime: "2025-01-01T00:00:00Z"}
  artifact:
    revision: "v1@sha256:cc33"
    digest: "sha256:ab12"
    path: a.tgz
    url: "http://example.com/a.tgz"
    lastUpdateTime: "2025-01-01T00:00:00Z"
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {name: charts, namespace: shop}
spec: {suspend: false, type: oci, url: "oci://registry.example.com/charts"}
status: {}
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {name: index, namespace: shop}
spec: {url: "https://charts.example.com"}
status:
  conditions:
    - {type: Ready, status: "True", reason: Succeeded, message: "", lastTransitionTime: "2025-01-01T00:00:00Z"}
  artifact:
    revision: "sha256:ff66"
    digest: "sha256:ab12"
    path: a.tgz
    url: "http://example.com/a.tgz"
    lastUpdateTime: "2025-01-01T00:00:00Z"
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: Bucket
metadata: {name: files, namespace: shop}
spec: {suspend: true, endpoint: s3.example.com, bucketName: manifests, interval: 5m}
status:
  conditions:
    - {type: Ready, status: "True", reason: Succeeded, message: "", lastTransitionTime: "2025-01-01T00:00:00Z"}
  artifact:
    revision: "sha256:dd44"
    digest: "sha256:ab12"
    path: a.tgz
    url: "http://example.com/a.tgz"
    lastUpdateTime: "2025-01-01T00:00:00Z"
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmChart
metadata: {name: shop-cart, namespace: shop}
spec: {suspend: false, chart: cart, version: 1.x, interval: 5m, sourceRef: {kind: HelmRepository, name: charts}}
status:
  conditions:
    - {type: Ready, status: "True", reason: Succeeded, message: "", lastTransitionTime: "2025-01-01T00:00:00Z"}
  artifact:
    revision: "1.2.0"
    digest: "sha256:ab12"
    path: a.tgz
    url: "http://example.com/a.tgz"
    lastUpdateTime: "2025-01-01T00:00:00Z"
---
apiVersion: notification.toolkit.fluxcd.io/v1beta3
kind: Alert
metadata: {name: chat, namespace: shop}
spec: {suspend: true, providerRef: {name: chat}, eventSources: [{kind: Kustomization, name: apps}]}
---
apiVersion: notification.toolkit.fluxcd.io/v1beta3
kind: Provider
metadata: {name: chat, namespace: shop}
spec: {suspend: false, type: slack}
---
apiVersion: notification.toolkit.fluxcd.io/v1
kind: Receiver
metadata: {name: push, namespace: shop}
spec: {suspend: false, type: github, resources: [{kind: GitRepository, name: git}], secretRef: {name: hook}}
status:
  conditions:
    - {type: Ready, status: "True", reason: Succeeded, message: "", lastTransitionTime: "2025-01-01T00:00:00Z"}
  webhookPath: /hook/ee55
---
apiVersion: image.toolkit.fluxcd.io/v1
kind: ImageRepository
metadata: {name: cart, namespace: shop}
spec: {suspend: false, image: registry.example.com/cart, interval: 5m}
status:
  conditions:
    - {type: Ready, status: "True", reason: Succeeded, message: "", lastTransitionTime: "2025-01-01T00:00:00Z"}
---
apiVersion: image.toolkit.fluxcd.io/v1
kind: ImagePolicy
metadata: {name: stable, namespace: shop}
spec: {suspend: true, imageRepositoryRef: {name: cart}, policy: {semver: {range: 1.x}}}
status:
  conditions: [{type: Ready, status: "False", reason: Failed, message: "", lastTransitionTime: "2025-01-01T00:00:00Z"}]
---
apiVersion: image.toolkit.fluxcd.io/v1
kind: ImageUpdateAutomation
metadata: {name: bump, namespace: shop}
spec: {suspend: false, sourceRef: {kind: GitRepository, name: git}, interval: 5m}
status:
  conditions:
    - {type: Ready, status: "True", reason: Succeeded, message: "", lastTransitionTime: "2025-01-01T00:00:00Z"}
