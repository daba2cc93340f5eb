# replacements.yaml copies this to the pod, which may have no list of volumes to add to.
- op: add
  path: /volume
  value:
    name: cr-state-metrics-config
    configMap:
      name: cr-state-metrics
      # Or a missing ConfigMap would keep the host from starting.
      optional: true
