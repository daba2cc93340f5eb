# Flux 2: the groups under toolkit.fluxcd.io from v1beta1 to v1 and v2, and source.extensions.fluxcd.io.
# Source: kustomize-controller 186fb3b, helm-controller 0f61a86, source-controller 39b711b1, fluxcd/pkg e2cfd1a2,
# image-reflector-controller debe2aa, image-automation-controller d36e2ea and 6e09395, source-watcher 825fa15
# and helm e9b85e4de.
spec:
  resources:
    # A suspended object keeps its last status, or never gets one, so this comes before the rules below.
    - gvk: '*.fluxcd.io/*'
      health:
        suspended: self.spec.suspend
    - gvk: source.extensions.fluxcd.io/ArtifactGenerator
      health:
        suspended: self.metadata.annotations["source.extensions.fluxcd.io/reconcile"].lowerAscii() == "disabled"
        reason: '"ReconciliationDisabled"'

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
    # To wait for a dependency is no failure: the dependency reports its own. Nor is a health check that
    # a newer revision has cut short.
    - gvk: '*.fluxcd.io/*'
      health:
        degraded: |
          self.status.conditions.exists(c, c.type == "Ready" && c.status == "False" &&
            !(c.?reason.orValue("") in ["DependencyNotReady", "HealthCheckCanceled", "Progressing"]) &&
            (!has(c.observedGeneration) || c.observedGeneration >= self.metadata.?generation.orValue(0)))
        progressing: |
          self.status.conditions.exists(c, c.type == "Ready" &&
            c.?reason.orValue("") in ["DependencyNotReady", "HealthCheckCanceled"])
        reason: self.status.conditions.filter(c, c.type == "Ready")[0].reason

    # With test.ignoreFailures, a release is Ready although TestSuccess is false.
    - gvk: helm.toolkit.fluxcd.io/HelmRelease
      health:
        healthy: |
          self.status.observedGeneration == self.metadata.generation &&
          self.status.conditions.exists(c, c.type == "Ready" && c.status == "True") &&
          !self.status.conditions.exists(c, c.type in ["Reconciling", "Stalled"] && c.status == "True")

    - gvk: kustomize.toolkit.fluxcd.io/Kustomization
      links:
        # A wrong path has the same reason as a source with no artifact.
        - dependsOn: self.spec.sourceRef
          reasons: [ArtifactFailed]
          where: '!self.status.conditions.exists(c, c.?message.orValue("").contains("path not found"))'
        - {dependsOn: self.spec.dependsOn, kind: Kustomization, reasons: [DependencyNotReady]}
        # These have no reason of their own, so the message must name them.
        - dependsOn: |
            [self.spec.?kubeConfig.?secretRef.orValue({}), self.spec.?decryption.?secretRef.orValue({})]
              .filter(r, has(r.name) && self.status.conditions.exists(c,
                c.?message.orValue("").contains('"' + r.name + '" not found')))
          kind: Secret
          group: ""
        - dependsOn: |
            self.spec.postBuild.substituteFrom.filter(r, self.status.conditions.exists(c,
              c.?message.orValue("").contains('"' + r.name + '" not found')))
          group: ""
        # `wait` checks all that was applied, in place of healthChecks. A kubeConfig leads to another cluster.
        - manages: &inventory |
            self.status.?inventory.?entries.orValue([]).map(e, e.id.split("_"))
              .filter(id, size(id) == 4 && id[2] != "")
              .map(id, {"namespace": id[0], "name": id[1], "group": id[2], "kind": id[3]})
          reasons: [HealthCheckFailed, Progressing*]
          where: '!has(self.spec.kubeConfig) && self.spec.?wait.orValue(false)'
        - dependsOn: self.spec.healthChecks
          reasons: [HealthCheckFailed, Progressing*]
          where: '!has(self.spec.kubeConfig) && !self.spec.?wait.orValue(false)'

    - gvk: helm.toolkit.fluxcd.io/HelmRelease
      links:
        - {dependsOn: self.spec.chartRef, reasons: &no-chart [SourceNotReady, ArtifactFailed]}
        - {dependsOn: self.spec.chart.spec.sourceRef, reasons: *no-chart}
        # With `manages`, a release that has no chart would also be put down to its workloads.
        - {dependsOn: self.status.helmChart, kind: HelmChart, reasons: *no-chart}
        - {dependsOn: self.spec.dependsOn, kind: HelmRelease, reasons: [DependencyNotReady]}
        - dependsOn: self.spec.valuesFrom.filter(v, !v.?optional.orValue(false))
          group: ""
          reasons: [ValuesError]
        - {dependsOn: self.spec.kubeConfig.secretRef, kind: Secret, group: "", reasons: [RESTClientError]}
        # A bad template fails with the same reasons as a wait that has run out.
        - manages: *inventory
          reasons: [InstallFailed, UpgradeFailed, Rollback*, UninstallSucceeded, Progressing*]
          where: |
            !has(self.spec.kubeConfig) && self.status.conditions.exists(c,
              c.type == "Ready" && c.status == "Unknown" || c.type in ["Ready", "Released"] &&
              c.?message.orValue("").matches(
                "timed out|timeout waiting|deadline exceeded|stalled resources|not ready[.] status: "))

    # A chart logs in with the Secret of its repository.
    - gvk: source.toolkit.fluxcd.io/HelmChart
      links:
        - {dependsOn: self.spec.sourceRef, reasons: [SourceUnavailable, NoSourceArtifact, AuthenticationFailed]}
    # A failed download has the same reason as a source that is absent or has no artifact.
    - gvk: source.extensions.fluxcd.io/ArtifactGenerator
      links:
        - dependsOn: self.spec.sources
          where: self.status.conditions.exists(c, c.?message.orValue("").startsWith("get sources failed"))
    - gvk: source.toolkit.fluxcd.io/*
      links:
        - {dependsOn: self.spec.secretRef, kind: Secret, group: "", reasons: [AuthenticationFailed]}
        - {dependsOn: 'self.spec.include.map(i, i.repository)', kind: GitRepository, reasons: [NotFound, NoArtifact]}
    - gvk: image.toolkit.fluxcd.io/ImagePolicy
      links:
        - {dependsOn: self.spec.imageRepositoryRef, kind: ImageRepository, reasons: [DependencyNotReady]}
    # It clones for itself, with the address and the credentials of its GitRepository.
    - gvk: image.toolkit.fluxcd.io/ImageUpdateAutomation
      links:
        - dependsOn: self.spec.sourceRef
          kind: GitRepository
          reasons: [SourceManagerFailed, InvalidSourceConfiguration, GitOperationFailed, GitRepositoryNotAvailable]
