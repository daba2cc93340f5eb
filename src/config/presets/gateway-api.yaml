# Gateway API: the status of each listener and route parent, and attached routes
#
# Checked against the CRDs of Gateway API 1.6.1, experimental channel.
x-info: &info {type: Info, info: {labelsFromPath: {name: [metadata, name]}}}
x-common: &common
  standardMetrics: true
  metricNamePrefix: kube_gateway_api
  labelsFromPath: {name: [metadata, name], namespace: [metadata, namespace]}

# Every field of a reference is a label, since two references may differ in any one of them.
x-parent: &parent
  parent_group: item.ref.?group.orValue("gateway.networking.k8s.io")
  parent_kind: item.ref.?kind.orValue("Gateway")
  parent_namespace: item.ref.?namespace.orValue(self.metadata.namespace)
  parent_name: item.ref.name
  parent_section_name: item.ref.sectionName
  parent_port: item.ref.port
x-condition: &condition
  condition: item.condition.type
  status: item.condition.status.lowerAscii()
  reason: item.condition.reason
# One parent may be listed twice, with and without its namespace. This merges what is then equal.
x-merge: &merge
  op: max
  by: [name, namespace, parent_group, parent_kind, parent_namespace, parent_name, parent_section_name, parent_port,
       controller_name, condition, status, reason]

spec:
  resources:
    - <<: *common
      gvk: gateway.networking.k8s.io/GatewayClass # cluster-scoped
      resourcePlural: gatewayclasses
      labelsFromPath: {name: [metadata, name]}
      metrics:
        - name: gatewayclass_info
          help: The controller of the class.
          each: *info
          labelsFromPath: {controller_name: [spec, controllerName]}

    - <<: *common
      gvk: gateway.networking.k8s.io/Gateway
      resourcePlural: gateways
      metrics:
        - name: gateway_info
          help: The gateway's class.
          each: *info
          labelsFromPath: {gatewayclass_name: [spec, gatewayClassName]}
        - name: gateway_address_info
          help: An address that the gateway has been given.
          each:
            type: Info
            info: {expr: 'self.status.addresses.map(a, a.value).distinct()', labelsFromPath: {address: []}}
        - &listener-info
          name: listener_info
          help: A listener's port, protocol and hostname.
          each:
            type: Info
            info:
              path: [spec, listeners]
              labelsFromPath: {listener: [name], port: [port], protocol: [protocol], hostname: [hostname]}
        - &listener-routes
          name: listener_attached_routes
          help: Routes that are attached to the listener.
          each:
            type: Gauge
            gauge: {path: [status, listeners], valueFrom: [attachedRoutes], labelsFromPath: {listener: [name]}}
        - &listener-condition
          name: listener_condition
          help: 1 for the present status and reason of each condition of a listener.
          each:
            type: Info
            info:
              expr: |
                self.status.listeners.map(l, l.?conditions.orValue([]).map(c,
                  {"listener": l.name, "condition": c})).flatten()
              labelsFromPath: {listener: [listener]}
              labelsFromExpr: *condition

    - <<: *common
      gvk: gateway.networking.k8s.io/ListenerSet
      resourcePlural: listenersets
      metrics:
        - name: listenerset_info
          help: The gateway that the listeners are added to.
          each: *info
          labelsFromPath: {parent_name: [spec, parentRef, name]}
          labelsFromExpr:
            parent_namespace: self.spec.parentRef.?namespace.orValue(self.metadata.namespace)
        - *listener-info
        - *listener-routes
        - *listener-condition

    - <<: *common
      gvk: gateway.networking.k8s.io/HTTPRoute
      resourcePlural: httproutes
      metrics: &route
        # A parent that is here but has no condition does not exist, or has no controller.
        - name: route_parent_info
          help: A parent that the route asks to attach to.
          each: {type: Info, info: {expr: 'self.spec.parentRefs.map(r, {"ref": r})', labelsFromExpr: *parent}}
          aggregate:
            op: max
            by: [name, namespace, parent_group, parent_kind, parent_namespace, parent_name, parent_section_name,
                 parent_port]
        - name: route_parent_condition
          help: 1 for the present status and reason of each condition that a controller reports for a parent.
          each:
            type: Info
            info:
              expr: |
                self.status.parents.map(p, p.?conditions.orValue([]).map(c,
                  {"ref": p.parentRef, "controller": p.controllerName, "condition": c})).flatten()
              labelsFromPath: {controller_name: [controller]}
              labelsFromExpr: {<<: [*parent, *condition]}
          aggregate: *merge
    - {<<: *common, gvk: gateway.networking.k8s.io/GRPCRoute, resourcePlural: grpcroutes, metrics: *route}
    - {<<: *common, gvk: gateway.networking.k8s.io/TLSRoute, resourcePlural: tlsroutes, metrics: *route}
    - {<<: *common, gvk: gateway.networking.k8s.io/TCPRoute, resourcePlural: tcproutes, metrics: *route}
    - {<<: *common, gvk: gateway.networking.k8s.io/UDPRoute, resourcePlural: udproutes, metrics: *route}

    - <<: *common
      gvk: gateway.networking.k8s.io/BackendTLSPolicy
      resourcePlural: backendtlspolicies
      metrics:
        - name: policy_ancestor_condition
          help: 1 for the present status and reason of each condition that a controller reports for an ancestor.
          each:
            type: Info
            info:
              expr: |
                self.status.ancestors.map(a, a.?conditions.orValue([]).map(c,
                  {"ref": a.ancestorRef, "controller": a.controllerName, "condition": c})).flatten()
              labelsFromPath: {controller_name: [controller]}
              labelsFromExpr: {<<: [*parent, *condition]}
          aggregate: *merge
