# Operator Lifecycle Manager: operators.coreos.com/v1alpha1 and v1.
# Source: operator-framework/operator-lifecycle-manager at 992bb097749e, with operator-framework/api v0.45.0.
spec:
  resources:
    - gvk: operators.coreos.com/CatalogSource
      health: &new
        progressing: '!has(self.status)'
        reason: '"NotObserved"'
    - {gvk: operators.coreos.com/ClusterServiceVersion, health: *new}
    - {gvk: operators.coreos.com/InstallPlan, health: *new}
    - {gvk: operators.coreos.com/OperatorGroup, health: *new}
    - {gvk: operators.coreos.com/Subscription, health: *new}

    # Faults come first, whatever the state.
    - gvk: operators.coreos.com/Subscription
      health:
        degraded: |
          self.status.conditions.exists(c,
            c.status == "True" && c.type in ["ResolutionFailed", "InstallPlanFailed", "BundleUnpackFailed"])
        reason: |
          self.status.conditions.filter(c,
            c.status == "True" && c.type in ["ResolutionFailed", "InstallPlanFailed", "BundleUnpackFailed"])[0].reason

    # The condition is true for any catalog in sight that is unhealthy, but only its own is a fault.
    - gvk: operators.coreos.com/Subscription
      health:
        degraded: |
          self.status.conditions.exists(c, c.type == "CatalogSourcesUnhealthy" && c.status == "True")
          && !self.status.?catalogHealth.orValue([]).exists(h, h.healthy
            && h.catalogSourceRef.name == self.spec.source && h.catalogSourceRef.namespace == self.spec.sourceNamespace)
        reason: self.status.conditions.filter(c, c.type == "CatalogSourcesUnhealthy")[0].reason

    # With manual approval a plan may wait for ever, while the version that is installed, if any, runs on.
    - gvk: operators.coreos.com/Subscription
      health:
        suspended: |
          !has(self.status.installedCSV)
          && self.status.conditions.exists(c, c.?reason.orValue("") == "RequiresApproval")
        healthy: self.status.conditions.exists(c, c.?reason.orValue("") == "RequiresApproval")
        reason: '"RequiresApproval"'

    # Old plans are cleaned up, so a missing one is no fault once its version is installed.
    - gvk: operators.coreos.com/Subscription
      health:
        progressing: |
          self.status.?state.orValue("") in ["", "UpgradeAvailable"]
          || self.status.state == "UpgradePending"
            && self.status.conditions.exists(c, c.type == "CatalogSourcesUnhealthy" && c.status == "True")
        healthy: |
          self.status.state == "AtLatestKnown" && has(self.status.installedCSV)
          && self.status.conditions.exists(c,
            c.type in ["InstallPlanMissing", "CatalogSourcesUnhealthy"] && c.status == "True")
        reason: self.status.?state.orValue("Resolving")
        message: |
          self.status.conditions.filter(c,
            c.type in ["BundleUnpacking", "InstallPlanPending"] && c.status == "True")[0].message

    # InstallReady comes before Installing, and the reason says more than the phase. The conditions are a history.
    # One that fails and then lacks a requirement goes back to Pending, and stays there.
    - gvk: operators.coreos.com/ClusterServiceVersion
      health:
        degraded: |
          self.status.phase == "Failed"
          || self.status.reason == "RequirementsNotMet" && self.status.conditions[-2].phase == "Failed"
        progressing: self.status.phase in ["Pending", "InstallReady", "Installing", "Replacing"]
        reason: self.status.?reason.orValue(self.status.phase)
        message: self.status.message
        since: self.status.lastTransitionTime

    - gvk: operators.coreos.com/InstallPlan
      health:
        suspended: self.status.phase == "RequiresApproval"
        reason: self.status.phase

    # A catalog reports the state of the gRPC connection to it, or else why it has no server.
    - gvk: operators.coreos.com/CatalogSource
      health:
        healthy: self.status.connectionState.lastObservedState in ["READY", "IDLE"]
    - gvk: operators.coreos.com/CatalogSource
      health:
        degraded: self.status.reason.endsWith("Error")
        reason: self.status.reason
    - gvk: operators.coreos.com/CatalogSource
      health:
        degraded: self.status.connectionState.lastObservedState == "TRANSIENT_FAILURE"
        reason: '"TransientFailure"'
        message: '"no connection to " + self.status.connectionState.address'
    - gvk: operators.coreos.com/CatalogSource
      health:
        progressing: self.status.connectionState.lastObservedState == "CONNECTING"
        reason: '"Connecting"'

    # A group has a condition only while something is wrong.
    - gvk: operators.coreos.com/OperatorGroup
      health:
        degraded: self.status.conditions.exists(c, c.status == "True")
        healthy: has(self.status.lastUpdated)
        reason: self.status.conditions.filter(c, c.status == "True")[0].reason

    - gvk: operators.coreos.com/Subscription
      links:
        - dependsOn: self.spec.sourceNamespace + "/" + self.spec.source
          kind: CatalogSource
          where: |
            self.status.conditions.exists(c,
              c.status == "True" && c.type in ["CatalogSourcesUnhealthy", "ResolutionFailed"])
        - manages: self.status.installPlanRef
          kind: InstallPlan
          where: |
            self.status.conditions.exists(c,
              c.status == "True" && c.type in ["InstallPlanFailed", "InstallPlanPending"])
        # Any catalog in sight that does not answer stops the resolution, and the message names it.
        - dependsOn: |
            self.status.catalogHealth.map(h, h.catalogSourceRef.namespace + "/" + h.catalogSourceRef.name).filter(name,
              self.status.conditions.exists(c, c.?message.orValue("").contains("catalogsource " + name + ":")))
          kind: CatalogSource
          reasons: [ErrorPreventedResolution]
    # It is copied, status and all, to each namespace that its operator serves.
    - gvk: operators.coreos.com/ClusterServiceVersion
      links:
        - {dependsOn: 'self.metadata.labels["olm.copiedFrom"] + "/" + self.metadata.name', kind: ClusterServiceVersion}
