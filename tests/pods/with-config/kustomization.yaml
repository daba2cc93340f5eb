# The sidecar example, with a config from a ConfigMap that the test writes.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: with-config
resources:
  - ../../../deploy/sidecar/example
patches:
  - target: {kind: Deployment}
    patch: |
      - {op: add, path: /spec/template/spec/containers/1/args/-, value: --config=/etc/cr-state-metrics-config}
