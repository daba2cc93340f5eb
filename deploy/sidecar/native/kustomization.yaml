# Makes the exporter a native sidecar (Kubernetes 1.29 and later): the last init
# container, with restartPolicy Always. List this after ../component and ../olm.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
# Unlike a JSON patch, this works whether or not there are init containers already.
replacements:
  - source:
      kind: Deployment
      fieldPath: spec.template.spec.containers.[name=cr-state-metrics]
    targets:
      - select: {kind: Deployment}
        fieldPaths: ["spec.template.spec.initContainers.[name=cr-state-metrics]"]
        options: {create: true}
# These run after the replacements, and `patches` would run before.
transformers:
  - move.yaml
