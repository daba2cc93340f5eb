# Cilium, after cilium/cilium 026740195c43: operator/pkg/lbipam/lbipam.go.
spec:
  resources:
    # Its other conditions carry counts, and are always Unknown. Older releases name this one io.cilium/conflict.
    - gvk: cilium.io/CiliumLoadBalancerIPPool
      health:
        suspended: self.spec.disabled
        degraded: self.status.conditions.exists(c, c.type.matches("[cC]onflict$") && c.status == "True")
        healthy: size(self.status.conditions) > 0
        reason: 'self.spec.?disabled.orValue(false) ? "Disabled" : "PoolConflict"'
        message: self.status.conditions.filter(c, c.type.matches("[cC]onflict$"))[0].message
