# Model-labelled objects, after cert-manager's API types.
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: new, generation: 2}
expect: progressing NotObserved
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: issued, generation: 2}
status:
  conditions:
    - {type: Ready, status: "True", reason: Ready}
expect: healthy
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: first-issuance, generation: 2}
status:
  conditions:
    - {type: Ready, status: "False", reason: DoesNotExist}
    - {type: Issuing, status: "True", reason: DoesNotExist}
expect: progressing Issuing
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: renewing, generation: 2}
status:
  conditions:
    - {type: Ready, status: "True", reason: Ready}
    - {type: Issuing, status: "True", reason: Renewing}
expect: progressing Issuing
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: expired-while-issuing, generation: 2}
status:
  conditions:
    - {type: Ready, status: "False", reason: Expired}
    - {type: Issuing, status: "True", reason: Renewing}
expect: degraded Expired
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: expired-after-failures, generation: 2}
status:
  lastFailureTime: "2026-01-02T03:04:05Z"
  conditions:
    - {type: Ready, status: "False", reason: Expired}
    - {type: Issuing, status: "False", reason: Failed}
expect: degraded Expired
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: renewal-denied, generation: 2}
status:
  lastFailureTime: "2026-01-02T03:04:05Z"
  conditions:
    - {type: Ready, status: "True", reason: Ready}
    - {type: Issuing, status: "False", reason: Denied}
expect: degraded IssuingFailed
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: retrying, generation: 2}
status:
  lastFailureTime: "2026-01-02T03:04:05Z"
  conditions:
    - {type: Ready, status: "False", reason: DoesNotExist}
    - {type: Issuing, status: "True", reason: DoesNotExist}
expect: degraded IssuingFailed
---
apiVersion: cert-manager.io/v1
kind: CertificateRequest
metadata: {name: only-approved, generation: 2}
status:
  conditions:
    - {type: Approved, status: "True"}
expect: progressing Pending
---
apiVersion: cert-manager.io/v1
kind: CertificateRequest
metadata: {name: signed, generation: 2}
status:
  conditions:
    - {type: Approved, status: "True"}
    - {type: Ready, status: "True", reason: Issued}
expect: healthy
---
apiVersion: cert-manager.io/v1
kind: CertificateRequest
metadata: {name: denied, generation: 2}
status:
  conditions:
    - {type: Denied, status: "True"}
    - {type: Ready, status: "False", reason: Denied}
expect: degraded Denied
---
apiVersion: cert-manager.io/v1
kind: CertificateRequest
metadata: {name: with-the-issuer, generation: 2}
status:
  conditions:
    - {type: Approved, status: "True"}
    - {type: Ready, status: "False", reason: Pending}
expect: progressing Pending
---
apiVersion: cert-manager.io/v1
kind: ClusterIssuer
metadata: {name: ca-verified, generation: 2}
status:
  conditions:
    - {type: Ready, status: "True", reason: KeyPairVerified}
expect: healthy
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata: {name: no-key-pair, generation: 2}
status:
  conditions:
    - {type: Ready, status: "False", reason: ErrGetKeyPair}
expect: degraded ErrGetKeyPair
---
apiVersion: acme.cert-manager.io/v1
kind: Order
metadata: {name: order-new, generation: 2}
expect: progressing NotObserved
---
apiVersion: acme.cert-manager.io/v1
kind: Order
metadata: {name: to-finalize, generation: 2}
status:
  state: ready
expect: progressing Finalizing
---
apiVersion: acme.cert-manager.io/v1
kind: Order
metadata: {name: order-valid, generation: 2}
status:
  state: valid
expect: healthy
---
apiVersion: acme.cert-manager.io/v1
kind: Order
metadata: {name: order-errored, generation: 2}
status:
  state: errored
expect: degraded errored
---
apiVersion: acme.cert-manager.io/v1
kind: Challenge
metadata: {name: propagating, generation: 2}
status:
  state: pending
  processing: true
expect: progressing pending
---
apiVersion: acme.cert-manager.io/v1
kind: Challenge
metadata: {name: refused, generation: 2}
status:
  state: invalid
expect: degraded invalid
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: edit-taken-back, generation: 2}
status:
  lastFailureTime: "2026-03-04T05:06:07Z"
  renewalTime: "2026-05-01T00:00:00Z"
  conditions:
    - {type: Ready, status: "True", reason: Ready, observedGeneration: 2, message: up to date}
    - {type: Issuing, status: "False", reason: Failed, observedGeneration: 1, message: the order was refused}
expect: healthy
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: edited-while-renewal-fails, generation: 2}
status:
  lastFailureTime: "2026-03-04T05:06:07Z"
  renewalTime: "2026-03-01T00:00:00Z"
  conditions:
    - {type: Ready, status: "True", reason: Ready, observedGeneration: 2, message: up to date}
    - {type: Issuing, status: "False", reason: Failed, observedGeneration: 1, message: the order was refused}
expect: degraded IssuingFailed
expectMessage: "the order was refused"
expectSince: "2026-03-04T05:06:07Z"
---
apiVersion: acme.cert-manager.io/v1
kind: Challenge
metadata: {name: no-dns-access}
status: {state: pending, processing: true, presented: false, reason: access denied}
expect: degraded PresentError
expectMessage: "access denied"
---
apiVersion: acme.cert-manager.io/v1
kind: Challenge
metadata: {name: propagating}
status: {state: pending, processing: true, presented: true, reason: the record has not spread yet}
expect: progressing pending
