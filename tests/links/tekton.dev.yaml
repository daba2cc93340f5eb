# Model-labelled objects, after Tekton's controllers.
# A run that cannot start is put down to the definition that it lacks, and one that did start is not.
apiVersion: tekton.dev/v1
kind: Task
metadata: {name: build, namespace: defs}
---
apiVersion: tekton.dev/v1
kind: Pipeline
metadata: {name: ci, namespace: defs}
---
apiVersion: tekton.dev/v1
kind: PipelineRun
metadata: {name: no-pipeline, namespace: defs}
spec: {pipelineRef: {name: gone}}
status: {conditions: [{type: Succeeded, status: "False", reason: CouldntGetPipeline}]}
expectCause: Pipeline/gone
---
apiVersion: tekton.dev/v1
kind: PipelineRun
metadata: {name: embedded, namespace: defs}
spec:
  pipelineSpec: {tasks: [{name: a, taskRef: {kind: Task, name: build}}, {name: b, taskRef: {kind: Task, name: gone}}]}
status:
  pipelineSpec: {tasks: [{name: a, taskRef: {kind: Task, name: build}}, {name: b, taskRef: {kind: Task, name: gone}}]}
  conditions: [{type: Succeeded, status: "False", reason: CouldntGetTask}]
expectCause: Task/gone
---
apiVersion: tekton.dev/v1
kind: PipelineRun
metadata: {name: referred, namespace: defs}
spec: {pipelineRef: {name: ci}}
status:
  pipelineSpec: {tasks: [{name: a, taskRef: {kind: Task, name: build}}, {name: b, taskRef: {kind: Task, name: gone}}]}
  conditions: [{type: Succeeded, status: "False", reason: CouldntGetTask}]
expectCause: Task/gone
---
apiVersion: tekton.dev/v1
kind: TaskRun
metadata: {name: no-task, namespace: defs}
spec: {taskRef: {kind: Task, name: gone}}
status: {conditions: [{type: Succeeded, status: "False", reason: TaskRunResolutionFailed}]}
expectCause: Task/gone
---
apiVersion: tekton.dev/v1
kind: PipelineRun
metadata: {name: started, namespace: defs}
spec:
  pipelineSpec: {tasks: [{name: a, taskRef: {kind: Task, name: build}}, {name: b, taskRef: {kind: Task, name: gone}}]}
status:
  pipelineSpec: {tasks: [{name: a, taskRef: {kind: Task, name: build}}, {name: b, taskRef: {kind: Task, name: gone}}]}
  conditions: [{type: Succeeded, status: "False", reason: PipelineRunTimeout}]
expectCause: itself
---
# A PipelineRun fails with its TaskRun.
apiVersion: tekton.dev/v1
kind: PipelineRun
metadata: {name: ci-1, namespace: steps}
status: {conditions: [{type: Succeeded, status: "False", reason: Failed}]}
expectCause: TaskRun/ci-1-test
---
apiVersion: tekton.dev/v1
kind: TaskRun
metadata:
  name: ci-1-test
  namespace: steps
  ownerReferences: [{apiVersion: tekton.dev/v1, kind: PipelineRun, name: ci-1}]
status: {conditions: [{type: Succeeded, status: "False", reason: StepFailed}]}
expectCause: itself
---
# A success ends the earlier failures of a Pipeline, unless they had parameters.
apiVersion: tekton.dev/v1
kind: PipelineRun
metadata: {name: ci-1, namespace: again}
spec: {pipelineRef: {name: ci}}
status: {completionTime: "2026-06-20T01:00:00Z", conditions: [{type: Succeeded, status: "False", reason: Failed}]}
expectCause: past
---
apiVersion: tekton.dev/v1
kind: PipelineRun
metadata: {name: ci-2, namespace: again}
spec: {pipelineRef: {name: ci}, params: [{name: repo, value: a}]}
status: {completionTime: "2026-06-20T02:00:00Z", conditions: [{type: Succeeded, status: "False", reason: Failed}]}
expectCause: itself
---
apiVersion: tekton.dev/v1
kind: PipelineRun
metadata: {name: ci-3, namespace: again}
spec: {pipelineRef: {name: ci}}
status: {completionTime: "2026-06-20T03:00:00Z", conditions: [{type: Succeeded, status: "True", reason: Succeeded}]}
