# Flux 2: the groups under toolkit.fluxcd.io from v1beta1 to v1 and v2, and source.extensions.fluxcd.io.
spec:
  resources:
    # A suspended object keeps its last status, or never gets one, so this comes before the rules below.
    - gvk: '*.fluxcd.io/*'
      health:
        suspended: self.spec.suspend

    # Since Flux 2.2 an OCI repository is only an address, which nothing reconciles.
    - gvk: source.toolkit.fluxcd.io/HelmRepository
      health:
        healthy: self.spec.type == "oci" && size(self.status.?conditions.orValue([])) == 0

    # These get conditions as soon as their controller sees them. Alert and Provider have none from v1beta3.
    - gvk: helm.toolkit.fluxcd.io/HelmRelease
      health: &new
        progressing: size(self.status.?conditions.orValue([])) == 0
        reason: '"NotObserved"'
    - {gvk: image.toolkit.fluxcd.io/*, health: *new}
    - {gvk: kustomize.toolkit.fluxcd.io/Kustomization, health: *new}
    - {gvk: notification.toolkit.fluxcd.io/Receiver, health: *new}
    - {gvk: source.extensions.fluxcd.io/ArtifactGenerator, health: *new}
    - {gvk: source.toolkit.fluxcd.io/*, health: *new}

    # Flux retries a failure under Reconciling=True, so that is no sign of progress beside Ready=False.
    # To wait for a dependency is no failure: the dependency reports its own.
    - gvk: '*.fluxcd.io/*'
      health:
        degraded: |
          self.status.conditions.exists(c, c.type == "Ready" && c.status == "False" &&
            !(c.?reason.orValue("") in ["DependencyNotReady", "Progressing"]) &&
            (!has(c.observedGeneration) || c.observedGeneration >= self.metadata.?generation.orValue(0)))
        progressing: |
          self.status.conditions.exists(c, c.type == "Ready" && c.?reason.orValue("") == "DependencyNotReady")
        reason: self.status.conditions.filter(c, c.type == "Ready")[0].reason

    # With test.ignoreFailures, a release is Ready although TestSuccess is false.
    - gvk: helm.toolkit.fluxcd.io/HelmRelease
      health:
        healthy: |
          self.status.observedGeneration == self.metadata.generation &&
          self.status.conditions.exists(c, c.type == "Ready" && c.status == "True") &&
          !self.status.conditions.exists(c, c.type in ["Reconciling", "Stalled"] && c.status == "True")
