# Model-labelled objects, after Gateway API's API types.
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: class-new, generation: 2}
expect: progressing NotObserved
---
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: class-accepted, generation: 2}
status:
  conditions:
    - {type: Accepted, status: "True"}
expect: healthy
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: programmed, generation: 2}
status:
  listeners: [{name: web, conditions: [{type: Conflicted, status: "False", reason: NoConflicts}]}]
  conditions:
    - {type: Accepted, status: "True"}
    - {type: Programmed, status: "True"}
expect: healthy
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: as-defaulted, generation: 2}
status:
  conditions:
    - {type: Accepted, status: "Unknown", reason: Pending}
    - {type: Programmed, status: "Unknown", reason: Pending}
expect: progressing Pending
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: bad-certificate, generation: 2}
status:
  listeners:
    - name: tls
      conditions: [{type: ResolvedRefs, status: "False", reason: InvalidCertificateRef}]
  conditions:
    - {type: Accepted, status: "True"}
    - {type: Programmed, status: "True"}
expect: degraded InvalidCertificateRef
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: route-new, generation: 2}
spec: {parentRefs: [{name: edge}]}
expect: progressing NotObserved
---
apiVersion: gateway.networking.k8s.io/v1
kind: TLSRoute
metadata: {name: no-parent-yet, generation: 2}
spec: {parentRefs: [{name: edge}]}
status:
  parents: []
expect: progressing NotObserved
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: names-no-parent, generation: 2}
spec: {hostnames: [shop.example.com]}
expect: unknown
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: attached, generation: 2}
spec: {parentRefs: [{name: edge}]}
status:
  parents: [{conditions: [{type: Accepted, status: "True"}]}]
expect: healthy
---
apiVersion: gateway.networking.k8s.io/v1
kind: GRPCRoute
metadata: {name: not-allowed, generation: 2}
spec: {parentRefs: [{name: edge}]}
status:
  parents: [{conditions: [{type: Accepted, status: "False", reason: NotAllowedByListeners}]}]
expect: degraded NotAllowedByListeners
---
apiVersion: gateway.networking.k8s.io/v1
kind: BackendTLSPolicy
metadata: {name: unused, generation: 2}
status:
  ancestors: []
expect: unknown
---
apiVersion: gateway.networking.k8s.io/v1
kind: BackendTLSPolicy
metadata: {name: empty-entry, generation: 2}
status:
  ancestors: [{ancestorRef: {name: edge}}]
expect: progressing NotObserved
---
apiVersion: gateway.networking.k8s.io/v1
kind: BackendTLSPolicy
metadata: {name: policy-accepted, generation: 2}
status:
  ancestors: [{conditions: [{type: Accepted, status: "True"}]}]
expect: healthy
---
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata:
  name: unclaimed
  generation: 2
  creationTimestamp: "2026-03-04T05:06:07Z"
status:
  conditions:
    - {type: Accepted, status: "Unknown", reason: Pending, lastTransitionTime: "1970-01-01T00:00:00Z"}
expect: progressing Pending
expectSince: "2026-03-04T05:06:07Z"
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: overlapping, generation: 2}
status:
  listeners:
    - conditions: [{type: OverlappingTLSConfig, status: "True", reason: OverlappingHostnames}]
  conditions:
    - {type: Accepted, status: "True", reason: Accepted}
    - {type: Programmed, status: "True", reason: Programmed}
expect: healthy
