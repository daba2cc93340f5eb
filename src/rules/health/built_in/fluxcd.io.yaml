spec:
  resources:
    - gvk: source.toolkit.fluxcd.io/HelmRepository
      health:
        healthy: self.spec.type == "oci"
