# Model-labelled objects, after Crossplane's controllers.
apiVersion: aws.crossplane.io/v1beta1
kind: ProviderConfig
metadata: {name: default}
---
expectCause: ProviderConfig/gone
apiVersion: ec2.aws.crossplane.io/v1beta1
kind: VPC
metadata: {name: no-config}
spec: {forProvider: {}, providerConfigRef: {name: gone}}
status: {conditions: [{type: Synced, status: 'False', reason: ReconcileError, message: 'connect failed'}]}
---
expectCause: itself
apiVersion: ec2.aws.crossplane.io/v1beta1
kind: VPC
metadata: {name: refused}
spec: {forProvider: {}, providerConfigRef: {name: default}}
status: {conditions: [{type: Synced, status: 'False', reason: ReconcileError, message: 'create failed'}]}
---
expectCause: VPC/refused
apiVersion: ec2.aws.crossplane.io/v1beta1
kind: Subnet
metadata: {name: waits}
spec: {forProvider: {vpcIdRef: {name: refused}}, providerConfigRef: {name: default}}
status:
  conditions:
    - {type: Synced, status: 'False', reason: ReconcileError,
       message: 'cannot resolve references: referenced field was empty (referenced resource may not yet be ready)'}
---
expectCause: itself
apiVersion: rds.aws.crossplane.io/v1beta1
kind: RDSInstance
metadata: {name: never-made}
spec: {forProvider: {}, providerConfigRef: {name: default}, writeConnectionSecretToRef: {namespace: a, name: unwritten}}
status:
  conditions:
    - {type: Ready, status: 'False', reason: Creating}
    - {type: Synced, status: 'False', reason: ReconcileError, message: 'create failed'}
---
expectCause: RDSInstance/never-made
apiVersion: example.com/v1
kind: App
metadata: {name: unwritten, namespace: a}
spec: {loginRef: {kind: Secret, name: unwritten}}
status: {conditions: [{type: Ready, status: 'False', reason: Failed}]}
---
# This database still serves, so it is not why its user fails.
expectCause: itself
apiVersion: rds.aws.crossplane.io/v1beta1
kind: RDSInstance
metadata: {name: serving}
spec: {forProvider: {}, providerConfigRef: {name: default}, writeConnectionSecretToRef: {namespace: a, name: written}}
status:
  conditions:
    - {type: Ready, status: 'True', reason: Available}
    - {type: Synced, status: 'False', reason: ReconcileError, message: 'update failed'}
---
expectCause: itself
apiVersion: example.com/v1
kind: App
metadata: {name: written, namespace: a}
spec: {loginRef: {kind: Secret, name: written}}
status: {conditions: [{type: Ready, status: 'False', reason: Failed}]}
