# Model-labelled objects, after Kueue's controllers.
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: main}
status: {conditions: [{type: Active, status: "True", reason: Ready}]}
---
expectCause: ClusterQueue/gone
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team, namespace: a}
spec: {clusterQueue: gone}
status: {conditions: [{type: Active, status: "False", reason: ClusterQueueDoesNotExist}]}
---
expectCause: ClusterQueue/gone
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {name: no-cluster-queue, namespace: a}
spec: {queueName: team}
status:
  conditions:
    - {type: QuotaReserved, status: "False", reason: Misconfigured, message: ClusterQueue gone doesn't exist}
---
expectCause: LocalQueue/typo
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {name: no-local-queue, namespace: a}
spec: {queueName: typo}
status:
  conditions:
    - {type: QuotaReserved, status: "False", reason: Misconfigured, message: LocalQueue typo doesn't exist}
---
# Its fault is not about a queue.
expectCause: itself
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {name: own-fault, namespace: a}
spec: {queueName: team}
status:
  conditions:
    - {type: QuotaReserved, status: "False", reason: Misconfigured, message: resource claims are not supported}
