apiVersion: builtin
kind: PatchTransformer
metadata:
  name: restore-kind
target: {kind: SidecarHost}
patch: |
  - {op: replace, path: /kind, value: Deployment}
