# Crossplane v1 and v2, and the providers whose groups end in crossplane.io.
# Source: crossplane/crossplane at 2d040d2daf4e, crossplane-runtime at 4e7ed235565d, and
# crossplane-contrib/provider-aws at 0ffd24298a0a.
spec:
  resources:
    # The annotation holds at once, and not every controller repeats it in a condition.
    - gvk: '*.crossplane.io/*'
      health:
        suspended: self.metadata.annotations["crossplane.io/paused"] == "true"
        reason: '"ReconcilePaused"'

    # Revisions that were replaced, and definitions that nobody has activated, rest for good.
    - gvk: pkg.crossplane.io/ProviderRevision
      health: &inactive
        suspended: self.spec.desiredState == "Inactive"
        reason: '"Inactive"'
    - {gvk: pkg.crossplane.io/ConfigurationRevision, health: *inactive}
    - {gvk: pkg.crossplane.io/FunctionRevision, health: *inactive}
    - gvk: apiextensions.crossplane.io/ManagedResourceDefinition
      health:
        suspended: self.spec.state == "Inactive"
        reason: '"Inactive"'

    - gvk: pkg.crossplane.io/Provider
      health: &new
        progressing: size(self.status.?conditions.orValue([])) == 0
        reason: '"NotObserved"'
    - {gvk: pkg.crossplane.io/Configuration, health: *new}
    - {gvk: pkg.crossplane.io/Function, health: *new}
    - {gvk: pkg.crossplane.io/ProviderRevision, health: *new}
    - {gvk: pkg.crossplane.io/ConfigurationRevision, health: *new}
    - {gvk: pkg.crossplane.io/FunctionRevision, health: *new}
    - {gvk: apiextensions.crossplane.io/CompositeResourceDefinition, health: *new}
    - {gvk: apiextensions.crossplane.io/ManagedResourceDefinition, health: *new}
    - {gvk: apiextensions.crossplane.io/Usage, health: *new}
    - {gvk: protection.crossplane.io/*, health: *new}
    - {gvk: ops.crossplane.io/*, health: *new}

    # A managed resource, known by its forProvider, is Synced before it has a Ready condition at all.
    # Until then it also reports an error while it waits for the ID of one that it refers to.
    - gvk: '*.crossplane.io/*'
      health:
        progressing: |
          self.status.?conditions.orValue([]).all(c, c.type != "Ready"
            && (c.status == "True" || c.?message.orValue("").contains("referenced field was empty")))
          && has(self.spec.forProvider)
        reason: 'size(self.status.?conditions.orValue([])) == 0 ? "NotObserved" : "Creating"'

    # Healthy may still be about the last revision. A failed pull has the reason of one that is under way,
    # and in some releases no message either. So only one that says that it waits is progressing.
    - gvk: pkg.crossplane.io/Provider
      health: &package
        suspended: |
          self.spec.revisionActivationPolicy == "Manual"
          && self.status.conditions.exists(c, c.?reason.orValue("") == "InactivePackageRevision")
        degraded: |
          self.status.conditions.exists(c, c.?reason.orValue("") == "UnpackingPackage"
            && !c.?message.orValue("").startsWith("Waiting"))
        progressing: |
          self.status.conditions.exists(c, c.type == "Installed" && c.status == "False")
          && !self.status.conditions.exists(c, c.type == "Healthy" && c.status == "False")
        reason: self.status.conditions.filter(c, c.type == "Installed")[0].reason
    - {gvk: pkg.crossplane.io/Configuration, health: *package}
    - {gvk: pkg.crossplane.io/Function, health: *package}
    - gvk: pkg.crossplane.io/Provider
      health: &installed
        progressing: self.status.conditions.all(c, c.type == "Installed")
        reason: '"HealthUnknown"'
    - {gvk: pkg.crossplane.io/Configuration, health: *installed}
    - {gvk: pkg.crossplane.io/Function, health: *installed}

    # These two conditions say whether any operation will be started.
    - gvk: ops.crossplane.io/CronOperation
      health: &operations
        degraded: |
          self.status.conditions.exists(c, c.?reason.orValue("") in ["ScheduleInvalid", "WatchFailed"])
        reason: self.status.conditions.filter(c, c.type in ["Scheduling", "Watching"])[0].reason
    - {gvk: ops.crossplane.io/WatchOperation, health: *operations}

    # A distribution is Unavailable while it is disabled, and while a change spreads to the edges.
    - gvk: cloudfront.aws.crossplane.io/Distribution
      health:
        suspended: |
          self.spec.forProvider.distributionConfig.enabled == false
          && self.status.conditions.exists(c, c.type == "Synced" && c.status == "True")
        progressing: |
          self.status.conditions.exists(c, c.?reason.orValue("") == "Unavailable")
          && self.status.conditions.exists(c, c.type == "Synced" && c.status == "True")
        reason: 'self.spec.forProvider.distributionConfig.?enabled.orValue(true) ? "Deploying" : "Disabled"'

    - gvk: '*.crossplane.io/*'
      links:
        # Only a namespaced managed resource says which kind of config it means.
        - dependsOn: self.spec.providerConfigRef
          kind: ProviderConfig
          where: self.status.conditions.exists(c, c.type == "Synced" && c.status == "False")
        # The Secret of one that is Ready still works, even if it cannot be synced.
        - provides: self.spec.writeConnectionSecretToRef
          kind: Secret
          group: ""
          where: '!self.status.?conditions.orValue([]).exists(c, c.type == "Ready" && c.status == "True")'
