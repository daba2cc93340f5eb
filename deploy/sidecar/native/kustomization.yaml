# Makes the exporter a native sidecar (Kubernetes 1.29 and later): the last init
# container, with restartPolicy Always. List this after ../component and ../olm.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  # As in ../component/annotated. move.yaml restores the kind.
  - target: {kind: Deployment, annotationSelector: cr-state-metrics.local/sidecar=true}
    patch: |
      - {op: replace, path: /kind, value: SidecarHost}
# Unlike a JSON patch, this works whether or not there are init containers already.
replacements:
  - source:
      kind: SidecarHost
      fieldPath: spec.template.spec.containers.[name=cr-state-metrics]
    targets:
      - select: {kind: SidecarHost}
        fieldPaths: ["spec.template.spec.initContainers.[name=cr-state-metrics]"]
        options: {create: true}
# These run after the replacements, and `patches` would run before.
transformers:
  - move.yaml
