# SidecarHost is the Deployment; see kustomization.yaml.

# The flags, the config and the rights.
- source: {group: cr-state-metrics.local, kind: Sidecar, fieldPath: args}
  targets:
    - select: {kind: SidecarHost}
      fieldPaths: ["spec.template.spec.containers.[name=cr-state-metrics].args"]
- source: {group: cr-state-metrics.local, kind: Sidecar, fieldPath: volume}
  targets:
    - select: {kind: SidecarHost}
      fieldPaths: ["spec.template.spec.volumes.[name=cr-state-metrics-config]"]
      options: {create: true}
- source: {group: cr-state-metrics.local, kind: Sidecar, fieldPath: rules}
  targets:
    - select: {kind: Role, name: cr-state-metrics}
      fieldPaths: [rules]
- source: {kind: SidecarHost, fieldPath: spec.template.spec.serviceAccountName}
  targets:
    - select: {kind: RoleBinding, name: cr-state-metrics}
      fieldPaths: [subjects.0.name]

# The Deployment's namespace. It may have none yet, and a missing source is an
# error, so a copy is padded to "<namespace>/SidecarHost" and then cut at the slash.
- source: {kind: SidecarHost, fieldPath: metadata}
  targets:
    - select: {group: cr-state-metrics.local, kind: Sidecar}
      fieldPaths: [host]
      options: {create: true}
- source: {kind: SidecarHost, fieldPath: kind}
  targets:
    - select: {group: cr-state-metrics.local, kind: Sidecar}
      fieldPaths: [host.namespace]
      options: {create: true, delimiter: /, index: 1}
- source:
    group: cr-state-metrics.local
    kind: Sidecar
    fieldPath: host.namespace
    options: {delimiter: /, index: 0}
  targets:
    - select: {group: cr-state-metrics.local, kind: Sidecar}
      fieldPaths: [metadata.namespace]
      options: {create: true}
    - select: {kind: Role, name: cr-state-metrics}
      fieldPaths: [metadata.namespace]
      options: {create: true}
    - select: {kind: RoleBinding, name: cr-state-metrics}
      fieldPaths: [metadata.namespace]
      options: {create: true}

# The names: <deployment>-metrics for the Service and the ServiceMonitor, and
# <deployment>-cr-state-metrics for the Role and its binding. Index -1 prepends.
- source: {kind: SidecarHost, fieldPath: metadata.name}
  targets:
    - select: {group: cr-state-metrics.local, kind: Sidecar}
      fieldPaths: [metadata.name]
      options: {delimiter: "-", index: -1}
- source: {group: cr-state-metrics.local, kind: Sidecar, fieldPath: metadata.name}
  targets:
    - select: {kind: Role, name: cr-state-metrics}
      fieldPaths: [rules.0.resourceNames.0, rules.1.resourceNames.0]
    - select: {kind: SidecarHost}
      fieldPaths: [spec.template.metadata.annotations.cr-state-metrics/service-name]
      options: {create: true}
- source: {kind: SidecarHost, fieldPath: metadata.name}
  targets:
    - select: {kind: Role, name: cr-state-metrics}
      fieldPaths: [metadata.name]
      options: {delimiter: "-", index: -1}
    - select: {kind: RoleBinding, name: cr-state-metrics}
      fieldPaths: [roleRef.name, metadata.name]
      options: {delimiter: "-", index: -1}
