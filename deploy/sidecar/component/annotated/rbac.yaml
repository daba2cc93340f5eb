# replacements.yaml fills in the rules and the subject, and puts the Deployment's
# name before these names.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: cr-state-metrics
rules: []
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: cr-state-metrics
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: cr-state-metrics
subjects:
  - kind: ServiceAccount
    name: from-the-deployment
