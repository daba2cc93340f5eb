# Model-labelled objects, after External Secrets Operator's API types.
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: new, generation: 2}
expect: progressing NotObserved
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: synced, generation: 2}
status:
  conditions:
    - {type: Ready, status: "True", reason: SecretSynced}
expect: healthy
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: sync-failed, generation: 2}
status:
  conditions:
    - {type: Ready, status: "False", reason: SecretSyncedError}
expect: degraded SecretSyncedError
---
apiVersion: external-secrets.io/v1
kind: SecretStore
metadata: {name: valid, generation: 2}
status:
  conditions:
    - {type: Ready, status: "True", reason: Valid}
expect: healthy
---
apiVersion: external-secrets.io/v1
kind: SecretStore
metadata: {name: misconfigured, generation: 2}
status:
  conditions:
    - {type: Ready, status: "False", reason: InvalidProviderConfig}
expect: degraded InvalidProviderConfig
---
apiVersion: external-secrets.io/v1beta1
kind: ClusterExternalSecret
metadata: {name: partly, generation: 2}
status:
  failedNamespaces: [{namespace: shop}]
  conditions:
    - {type: Ready, status: "True"}
    - {type: PartiallyReady, status: "True"}
expect: degraded NamespacesFailed
---
apiVersion: external-secrets.io/v1beta1
kind: ClusterExternalSecret
metadata: {name: recovered, generation: 2}
status:
  conditions:
    - {type: NotReady, status: "True"}
    - {type: Ready, status: "True"}
expect: healthy
---
apiVersion: external-secrets.io/v1
kind: ClusterExternalSecret
metadata: {name: names-its-namespaces, generation: 2}
status:
  failedNamespaces: [{namespace: shop, reason: already exists}, {namespace: mail}]
expect: degraded NamespacesFailed
expectMessage: "shop: already exists; mail"
---
apiVersion: external-secrets.io/v1
kind: SecretStore
metadata: {name: cannot-be-validated, generation: 2}
status:
  conditions:
    - {type: Ready, status: "True", reason: ValidationUnknown}
expect: healthy
