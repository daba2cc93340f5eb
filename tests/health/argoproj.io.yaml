# Model-labelled objects, after Argo's API types.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: app-new}
expect: progressing NotObserved
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: app-in-sync}
status:
  health: {status: Healthy}
  sync: {status: Synced}
  operationState: {phase: Succeeded}
  conditions:
    - {type: OrphanedResourceWarning}
expect: healthy
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: app-skipped, annotations: {argocd.argoproj.io/skip-reconcile: "true"}}
expect: suspended SkipReconcile
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: app-on-a-hub
  annotations:
    argocd.argoproj.io/skip-reconcile: "true"
    apps.open-cluster-management.io/ocm-managed-cluster: edge
status: {health: {status: Degraded}, sync: {status: Synced}}
expect: degraded Degraded
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: app-cannot-compare}
status: {health: {status: Healthy}, sync: {status: Unknown}, conditions: [{type: ComparisonError}]}
expect: degraded ComparisonError
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: app-sync-failed}
status: {health: {status: Healthy}, sync: {status: OutOfSync}, operationState: {phase: Failed}}
expect: degraded SyncFailed
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: app-failed-long-ago}
status: {health: {status: Healthy}, sync: {status: Synced}, operationState: {phase: Failed}}
expect: healthy
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: app-first-sync}
status: {health: {status: Missing}, sync: {status: OutOfSync}, operationState: {phase: Running}}
expect: progressing Syncing
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: app-broken-while-syncing}
status: {health: {status: Degraded}, sync: {status: Synced}, operationState: {phase: Running}}
expect: degraded Degraded
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: app-never-synced}
status: {health: {status: Missing}, sync: {status: OutOfSync}}
expect: suspended AwaitingSync
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: app-automation-off}
spec: {syncPolicy: {automated: {enabled: false}}}
status: {health: {status: Missing}, sync: {status: OutOfSync}}
expect: suspended AwaitingSync
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: app-lost-resources}
status: {health: {status: Missing}, sync: {status: OutOfSync}, operationState: {phase: Succeeded}}
expect: degraded Missing
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: app-manual-drift}
status: {health: {status: Healthy}, sync: {status: OutOfSync}, operationState: {phase: Succeeded}}
expect: healthy
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: app-automated-drift}
spec: {syncPolicy: {automated: {prune: true, selfHeal: true}}}
status: {health: {status: Healthy}, sync: {status: OutOfSync}, operationState: {phase: Succeeded}}
expect: progressing OutOfSync
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: app-not-assessed}
status: {health: {status: Unknown}, sync: {status: Synced}, operationState: {phase: Succeeded}}
expect: progressing HealthUnknown
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: app-rolling}
status: {health: {status: Progressing}, sync: {status: Synced}, operationState: {phase: Succeeded}}
expect: progressing Progressing
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: app-suspended}
status: {health: {status: Suspended}, sync: {status: Synced}, operationState: {phase: Succeeded}}
expect: suspended Suspended
---
apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata: {name: project-is-silent}
status: {}
expect: unknown
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: set-new}
status: {}
expect: progressing NotObserved
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: set-rolled-out}
status:
  conditions:
    - {type: ErrorOccurred, status: "False", reason: ApplicationSetUpToDate}
    - {type: ResourcesUpToDate, status: "True", reason: ApplicationSetUpToDate}
    - {type: RolloutProgressing, status: "False", reason: ApplicationSetRolloutComplete}
expect: healthy
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: set-bad-template}
status: {conditions: [{type: ErrorOccurred, status: "True", reason: RenderTemplateParamsError}]}
expect: degraded RenderTemplateParamsError
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: rollout-new}
expect: progressing NotObserved
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: rollout-done, generation: 4}
status: {phase: Healthy, observedGeneration: "4"}
expect: healthy
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: rollout-edited, generation: 5}
status: {phase: Healthy, observedGeneration: "4"}
expect: progressing NotObserved
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata:
  name: rollout-workload-edited
  generation: 4
  annotations: {rollout.argoproj.io/workload-generation: "8"}
