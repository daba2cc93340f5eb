# Annotates the one Deployment, so that ../annotated takes it.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
transformers:
  - |
    apiVersion: builtin
    kind: AnnotationsTransformer
    metadata: {name: only-deployment}
    annotations: {cr-state-metrics.local/sidecar: "true"}
    fieldSpecs:
      - {kind: Deployment, path: metadata/annotations, create: true}
