# AWS Controllers for Kubernetes (ACK): the resources of every service, with or without a Ready condition.
spec:
  resources:
    # The reasons are prose, so the types tell what is wrong. Recoverable is an error that is retried,
    # such as a missing permission.
    - gvk: '*.services.k8s.aws/*'
      health:
        degraded: |
          self.status.conditions.exists(c,
            c.type in ["ACK.Terminal", "ACK.Recoverable"] && c.status == "True"
            || c.type == "ACK.ReferencesResolved" && c.status == "False")
        reason: |
          self.status.conditions.exists(c, c.type == "ACK.Terminal" && c.status == "True") ? "Terminal"
          : self.status.conditions.exists(c, c.type == "ACK.Recoverable" && c.status == "True")
          ? "Recoverable" : "ReferencesNotResolved"

    # Without an error, a resource that is not synced is being created or changed, or waits for another.
    - gvk: '*.services.k8s.aws/*'
      health:
        progressing: |
          !self.status.?conditions.orValue([]).exists(c,
            c.type in ["ACK.ResourceSynced", "Ready"] && c.status == "True")
        reason: 'size(self.status.?conditions.orValue([])) == 0 ? "NotObserved" : "NotSynced"'

    # A reference gives no kind, but the message does: `resource:KIND, namespace:NAMESPACE, name:NAME`.
    - gvk: '*.services.k8s.aws/*'
      links:
        - dependsOn: |
            self.status.conditions.filter(c, c.type == "ACK.ReferencesResolved" && c.status != "True")
              .map(c, [c.?message.orValue(""), c.?reason.orValue("")]).flatten()
              .filter(m, m.matches("resource:[A-Za-z0-9]+, namespace:[^ ,]+, name:"))
              .map(m, m.split("resource:")[-1].split(", ").map(part, part.split(":")[-1]))
              .map(w, {"kind": w[0], "namespace": w[1], "name": w[2]})
