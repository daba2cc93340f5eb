# The example, watching the namespaces that OLM names.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../example
components:
  - ../olm
patches:
  # OLM sets this annotation itself. It is here so that the example runs without OLM.
  - target: {kind: Deployment}
    patch: |
      - {op: add, path: /spec/template/metadata/annotations/olm.targetNamespaces, value: shop}
