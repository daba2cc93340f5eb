# Model-labelled objects, after kstatus and kubectl.
apiVersion: apps/v1
kind: Deployment
metadata: {name: new, generation: 1}
expect: progressing NotObserved
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: mended, generation: 2}
status: {observedGeneration: 1, conditions: [{type: Progressing, status: "False", reason: ProgressDeadlineExceeded}]}
expect: progressing NotObserved
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: paused}
spec: {paused: true}
expect: suspended Paused
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: done}
spec: {replicas: 2}
status: {observedGeneration: 1, replicas: 2, updatedReplicas: 2, availableReplicas: 2, conditions: [{type: Available, status: "True"}, {type: Progressing, status: "True", reason: NewReplicaSetAvailable}]}
expect: healthy
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: at-zero}
spec: {replicas: 0}
status: {observedGeneration: 1, conditions: [{type: Available, status: "True"}, {type: Progressing, status: "True", reason: NewReplicaSetAvailable}]}
expect: healthy
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: first-start}
status: {observedGeneration: 1, replicas: 1, updatedReplicas: 1, conditions: [{type: Available, status: "False", reason: MinimumReplicasUnavailable}, {type: Progressing, status: "True", reason: ReplicaSetUpdated}]}
expect: progressing PodsNotReady
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: old-pod-left}
status: {observedGeneration: 1, replicas: 2, updatedReplicas: 1, availableReplicas: 1, conditions: [{type: Available, status: "True"}, {type: Progressing, status: "True", reason: ReplicaSetUpdated}]}
expect: progressing RollingOut
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: recreating}
status: {observedGeneration: 1, conditions: [{type: Available, status: "False"}, {type: Progressing, status: "True", reason: NewReplicaSetAvailable}]}
expect: progressing RollingOut
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: stuck}
status: {observedGeneration: 1, conditions: [{type: Available, status: "True"}, {type: Progressing, status: "False", reason: ProgressDeadlineExceeded}]}
expect: degraded ProgressDeadlineExceeded
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: over-quota}
status: {observedGeneration: 1, conditions: [{type: Progressing, status: "False", reason: ProgressDeadlineExceeded}, {type: ReplicaFailure, status: "True", reason: FailedCreate}]}
expect: degraded FailedCreate
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: went-down}
status: {observedGeneration: 1, replicas: 1, updatedReplicas: 1, conditions: [{type: Available, status: "False"}, {type: Progressing, status: "True", reason: NewReplicaSetAvailable}]}
expect: degraded MinimumReplicasUnavailable
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: retired}
spec: {replicas: 0}
status: {observedGeneration: 1, replicas: 0}
expect: healthy
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: shrinking}
spec: {replicas: 1}
status: {observedGeneration: 1, replicas: 2, availableReplicas: 2}
expect: progressing ScalingDown
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: refused}
status: {observedGeneration: 1, conditions: [{type: ReplicaFailure, status: "True", reason: FailedCreate}]}
expect: degraded FailedCreate
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: canary}
spec: {replicas: 3, updateStrategy: {rollingUpdate: {partition: 2}}}
status: {observedGeneration: 1, replicas: 3, readyReplicas: 3, updatedReplicas: 1, currentRevision: a, updateRevision: b}
expect: healthy
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: rolling}
spec: {replicas: 3, updateStrategy: {rollingUpdate: {partition: 0}}}
status: {observedGeneration: 1, replicas: 3, readyReplicas: 3, updatedReplicas: 1}
expect: progressing RollingOut
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: by-hand}
spec: {updateStrategy: {type: OnDelete}}
status: {observedGeneration: 1, replicas: 1, readyReplicas: 1, currentRevision: a, updateRevision: b}
expect: healthy
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: by-hand-and-down}
spec: {updateStrategy: {type: OnDelete}}
status: {observedGeneration: 1, replicas: 1, availableReplicas: 0}
expect: progressing PodsNotReady
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: no-nodes}
status: {observedGeneration: 1, desiredNumberScheduled: 0}
expect: healthy
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: rolling}
status: {observedGeneration: 1, desiredNumberScheduled: 4, updatedNumberScheduled: 1, numberAvailable: 4}
expect: progressing RollingOut
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: by-hand}
spec: {updateStrategy: {type: OnDelete}}
status: {observedGeneration: 1, desiredNumberScheduled: 4, numberAvailable: 4}
expect: healthy
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: one-down}
status: {observedGeneration: 1, desiredNumberScheduled: 4, updatedNumberScheduled: 4, numberAvailable: 3}
expect: progressing PodsNotReady
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: no-replica-set, generation: 2}
status: {observedGeneration: 1, conditions: [{type: Progressing, status: "False", reason: ReplicaSetCreateError}]}
expect: degraded ReplicaSetCreateError
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: available-with-no-pod}
spec: {replicas: 1, strategy: {rollingUpdate: {maxUnavailable: 1}}}
status:
  observedGeneration: 1
  replicas: 1
  updatedReplicas: 1
  conditions: [{type: Available, status: "True"}, {type: Progressing, status: "True", reason: NewReplicaSetAvailable}]
expect: degraded MinimumReplicasUnavailable
