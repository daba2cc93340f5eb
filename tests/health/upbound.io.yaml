# Model-labelled objects, after Upjet's API types.
expect: healthy
apiVersion: sqs.aws.upbound.io/v1beta1
kind: Queue
metadata: {name: queue-available}
spec: {forProvider: {}}
status:
  conditions:
    - {type: Ready, status: 'True', reason: Available}
    - {type: Synced, status: 'True'}
    - {type: LastAsyncOperation, status: 'True', reason: Success}
---
expect: suspended ReconcilePaused
apiVersion: sqs.aws.upbound.io/v1beta1
kind: Queue
metadata: {name: queue-annotated, annotations: {crossplane.io/paused: 'true'}}
---
expect: progressing NotObserved
apiVersion: sqs.aws.upbound.io/v1beta1
kind: Queue
metadata: {name: queue-new}
spec: {forProvider: {}}
---
expect: progressing Creating
apiVersion: sqs.aws.upbound.io/v1beta1
kind: Queue
metadata: {name: queue-applying}
spec: {forProvider: {}}
status:
  conditions:
    - {type: Synced, status: 'True'}
    - {type: AsyncOperation, status: 'False', reason: Ongoing}
---
expect: degraded ApplyFailure
apiVersion: sqs.aws.upbound.io/v1beta1
kind: Queue
metadata: {name: queue-failed}
spec: {forProvider: {}}
status:
  conditions:
    - {type: Ready, status: 'False', reason: Creating}
    - {type: Synced, status: 'True'}
    - {type: LastAsyncOperation, status: 'False', reason: ApplyFailure}
---
expect: unknown
apiVersion: gcp.upbound.io/v1beta1
kind: ProviderConfig
metadata: {name: providerconfig-unused}
---
expect: progressing Creating
apiVersion: ec2.aws.upbound.io/v1beta1
kind: Subnet
metadata: {name: subnet-waiting-for-vpc}
spec: {forProvider: {}}
status:
  conditions:
    - {type: Synced, status: 'False', reason: ReconcileError,
       message: 'cannot resolve references: referenced field was empty (referenced resource may not yet be ready)'}
---
expect: degraded ReconcileError
apiVersion: ec2.aws.upbound.io/v1beta1
kind: Subnet
metadata: {name: subnet-without-vpc}
spec: {forProvider: {}}
status:
  conditions:
    - {type: Synced, status: 'False', reason: ReconcileError,
       message: 'cannot resolve references: no resources matched selector'}
