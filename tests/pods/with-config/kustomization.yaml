# The sidecar example, with a config from a ConfigMap that the test writes.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: with-config
resources:
  - ../../../deploy/sidecar/example
patches:
  - target: {kind: Deployment}
    patch: |
      - {op: add, path: /spec/template/spec/containers/1/args/-, value: --config=/etc/metrics}
  - patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: cart-operator, namespace: shop}
      spec:
        template:
          spec:
            volumes: [{name: metrics, configMap: {name: metrics}}]
            containers:
              - name: operator
              - name: cr-state-metrics
                volumeMounts: [{name: metrics, mountPath: /etc/metrics}]
