# The example, with the exporter as a native sidecar.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../example
components:
  - ../native
