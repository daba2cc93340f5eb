# Model-labelled objects, after Contour's HTTPProxy processor.
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: tls, namespace: a}
spec: {secretName: tls}
status: {lastFailureTime: "2026-06-20T10:00:00Z", conditions: [{type: Ready, status: "False", reason: DoesNotExist}]}
expectCause: itself
---
apiVersion: projectcontour.io/v1
kind: HTTPProxy
metadata: {name: shop, namespace: a}
spec: {virtualhost: {tls: {secretName: tls}}}
status: {conditions: [{type: Valid, status: "False", reason: ErrorPresent, errors: [{reason: SecretNotValid}]}]}
expectCause: Certificate/tls
---
apiVersion: projectcontour.io/v1
kind: HTTPProxy
metadata: {name: delegated, namespace: b}
spec: {virtualhost: {tls: {secretName: a/tls}}}
status: {conditions: [{type: Valid, status: "False", reason: ErrorPresent, errors: [{reason: SecretNotValid}]}]}
expectCause: Certificate/tls
---
# A good certificate would not help this one.
apiVersion: projectcontour.io/v1
kind: HTTPProxy
metadata: {name: not-delegated, namespace: c}
spec: {virtualhost: {tls: {secretName: a/tls}}}
status: {conditions: [{type: Valid, status: "False", reason: ErrorPresent, errors: [{reason: DelegationNotPermitted}]}]}
expectCause: itself
