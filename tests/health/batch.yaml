# Model-labelled objects, after Kubernetes' API types.
apiVersion: batch/v1
kind: Job
metadata: {name: new}
expect: progressing NotObserved
---
apiVersion: batch/v1
kind: Job
metadata: {name: retrying}
status: {startTime: "2025-03-01T08:00:00Z", failed: 2}
expect: progressing Running
---
apiVersion: batch/v1
kind: Job
metadata: {name: held}
spec: {suspend: true}
status: {conditions: [{type: Suspended, status: "True"}]}
expect: suspended Suspended
---
apiVersion: batch/v1
kind: Job
metadata: {name: resumed-and-done}
status: {failed: 1, conditions: [{type: Suspended, status: "False", reason: JobResumed}, {type: Complete, status: "True"}]}
expect: healthy
---
apiVersion: batch/v1
kind: Job
metadata: {name: giving-up}
status: {conditions: [{type: FailureTarget, status: "True", reason: DeadlineExceeded}]}
expect: degraded DeadlineExceeded
---
apiVersion: batch/v1
kind: Job
metadata: {name: failed}
spec: {suspend: true}
status: {conditions: [{type: Failed, status: "True", reason: BackoffLimitExceeded}]}
expect: degraded BackoffLimitExceeded
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: not-yet-due}
expect: healthy
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: succeeded}
status: {lastScheduleTime: "2025-03-01T08:00:00Z", lastSuccessfulTime: "2025-03-01T08:01:00Z"}
expect: healthy
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: at-work}
status: {lastScheduleTime: "2025-03-01T08:00:00Z", active: [{name: run}]}
expect: healthy
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: never-succeeded}
status: {lastScheduleTime: "2025-03-01T08:00:00Z"}
expect: degraded LastRunFailed
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: broke}
status: {lastScheduleTime: "2025-03-02T08:00:00Z", lastSuccessfulTime: "2025-03-01T08:01:00Z"}
expect: degraded LastRunFailed
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: held}
spec: {suspend: true}
status: {lastScheduleTime: "2025-03-01T08:00:00Z"}
expect: suspended Suspended
