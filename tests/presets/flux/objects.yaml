apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: apps, namespace: shop}
spec: {sourceRef: {kind: GitRepository, name: git}}
status:
  conditions: [{type: Reconciling, status: "True"}, {type: Ready, status: "False"}]
  lastAppliedRevision: main@sha1:aa11
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: new, namespace: shop}
spec: {suspend: true, sourceRef: {kind: GitRepository, name: git}}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: cart, namespace: shop}
spec: {suspend: false, chart: {spec: {chart: cart, sourceRef: {name: charts}}}}
status:
  conditions: [{type: Ready, status: "True"}]
  history:
    - {chartName: cart, chartVersion: 1.2.0, appVersion: v5}
    - {chartName: cart, chartVersion: 1.1.0, appVersion: v4}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: new, namespace: shop}
spec: {chartRef: {kind: OCIRepository, name: oci}}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: installing, namespace: shop}
spec: {chartRef: {kind: OCIRepository, name: oci}}
status: {conditions: [{type: Ready, status: "Unknown"}], history: []}
---
apiVersion: helm.toolkit.fluxcd.io/v2beta1
kind: HelmRelease
metadata: {name: old, namespace: shop}
spec: {chart: {spec: {chart: till, sourceRef: {name: charts}}}}
status: {conditions: [{type: Ready, status: "True"}], lastAppliedRevision: 0.9.0}
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: git, namespace: shop}
spec: {suspend: false, url: "https://git.example.com/shop"}
status: {conditions: [{type: Ready, status: "True"}], artifact: {revision: "main@sha1:bb22"}}
---
apiVersion: source.toolkit.fluxcd.io/v1beta2
kind: OCIRepository
metadata: {name: oci, namespace: shop}
spec: {suspend: false, url: "oci://registry.example.com/cart"}
status: {conditions: [{type: Ready, status: "True"}], artifact: {revision: "v1@sha256:cc33"}}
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
status: {conditions: [{type: Ready, status: "True"}], artifact: {revision: "sha256:ff66"}}
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: Bucket
metadata: {name: files, namespace: shop}
spec: {suspend: true, endpoint: s3.example.com, bucketName: manifests}
status: {conditions: [{type: Ready, status: "True"}], artifact: {revision: "sha256:dd44"}}
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmChart
metadata: {name: shop-cart, namespace: shop}
spec: {suspend: false, chart: cart, version: 1.x}
status: {conditions: [{type: Ready, status: "True"}], artifact: {revision: "1.2.0"}}
---
apiVersion: notification.toolkit.fluxcd.io/v1beta3
kind: Alert
metadata: {name: chat, namespace: shop}
spec: {suspend: true}
---
apiVersion: notification.toolkit.fluxcd.io/v1beta3
kind: Provider
metadata: {name: chat, namespace: shop}
spec: {suspend: false, type: slack}
---
apiVersion: notification.toolkit.fluxcd.io/v1
kind: Receiver
metadata: {name: push, namespace: shop}
spec: {suspend: false, type: github}
status: {conditions: [{type: Ready, status: "True"}], webhookPath: /hook/ee55}
---
apiVersion: image.toolkit.fluxcd.io/v1
kind: ImageRepository
metadata: {name: cart, namespace: shop}
spec: {suspend: false, image: registry.example.com/cart}
status: {conditions: [{type: Ready, status: "True"}]}
---
apiVersion: image.toolkit.fluxcd.io/v1beta2
kind: ImagePolicy
metadata: {name: stable, namespace: shop}
spec: {suspend: true, imageRepositoryRef: {name: cart}}
status: {conditions: [{type: Ready, status: "False"}]}
---
apiVersion: image.toolkit.fluxcd.io/v1
kind: ImageUpdateAutomation
metadata: {name: bump, namespace: shop}
spec: {suspend: false, sourceRef: {kind: GitRepository, name: git}}
status: {conditions: [{type: Ready, status: "True"}]}
