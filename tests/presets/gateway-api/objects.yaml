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
    - name: http
      attachedRoutes: 2
      conditions: [{type: Accepted, status: "True", reason: Accepted, message: "", lastTransitionTime: "2025-01-01T00:00:00Z"}]
    - name: https
      attachedRoutes: 0
      conditions:
        - type: ResolvedRefs
          status: "False"
          reason: InvalidCertificateRef
          message: ""
          lastTransitionTime: "2025-01-01T00:00:00Z"
        - {type: Programmed, status: Unknown, reason: Pending, message: "", lastTransitionTime: "2025-01-01T00:00:00Z"}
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
status:
  listeners:
    - name: extra
      attachedRoutes: 1
      conditions: [{type: Accepted, status: "True", reason: Accepted, message: "", lastTransitionTime: "2025-01-01T00:00:00Z"}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: ListenerSet
metadata: {name: new, namespace: shop}
spec: {parentRef: {name: edge, namespace: infra}, listeners: [{name: extra, port: 8080, protocol: HTTP}]}
---
# Each entry differs from the first only in which parent it names, or in its controller.
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: web, namespace: shop}
spec:
  parentRefs:
    - {name: edge}
    - {name: edge, namespace: infra}
    - {name: edge, kind: ListenerSet}
    - {name: edge, group: "", kind: Service}
    - {name: edge, group: mesh.example.com}
status:
  parents:
    - parentRef: {name: edge}
      controllerName: example.com/a
      conditions:
        - {type: Accepted, status: "True", reason: Accepted, message: "", lastTransitionTime: "2025-01-01T00:00:00Z"}
    - parentRef: {name: edge, sectionName: https}
      controllerName: example.com/a
      conditions:
        - {type: Accepted, status: "True", reason: Accepted, message: "", lastTransitionTime: "2025-01-01T00:00:00Z"}
    - parentRef: {name: edge, port: 8443}
      controllerName: example.com/a
      conditions:
        - {type: Accepted, status: "True", reason: Accepted, message: "", lastTransitionTime: "2025-01-01T00:00:00Z"}
    - parentRef: {name: edge, namespace: infra}
      controllerName: example.com/a
      conditions:
        - {type: Accepted, status: "True", reason: Accepted, message: "", lastTransitionTime: "2025-01-01T00:00:00Z"}
    - parentRef: {name: edge, kind: ListenerSet}
      controllerName: example.com/a
      conditions:
        - {type: Accepted, status: "True", reason: Accepted, message: "", lastTransitionTime: "2025-01-01T00:00:00Z"}
    - parentRef: {name: edge, group: "", kind: Service}
      controllerName: example.com/a
      conditions:
        - {type: Accepted, status: "True", reason: Accepted, message: "", lastTransitionTime: "2025-01-01T00:00:00Z"}
    - parentRef: {name: edge, group: mesh.example.com}
      controllerName: example.com/a
      conditions:
        - {type: Accepted, status: "True", reason: Accepted, message: "", lastTransitionTime: "2025-01-01T00:00:00Z"}
    - parentRef: {name: edge}
      controllerName: example.com/b
      conditions:
        - {type: Accepted, status: "True", reason: Accepted, message: "", lastTransitionTime: "2025-01-01T00:00:00Z"}
---
# The CRD allows a section or a port on all of a parent's references, or on none.
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: parts, namespace: shop}
spec:
  parentRefs:
    - {name: edge, sectionName: http}
    - {name: edge, sectionName: https}
    - {name: inner, port: 80}
    - {name: inner, port: 8443}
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
      conditions:
        - {type: Accepted, status: "True", reason: Accepted, message: "", lastTransitionTime: "2025-01-01T00:00:00Z"}
        - type: ResolvedRefs
          status: "True"
          reason: ResolvedRefs
          message: ""
          lastTransitionTime: "2025-01-01T00:00:00Z"
    - parentRef: {name: edge, namespace: shop}
      controllerName: example.com/a
      conditions:
        - {type: Accepted, status: "True", reason: Accepted, message: "", lastTransitionTime: "2025-01-01T00:00:00Z"}
        - type: ResolvedRefs
          status: "False"
          reason: BackendNotFound
          message: ""
          lastTransitionTime: "2025-01-01T00:00:00Z"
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
    - parentRef: {name: edge, sectionName: main, port: 9000}
      controllerName: example.com/a
      conditions:
        - type: Accepted
          status: "False"
          reason: NoMatchingParent
          message: ""
          lastTransitionTime: "2025-01-01T00:00:00Z"
---
apiVersion: gateway.networking.k8s.io/v1alpha3
kind: TLSRoute
metadata: {name: tls, namespace: shop}
spec:
  parentRefs: [{name: edge, sectionName: main, port: 9000}]
  hostnames: [shop.example.com]
  rules: [{backendRefs: [{name: cart, port: 9000}]}]
status:
  parents:
    - parentRef: {name: edge, sectionName: main, port: 9000}
      controllerName: example.com/a
      conditions:
        - {type: Accepted, status: "True", reason: Accepted, message: "", lastTransitionTime: "2025-01-01T00:00:00Z"}
---
apiVersion: gateway.networking.k8s.io/v1alpha2
kind: TCPRoute
metadata: {name: tcp, namespace: shop}
spec: {parentRefs: [{name: edge, sectionName: main, port: 9000}], rules: [{backendRefs: [{name: cart, port: 9000}]}]}
status:
  parents:
    - parentRef: {name: edge, sectionName: main, port: 9000}
      controllerName: example.com/a
      conditions:
        - {type: Accepted, status: "True", reason: Accepted, message: "", lastTransitionTime: "2025-01-01T00:00:00Z"}
---
apiVersion: gateway.networking.k8s.io/v1alpha2
kind: UDPRoute
metadata: {name: udp, namespace: shop}
spec: {parentRefs: [{name: edge, sectionName: main, port: 9000}], rules: [{backendRefs: [{name: cart, port: 9000}]}]}
status:
  parents:
    - parentRef: {name: edge, sectionName: main, port: 9000}
      controllerName: example.com/a
      conditions:
        - {type: Accepted, status: "True", reason: Accepted, message: "", lastTransitionTime: "2025-01-01T00:00:00Z"}
---
apiVersion: gateway.networking.k8s.io/v1
kind: BackendTLSPolicy
metadata: {name: cart, namespace: shop}
spec:
  targetRefs: [{group: "", kind: Service, name: cart}]
  validation: {hostname: cart.example.com, wellKnownCACertificates: System}
status:
  ancestors:
    - ancestorRef: {name: edge, sectionName: main, port: 9000}
      controllerName: example.com/a
      conditions:
        - {type: Accepted, status: "True", reason: Accepted, message: "", lastTransitionTime: "2025-01-01T00:00:00Z"}
---
apiVersion: gateway.networking.k8s.io/v1alpha3
kind: BackendTLSPolicy
metadata: {name: new, namespace: shop}
spec:
  targetRefs: [{group: "", kind: Service, name: cart}]
  validation: {hostname: cart.example.com, wellKnownCACertificates: System}
