# Model-labelled objects, after Istio's API types.
apiVersion: networking.istio.io/v1
kind: DestinationRule
metadata: {name: advised}
status: {validationMessages: [{level: WARNING, type: {code: IST0129}}]}
expect: unknown
---
apiVersion: security.istio.io/v1
kind: AuthorizationPolicy
metadata: {name: wrong}
status: {validationMessages: [{level: INFO, type: {code: IST0102}}, {level: ERROR, type: {code: IST0106}}]}
expect: degraded IST0106
