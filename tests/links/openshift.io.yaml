# Model-labelled objects, after OpenShift's cluster version operator.
# The version fails because an operator does.
apiVersion: config.openshift.io/v1
kind: ClusterVersion
metadata: {name: failing, uid: failing}
status: {conditions: [{type: Failing, status: "True", reason: ClusterOperatorDegraded}]}
expectCause: ClusterOperator/dns
---
apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata:
  name: dns
  ownerReferences: [{apiVersion: config.openshift.io/v1, kind: ClusterVersion, name: failing, uid: failing}]
status: {conditions: [{type: Degraded, status: "True", reason: Broken}]}
expectCause: itself
---
# An update that cannot be fetched is a fault of its own.
apiVersion: config.openshift.io/v1
kind: ClusterVersion
metadata: {name: refused, uid: refused}
status:
  conditions:
    - {type: Available, status: "True"}
    - {type: Failing, status: "False"}
    - {type: ReleaseAccepted, status: "False", reason: RetrievePayload}
expectCause: itself
---
apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata:
  name: console
  ownerReferences: [{apiVersion: config.openshift.io/v1, kind: ClusterVersion, name: refused, uid: refused}]
status: {conditions: [{type: Degraded, status: "True", reason: Broken}]}
expectCause: itself
