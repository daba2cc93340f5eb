# replacements.yaml fills in the rules and the subject, and puts the Deployment's
# name before these names. finish.yaml gives the role its kind.
apiVersion: rbac.authorization.k8s.io/v1
kind: SidecarClusterRole
metadata:
  name: cr-state-metrics
rules: []
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: cr-state-metrics
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: cr-state-metrics
subjects:
  - kind: ServiceAccount
    name: from-the-deployment