status: {phase: Healthy, observedGeneration: "4", workloadObservedGeneration: "7"}
expect: progressing NotObserved
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: rollout-invalid}
status: {conditions: [{type: InvalidSpec, status: "True", reason: InvalidSpec}]}
expect: degraded InvalidSpec
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: rollout-aborted-in-pause}
spec: {paused: true}
status:
  phase: Degraded
  conditions:
    - {type: Paused, status: "True", reason: RolloutPaused}
    - {type: Progressing, status: "False", reason: RolloutAborted}
expect: degraded RolloutAborted
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: rollout-old-timed-out}
status: {conditions: [{type: Progressing, status: "False", reason: ProgressDeadlineExceeded}]}
expect: degraded ProgressDeadlineExceeded
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: rollout-paused-by-hand}
spec: {paused: true}
status: {phase: Paused}
expect: suspended Paused
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: rollout-at-a-pause}
status: {phase: Paused, pauseConditions: [{reason: BlueGreenPause}]}
expect: suspended BlueGreenPause
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: rollout-starting}
status: {phase: Progressing, conditions: [{type: Available, status: "False", reason: AvailableReason}]}
expect: progressing RollingOut
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: rollout-digit-hash, generation: 12}
status:
  updatedReplicas: 1
  availableReplicas: 1
  currentPodHash: bb
  stableRS: bb
  observedGeneration: "5947762884"
  conditions:
    - {type: Available, status: "True", reason: AvailableReason}
expect: healthy
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: rollout-letter-hash, generation: 12}
status:
  updatedReplicas: 1
  availableReplicas: 1
  currentPodHash: bb
  stableRS: bb
  observedGeneration: 6d9f4c55b
  conditions:
    - {type: Available, status: "True", reason: AvailableReason}
expect: healthy
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: rollout-old-updating}
spec: {replicas: 2}
status:
  updatedReplicas: 1
  availableReplicas: 1
  currentPodHash: bb
  conditions:
    - {type: Available, status: "True", reason: AvailableReason}
expect: progressing RollingOut
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: rollout-old-unavailable}
status: {updatedReplicas: 1, conditions: [{type: Available, status: "False", reason: AvailableReason}]}
expect: progressing RollingOut
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: rollout-old-not-stable}
status:
  updatedReplicas: 1
  availableReplicas: 1
  currentPodHash: bb
  stableRS: cc
  conditions:
    - {type: Available, status: "True", reason: AvailableReason}
expect: progressing RollingOut
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: rollout-old-not-active}
status:
  updatedReplicas: 1
  availableReplicas: 1
  currentPodHash: bb
  blueGreen: {activeSelector: cc}
  conditions:
    - {type: Available, status: "True", reason: AvailableReason}
