# Model-labelled objects, after ACK's API types.
expect: progressing NotObserved
apiVersion: dynamodb.services.k8s.aws/v1alpha1
kind: Table
metadata: {name: table-new}
---
expect: healthy
apiVersion: dynamodb.services.k8s.aws/v1alpha1
kind: Table
metadata: {name: table-synced}
status:
  conditions:
    - {type: ACK.ResourceSynced, status: 'True'}
    - {type: ACK.Terminal, status: 'False'}
---
expect: healthy
apiVersion: dynamodb.services.k8s.aws/v1alpha1
kind: Table
metadata: {name: table-ready}
status:
  conditions:
    - {type: ACK.ResourceSynced, status: 'True'}
    - {type: Ready, status: 'True'}
    - {type: ACK.Advisory, status: 'True'}
---
expect: progressing NotSynced
apiVersion: dynamodb.services.k8s.aws/v1alpha1
kind: Table
metadata: {name: table-creating}
status:
  conditions:
    - {type: ACK.ResourceSynced, status: 'False'}
    - {type: Ready, status: 'False'}
---
expect: progressing NotSynced
apiVersion: dynamodb.services.k8s.aws/v1alpha1
kind: Table
metadata: {name: table-waiting-for-key}
status:
  conditions:
    - {type: ACK.ReferencesResolved, status: Unknown}
    - {type: ACK.ResourceSynced, status: Unknown}
---
expect: degraded Terminal
apiVersion: dynamodb.services.k8s.aws/v1alpha1
kind: Table
metadata: {name: table-invalid}
status:
  conditions:
    - {type: ACK.Terminal, status: 'True'}
    - {type: ACK.ResourceSynced, status: 'False'}
---
expect: degraded Recoverable
apiVersion: dynamodb.services.k8s.aws/v1alpha1
kind: Table
metadata: {name: table-denied}
status:
  conditions:
    - {type: ACK.Recoverable, status: 'True'}
    - {type: ACK.ResourceSynced, status: Unknown}
---
expect: degraded ReferencesNotResolved
apiVersion: dynamodb.services.k8s.aws/v1alpha1
kind: Table
metadata: {name: table-broken-key}
status:
  conditions:
    - {type: ACK.ReferencesResolved, status: 'False'}
---
expect: unknown
apiVersion: services.k8s.aws/v1alpha1
kind: FieldExport
metadata: {name: fieldexport-without-status}
---
expect: degraded Terminal
expectMessage: the key is too long
apiVersion: dynamodb.services.k8s.aws/v1alpha1
kind: Table
metadata: {name: table-refused}
status:
  conditions:
    - {type: ACK.ResourceSynced, status: 'False', message: not in step}
    - {type: ACK.Terminal, status: 'True', message: the key is too long}
---
expect: degraded ReferencesNotResolved
expectMessage: its key has failed for good
apiVersion: dynamodb.services.k8s.aws/v1alpha1
kind: Table
metadata: {name: table-key-refused}
status:
  conditions:
    - {type: ACK.ReferencesResolved, status: 'False', reason: its key has failed for good, message: a reference failed}
---
expect: progressing NotSynced
expectMessage: its key is not synced
apiVersion: dynamodb.services.k8s.aws/v1alpha1
kind: Table
metadata: {name: table-key-on-its-way}
status:
  conditions:
    - {type: ACK.ResourceSynced, status: 'Unknown', message: cannot tell}
    - {type: ACK.ReferencesResolved, status: 'Unknown', reason: its key is not synced, message: a reference failed}
---
expect: degraded ReferencesNotResolved
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: Subnet
metadata: {name: subnet-without-vpc}
status:
  conditions:
    - {type: ACK.ReferencesResolved, status: 'Unknown', reason: 'vpcs.ec2.services.k8s.aws "net" not found'}
---
expect: degraded RoleNotAvailable
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: Subnet
metadata: {name: subnet-without-role}
status:
  conditions:
    - {type: Ready, status: 'True'}
    - {type: ACK.ResourceSynced, status: 'False', message: IAM Role is not available}
---
apiVersion: rds.services.k8s.aws/v1alpha1
kind: DBInstance
metadata: {name: instance-creating}
status:
  conditions:
    - {type: ACK.ResourceSynced, status: "False"}
    - {type: ACK.Recoverable, status: "True",
       message: "DB Instance in 'creating' state, cannot be modified until 'available'."}
expect: progressing NotSynced
---
apiVersion: rds.services.k8s.aws/v1alpha1
kind: DBInstance
metadata: {name: instance-storage-full}
status:
  conditions:
    - {type: ACK.ResourceSynced, status: "False"}
    - {type: ACK.Recoverable, status: "True",
       message: "DB Instance in 'storage-full' state, cannot be modified until 'available'."}
expect: degraded Recoverable
---
apiVersion: eks.services.k8s.aws/v1alpha1
kind: Nodegroup
metadata: {name: nodegroup-updating}
status:
  conditions:
    - {type: ACK.ResourceSynced, status: "False"}
    - {type: ACK.Recoverable, status: "True",
       message: "nodegroup has started asynchronously updating, cannot be modified until 'ACTIVE'"}
expect: progressing NotSynced
