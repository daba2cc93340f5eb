# Gateway API: v1, v1beta1 and the alpha versions.
spec:
  resources:
    - gvk: gateway.networking.k8s.io/GatewayClass
      health: &new
        progressing: size(self.status.?conditions.orValue([])) == 0
        reason: '"NotObserved"'
    - {gvk: gateway.networking.k8s.io/Gateway, health: *new}
    - {gvk: gateway.networking.k8s.io/ListenerSet, health: *new}

    # The controller of each parent writes an entry. A route that names no parent may never get one.
    - gvk: gateway.networking.k8s.io/HTTPRoute
      health: &no-parents
        progressing: |
          size(self.spec.parentRefs) > 0
          && self.status.?parents.orValue([]).all(p, size(p.?conditions.orValue([])) == 0)
        reason: '"NotObserved"'
    - {gvk: gateway.networking.k8s.io/GRPCRoute, health: *no-parents}
    - {gvk: gateway.networking.k8s.io/TLSRoute, health: *no-parents}
    - {gvk: gateway.networking.k8s.io/TCPRoute, health: *no-parents}
    - {gvk: gateway.networking.k8s.io/UDPRoute, health: *no-parents}

    # A policy on a Service that no route uses has no ancestors, so only an empty entry tells of waiting.
    - gvk: gateway.networking.k8s.io/BackendTLSPolicy
      health:
        progressing: |
          size(self.status.ancestors) > 0
          && self.status.ancestors.all(a, size(a.?conditions.orValue([])) == 0)
        reason: '"NotObserved"'
