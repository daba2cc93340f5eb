# Model-labelled objects, after Argo's controllers.
# A failed analysis aborts a Rollout, which degrades its Application, but none of another cluster.
apiVersion: argoproj.io/v1alpha1
kind: AnalysisRun
metadata:
  name: web-b-2
  namespace: abort
  ownerReferences: [{apiVersion: argoproj.io/v1alpha1, kind: Rollout, name: web}]
status: {phase: Failed, startedAt: "2026-06-20T11:00:00Z"}
expectCause: itself
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: web, namespace: abort}
status: {phase: Degraded, conditions: [{type: Progressing, status: "False", reason: RolloutAborted}]}
expectCause: AnalysisRun/web-b-2
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: with-health, namespace: argocd}
spec: {destination: {server: "https://kubernetes.default.svc"}}
status:
  health: {status: Degraded}
  resources: [{group: argoproj.io, kind: Rollout, namespace: abort, name: web, health: {status: Degraded}}]
expectCause: AnalysisRun/web-b-2
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: without-health, namespace: argocd}
spec: {destination: {server: "https://kubernetes.default.svc"}}
status: {health: {status: Degraded}, resources: [{group: argoproj.io, kind: Rollout, namespace: abort, name: web}]}
expectCause: AnalysisRun/web-b-2
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: remote, namespace: argocd}
spec: {destination: {name: edge}}
status: {health: {status: Degraded}, resources: [{group: argoproj.io, kind: Rollout, namespace: abort, name: web}]}
expectCause: itself
---
# The failed analysis of an earlier version is kept, and explains no later fault.
apiVersion: argoproj.io/v1alpha1
kind: AnalysisRun
metadata:
  name: web-a-1
  namespace: stale
  ownerReferences: [{apiVersion: argoproj.io/v1alpha1, kind: Rollout, name: web}]
status: {phase: Failed, startedAt: "2026-06-20T01:00:00Z"}
expectCause: itself
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: web, namespace: stale}
status: {phase: Degraded, conditions: [{type: InvalidSpec, status: "True", reason: InvalidSpec}]}
expectCause: itself
---
apiVersion: argoproj.io/v1alpha1
kind: AnalysisRun
metadata:
  name: web-a-1
  namespace: crash
  ownerReferences: [{apiVersion: argoproj.io/v1alpha1, kind: Rollout, name: web}]
status: {phase: Failed, startedAt: "2026-06-20T01:00:00Z"}
expectCause: itself
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: web, namespace: crash}
status:
  phase: Degraded
  currentPodHash: b
  conditions: [{type: Progressing, status: "False", reason: ProgressDeadlineExceeded}]
expectCause: ReplicaSet/web-b
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: web-b
  namespace: crash
  ownerReferences: [{apiVersion: argoproj.io/v1alpha1, kind: Rollout, name: web}]
status: {observedGeneration: 1, conditions: [{type: ReplicaFailure, status: "True", reason: FailedCreate}]}
expectCause: itself
---
# An ApplicationSet waits for its Applications only while it rolls them out.
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: rolling, namespace: argocd}
status: {conditions: [{type: RolloutProgressing, status: "True", reason: ApplicationSetModified}]}
expectCause: Application/step
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: step
  namespace: argocd
  ownerReferences: [{apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, name: rolling}]
status: {health: {status: Degraded}}
expectCause: itself
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: bad-steps, namespace: argocd}
status:
  conditions:
    - {type: ErrorOccurred, status: "False", reason: ApplicationSetUpToDate}
    - {type: InvalidRolloutConfig, status: "True", reason: ApplicationSetInvalidRolloutConfig}
expectCause: itself
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: other
  namespace: argocd
  ownerReferences: [{apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, name: bad-steps}]
status: {health: {status: Degraded}}
expectCause: itself
---
# A success ends the earlier failures of a CronWorkflow's runs.
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: nightly-1, namespace: cron, labels: {workflows.argoproj.io/cron-workflow: nightly}}
status: {phase: Failed, finishedAt: "2026-06-20T01:00:00Z"}
expectCause: past
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: nightly-2, namespace: cron, labels: {workflows.argoproj.io/cron-workflow: nightly}}
status: {phase: Succeeded, finishedAt: "2026-06-20T02:00:00Z"}
---
# Sources and sensors need their bus, unless their own spec is wrong.
apiVersion: argoproj.io/v1alpha1
kind: EventBus
metadata: {name: default, namespace: events}
status: {conditions: [{type: Deployed, status: "False", reason: JetStreamStatefulSetFailed}]}
expectCause: itself
---
apiVersion: argoproj.io/v1alpha1
kind: EventSource
metadata: {name: hook, namespace: events}
status: {conditions: [{type: Deployed, status: "False", reason: EventBusNotReady}]}
expectCause: EventBus/default
---
apiVersion: argoproj.io/v1alpha1
kind: Sensor
metadata: {name: lost, namespace: events}
spec: {eventBusName: gone}
status: {conditions: [{type: Deployed, status: "False", reason: EventBusNotFound}]}
expectCause: EventBus/gone
---
apiVersion: argoproj.io/v1alpha1
kind: Sensor
metadata: {name: invalid, namespace: events}
status: {conditions: [{type: TriggersProvided, status: "False", reason: InvalidTriggers}]}
expectCause: itself
