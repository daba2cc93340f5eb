# Adds the exporter to a Deployment's pod, with a Role and a RoleBinding for the
# pod's ServiceAccount. It watches the pod's own namespace.
#
# The kustomization that lists this component must hold:
#   - exactly one Deployment, with a serviceAccountName, and with a name that
#     suits a Service: a letter first, no dots, at most 55 characters;
#   - one Sidecar object, with the exporter's flags and the rights to your kinds.
#     Copy ../example/sidecar.yaml. It is read here and never applied.
#
# With several Deployments, list ./annotated in place of this folder.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
components:
  - only-deployment
  - annotated
