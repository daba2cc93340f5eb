# Model-labelled objects, after Config Connector's controllers.
expectCause: itself
apiVersion: compute.cnrm.cloud.google.com/v1beta1
kind: ComputeNetwork
metadata: {name: net, namespace: a}
status: {conditions: [{type: Ready, status: 'False', reason: UpdateFailed, message: denied}]}
---
expectCause: ComputeNetwork/net
apiVersion: sql.cnrm.cloud.google.com/v1beta1
kind: SQLInstance
metadata: {name: db, namespace: a}
status:
  conditions:
    - {type: Ready, status: 'False', reason: DependencyNotReady, message: reference ComputeNetwork a/net is not ready}
---
expectCause: ComputeNetwork/gone
apiVersion: sql.cnrm.cloud.google.com/v1beta1
kind: SQLInstance
metadata: {name: lost, namespace: a}
status:
  conditions:
    - {type: Ready, status: 'False', reason: DependencyNotFound, message: reference ComputeNetwork a/gone is not found}
---
expectCause: ComputeNetwork/net
apiVersion: compute.cnrm.cloud.google.com/v1beta1
kind: ComputeRoute
metadata: {name: far, namespace: a}
status:
  conditions:
    - {type: Ready, status: 'False', reason: DependencyNotReady,
       message: transitive dependency ComputeNetwork a/net is not ready}
---
apiVersion: v1
kind: Secret
metadata: {name: other, namespace: a}
---
expectCause: Secret/password
apiVersion: sql.cnrm.cloud.google.com/v1beta1
kind: SQLUser
metadata: {name: no-password, namespace: a}
status:
  conditions:
    - {type: Ready, status: 'False', reason: DependencyNotFound, message: Secret a/password was not found}
---
# The Secret is there, and only lacks the key.
expectCause: itself
apiVersion: sql.cnrm.cloud.google.com/v1beta1
kind: SQLUser
metadata: {name: wrong-key, namespace: a}
status:
  conditions:
    - {type: Ready, status: 'False', reason: DependencyInvalid, message: key 'pw' was not found in Secret a/other}
