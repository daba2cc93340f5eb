# Model-labelled objects, after cert-manager's controllers.
# An issuer fails, because the certificate of its CA does.
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: root, namespace: ca}
spec: {secretName: root}
status: {conditions: [{type: Ready, status: "False", reason: Expired}]}
expectCause: itself
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata: {name: ca, namespace: ca}
spec: {ca: {secretName: root}}
status: {conditions: [{type: Ready, status: "False", reason: ErrGetKeyPair}]}
expectCause: Certificate/root
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: web, namespace: ca}
spec: {secretName: web, issuerRef: {name: ca}}
status:
  conditions:
    - {type: Ready, status: "False", reason: DoesNotExist}
    - {type: Issuing, status: "True", reason: DoesNotExist}
expectCause: Certificate/root
---
# A denial is not the issuer's doing.
apiVersion: cert-manager.io/v1
kind: CertificateRequest
metadata: {name: denied, namespace: ca}
spec: {issuerRef: {name: ca}}
status: {conditions: [{type: Ready, status: "False", reason: Denied}, {type: Denied, status: "True"}]}
expectCause: itself
---
# The solver cannot write its DNS record.
apiVersion: cert-manager.io/v1
kind: ClusterIssuer
metadata: {name: acme}
status: {conditions: [{type: Ready, status: "True"}]}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: shop, namespace: dns}
spec: {secretName: shop, issuerRef: {kind: ClusterIssuer, name: acme}}
status:
  conditions:
    - {type: Ready, status: "False", reason: DoesNotExist}
    - {type: Issuing, status: "True", reason: DoesNotExist}
expectCause: Challenge/shop-1
---
apiVersion: cert-manager.io/v1
kind: CertificateRequest
metadata:
  name: shop-1
  namespace: dns
  ownerReferences: [{apiVersion: cert-manager.io/v1, kind: Certificate, name: shop, controller: true}]
spec: {issuerRef: {kind: ClusterIssuer, name: acme}}
status: {conditions: [{type: Ready, status: "False", reason: Pending}]}
expectCause: Challenge/shop-1
---
apiVersion: acme.cert-manager.io/v1
kind: Order
metadata:
  name: shop-1
  namespace: dns
  ownerReferences: [{apiVersion: cert-manager.io/v1, kind: CertificateRequest, name: shop-1, controller: true}]
spec: {issuerRef: {kind: ClusterIssuer, name: acme}}
status: {state: pending}
expectCause: Challenge/shop-1
---
apiVersion: acme.cert-manager.io/v1
kind: Challenge
metadata:
  name: shop-1
  namespace: dns
  ownerReferences: [{apiVersion: acme.cert-manager.io/v1, kind: Order, name: shop-1, controller: true}]
spec: {issuerRef: {kind: ClusterIssuer, name: acme}}
status: {state: pending, processing: true, presented: false, reason: access denied}
expectCause: itself
