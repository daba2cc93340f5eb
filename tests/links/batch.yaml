# Model-labelled objects, after Kubernetes' Job and CronJob controllers.
# A failed run is one problem, however many attempts it made.
apiVersion: batch/v1
kind: CronJob
metadata: {name: report, namespace: failed}
status: {lastScheduleTime: "2026-06-20T11:30:00Z"}
expectCause: Job/report-29699250
---
apiVersion: batch/v1
kind: Job
metadata:
  name: report-29699250
  namespace: failed
  creationTimestamp: "2026-06-20T11:30:00Z"
  ownerReferences: [{apiVersion: batch/v1, kind: CronJob, name: report}]
status: {conditions: [{type: Failed, status: "True", reason: BackoffLimitExceeded}]}
expectCause: itself
---
apiVersion: v1
kind: Pod
metadata:
  name: first
  namespace: failed
  creationTimestamp: "2026-06-20T11:30:00Z"
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: report-29699250}]
status: {phase: Failed}
expectCause: Job/report-29699250
---
apiVersion: v1
kind: Pod
metadata:
  name: second
  namespace: failed
  creationTimestamp: "2026-06-20T11:31:00Z"
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: report-29699250}]
status: {phase: Failed}
expectCause: Job/report-29699250
---
# An attempt is past once another has succeeded.
apiVersion: batch/v1
kind: Job
metadata: {name: migrate, namespace: retried}
status: {conditions: [{type: Complete, status: "True"}]}
---
apiVersion: v1
kind: Pod
metadata:
  name: first
  namespace: retried
  creationTimestamp: "2026-06-20T11:00:00Z"
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: migrate}]
status: {phase: Failed}
expectCause: past
---
apiVersion: v1
kind: Pod
metadata:
  name: second
  namespace: retried
  creationTimestamp: "2026-06-20T11:01:00Z"
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: migrate}]
status: {phase: Succeeded}
---
# A CronJob's pods are one series, and those of Jobs named for a date are not.
apiVersion: v1
kind: Pod
metadata:
  name: sync-29699190-a
  namespace: series
  creationTimestamp: "2026-06-20T10:30:00Z"
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: sync-29699190}]
status: {phase: Failed}
expectCause: past
---
apiVersion: v1
kind: Pod
metadata:
  name: sync-29699250-a
  namespace: series
  creationTimestamp: "2026-06-20T11:30:00Z"
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: sync-29699250}]
status: {phase: Succeeded}
---
apiVersion: batch/v1
kind: Job
metadata: {name: load-20260619, namespace: series, creationTimestamp: "2026-06-20T10:30:00Z"}
status: {conditions: [{type: Failed, status: "True", reason: BackoffLimitExceeded}]}
expectCause: itself
---
apiVersion: v1
kind: Pod
metadata:
  name: load-20260619-a
  namespace: series
  creationTimestamp: "2026-06-20T10:30:00Z"
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: load-20260619}]
status: {phase: Failed}
expectCause: Job/load-20260619
---
apiVersion: v1
kind: Pod
metadata:
  name: load-20260620-a
  namespace: series
  creationTimestamp: "2026-06-20T11:30:00Z"
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: load-20260620}]
status: {phase: Succeeded}
---
# A pod that cannot start holds up its Job.
apiVersion: batch/v1
kind: Job
metadata: {name: import, namespace: stuck}
status: {startTime: "2026-06-20T11:00:00Z"}
expectCause: Pod/no-image
---
apiVersion: v1
kind: Pod
metadata: {name: no-image, namespace: stuck, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: import}]}
status: {phase: Pending, containerStatuses: [{name: a, state: {waiting: {reason: ImagePullBackOff}}}]}
expectCause: itself
---
# The attempts of a one-off Job are past when it is.
apiVersion: batch/v1
kind: Job
metadata: {name: once, namespace: old, creationTimestamp: "2026-06-18T10:00:00Z"}
status: {conditions: [{type: Failed, status: "True", reason: BackoffLimitExceeded}]}
expectCause: past
---
apiVersion: v1
kind: Pod
metadata: {name: once-a, namespace: old, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: once}]}
status: {phase: Failed}
expectCause: past
