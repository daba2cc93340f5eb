# An operator with the exporter beside it: kubectl kustomize deploy/sidecar/example
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: shop
resources:
  - operator.yaml
  - sidecar.yaml
components:
  - ../component
images:
  # No image is published. Build the Dockerfile, push it, and name it here.
  - name: cr-state-metrics
    newName: cr-state-metrics
