# Karpenter: karpenter.sh/v1 and v1beta1.
# Source: kubernetes-sigs/karpenter at 2266468104f3, pkg/apis/v1 and pkg/controllers.
spec:
  resources:
    # In v1beta1, most releases write no status for a pool that has no nodes.
    - gvk: karpenter.sh/NodeClaim
      health: &new
        progressing: size(self.status.?conditions.orValue([])) == 0
        reason: '"NotObserved"'
    - {gvk: karpenter.sh/v1/NodePool, health: *new}

    # A launch that fails leaves its condition Unknown, with the cloud provider's reason.
    - gvk: karpenter.sh/NodeClaim
      health:
        degraded: |
          self.status.conditions.exists(c, c.type == "Launched" && c.status != "True"
            && !(c.?reason.orValue("") in ["", "AwaitingReconciliation"]))
        reason: self.status.conditions.filter(c, c.type == "Launched")[0].reason

    # A node is launched, registered and initialized in turn, and NodeNotFound or NodeNotReady on the way
    # is no fault.
    - gvk: karpenter.sh/NodeClaim
      health:
        progressing: |
          !self.status.conditions.exists(c, c.type in ["Initialized", "Ready"] && c.status == "True"
            || c.?reason.orValue("") == "MultipleNodesFound")
        reason: |
          self.status.conditions.exists(c, c.type == "Registered" && c.status == "True") ? "Initializing"
          : self.status.conditions.exists(c, c.type == "Launched" && c.status == "True") ? "Registering"
          : "Launching"
        message: |
          ["Launched", "Registered", "Initialized"]
            .map(step, self.status.conditions.filter(c, c.type == step && c.status != "True")).flatten()[0].message

    # A node that has been picked is about to go. One that has only expired works on until its turn.
    - gvk: karpenter.sh/NodeClaim
      health:
        progressing: self.status.conditions.exists(c, c.type == "DisruptionReason" && c.status == "True")
        healthy: |
          self.status.conditions.exists(c, c.type == "Expired" && c.status == "True")
          && self.status.conditions.exists(c, c.type == "Ready" && c.status == "True")
        reason: '"Disrupting"'
        message: self.status.conditions.filter(c, c.type == "DisruptionReason")[0].message

    # A pool stays Ready even though its nodes fail to launch or to join.
    - gvk: karpenter.sh/NodePool
      health:
        degraded: |
          self.status.conditions.exists(c, c.type == "NodeRegistrationHealthy" && c.status == "False")
        reason: self.status.conditions.filter(c, c.type == "NodeRegistrationHealthy")[0].reason

    - gvk: karpenter.sh/NodePool
      links:
        - dependsOn: self.spec.template.spec.nodeClassRef
          where: '!self.status.?conditions.orValue([]).exists(c, c.type == "NodeClassReady" && c.status == "True")'
        # Claims that fail are soon replaced, so none would last long enough as a cause to raise an alert.
        - {manages: '[]', where: 'false'}
    - gvk: karpenter.sh/NodeClaim
      links:
        - dependsOn: self.spec.nodeClassRef
          where: '!self.status.?conditions.orValue([]).exists(c, c.type == "Launched" && c.status == "True")'
