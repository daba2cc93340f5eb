# Model-labelled objects, after Gateway API's API types.
# A class is refused.
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: broken}
status: {conditions: [{type: Accepted, status: "False", reason: InvalidParameters}]}
expectCause: itself
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge, namespace: class}
spec: {gatewayClassName: broken}
status: {conditions: [{type: Accepted, status: "Unknown", reason: Pending}]}
expectCause: GatewayClass/broken
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: waits, namespace: class}
spec: {parentRefs: [{name: edge}]}
expectCause: GatewayClass/broken
---
# This route is at fault itself.
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: unwelcome, namespace: class}
spec: {parentRefs: [{name: edge}]}
status:
  parents:
    - parentRef: {name: edge}
      conditions: [{type: Accepted, status: "False", reason: NotAllowedByListeners}]
expectCause: itself
---
# A backend does not exist.
apiVersion: v1
kind: Service
metadata: {name: other, namespace: backend}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: typo, namespace: backend}
spec: {rules: [{backendRefs: [{name: shp}]}]}
status:
  parents:
    - parentRef: {name: edge}
      conditions: [{type: Accepted, status: "True"}, {type: ResolvedRefs, status: "False", reason: BackendNotFound}]
expectCause: Service/shp
---
# A listener has no certificate.
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: shop
  namespace: tls
  ownerReferences: [{apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, name: edge, controller: true}]
spec: {secretName: shop}
status: {lastFailureTime: "2026-06-20T10:00:00Z", conditions: [{type: Ready, status: "False", reason: DoesNotExist}]}
expectCause: itself
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge, namespace: tls}
spec:
  listeners:
    - {name: shop, tls: {certificateRefs: [{kind: Secret, name: shop}]}}
status:
  listeners: [{name: shop, conditions: [{type: ResolvedRefs, status: "False", reason: InvalidCertificateRef}]}]
  conditions: [{type: Accepted, status: "True"}]
expectCause: Certificate/shop
---
# A stale Secret of one listener does not explain another's fault.
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: stale, namespace: two}
spec: {target: {}}
status: {conditions: [{type: Ready, status: "False", reason: SecretSyncedError}]}
expectCause: itself
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge, namespace: two}
spec:
  listeners:
    - {name: stale, tls: {certificateRefs: [{kind: Secret, name: stale}]}}
    - {name: garbled, tls: {certificateRefs: [{kind: Secret, name: garbled}]}}
status:
  listeners: [{name: garbled, conditions: [{type: ResolvedRefs, status: "False", reason: InvalidCertificateRef}]}]
  conditions: [{type: Accepted, status: "True"}]
expectCause: itself
---
# A Gateway owns the Certificates that are made for it, but they do not cost it its address.
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: mail
  namespace: address
  ownerReferences: [{apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, name: edge, controller: true}]
spec: {secretName: mail}
status: {lastFailureTime: "2026-06-20T10:00:00Z", conditions: [{type: Ready, status: "False", reason: DoesNotExist}]}
expectCause: itself
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge, namespace: address}
spec:
  listeners:
    - {name: mail, tls: {certificateRefs: [{kind: Secret, name: mail}]}}
status:
  conditions: [{type: Accepted, status: "True"}, {type: Programmed, status: "False", reason: AddressNotAssigned}]
expectCause: itself
---
# A certificate that is still being issued is less grave.
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: blog
  namespace: new
  ownerReferences: [{apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, name: edge, controller: true}]
spec: {secretName: blog}
status:
  conditions:
    - {type: Ready, status: "False", reason: DoesNotExist}
    - {type: Issuing, status: "True", reason: DoesNotExist}
expectCause: Gateway/edge
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge, namespace: new}
spec:
  listeners:
    - {name: blog, tls: {certificateRefs: [{kind: Secret, name: blog}]}}
status:
  listeners: [{name: blog, conditions: [{type: ResolvedRefs, status: "False", reason: InvalidCertificateRef}]}]
  conditions: [{type: Accepted, status: "True"}]
expectCause: itself
