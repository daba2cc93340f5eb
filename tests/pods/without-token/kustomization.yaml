# The sidecar example, in a pod that is given no token.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: without-token
resources:
  - ../../../deploy/sidecar/example
patches:
  - target: {kind: Deployment}
    patch: |
      - {op: add, path: /spec/template/spec/automountServiceAccountToken, value: false}
