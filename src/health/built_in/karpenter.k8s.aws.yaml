# Karpenter's provider for AWS: karpenter.k8s.aws/v1 and v1beta1.
# Source: aws/karpenter-provider-aws at 1d927085dd81, pkg/apis/v1 and pkg/controllers.
spec:
  resources:
    # Every release writes the subnets and images that it has found, though not every one has conditions.
    - gvk: karpenter.k8s.aws/EC2NodeClass
      health:
        progressing: '!has(self.status)'
        reason: '"NotObserved"'

    # Ready says only that another condition is false, and so does one whose dependencies are not ready.
    - gvk: karpenter.k8s.aws/EC2NodeClass
      health:
        degraded: |
          self.status.conditions.exists(c, c.status == "False"
            && c.type != "Ready" && c.?reason.orValue("") != "DependenciesNotReady")
        reason: |
          self.status.conditions.filter(c, c.status == "False"
            && c.type != "Ready" && c.?reason.orValue("") != "DependenciesNotReady")[0].reason