expect: progressing RollingOut
---
apiVersion: argoproj.io/v1alpha1
kind: AnalysisRun
metadata: {name: analysisrun-running}
status: {phase: Running}
expect: progressing Running
---
apiVersion: argoproj.io/v1alpha1
kind: AnalysisRun
metadata: {name: analysisrun-successful}
status: {phase: Successful}
expect: healthy
---
apiVersion: argoproj.io/v1alpha1
kind: AnalysisRun
metadata: {name: analysisrun-failed}
status: {phase: Failed}
expect: degraded Failed
---
apiVersion: argoproj.io/v1alpha1
kind: AnalysisRun
metadata: {name: analysisrun-inconclusive}
status: {phase: Inconclusive}
expect: unknown
---
apiVersion: argoproj.io/v1alpha1
kind: Experiment
metadata: {name: experiment-running}
status: {phase: Running}
expect: progressing Running
---
apiVersion: argoproj.io/v1alpha1
kind: Experiment
metadata: {name: experiment-successful}
status: {phase: Successful}
expect: healthy
---
apiVersion: argoproj.io/v1alpha1
kind: Experiment
metadata: {name: experiment-failed}
status: {phase: Failed}
expect: degraded Failed
---
apiVersion: argoproj.io/v1alpha1
kind: Experiment
metadata: {name: experiment-inconclusive}
status: {phase: Inconclusive}
expect: unknown
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: workflow-new}
expect: progressing NotObserved
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: workflow-created-suspended}
spec: {suspend: true}
expect: suspended Suspended
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: workflow-suspended}
spec: {suspend: true}
status: {phase: Running}
expect: suspended Suspended
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: workflow-terminated}
spec: {shutdown: Terminate}
status: {phase: Failed}
expect: suspended Stopped
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: workflow-awaits-approval}
status: {phase: Running, nodes: {a: {type: Steps, phase: Running}, b: {type: Suspend, phase: Running}}}
expect: suspended Suspended
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: workflow-approved}
status:
  phase: Running
  nodes: {b: {type: Suspend, phase: Succeeded}}
  conditions:
    - {type: MetricsError, status: "True"}
expect: progressing Running
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: workflow-failed}
status: {phase: Failed, conditions: [{type: Completed, status: "True"}]}
expect: degraded Failed
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: workflow-left-artifacts}
status:
  phase: Succeeded
  conditions:
    - {type: Completed, status: "True"}
    - {type: ArtifactGCError, status: "True"}
expect: healthy
---
apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
metadata: {name: cron-not-yet-due}
expect: healthy
---
apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
metadata: {name: cron-suspended}
spec: {suspend: true}
expect: suspended Suspended
---
apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
metadata: {name: cron-stopped}
status: {phase: Stopped}
expect: suspended Stopped
---
apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
metadata: {name: cron-cannot-submit}
status: {phase: Active, conditions: [{type: SubmissionError, status: "True"}]}
expect: degraded SubmissionError
---
apiVersion: argoproj.io/v1alpha1
kind: EventBus
metadata: {name: bus-deployed}
status: {conditions: [{type: Configured, status: "True"}, {type: Deployed, status: "True"}]}
expect: healthy
---
apiVersion: argoproj.io/v1alpha1
kind: EventSource
metadata: {name: source-invalid}
status:
  conditions:
    - {type: Deployed, status: "Unknown"}
    - {type: SourcesProvided, status: "False", reason: InvalidEventSource}
expect: degraded InvalidEventSource
---
apiVersion: argoproj.io/v1alpha1
kind: EventSource
metadata: {name: source-deployed}
status: {conditions: [{type: Deployed, status: "True"}, {type: SourcesProvided, status: "True"}]}
expect: healthy
---
apiVersion: argoproj.io/v1alpha1
kind: Sensor
metadata: {name: sensor-new}
status: {}
expect: progressing NotObserved
---
apiVersion: argoproj.io/v1alpha1
kind: Sensor
metadata: {name: sensor-invalid}
status:
  conditions:
    - {type: DependenciesProvided, status: "True"}
    - {type: Deployed, status: "Unknown"}
    - {type: TriggersProvided, status: "False", reason: InvalidTriggers}
expect: degraded InvalidTriggers
---
apiVersion: promoter.argoproj.io/v1alpha1
kind: ControllerConfiguration
metadata: {name: configuration-is-silent}
expect: unknown
---
apiVersion: promoter.argoproj.io/v1alpha1
kind: ScmProvider
metadata: {name: provider-new}
expect: progressing NotObserved
---
apiVersion: promoter.argoproj.io/v1alpha1
kind: ScmProvider
metadata: {name: provider-ready}
status: {conditions: [{type: Ready, status: "True", reason: ReconciliationSuccess}]}
expect: healthy
---
apiVersion: promoter.argoproj.io/v1alpha1
kind: GitCommitStatus
metadata: {name: gate-edited, generation: 2}
status:
  environments: [{branch: live, phase: failure}]
  conditions:
    - {type: Ready, status: "True", reason: ReconciliationSuccess, observedGeneration: 1}
