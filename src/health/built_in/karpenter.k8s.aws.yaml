# Karpenter's provider for AWS: karpenter.k8s.aws/v1 and v1beta1.
spec:
  resources:
    # Every release writes the subnets and images that it has found, though not every one has conditions.
    - gvk: karpenter.k8s.aws/EC2NodeClass
      health:
        progressing: '!has(self.status)'
        reason: '"NotObserved"'
