# Model-labelled objects, after Tekton's API types.
apiVersion: tekton.dev/v1
kind: PipelineRun
metadata: {name: new}
expect: progressing NotObserved
---
apiVersion: tekton.dev/v1
kind: PipelineRun
metadata: {name: held}
spec: {status: PipelineRunPending}
status: {conditions: [{type: Succeeded, status: "Unknown", reason: PipelineRunPending}]}
expect: suspended PipelineRunPending
---
apiVersion: tekton.dev/v1
kind: PipelineRun
metadata: {name: running}
status: {conditions: [{type: Succeeded, status: "Unknown", reason: Running}]}
expect: progressing Running
---
apiVersion: tekton.dev/v1
kind: PipelineRun
metadata: {name: some-tasks-skipped}
status: {conditions: [{type: Succeeded, status: "True", reason: Completed}]}
expect: healthy
---
apiVersion: tekton.dev/v1
kind: PipelineRun
metadata: {name: timed-out}
status: {conditions: [{type: Succeeded, status: "False", reason: PipelineRunTimeout}]}
expect: degraded PipelineRunTimeout
---
apiVersion: tekton.dev/v1
kind: PipelineRun
metadata: {name: no-pipeline}
status: {conditions: [{type: Succeeded, status: "False", reason: CouldntGetPipeline}]}
expect: degraded CouldntGetPipeline
---
apiVersion: tekton.dev/v1
kind: PipelineRun
metadata: {name: cancelled}
status: {conditions: [{type: Succeeded, status: "False", reason: Cancelled}]}
expect: suspended Cancelled
---
apiVersion: tekton.dev/v1
kind: TaskRun
metadata: {name: task-done}
status: {conditions: [{type: Succeeded, status: "True", reason: Succeeded}]}
expect: healthy
---
apiVersion: tekton.dev/v1
kind: TaskRun
metadata: {name: task-failed}
status: {conditions: [{type: Succeeded, status: "False", reason: Failed}]}
expect: degraded Failed
---
apiVersion: tekton.dev/v1
kind: TaskRun
metadata: {name: task-may-fail, annotations: {pipeline.tekton.dev/pipeline-task-on-error: continue}}
status: {conditions: [{type: Succeeded, status: "False", reason: FailureIgnored}]}
expect: suspended FailureIgnored
---
apiVersion: tekton.dev/v1
kind: TaskRun
metadata: {name: task-cancelled}
status: {conditions: [{type: Succeeded, status: "False", reason: TaskRunCancelled}]}
expect: suspended TaskRunCancelled
---
apiVersion: tekton.dev/v1
kind: TaskRun
metadata: {name: task-waits-for-quota}
status: {conditions: [{type: Succeeded, status: "Unknown", reason: ExceededResourceQuota}]}
expect: progressing ExceededResourceQuota
---
apiVersion: tekton.dev/v1
kind: Pipeline
metadata: {name: definition-is-silent}
expect: unknown
---
apiVersion: triggers.tekton.dev/v1beta1
kind: EventListener
metadata: {name: listener-new}
status: {configuration: {generatedName: ""}}
expect: progressing NotObserved
---
apiVersion: triggers.tekton.dev/v1beta1
kind: EventListener
metadata: {name: listener-ready}
status:
  conditions:
    - {type: Available, status: "True", reason: MinimumReplicasAvailable}
    - {type: Progressing, status: "True", reason: NewReplicaSetAvailable}
    - {type: Ready, status: "True"}
expect: healthy
---
apiVersion: triggers.tekton.dev/v1beta1
kind: EventListener
metadata: {name: listener-down}
status:
  conditions:
    - {type: Available, status: "False", reason: MinimumReplicasUnavailable}
    - {type: Progressing, status: "True", reason: NewReplicaSetAvailable}
    - {type: Ready, status: "False"}
expect: degraded NotReady
---
apiVersion: operator.tekton.dev/v1alpha1
kind: TektonConfig
metadata: {name: config-new}
expect: progressing NotObserved
---
apiVersion: operator.tekton.dev/v1alpha1
kind: TektonConfig
metadata: {name: config-ready}
status: {conditions: [{type: ComponentsReady, status: "True"}, {type: Ready, status: "True"}]}
expect: healthy
---
apiVersion: tekton.dev/v1
kind: TaskRun
metadata: {name: task-held, generation: 2}
spec: {status: TaskRunPending}
status:
  conditions:
    - {type: Succeeded, status: "Unknown", reason: TaskRunPending}
expect: suspended TaskRunPending
---
apiVersion: tekton.dev/v1
kind: TaskRun
metadata: {name: task-may-time-out, annotations: {pipeline.tekton.dev/pipeline-task-on-error: continue}}
status: {conditions: [{type: Succeeded, status: "False", reason: TaskRunTimeout}]}
expect: suspended FailureIgnored
---
apiVersion: tekton.dev/v1
kind: TaskRun
metadata: {name: task-may-fail-but-runs, annotations: {pipeline.tekton.dev/pipeline-task-on-error: continue}}
status: {conditions: [{type: Succeeded, status: "Unknown", reason: Running}]}
expect: progressing Running
