# Valid by the CRD of helm-controller 0.36.2.
apiVersion: helm.toolkit.fluxcd.io/v2beta1
kind: HelmRelease
metadata: {name: old, namespace: shop}
spec: {chart: {spec: {chart: till, sourceRef: {kind: HelmRepository, name: charts}}}, interval: 5m}
status:
  conditions:
    - {type: Ready, status: "True", reason: Succeeded, message: "", lastTransitionTime: "2025-01-01T00:00:00Z"}
  lastAppliedRevision: 0.9.0
