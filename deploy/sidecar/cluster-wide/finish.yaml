apiVersion: builtin
kind: PatchTransformer
metadata:
  name: cluster-wide-role
target: {kind: SidecarClusterRole}
# The first four rules are those of ../component/annotated/registration.yaml.
patch: |
  - {op: test, path: /rules/3/resources, value: [replicasets, deployments]}
  - {op: remove, path: /rules/3}
  - {op: remove, path: /rules/2}
  - {op: remove, path: /rules/1}
  - {op: remove, path: /rules/0}
  - {op: replace, path: /kind, value: ClusterRole}
---
apiVersion: builtin
kind: PatchTransformer
metadata:
  name: cluster-wide-host
target: {kind: SidecarHost}
patch: |
  - {op: replace, path: /kind, value: Deployment}
