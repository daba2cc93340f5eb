# Model-labelled objects, after Kubernetes' workload controllers.
# A Deployment waits for its pods through its ReplicaSet.
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: crash}
status: {observedGeneration: 1, conditions: [{type: Progressing, status: "False", reason: ProgressDeadlineExceeded}]}
expectCause: Pod/web-1-a
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: web-1, namespace: crash, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: web}]}
status: {observedGeneration: 1, replicas: 1}
expectCause: Pod/web-1-a
---
apiVersion: v1
kind: Pod
metadata: {name: web-1-a, namespace: crash, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-1}]}
status: {phase: Running, containerStatuses: [{name: a, state: {waiting: {reason: CrashLoopBackOff}}}]}
expectCause: itself
---
# A pod's crashes do not explain a quota.
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: api-1, namespace: quota}
status: {observedGeneration: 1, conditions: [{type: ReplicaFailure, status: "True", reason: FailedCreate}]}
expectCause: itself
---
apiVersion: v1
kind: Pod
metadata: {name: api-1-a, namespace: quota, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: api-1}]}
status: {phase: Running, containerStatuses: [{name: a, state: {waiting: {reason: CrashLoopBackOff}}}]}
expectCause: itself
