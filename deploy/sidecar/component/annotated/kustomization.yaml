# The component, for a kustomization with several Deployments. It takes the one
# that has this in its own metadata, and leaves the others alone:
#
#   annotations: {cr-state-metrics.local/sidecar: "true"}
#
# Without that, kustomize fails with "nothing selected by SidecarHost".
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - rbac.yaml
patches:
  # A replacement cannot choose its source by annotation, so the Deployment has a
  # kind of its own until the last step.
  - target: {kind: Deployment, annotationSelector: cr-state-metrics.local/sidecar=true}
    patch: |
      - {op: replace, path: /kind, value: SidecarHost}
  - path: container.yaml
    target: {kind: SidecarHost}
  - path: registration.yaml
    target: {group: cr-state-metrics.local, kind: Sidecar}
  - path: config-volume.yaml
    target: {group: cr-state-metrics.local, kind: Sidecar}
replacements:
  - path: replacements.yaml
# These run after the replacements.
transformers:
  - restore-kind.yaml
configurations:
  - name-references.yaml
