apiVersion: builtin
kind: PatchTransformer
metadata:
  name: native-sidecar
target: {kind: SidecarHost}
# Index -1 is the last item.
patch: |
  - {op: test, path: /spec/template/spec/containers/-1/name, value: cr-state-metrics}
  - {op: remove, path: /spec/template/spec/containers/-1}
  - {op: add, path: /spec/template/spec/initContainers/-1/restartPolicy, value: Always}
  - {op: replace, path: /kind, value: Deployment}
