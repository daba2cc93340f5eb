# Model-labelled objects, after Karpenter's API types.
expect: progressing NotObserved
apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata: {name: ec2nodeclass-new}
---
expect: healthy
apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata: {name: ec2nodeclass-ready}
status:
  conditions:
    - {type: Ready, status: 'True'}
    - {type: AMIsReady, status: 'True'}
---
expect: degraded SubnetsNotFound
expectMessage: no subnet has this tag
apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata: {name: ec2nodeclass-no-subnets}
status:
  conditions:
    - {type: Ready, status: 'False', reason: UnhealthyDependents}
    - {type: ValidationSucceeded, status: 'False', reason: DependenciesNotReady}
    - {type: SubnetsReady, status: 'False', reason: SubnetsNotFound, message: no subnet has this tag}
