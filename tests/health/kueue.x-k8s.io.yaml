# Model-labelled objects, after Kueue's API types.
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: draining}
spec: {stopPolicy: HoldAndDrain}
status: {conditions: [{type: Active, status: "False", reason: Stopped}]}
expect: suspended Stopped
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: check-inactive}
spec: {stopPolicy: None}
status: {conditions: [{type: Active, status: "False", reason: AdmissionCheckInactive}]}
expect: degraded AdmissionCheckInactive
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {name: readmitted}
status: {conditions: [{type: QuotaReserved, status: "True", reason: QuotaReserved}, {type: Admitted, status: "True"}, {type: Evicted, status: "False"}]}
expect: healthy
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {name: job-failed}
status: {conditions: [{type: Finished, status: "True", reason: Failed}]}
expect: healthy
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {name: waits}
spec: {active: true}
status: {conditions: [{type: QuotaReserved, status: "False", reason: WaitingForQuota}]}
expect: progressing WaitingForQuota
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {name: no-queue}
status: {conditions: [{type: QuotaReserved, status: "False", reason: Misconfigured}]}
expect: degraded Misconfigured
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {name: deactivated}
spec: {active: false}
status: {conditions: [{type: QuotaReserved, status: "False", reason: Pending}]}
expect: suspended Deactivated
---
expect: degraded Inadmissible
apiVersion: kueue.x-k8s.io/v1beta1
kind: Workload
metadata: {name: inadmissible}
status:
  conditions:
    - {type: QuotaReserved, status: "False", reason: Inadmissible, message: LocalQueue main doesn't exist}
---
expect: suspended Inadmissible
apiVersion: kueue.x-k8s.io/v1beta1
kind: Workload
metadata: {name: queue-held}
status:
  conditions:
    - {type: QuotaReserved, status: "False", reason: Inadmissible, message: ClusterQueue main is inactive}
---
expect: degraded DeactivatedDueToRequeuingLimitExceeded
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {name: given-up}
spec: {active: false}
status: {conditions: [{type: Evicted, status: "True", reason: DeactivatedDueToRequeuingLimitExceeded}]}
---
expect: degraded ClusterQueueDoesNotExist
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: leads-nowhere}
status: {conditions: [{type: Active, status: "False", reason: ClusterQueueDoesNotExist}]}
