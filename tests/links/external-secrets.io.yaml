# Model-labelled objects, after External Secrets Operator's controllers.
# A store fails.
apiVersion: external-secrets.io/v1
kind: SecretStore
metadata: {name: vault, namespace: store}
status: {conditions: [{type: Ready, status: "False", reason: InvalidProviderConfig}]}
expectCause: itself
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: db, namespace: store}
spec: {secretStoreRef: {name: vault}}
status:
  conditions:
    - {type: Ready, status: "False", reason: SecretSyncedError, message: could not get secret data from provider}
expectCause: SecretStore/vault
---
apiVersion: external-secrets.io/v1alpha1
kind: PushSecret
metadata: {name: out, namespace: store}
spec: {secretStoreRefs: [{name: vault}]}
status: {conditions: [{type: Ready, status: "False", reason: Errored}]}
expectCause: SecretStore/vault
---
# These fail to write, which is not up to the store.
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: twin, namespace: store}
spec: {secretStoreRef: {name: vault}}
status:
  conditions:
    - {type: Ready, status: "False", reason: SecretSyncedError, message: target is owned by another ExternalSecret}
expectCause: itself
---
apiVersion: external-secrets.io/v1
kind: ClusterSecretStore
metadata: {name: shared}
status: {conditions: [{type: Ready, status: "False", reason: InvalidProviderConfig}]}
expectCause: itself
---
apiVersion: external-secrets.io/v1
kind: ClusterExternalSecret
metadata: {name: everywhere}
spec: {externalSecretSpec: {secretStoreRef: {kind: ClusterSecretStore, name: shared}}}
status: {failedNamespaces: [{namespace: shop}]}
expectCause: itself
---
apiVersion: external-secrets.io/v1alpha1
kind: ClusterPushSecret
metadata: {name: from-everywhere}
spec: {pushSecretSpec: {secretStoreRefs: [{kind: ClusterSecretStore, name: shared}]}}
status: {failedNamespaces: [{namespace: shop}]}
expectCause: itself
---
# A Secret to push was never made.
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: absent, namespace: push}
spec: {target: {name: token}}
status:
  conditions:
    - {type: Ready, status: "False", reason: SecretSyncedError, message: could not get secret data from provider}
expectCause: itself
---
apiVersion: external-secrets.io/v1alpha1
kind: PushSecret
metadata: {name: waits, namespace: push}
spec: {selector: {secret: {name: token}}}
status: {conditions: [{type: Ready, status: "False", reason: Errored, message: could not get source secret}]}
expectCause: ExternalSecret/absent
---
# Another is only stale, and the provider refuses it.
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: stale, namespace: push}
spec: {target: {}}
status:
  conditions:
    - {type: Ready, status: "False", reason: SecretSyncedError, message: could not get secret data from provider}
expectCause: itself
---
apiVersion: external-secrets.io/v1alpha1
kind: PushSecret
metadata: {name: refused, namespace: push}
spec: {selector: {secret: {name: stale}}}
status: {conditions: [{type: Ready, status: "False", reason: Errored, message: "set secret failed: access denied"}]}
expectCause: itself
