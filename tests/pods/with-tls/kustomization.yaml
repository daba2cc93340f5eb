# The sidecar example on another port, with TLS files from a ConfigMap that the test writes.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: with-tls
resources:
  - ../../../deploy/sidecar/example
patches:
  - target: {kind: Deployment}
    patch: |
      - {op: add, path: /spec/template/spec/containers/1/args/-, value: --port=9000}
      - {op: add, path: /spec/template/spec/containers/1/args/-, value: --tls-config=/etc/cr-state-metrics-config/web.yaml}
