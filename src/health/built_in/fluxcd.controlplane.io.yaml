# Flux Operator: fluxcd.controlplane.io/v1.
# Source: api/v1 and internal/controller of flux-operator 17c6aea.
spec:
  resources:
    # A disabled object keeps its last status.
    - gvk: fluxcd.controlplane.io/*
      health:
        suspended: self.metadata.annotations["fluxcd.controlplane.io/reconcile"].lowerAscii() == "disabled"
        reason: '"ReconciliationDisabled"'

    # To wait for a dependency is no failure: the dependency reports its own.
    - gvk: fluxcd.controlplane.io/ResourceSet
      health:
        progressing: |
          self.status.conditions.exists(c, c.type == "Ready" && c.?reason.orValue("") == "DependencyNotReady")
        reason: '"DependencyNotReady"'

    - gvk: fluxcd.controlplane.io/ResourceSet
      links:
        - dependsOn: self.spec.dependsOn
          where: self.status.conditions.exists(c, c.?reason.orValue("") == "DependencyNotReady")
        - dependsOn: self.spec.inputsFrom
          kind: ResourceSetInputProvider
          where: self.status.conditions.exists(c, c.?message.orValue("").contains("failed to compute inputs"))
        # A failed health check has the same reason as a failed apply.
        - manages: |
            self.status.?inventory.?entries.orValue([]).map(e, e.id.split("_"))
              .filter(id, size(id) == 4 && id[2] != "")
              .map(id, {"namespace": id[0], "name": id[1], "group": id[2], "kind": id[3]})
          where: |
            self.status.conditions.exists(c, c.type == "Ready" &&
              (c.status == "Unknown" || c.?message.orValue("").contains("health check failed")))
