# Gateway API: v1, v1beta1 and the alpha versions.
# Source: apis/v1 of gateway-api 4564255ac.
spec:
  resources:
    - gvk: gateway.networking.k8s.io/GatewayClass
      health: &new
        progressing: size(self.status.?conditions.orValue([])) == 0
        reason: '"NotObserved"'
    - {gvk: gateway.networking.k8s.io/Gateway, health: *new}
    - {gvk: gateway.networking.k8s.io/ListenerSet, health: *new}

    # Until a controller writes a status, the CRD's default stands in, with conditions that are dated 1970.
    - gvk: gateway.networking.k8s.io/GatewayClass
      health: &defaulted
        progressing: |
          self.status.conditions.all(c, c.status == "Unknown" && c.?lastTransitionTime.orValue("").startsWith("1970-"))
        reason: '"Pending"'
        since: self.metadata.creationTimestamp
    - {gvk: gateway.networking.k8s.io/Gateway, health: *defaulted}
    - {gvk: gateway.networking.k8s.io/ListenerSet, health: *defaulted}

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

    - gvk: gateway.networking.k8s.io/Gateway
      links:
        - dependsOn: self.spec.gatewayClassName
          kind: GatewayClass
          where: '!self.status.?conditions.orValue([]).exists(c, c.type == "Accepted" && c.status == "True")'
        - &certificates
          dependsOn: |
            self.spec.listeners.filter(l, self.status.listeners.exists(s, s.name == l.name
              && s.?conditions.orValue([]).exists(c, c.?reason.orValue("") == "InvalidCertificateRef")))
              .map(l, l.?tls.?certificateRefs.orValue([]))
          kind: Secret
          group: ""
        # The other listeners' Secrets explain nothing. Nor do its parts, such as Certificates, unless it lacks pods.
        - &others
          {dependsOn: 'self.spec.listeners.map(l, l.?tls.?certificateRefs.orValue([]))', group: "", where: 'false'}
        - {manages: '[]', reasons: [NoResources]}
    - {gvk: gateway.networking.k8s.io/ListenerSet, links: [*certificates, *others]}

    # Each implementation has its own reasons for a parent in trouble, so those that blame the route are
    # ruled out instead.
    - gvk: gateway.networking.k8s.io/HTTPRoute
      links: &route
        - dependsOn: self.spec.parentRefs
          kind: Gateway
          group: gateway.networking.k8s.io
          where: |
            size(self.status.?parents.orValue([])) == 0 || self.status.parents.exists(p,
              !p.?conditions.orValue([]).exists(c, c.type == "Accepted" && (c.status == "True"
                || c.?reason.orValue("") in
                  ["NotAllowedByListeners", "NoMatchingListenerHostname", "UnsupportedValue", "IncompatibleFilters"]
                || c.?reason.orValue("") == "NoMatchingParent"
                  && (has(p.parentRef.sectionName) || has(p.parentRef.port)))))
        - dependsOn: self.spec.rules.map(r, r.?backendRefs.orValue([]))
          kind: Service
          group: ""
          where: |
            self.status.parents.exists(p,
              p.?conditions.orValue([]).exists(c, c.?reason.orValue("") == "BackendNotFound"))
    - {gvk: gateway.networking.k8s.io/GRPCRoute, links: *route}
    - {gvk: gateway.networking.k8s.io/TLSRoute, links: *route}
    - {gvk: gateway.networking.k8s.io/TCPRoute, links: *route}
    - {gvk: gateway.networking.k8s.io/UDPRoute, links: *route}
