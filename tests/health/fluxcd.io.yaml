apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {name: oci-has-no-status, generation: 1}
spec: {type: oci}
status: {}
expect: healthy
