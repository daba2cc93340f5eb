apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: public}
spec: {controllerName: example.com/a}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge, namespace: shop}
spec:
  gatewayClassName: public
  listeners:
    - {name: http, port: 80, protocol: HTTP}
    - {name: https, port: 443, protocol: HTTPS, hostname: shop.example.com}
status:
  addresses: [{type: IPAddress, value: 192.0.2.1}, {type: Hostname, value: lb.example.com}]
  listeners:
    - {name: http, attachedRoutes: 2, conditions: [{type: Accepted, status: "True", reason: Accepted}]}
    - name: https
      attachedRoutes: 0
      conditions:
        - {type: ResolvedRefs, status: "False", reason: InvalidCertificateRef}
        - {type: Programmed, status: Unknown, reason: Pending}
---
apiVersion: gateway.networking.k8s.io/v1beta1
kind: Gateway
metadata: {name: new, namespace: shop}
spec: {gatewayClassName: public, listeners: [{name: http, port: 80, protocol: HTTP}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: ListenerSet
metadata: {name: edge, namespace: shop}
spec: {parentRef: {name: edge}, listeners: [{name: extra, port: 8080, protocol: HTTP, hostname: extra.example.com}]}
status: {listeners: [{name: extra, attachedRoutes: 1, conditions: [{type: Accepted, status: "True", reason: Accepted}]}]}
---
# Each entry differs from the first only in which parent it names, or in its controller.
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: web, namespace: shop}
spec:
  parentRefs:
    - {name: edge}
    - {name: edge, sectionName: https}
    - {name: edge, port: 8443}
    - {name: edge, namespace: infra}
    - {name: edge, kind: ListenerSet}
    - {name: edge, group: "", kind: Service}
    - {name: edge, group: mesh.example.com}
status:
  parents:
    - parentRef: {name: edge}
      controllerName: example.com/a
      conditions: [{type: Accepted, status: "True", reason: Accepted}]
    - parentRef: {name: edge, sectionName: https}
      controllerName: example.com/a
      conditions: [{type: Accepted, status: "True", reason: Accepted}]
    - parentRef: {name: edge, port: 8443}
      controllerName: example.com/a
      conditions: [{type: Accepted, status: "True", reason: Accepted}]
    - parentRef: {name: edge, namespace: infra}
      controllerName: example.com/a
      conditions: [{type: Accepted, status: "True", reason: Accepted}]
    - parentRef: {name: edge, kind: ListenerSet}
      controllerName: example.com/a
      conditions: [{type: Accepted, status: "True", reason: Accepted}]
    - parentRef: {name: edge, group: "", kind: Service}
      controllerName: example.com/a
      conditions: [{type: Accepted, status: "True", reason: Accepted}]
    - parentRef: {name: edge, group: mesh.example.com}
      controllerName: example.com/a
      conditions: [{type: Accepted, status: "True", reason: Accepted}]
    - parentRef: {name: edge}
      controllerName: example.com/b
      conditions: [{type: Accepted, status: "True", reason: Accepted}]
---
# One parent, spelled in two ways. What agrees is merged, and what does not is kept.
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: twice, namespace: shop}
spec: {parentRefs: [{name: edge}, {name: edge, namespace: shop}]}
status:
  parents:
    - parentRef: {name: edge}
      controllerName: example.com/a
      conditions: [{type: Accepted, status: "True", reason: Accepted}, {type: ResolvedRefs, status: "True", reason: ResolvedRefs}]
    - parentRef: {name: edge, namespace: shop}
      controllerName: example.com/a
      conditions: [{type: Accepted, status: "True", reason: Accepted}, {type: ResolvedRefs, status: "False", reason: BackendNotFound}]
---
apiVersion: gateway.networking.k8s.io/v1beta1
kind: HTTPRoute
metadata: {name: new, namespace: shop}
spec: {parentRefs: [{name: edge}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: orphan, namespace: shop}
spec: {}
status: {parents: []}
---
apiVersion: gateway.networking.k8s.io/v1
kind: GRPCRoute
metadata: {name: rpc, namespace: shop}
spec: {parentRefs: [{name: edge, sectionName: main, port: 9000}]}
status:
  parents:
    - parentRef: {name: gone}
      controllerName: example.com/a
    - parentRef: {name: edge, sectionName: main, port: 9000}
      controllerName: example.com/a
      conditions: [{type: Accepted, status: "False", reason: NoMatchingParent}]
---
apiVersion: gateway.networking.k8s.io/v1alpha3
kind: TLSRoute
metadata: {name: tls, namespace: shop}
spec: {parentRefs: [{name: edge, sectionName: main, port: 9000}]}
status:
  parents:
    - parentRef: {name: edge, sectionName: main, port: 9000}
      controllerName: example.com/a
      conditions: [{type: Accepted, status: "True", reason: Accepted}]
---
apiVersion: gateway.networking.k8s.io/v1alpha2
kind: TCPRoute
metadata: {name: tcp, namespace: shop}
spec: {parentRefs: [{name: edge, sectionName: main, port: 9000}]}
status:
  parents:
    - parentRef: {name: edge, sectionName: main, port: 9000}
      controllerName: example.com/a
      conditions: [{type: Accepted, status: "True", reason: Accepted}]
---
apiVersion: gateway.networking.k8s.io/v1alpha2
kind: UDPRoute
metadata: {name: udp, namespace: shop}
spec: {parentRefs: [{name: edge, sectionName: main, port: 9000}]}
status:
  parents:
    - parentRef: {name: edge, sectionName: main, port: 9000}
      controllerName: example.com/a
      conditions: [{type: Accepted, status: "True", reason: Accepted}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: BackendTLSPolicy
metadata: {name: cart, namespace: shop}
spec: {}
status:
  ancestors:
    - ancestorRef: {name: edge, sectionName: main, port: 9000}
      controllerName: example.com/a
      conditions: [{type: Accepted, status: "True", reason: Accepted}]
---
apiVersion: gateway.networking.k8s.io/v1alpha3
kind: BackendTLSPolicy
metadata: {name: new, namespace: shop}
spec: {}
