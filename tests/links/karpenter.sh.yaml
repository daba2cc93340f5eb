# Model-labelled objects, after Karpenter's controllers.
expectCause: itself
apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata: {name: broken}
status:
  conditions:
    - {type: Ready, status: 'False', reason: UnhealthyDependents}
    - {type: SubnetsReady, status: 'False', reason: SubnetsNotFound}
---
apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata: {name: fine}
status: {conditions: [{type: Ready, status: 'True'}]}
---
expectCause: EC2NodeClass/broken
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: blocked}
spec: {template: {spec: {nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: broken}}}}
status:
  conditions:
    - {type: Ready, status: 'False', reason: UnhealthyDependents}
    - {type: NodeClassReady, status: 'False', reason: UnhealthyDependents}
---
expectCause: EC2NodeClass/gone
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: lost}
spec: {template: {spec: {nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: gone}}}}
status:
  conditions:
    - {type: Ready, status: 'False', reason: UnhealthyDependents}
    - {type: NodeClassReady, status: 'False', reason: NodeClassNotFound}
---
# Its instance was launched before the class broke.
expectCause: itself
apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata: {name: joining}
spec: {nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: broken}}
status: {conditions: [{type: Launched, status: 'True'}]}
---
# A pool is not the effect of a claim that will soon be replaced.
expectCause: itself
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: denied}
spec: {template: {spec: {nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: fine}}}}
status:
  conditions:
    - {type: Ready, status: 'True'}
    - {type: NodeClassReady, status: 'True'}
    - {type: NodeRegistrationHealthy, status: 'False', reason: Unauthorized}
---
expectCause: itself
apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata: {name: denied-1, ownerReferences: [{apiVersion: karpenter.sh/v1, kind: NodePool, name: denied}]}
spec: {nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: fine}}
status: {conditions: [{type: Launched, status: Unknown, reason: Unauthorized}]}
