# External Secrets Operator: external-secrets.io/v1, v1beta1 and v1alpha1. Generators have no status.
# Source: API types and controllers of external-secrets cc5bfbc22.
spec:
  resources:
    # Older releases say PartiallyReady=True when some namespaces have failed.
    - gvk: external-secrets.io/ClusterExternalSecret
      health: &namespaces
        degraded: size(self.status.failedNamespaces) > 0
        reason: '"NamespacesFailed"'
        message: |
          self.status.failedNamespaces.map(n, n.namespace + (has(n.reason) ? ": " + n.reason : "")).join("; ")
    - {gvk: external-secrets.io/ClusterPushSecret, health: *namespaces}

    - gvk: external-secrets.io/ExternalSecret
      health: &new
        progressing: size(self.status.?conditions.orValue([])) == 0
        reason: '"NotObserved"'
    - {gvk: external-secrets.io/ClusterExternalSecret, health: *new}
    - {gvk: external-secrets.io/SecretStore, health: *new}
    - {gvk: external-secrets.io/ClusterSecretStore, health: *new}
    - {gvk: external-secrets.io/PushSecret, health: *new}
    - {gvk: external-secrets.io/ClusterPushSecret, health: *new}

    # Older releases never take NotReady=True back. The condition that holds is the last.
    - gvk: external-secrets.io/ClusterExternalSecret
      health:
        healthy: self.status.conditions[-1].type == "Ready" && self.status.conditions[-1].status == "True"

    - gvk: external-secrets.io/ExternalSecret
      links:
        # A failure to write the Secret has the same reason as one to read the store.
        - dependsOn: |
            [self.spec.?secretStoreRef.orValue({})] +
            (self.spec.?data.orValue([]) + self.spec.?dataFrom.orValue([]))
              .filter(d, has(d.sourceRef.storeRef)).map(d, d.sourceRef.storeRef)
          kind: SecretStore
          where: |
            !self.status.?conditions.orValue([]).exists(c,
              c.?message.orValue("").matches("^could not (update|delete) |^target is owned|^failed to take ownership"))
        - provides: 'self.spec.?target.?name.orValue("") == "" ? self.metadata.name : self.spec.target.name'
          kind: Secret
          group: ""
          where: self.spec.?target.?creationPolicy.orValue("") != "None"
    - gvk: external-secrets.io/PushSecret
      links:
        - {dependsOn: self.spec.secretStoreRefs, kind: SecretStore}
        - dependsOn: self.spec.selector.secret.name
          kind: Secret
          group: ""
          where: |
            self.status.conditions.exists(c, c.reason == "SourceDeleted" || c.message == "could not get source secret")
    # These fail when they cannot write their parts. The parts' store and health do not come into that.
    - gvk: external-secrets.io/ClusterExternalSecret
      links:
        - {manages: self.spec.externalSecretSpec.secretStoreRef, kind: SecretStore, where: 'false'}
    - gvk: external-secrets.io/ClusterPushSecret
      links: [{manages: self.spec.pushSecretSpec.secretStoreRefs, kind: SecretStore, where: 'false'}]
