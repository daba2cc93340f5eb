# Gatekeeper, after open-policy-agent/gatekeeper 0238c737b5a6 and dd8507eb97f5: apis/status/v1beta1.
spec:
  resources:
    # Each of its pods reports for itself. A constraint's violations are faults of other objects.
    - gvk: templates.gatekeeper.sh/ConstraintTemplate
      health: &by-pod
        degraded: self.status.byPod.exists(p, size(p.?errors.orValue([])) > 0)
        progressing: self.status.?byPod.orValue([]).all(p, p.?observedGeneration.orValue(0) < self.metadata.generation)
        healthy: size(self.status.byPod) > 0
        reason: |
          self.status.?byPod.orValue([]).map(p, p.?errors.orValue([])).flatten().map(e, e.code)[?0].orValue("NotObserved")
        message: self.status.byPod.map(p, p.?errors.orValue([])).flatten()[0].message
    - {gvk: constraints.gatekeeper.sh/*, health: *by-pod}
