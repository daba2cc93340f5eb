# Flux Operator: fluxcd.controlplane.io/v1.
# Source: api/v1 and internal/controller of flux-operator 17c6aea, and ssa of fluxcd/pkg e2cfd1a2.
spec:
  resources:
    # A disabled object keeps its last status.
    - gvk: fluxcd.controlplane.io/*
      health:
        suspended: self.metadata.annotations["fluxcd.controlplane.io/reconcile"].lowerAscii() == "disabled"
        reason: '"ReconciliationDisabled"'

    # To wait for a dependency is no failure: the dependency reports its own. Nor is a health check that is cut short.
    - gvk: fluxcd.controlplane.io/*
      health:
        progressing: |
          self.status.conditions.exists(c, c.type == "Ready" &&
            c.?reason.orValue("") in ["DependencyNotReady", "HealthCheckCanceled"])
        reason: self.status.conditions.filter(c, c.type == "Ready")[0].reason

    - gvk: fluxcd.controlplane.io/ResourceSet
      links:
        - dependsOn: self.spec.dependsOn
          where: self.status.conditions.exists(c, c.?reason.orValue("") == "DependencyNotReady")
        - dependsOn: self.spec.inputsFrom
          kind: ResourceSetInputProvider
          where: self.status.conditions.exists(c, c.?message.orValue("").contains("failed to compute inputs"))
        # A failed health check has the same reason as a failed apply. Only `wait` and `steps` check anything.
        - manages: |
            self.status.?inventory.?entries.orValue([]).map(e, e.id.split("_"))
              .filter(id, size(id) == 4 && id[2] != "")
              .map(id, {"namespace": id[0], "name": id[1], "group": id[2], "kind": id[3]})
          where: |
            (self.spec.?wait.orValue(false) || has(self.spec.steps)) && self.status.conditions.exists(c,
              c.type == "Ready" && (c.status == "Unknown" ||
                c.?message.orValue("").matches("timeout waiting for|stalled resources")))
