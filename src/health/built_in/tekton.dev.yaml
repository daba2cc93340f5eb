# Tekton Pipelines (v1beta1, v1), Triggers (v1alpha1, v1beta1) and the operator (v1alpha1).
# Definitions such as Task, Pipeline and TriggerTemplate report nothing.
# Source: API types of tektoncd/pipeline 3ee1745ae, triggers 088902973 and operator 390143289.
spec:
  resources:
    # A run that is created as pending does not start until spec.status is cleared.
    - gvk: tekton.dev/PipelineRun
      health: &held
        suspended: self.spec.status in ["PipelineRunPending", "TaskRunPending"]
        reason: self.spec.status
    - {gvk: tekton.dev/TaskRun, health: *held}

    # These get conditions as soon as their controller sees them.
    - gvk: tekton.dev/CustomRun
      health: &new
        progressing: size(self.status.?conditions.orValue([])) == 0
        reason: '"NotObserved"'
    - {gvk: tekton.dev/PipelineRun, health: *new}
    - {gvk: tekton.dev/TaskRun, health: *new}
    - {gvk: resolution.tekton.dev/ResolutionRequest, health: *new}
    - {gvk: triggers.tekton.dev/EventListener, health: *new}
    - {gvk: operator.tekton.dev/*, health: *new}

    # With onError: continue, the pipeline's author has said that this task may fail. Only a failed pod gets
    # the reason FailureIgnored, but the pipeline passes over a timeout too.
    - gvk: tekton.dev/TaskRun
      health:
        suspended: |
          self.metadata.annotations["pipeline.tekton.dev/pipeline-task-on-error"] == "continue" &&
          self.status.conditions.exists(c, c.type == "Succeeded" && c.status == "False")
        reason: '"FailureIgnored"'

    # A run needs its definitions only to start.
    - gvk: tekton.dev/TaskRun
      links:
        - {dependsOn: self.spec.taskRef, kind: Task, reasons: [TaskRunResolutionFailed, CouldntGetTask]}
    - gvk: tekton.dev/PipelineRun
      links:
        - {dependsOn: self.spec.pipelineRef, kind: Pipeline, reasons: [CouldntGetPipeline]}
        # The status has a copy of the pipeline, also of one that the spec only names.
        - dependsOn: |
            [has(self.status.pipelineSpec) ? self.status.pipelineSpec : self.spec.pipelineSpec]
              .map(p, (p.tasks + p.?finally.orValue([])).map(t, t.?taskRef.orValue({})))
          kind: Task
          reasons: [CouldntGetTask]
        # Runs with parameters may each build another thing, so one's success says nothing of the rest.
        - {runOf: self.spec.pipelineRef.name, where: '!has(self.spec.params)'}
