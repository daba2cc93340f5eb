# Model-labelled objects, after Karpenter's API types.
expect: progressing NotObserved
apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata: {name: nodeclaim-new}
---
expect: progressing Launching
apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata: {name: nodeclaim-launching}
status:
  conditions:
    - {type: Launched, status: Unknown, reason: AwaitingReconciliation}
    - {type: Ready, status: Unknown}
---
expect: degraded LaunchFailed
apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata: {name: nodeclaim-refused}
status:
  conditions:
    - {type: Launched, status: Unknown, reason: LaunchFailed}
    - {type: Ready, status: Unknown}
---
expect: progressing Registering
apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata: {name: nodeclaim-registering}
status:
  conditions:
    - {type: Launched, status: 'True'}
    - {type: Registered, status: 'False', reason: NodeNotFound}
    - {type: Ready, status: 'False', reason: UnhealthyDependents}
---
expect: progressing Initializing
apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata: {name: nodeclaim-initializing}
status:
  conditions:
    - {type: Launched, status: 'True'}
    - {type: Registered, status: 'True'}
    - {type: Initialized, status: Unknown, reason: NodeNotReady}
    - {type: Ready, status: Unknown}
---
expect: degraded UnhealthyDependents
apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata: {name: nodeclaim-two-nodes}
status:
  conditions:
    - {type: Launched, status: 'True'}
    - {type: Registered, status: 'False', reason: MultipleNodesFound}
    - {type: Ready, status: 'False', reason: UnhealthyDependents}
---
expect: healthy
apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata: {name: nodeclaim-drifted}
status:
  conditions:
    - {type: Initialized, status: 'True'}
    - {type: Ready, status: 'True'}
    - {type: Drifted, status: 'True', reason: AMIDrift}
    - {type: Consolidatable, status: 'True'}
---
expect: progressing Disrupting
apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata: {name: nodeclaim-picked}
status:
  conditions:
    - {type: Initialized, status: 'True'}
    - {type: Ready, status: 'True'}
    - {type: DisruptionReason, status: 'True', reason: Underutilized}
---
expect: healthy
apiVersion: karpenter.sh/v1beta1
kind: NodeClaim
metadata: {name: nodeclaim-expired}
status:
  conditions:
    - {type: Initialized, status: 'True'}
    - {type: Ready, status: 'True'}
    - {type: Expired, status: 'True'}
---
expect: progressing NotObserved
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: nodepool-new}
---
expect: healthy
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: nodepool-unused}
status:
  conditions:
    - {type: Ready, status: 'True'}
    - {type: NodeRegistrationHealthy, status: Unknown, reason: AwaitingReconciliation}
---
expect: degraded Unauthorized
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: nodepool-cannot-launch}
status:
  conditions:
    - {type: Ready, status: 'True'}
    - {type: NodeRegistrationHealthy, status: 'False', reason: Unauthorized}
---
expect: degraded UnhealthyDependents
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: nodepool-no-class}
status:
  conditions:
    - {type: Ready, status: 'False', reason: UnhealthyDependents}
    - {type: NodeClassReady, status: 'False', reason: NodeClassNotFound}
---
expect: unknown
apiVersion: karpenter.sh/v1beta1
kind: NodePool
metadata: {name: nodepool-without-status}
---
expect: progressing Initializing
expectMessage: a taint is still there
apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata: {name: nodeclaim-tainted}
status:
  conditions:
    - {type: Ready, status: 'Unknown', reason: ReconcilingDependents, message: one step is left}
    - {type: Launched, status: 'True'}
    - {type: Registered, status: 'True'}
    - {type: Initialized, status: 'Unknown', reason: StartupTaintsExist, message: a taint is still there}
---
expect: progressing Disrupting
expectMessage: Underutilized
apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata: {name: nodeclaim-underused}
status:
  conditions:
    - {type: Ready, status: 'True'}
    - {type: DisruptionReason, status: 'True', reason: Underutilized, message: Underutilized}
