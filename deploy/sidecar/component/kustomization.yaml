# Adds the exporter to a Deployment's pod, with a Role and a RoleBinding for the
# pod's ServiceAccount. It watches the pod's own namespace.
#
# The kustomization that lists this component must hold:
#   - exactly one Deployment, with a serviceAccountName, and with a name that
#     suits a Service: a letter first, no dots, at most 55 characters;
#   - one Sidecar object, with the exporter's flags and the rights to your kinds.
#     Copy ../example/sidecar.yaml. It is read here and never applied.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - rbac.yaml
patches:
  - path: container.yaml
    target: {kind: Deployment}
  - path: registration.yaml
    target: {group: cr-state-metrics.local, kind: Sidecar}
replacements:
  - path: replacements.yaml
configurations:
  - name-references.yaml
