apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: db, namespace: shop}
spec: {refreshInterval: 1h30m0s, secretStoreRef: {name: cloud, kind: ClusterSecretStore}, target: {name: db-login}}
status: {refreshTime: "2025-01-01T00:00:00Z"}
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: on-change, namespace: shop}
spec: {refreshPolicy: OnChange, refreshInterval: 1h, secretStoreRef: {name: vault}}
status: {refreshTime: "2025-01-01T00:01:00Z"}
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: immutable, namespace: shop}
spec: {refreshInterval: 1h, target: {immutable: true}}
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: nights, namespace: shop}
spec: {refreshInterval: 1h, syncWindows: {kind: allow, windows: [{schedule: 0 1 * * *, duration: 2h}]}}
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: new, namespace: shop}
spec: {secretStoreRef: {name: vault}}
---
apiVersion: external-secrets.io/v1alpha1
kind: PushSecret
metadata: {name: out, namespace: shop}
spec: {refreshInterval: 5m, secretStoreRefs: [{name: vault}], selector: {secret: {name: db-login}}}
status: {refreshTime: "2025-01-01T00:00:00Z"}
---
apiVersion: external-secrets.io/v1alpha1
kind: PushSecret
metadata: {name: new, namespace: shop}
spec: {secretStoreRefs: [{name: vault}], selector: {secret: {name: db-login}}}
---
apiVersion: external-secrets.io/v1
kind: SecretStore
metadata: {name: vault, namespace: shop}
spec: {provider: {vault: {server: "https://vault.example.com"}}}
---
apiVersion: external-secrets.io/v1
kind: ClusterSecretStore
metadata: {name: cloud}
spec: {provider: {aws: {service: SecretsManager, region: north-1}}}
---
apiVersion: external-secrets.io/v1
kind: ClusterExternalSecret
metadata: {name: pull}
spec: {externalSecretSpec: {}}
status: {provisionedNamespaces: [a, b], failedNamespaces: [{namespace: c}]}
---
apiVersion: external-secrets.io/v1alpha1
kind: ClusterPushSecret
metadata: {name: new}
spec: {pushSecretSpec: {secretStoreRefs: [{name: vault}], selector: {secret: {name: db-login}}}}
---
apiVersion: external-secrets.io/v1alpha1
kind: ClusterPushSecret
metadata: {name: push}
spec: {pushSecretSpec: {secretStoreRefs: [{name: vault}], selector: {secret: {name: db-login}}}}
status: {provisionedNamespaces: [a], failedNamespaces: [{namespace: b}, {namespace: c}]}
