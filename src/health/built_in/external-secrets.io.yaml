# External Secrets Operator: external-secrets.io/v1, v1beta1 and v1alpha1. Generators have no status.
spec:
  resources:
    # Older releases say PartiallyReady=True when some namespaces have failed.
    - gvk: external-secrets.io/ClusterExternalSecret
      health: &namespaces
        degraded: size(self.status.failedNamespaces) > 0
        reason: '"NamespacesFailed"'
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