expect: progressing NotObserved
---
apiVersion: promoter.argoproj.io/v1alpha1
kind: GitCommitStatus
metadata: {name: gate-failed}
status:
  environments: [{branch: live, phase: failure}]
  conditions:
    - {type: Ready, status: "True", reason: ReconciliationSuccess}
expect: degraded GateFailed
---
apiVersion: promoter.argoproj.io/v1alpha1
kind: GitCommitStatus
metadata: {name: gate-open}
status:
  environments: [{branch: live, phase: success}]
  conditions:
    - {type: Ready, status: "True", reason: ReconciliationSuccess}
expect: healthy
---
apiVersion: promoter.argoproj.io/v1alpha1
kind: WebRequestCommitStatus
metadata: {name: gate-broken}
status:
  environments: [{branch: live, phase: pending}]
  conditions:
    - {type: Ready, status: "False", reason: ReconciliationError}
expect: degraded ReconciliationError
---
apiVersion: promoter.argoproj.io/v1alpha1
kind: TimedCommitStatus
metadata: {name: short-wait}
status:
  environments: [{branch: live, phase: pending, requiredDuration: 30m0s}]
  conditions:
    - {type: Ready, status: "True", reason: ReconciliationSuccess}
expect: progressing GatePending
---
apiVersion: promoter.argoproj.io/v1alpha1
kind: TimedCommitStatus
metadata: {name: long-wait}
status:
  environments: [{branch: live, phase: pending, requiredDuration: 24h0m0s}]
  conditions:
    - {type: Ready, status: "True", reason: ReconciliationSuccess}
expect: suspended Soaking
---
apiVersion: promoter.argoproj.io/v1alpha1
kind: ChangeTransferPolicy
metadata: {name: policy-promoted}
status:
  active: {dry: {sha: aa}}
  proposed: {dry: {sha: aa}}
  conditions:
    - {type: Ready, status: "True", reason: ReconciliationSuccess}
expect: healthy
---
apiVersion: promoter.argoproj.io/v1alpha1
kind: ChangeTransferPolicy
metadata: {name: policy-promoting}
status:
  active: {dry: {sha: aa}}
  proposed: {dry: {sha: bb}}
  conditions:
    - {type: Ready, status: "True", reason: ReconciliationSuccess}
expect: progressing Promoting
---
apiVersion: promoter.argoproj.io/v1alpha1
kind: ChangeTransferPolicy
metadata: {name: policy-manual}
spec: {autoMerge: false}
status:
  active: {dry: {sha: aa}}
  proposed: {dry: {sha: bb}}
  conditions:
    - {type: Ready, status: "True", reason: ReconciliationSuccess}
expect: suspended AwaitingMerge
---
apiVersion: promoter.argoproj.io/v1alpha1
kind: PromotionStrategy
metadata: {name: strategy-promoted}
status:
  environments: [{branch: live, active: {dry: {sha: aa}}, proposed: {dry: {sha: aa}}}]
  conditions:
    - {type: Ready, status: "True", reason: ReconciliationSuccess}
expect: healthy
---
apiVersion: promoter.argoproj.io/v1alpha1
kind: PromotionStrategy
metadata: {name: strategy-promoting}
spec: {environments: [{branch: live}]}
status:
  environments: [{branch: live, active: {dry: {sha: aa}}, proposed: {dry: {sha: bb}}}]
  conditions:
    - {type: Ready, status: "True", reason: ReconciliationSuccess}
expect: progressing Promoting
---
apiVersion: promoter.argoproj.io/v1alpha1
kind: PromotionStrategy
metadata: {name: strategy-manual}
spec: {environments: [{branch: live, autoMerge: false}]}
status:
  environments: [{branch: live, active: {dry: {sha: aa}}, proposed: {dry: {sha: bb}}}]
  conditions:
    - {type: Ready, status: "True", reason: ReconciliationSuccess}
