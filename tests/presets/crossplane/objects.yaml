apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata: {name: dns}
spec: {package: example.com/dns:v2, revisionActivationPolicy: Automatic}
status: {currentRevision: dns-b}
---
{apiVersion: pkg.crossplane.io/v1, kind: Configuration, metadata: {name: new}, spec: {package: "example.com/base:v1"}}
---
apiVersion: pkg.crossplane.io/v1beta1
kind: Function
metadata: {name: render}
spec: {package: example.com/render:v3, revisionActivationPolicy: Manual}
status: {currentRevision: render-a}
---
apiVersion: pkg.crossplane.io/v1
kind: ProviderRevision
metadata: {name: dns-a, labels: {pkg.crossplane.io/package: dns}}
spec: {image: example.com/dns:v1, desiredState: Inactive, revision: 1}
status: {foundDependencies: 1}
---
apiVersion: pkg.crossplane.io/v1
kind: ProviderRevision
metadata: {name: dns-b, labels: {pkg.crossplane.io/package: dns}}
spec: {image: example.com/dns:v2, desiredState: Active, revision: 2}
status:
  conditions:
    - {type: Healthy, status: "True", reason: HealthyPackageRevision, lastTransitionTime: "2025-01-01T00:00:00Z"}
---
apiVersion: pkg.crossplane.io/v1
kind: ConfigurationRevision
metadata: {name: platform-a, labels: {pkg.crossplane.io/package: platform}}
spec: {image: example.com/platform:v1, desiredState: Active, revision: 1}
status: {foundDependencies: 3, installedDependencies: 2, invalidDependencies: 1}
---
apiVersion: pkg.crossplane.io/v1
kind: FunctionRevision
metadata: {name: render-a, labels: {pkg.crossplane.io/package: render}}
spec: {image: example.com/render:v3, desiredState: Active, revision: 1}
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata: {name: xqueues.example.com}
spec:
  group: example.com
  names: {kind: XQueue, plural: xqueues}
  claimNames: {kind: Queue, plural: queues}
  versions: [{name: v1alpha1, served: true, referenceable: false}, {name: v1, served: true, referenceable: true}]
---
apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata: {name: sites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Site, plural: sites}
  versions: [{name: v1beta1, served: true, referenceable: true}]
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: site}
spec:
  compositeTypeRef: {apiVersion: example.com/v1beta1, kind: Site}
  mode: Pipeline
  pipeline: [{step: render, functionRef: {name: render}}]
---
apiVersion: pkg.crossplane.io/v1
kind: Configuration
metadata: {name: platform}
spec: {package: example.com/platform:v1, revisionActivationPolicy: Automatic}
status: {currentRevision: platform-a}
---
apiVersion: pkg.crossplane.io/v1
kind: ProviderRevision
metadata: {name: mail-a, labels: {pkg.crossplane.io/package: mail}}
spec: {image: example.com/mail:v1, desiredState: Active, revision: 1}
status: {foundDependencies: 2, installedDependencies: 2, invalidDependencies: 1}
---
apiVersion: pkg.crossplane.io/v1
kind: FunctionRevision
metadata: {name: patch-a, labels: {pkg.crossplane.io/package: patch}}
spec: {image: example.com/patch:v1, desiredState: Active, revision: 1}
status: {foundDependencies: 4, installedDependencies: 3, invalidDependencies: 2}
