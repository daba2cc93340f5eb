apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: web, namespace: shop}
spec: {secretName: web-tls, issuerRef: {name: public, kind: ClusterIssuer}}
status: {notBefore: "2025-01-01T00:00:00Z", notAfter: "2025-04-01T00:00:00Z", renewalTime: "2025-03-02T00:00:00Z"}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: failing, namespace: shop}
spec: {secretName: failing-tls, issuerRef: {name: hsm, kind: HsmIssuer, group: pki.example.com}}
status: {failedIssuanceAttempts: 3, lastFailureTime: "2025-01-01T00:00:00Z"}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: new, namespace: shop}
spec: {secretName: new-tls, issuerRef: {name: own}}
---
{apiVersion: cert-manager.io/v1, kind: Issuer, metadata: {name: own, namespace: shop}, spec: {selfSigned: {}}}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata: {name: vault, namespace: shop}
spec: {vault: {server: "https://vault.example.com", path: pki/sign/shop, auth: {tokenSecretRef: {name: vault}}}}
---
apiVersion: cert-manager.io/v1
kind: ClusterIssuer
metadata: {name: public}
spec: {acme: {server: "https://acme.example.com/directory", privateKeySecretRef: {name: account}}}
