# Valid by the CRDs of External Secrets 0.16.2.
apiVersion: external-secrets.io/v1beta1
kind: ExternalSecret
metadata: {name: generated, namespace: shop}
spec: {refreshInterval: "0", secretStoreRef: {}}
status: {refreshTime: null}
---
apiVersion: external-secrets.io/v1beta1
kind: ExternalSecret
metadata: {name: immutable-old, namespace: shop}
spec: {refreshInterval: 1h, target: {immutable: true}}
