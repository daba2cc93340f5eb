# Adds to the Sidecar object what the exporter needs to register itself.
- op: add
  path: /args/-
  value: --service-name=$(SERVICE_NAME)
- op: add
  path: /rules/0
  value:
    apiGroups: [""]
    resources: [services]
    resourceNames: [from-the-deployment]
    verbs: [get, create, patch]
- op: add
  path: /rules/1
  value:
    apiGroups: [monitoring.coreos.com]
    resources: [servicemonitors]
    resourceNames: [from-the-deployment]
    verbs: [get, create, patch]
- op: add
  path: /rules/2
  value:
    apiGroups: [""]
    resources: [pods]
    verbs: [get, list]
# The Deployment is not pinned by name: kustomize takes a name in resourceNames
# for that of a ConfigMap or Secret where there is one, and rewrites it to match.
- op: add
  path: /rules/3
  value:
    apiGroups: [apps]
    resources: [replicasets, deployments]
    verbs: [get]
# To become <deployment>-metrics; see name-references.yaml.
- op: replace
  path: /metadata/name
  value: metrics
