# AWS Controllers for Kubernetes (ACK): the resources of every service, with or without a Ready condition.
# Source: aws-controllers-k8s/runtime at 95428e7b79a3, pkg/condition, pkg/errors and pkg/runtime;
# code-generator at d4aaca5e1dd6, rds-controller at 8b3f5f2746e2 and eks-controller at fcb7569892f5.
spec:
  resources:
    # The reasons are prose, so the types tell what is wrong. Recoverable is an error that is retried,
    # such as a missing permission, but also a wait for AWS to finish its work. A reference is Unknown both
    # while its target is on its way and when there is none. An account that has no role leaves the
    # other conditions as they were.
    - gvk: '*.services.k8s.aws/*'
      health:
        degraded: |
          self.status.conditions.exists(c,
            c.type == "ACK.Terminal" && c.status == "True"
            || c.type == "ACK.Recoverable" && c.status == "True" && !c.?message.orValue("").matches(
              "(?i)('([a-z]+ing[a-z-]*|maintenance|storage-optimization)' state|updating), cannot be modified")
            || c.type == "ACK.ReferencesResolved" && (c.status == "False" || c.status == "Unknown"
              && !c.?reason.orValue(c.?message.orValue("not synced")).contains("not synced"))
            || c.?message.orValue("") == "IAM Role is not available")
        reason: |
          self.status.conditions.exists(c, c.type == "ACK.Terminal" && c.status == "True") ? "Terminal"
          : self.status.conditions.exists(c, c.type == "ACK.Recoverable" && c.status == "True")
          ? "Recoverable"
          : self.status.conditions.exists(c, c.?message.orValue("") == "IAM Role is not available")
          ? "RoleNotAvailable" : "ReferencesNotResolved"
        message: |
          (["ACK.Terminal", "ACK.Recoverable"]
            .map(name, self.status.conditions.filter(c, c.type == name && c.status == "True")).flatten()
            .map(c, c.?message.orValue(""))
          + self.status.conditions.filter(c, c.type in ["ACK.ReferencesResolved", "ACK.ResourceSynced"]
              && c.status != "True")
            .map(c, c.?reason.orValue(c.?message.orValue(""))))[0]

    # Without an error, a resource that is not synced is being created or changed, or waits for another.
    - gvk: '*.services.k8s.aws/*'
      health:
        progressing: |
          !self.status.?conditions.orValue([]).exists(c,
            c.type in ["ACK.ResourceSynced", "Ready"] && c.status == "True")
        reason: 'size(self.status.?conditions.orValue([])) == 0 ? "NotObserved" : "NotSynced"'
        message: |
          ["ACK.ReferencesResolved", "ACK.ResourceSynced"]
            .map(name, self.status.conditions.filter(c, c.type == name && c.status != "True")).flatten()
            .map(c, [c.?reason.orValue(""), c.?message.orValue("")]).flatten().filter(text, text != "")[0]

    # A reference gives no kind, but the message does: `resource:KIND, namespace:NAMESPACE, name:NAME`.
    - gvk: '*.services.k8s.aws/*'
      links:
        - dependsOn: |
            self.status.conditions.filter(c, c.type == "ACK.ReferencesResolved" && c.status != "True")
              .map(c, [c.?message.orValue(""), c.?reason.orValue("")]).flatten()
              .filter(m, m.matches("resource:[A-Za-z0-9]+, namespace:[^ ,]+, name:"))
              .map(m, m.split("resource:")[-1].split(", ").map(part, part.split(":")[-1]))
              .map(w, {"kind": w[0], "namespace": w[1], "name": w[2]})
