- source: {group: cr-state-metrics.local, kind: Sidecar, fieldPath: rules}
  targets:
    - select: {kind: SidecarClusterRole}
      fieldPaths: [rules]
- source: {kind: SidecarHost, fieldPath: spec.template.spec.serviceAccountName}
  targets:
    - select: {kind: ClusterRoleBinding, name: cr-state-metrics}
      fieldPaths: [subjects.0.name]

# Index -1 prepends.
- source: {kind: SidecarHost, fieldPath: metadata.name}
  targets:
    - select: {kind: SidecarClusterRole}
      fieldPaths: [metadata.name]
      options: {delimiter: "-", index: -1}
    - select: {kind: ClusterRoleBinding, name: cr-state-metrics}
      fieldPaths: [roleRef.name, metadata.name]
      options: {delimiter: "-", index: -1}
