# Model-labelled objects, after ACK's controllers.
expectCause: itself
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPC
metadata: {name: net, namespace: a}
status: {conditions: [{type: ACK.Terminal, status: 'True'}]}
---
expectCause: VPC/net
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: Subnet
metadata: {name: blocked, namespace: a}
status:
  conditions:
    - {type: ACK.ReferencesResolved, status: 'False',
       reason: 'Cannot be referenced. resource:VPC, namespace:a, name:net'}
---
expectCause: itself
apiVersion: iam.services.k8s.aws/v1alpha1
kind: Role
metadata: {name: admin, namespace: a}
status: {conditions: [{type: ACK.Recoverable, status: 'True'}]}
---
expectCause: Role/admin
apiVersion: eks.services.k8s.aws/v1alpha1
kind: Cluster
metadata: {name: waits, namespace: b}
status:
  conditions:
    - {type: ACK.ReferencesResolved, status: 'Unknown',
       reason: 'the referenced resource is not synced yet. resource:Role, namespace:a, name:admin'}
---
# Its reference was resolved, so the fault is its own.
expectCause: itself
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: Subnet
metadata: {name: invalid, namespace: a}
spec: {vpcRef: {from: {name: net}}}
status: {conditions: [{type: ACK.ReferencesResolved, status: 'True'}, {type: ACK.Terminal, status: 'True'}]}