expect: suspended AwaitingMerge
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: app-tells-its-error, generation: 2}
status:
  health: {status: Healthy}
  conditions:
    - {type: OrphanedResourceWarning, message: one orphan}
    - {type: InvalidSpecError, message: no such project, lastTransitionTime: "2026-03-04T05:06:07Z"}
expect: degraded InvalidSpecError
expectMessage: "no such project"
expectSince: "2026-03-04T05:06:07Z"
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: app-tells-why-sync-failed, generation: 2}
status:
  health: {status: Healthy}
  sync: {status: OutOfSync}
  operationState: {phase: Error, message: a hook failed, finishedAt: "2026-03-04T05:06:07Z"}
expect: degraded SyncFailed
expectMessage: "a hook failed"
expectSince: "2026-03-04T05:06:07Z"
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: app-retries, generation: 2}
status:
  health: {status: Healthy}
  sync: {status: OutOfSync}
  operationState:
    {phase: Running, retryCount: 40, message: "no. Retrying attempt #40 at 5:09AM.", startedAt: "2026-03-04T05:06:07Z"}
expect: degraded SyncFailed
expectMessage: "no. Retrying attempt #40 at 5:09AM."
expectSince: "2026-03-04T05:06:07Z"
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: app-awaits-a-hook, generation: 2}
status:
  health: {status: Healthy}
  sync: {status: OutOfSync}
  operationState: {phase: Running, message: waiting for a hook, startedAt: "2026-03-04T05:06:07Z"}
expect: progressing Syncing
expectMessage: "waiting for a hook"
expectSince: "2026-03-04T05:06:07Z"
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: app-skipped-in-capitals
  generation: 2
  annotations: {argocd.argoproj.io/skip-reconcile: "True"}
status:
  health: {status: Degraded}
expect: suspended SkipReconcile
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: set-cannot-update, generation: 2}
status:
  conditions:
    - {type: ResourcesUpToDate, status: "False", reason: ErrorOccurred}
    - {type: ErrorOccurred, status: "True", reason: UpdateApplicationError, message: forbidden}
expect: degraded UpdateApplicationError
expectMessage: "forbidden"
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: rollout-tells-its-pause, generation: 2}
status:
  phase: Paused
  message: CanaryPauseStep
  pauseConditions: [{reason: CanaryPauseStep, startTime: "2026-03-04T05:06:07Z"}]
expect: suspended CanaryPauseStep
expectSince: "2026-03-04T05:06:07Z"
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: workflow-tells-why, generation: 2}
status:
  phase: Failed
  message: a step ran out of memory
  startedAt: "2026-03-04T04:00:00Z"
  finishedAt: "2026-03-04T05:06:07Z"
expect: degraded Failed
expectMessage: "a step ran out of memory"
expectSince: "2026-03-04T05:06:07Z"
---
apiVersion: promoter.argoproj.io/v1alpha1
kind: ScheduledCommitStatus
metadata: {name: window-closed, generation: 2}
status:
  environments: [{branch: live, phase: pending}]
  conditions:
    - {type: Ready, status: "True", reason: ReconciliationSuccess}
expect: suspended OutsideWindow
---
apiVersion: promoter.argoproj.io/v1alpha1
kind: GitCommitStatus
metadata: {name: gate-names-its-branch, generation: 2}
status:
  environments: [{branch: test, phase: success}, {branch: live, phase: failure}]
  conditions:
    - {type: Ready, status: "True", reason: ReconciliationSuccess}
expect: degraded GateFailed
expectMessage: "failed for live"
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: app-in-a-retry}
status: {health: {status: Healthy}, operationState: {phase: Running, retryCount: 3, message: waiting for a hook}}
expect: degraded SyncFailed
