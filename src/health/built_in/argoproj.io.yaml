# Argo CD, Rollouts, Workflows and Events (argoproj.io/v1alpha1), and GitOps Promoter
# (promoter.argoproj.io/v1alpha1).
# Source: API types and controllers of argo-cd 37ee0097cf, argo-rollouts 9f8d111d8, argo-workflows f016ad89eb,
# argo-events 6478ece49 and gitops-promoter 7456cfed.
spec:
  resources:
    # Argo CD leaves an Application with this annotation alone. Open Cluster Management sets it on a hub's
    # copy, whose status it keeps up to date by itself.
    - gvk: argoproj.io/Application
      health:
        suspended: |
          self.metadata.annotations["argocd.argoproj.io/skip-reconcile"].lowerAscii() in ["true", "t", "1"] &&
          !self.metadata.annotations[?"apps.open-cluster-management.io/ocm-managed-cluster"].hasValue()
        reason: '"SkipReconcile"'

    # These get a status as soon as their controller sees them.
    - gvk: argoproj.io/Application
      health: &new
        progressing: |
          self.status.?phase.orValue("") == "" && size(self.status.?conditions.orValue([])) == 0 &&
          !has(self.status.health.status) && !self.spec.?suspend.orValue(false)
        reason: '"NotObserved"'
    - {gvk: argoproj.io/ApplicationSet, health: *new}
    - {gvk: argoproj.io/AnalysisRun, health: *new}
    - {gvk: argoproj.io/Experiment, health: *new}
    - {gvk: argoproj.io/Rollout, health: *new}
    - {gvk: argoproj.io/Workflow, health: *new}
    - {gvk: argoproj.io/EventBus, health: *new}
    - {gvk: argoproj.io/EventSource, health: *new}
    - {gvk: argoproj.io/Sensor, health: *new}

    # An Application's conditions have no status: each holds while it is listed.
    - gvk: argoproj.io/Application
      health:
        degraded: self.status.conditions.exists(c, c.type.endsWith("Error"))
        reason: self.status.conditions.filter(c, c.type.endsWith("Error"))[0].type
        message: self.status.conditions.filter(c, c.type.endsWith("Error"))[0].message
        since: self.status.conditions.filter(c, c.type.endsWith("Error"))[0].lastTransitionTime
    # The last sync stays in the status for ever, so its failure counts only while the cluster differs.
    - gvk: argoproj.io/Application
      health:
        degraded: |
          self.status.operationState.phase in ["Failed", "Error"] && self.status.sync.status == "OutOfSync"
        reason: '"SyncFailed"'
        message: self.status.operationState.message
        since: self.status.operationState.finishedAt
    # A failed sync stays Running through its retries, which may have no limit.
    - gvk: argoproj.io/Application
      health:
        degraded: self.status.operationState.phase == "Running" && self.status.operationState.retryCount > 0
        reason: '"SyncFailed"'
        message: self.status.operationState.message
        since: self.status.operationState.startedAt
    - gvk: argoproj.io/Application
      health:
        progressing: |
          self.status.operationState.phase in ["Running", "Terminating"] &&
          self.status.?health.?status.orValue("") != "Degraded"
        reason: '"Syncing"'
        message: self.status.operationState.message
        since: self.status.operationState.startedAt
    # Without automated sync, nothing is deployed until someone asks for it.
    - gvk: argoproj.io/Application
      health:
        suspended: |
          self.status.health.status == "Missing" && !has(self.status.operationState) &&
          (!has(self.spec.syncPolicy.automated) || !self.spec.syncPolicy.automated.?enabled.orValue(true))
        reason: '"AwaitingSync"'
    # A difference from Git may last by design, unless Argo CD is told to remove every one.
    - gvk: argoproj.io/Application
      health:
        progressing: |
          self.status.sync.status == "OutOfSync" && self.status.health.status == "Healthy" &&
          self.spec.syncPolicy.automated.selfHeal && self.spec.syncPolicy.automated.prune &&
          self.spec.syncPolicy.automated.?enabled.orValue(true)
        reason: '"OutOfSync"'
    # The result of the last sync must not stand in for a health that could not be assessed.
    - gvk: argoproj.io/Application
      health:
        progressing: self.status.health.status == "Unknown"
        reason: '"HealthUnknown"'
        message: self.status.health.message
        since: self.status.health.lastTransitionTime
    # Where it keeps the health of each resource, the message names those that are degraded.
    - gvk: argoproj.io/Application
      health:
        degraded: |
          self.status.health.status == "Degraded" &&
          self.status.resources.exists(r, r.?health.?status.orValue("") == "Degraded")
        reason: '"Degraded"'
        message: |
          self.status.resources.filter(r, r.?health.?status.orValue("") == "Degraded").map(r,
            r.kind + " " + (has(r.namespace) ? r.namespace + "/" : "") + r.name +
            (has(r.health.message) ? ": " + r.health.message : "")).join("; ")
        since: self.status.health.lastTransitionTime

    # ResourcesUpToDate is false too, but its reason does not tell which error it was.
    - gvk: argoproj.io/ApplicationSet
      health:
        degraded: self.status.conditions.exists(c, c.type == "ErrorOccurred" && c.status == "True")
        reason: self.status.conditions.filter(c, c.type == "ErrorOccurred")[0].reason

    # A Rollout's generations are text. Before 0.10 the observed one is a hash, which is far too large
    # where it is all digits. The generation of a workloadRef is in an annotation.
    - gvk: argoproj.io/Rollout
      health:
        progressing: |
          self.status.observedGeneration.matches("^[0-9]{1,10}$") &&
            int(self.status.observedGeneration) < self.metadata.generation ||
          self.status.workloadObservedGeneration !=
            self.metadata.annotations["rollout.argoproj.io/workload-generation"]
        reason: '"NotObserved"'
    # A failure outranks a pause.
    - gvk: argoproj.io/Rollout
      health:
        degraded: self.status.conditions.exists(c, c.type == "InvalidSpec")
        reason: '"InvalidSpec"'
    - gvk: argoproj.io/Rollout
      health:
        degraded: |
          self.status.phase == "Degraded" || self.status.conditions.exists(c,
            c.?reason.orValue("") in ["RolloutAborted", "ProgressDeadlineExceeded"])
        reason: self.status.conditions.filter(c, c.type == "Progressing" && c.status == "False")[0].reason
    # From 1.0 the phase sums a Rollout up, and its conditions may lag behind.
    - gvk: argoproj.io/Rollout
      health:
        suspended: self.spec.paused || size(self.status.pauseConditions) > 0
        healthy: self.status.phase == "Healthy"
        reason: self.status.pauseConditions[0].reason
        message: self.status.message
        since: self.status.pauseConditions[0].startTime
    # Before that, the replicas tell, and whether the new version has become the stable or active one.
    - gvk: argoproj.io/Rollout
      health:
        progressing: |
          has(self.status.phase) ? self.status.phase == "Progressing" :
            self.status.?updatedReplicas.orValue(0) < self.spec.?replicas.orValue(1) ||
            self.status.?availableReplicas.orValue(0) < self.status.updatedReplicas ||
            self.status.stableRS != self.status.currentPodHash ||
            self.status.blueGreen.activeSelector != self.status.currentPodHash
        reason: '"RollingOut"'
        message: self.status.message

    # `argo stop` and `argo terminate` end a Workflow as Failed.
    - gvk: argoproj.io/Workflow
      health:
        suspended: self.spec.shutdown in ["Stop", "Terminate"] && self.status.phase == "Failed"
        reason: '"Stopped"'
        message: self.status.message
        since: self.status.finishedAt
    # It may wait at a suspend step for days, and is Running all the while.
    - gvk: argoproj.io/Workflow
      health:
        suspended: |
          self.status.phase == "Running" && self.status.nodes.exists(id,
            self.status.nodes[id].?type.orValue("") == "Suspend" &&
            self.status.nodes[id].?phase.orValue("") == "Running")
        reason: '"Suspended"'
    # The phase decides. MetricsError and ArtifactGCError do not fail a Workflow.
    - gvk: argoproj.io/Workflow
      health:
        degraded: self.status.phase in ["Failed", "Error"]
        progressing: self.status.phase in ["Pending", "Running"] && !self.spec.?suspend.orValue(false)
        healthy: self.status.phase == "Succeeded"
        reason: self.status.phase
        message: self.status.message
        since: 'has(self.status.finishedAt) ? self.status.finishedAt : self.status.startedAt'

    # A CronWorkflow has conditions only for errors, and no status before its first run.
    - gvk: argoproj.io/CronWorkflow
      health:
        healthy: |
          !self.spec.?suspend.orValue(false) && self.status.?phase.orValue("") != "Stopped" &&
          !self.status.?conditions.orValue([]).exists(c, c.type.endsWith("Error") && c.status == "True")

    # Argo Events has no Ready condition. Every one must be true, such as SourcesProvided.
    - gvk: argoproj.io/EventBus
      health: &all-true
        degraded: self.status.conditions.exists(c, c.status == "False")
        reason: self.status.conditions.filter(c, c.status == "False")[0].reason
    - {gvk: argoproj.io/EventSource, health: *all-true}
    - {gvk: argoproj.io/Sensor, health: *all-true}

    # GitOps Promoter writes Ready at the end of every reconciliation of these.
    - gvk: promoter.argoproj.io/ArgoCDCommitStatus
      health: &promoter-new
        progressing: |
          !self.status.?conditions.orValue([]).exists(c, c.type == "Ready") ||
          self.status.conditions.exists(c,
            c.type == "Ready" && has(c.observedGeneration) && c.observedGeneration < self.metadata.generation)
        reason: '"NotObserved"'
    - {gvk: promoter.argoproj.io/CommitStatus, health: *promoter-new}
    - {gvk: promoter.argoproj.io/GitCommitStatus, health: *promoter-new}
    - {gvk: promoter.argoproj.io/ScheduledCommitStatus, health: *promoter-new}
    - {gvk: promoter.argoproj.io/TimedCommitStatus, health: *promoter-new}
    - {gvk: promoter.argoproj.io/WebRequestCommitStatus, health: *promoter-new}
    - {gvk: promoter.argoproj.io/ClusterScmProvider, health: *promoter-new}
    - {gvk: promoter.argoproj.io/ScmProvider, health: *promoter-new}
    - {gvk: promoter.argoproj.io/ChangeTransferPolicy, health: *promoter-new}
    - {gvk: promoter.argoproj.io/GitRepository, health: *promoter-new}
    - {gvk: promoter.argoproj.io/PromotionStrategy, health: *promoter-new}
    - {gvk: promoter.argoproj.io/PullRequest, health: *promoter-new}
    # A failed reconciliation outranks the gates and promotions below, of which Ready=True says nothing.
    - gvk: promoter.argoproj.io/*
      health:
        degraded: self.status.conditions.exists(c, c.type == "Ready" && c.status == "False")
    - gvk: promoter.argoproj.io/*
      health:
        degraded: self.status.environments.exists(e, e.?phase.orValue("") == "failure")
        reason: '"GateFailed"'
        message: |
          "failed for " +
          self.status.environments.filter(e, e.?phase.orValue("") == "failure").map(e, e.branch).join(", ")
    # A wait of many hours is a hold on purpose.
    - gvk: promoter.argoproj.io/TimedCommitStatus
      health:
        suspended: |
          self.status.environments.exists(e,
            e.phase == "pending" && duration(e.requiredDuration) >= duration("6h"))
        reason: '"Soaking"'
    - gvk: promoter.argoproj.io/ScheduledCommitStatus
      health:
        suspended: self.status.environments.exists(e, e.phase == "pending")
        reason: '"OutsideWindow"'
    - gvk: promoter.argoproj.io/GitCommitStatus
      health: &gate-pending
        progressing: self.status.environments.exists(e, e.?phase.orValue("") == "pending")
        reason: '"GatePending"'
    - {gvk: promoter.argoproj.io/TimedCommitStatus, health: *gate-pending}
    - {gvk: promoter.argoproj.io/WebRequestCommitStatus, health: *gate-pending}
    # A promotion is open while the proposed commit is not the active one. Without autoMerge it waits for a
    # person, and so do the environments after it.
    - gvk: promoter.argoproj.io/ChangeTransferPolicy
      health:
        suspended: |
          self.spec.autoMerge == false &&
          self.status.?proposed.?dry.?sha.orValue("") != self.status.?active.?dry.?sha.orValue("")
        progressing: self.status.?proposed.?dry.?sha.orValue("") != self.status.?active.?dry.?sha.orValue("")
        reason: 'self.spec.?autoMerge.orValue(true) ? "Promoting" : "AwaitingMerge"'
    - gvk: promoter.argoproj.io/PromotionStrategy
      health:
        suspended: |
          self.status.environments.exists(e,
            e.?proposed.?dry.?sha.orValue("") != e.?active.?dry.?sha.orValue("") &&
            self.spec.environments.exists(s, s.branch == e.branch && !s.?autoMerge.orValue(true)))
        reason: '"AwaitingMerge"'
    - gvk: promoter.argoproj.io/PromotionStrategy
      health:
        progressing: |
          self.status.environments.exists(e,
            e.?proposed.?dry.?sha.orValue("") != e.?active.?dry.?sha.orValue(""))
        reason: '"Promoting"'

    # An Application's resources count only if they are in this cluster. Where it keeps the health of each,
    # only those that share its own can be the cause. From 3.0 it keeps none by default, so any can.
    - gvk: argoproj.io/Application
      links:
        - dependsOn: |
            self.status.resources.filter(r, r.?health.?status.orValue("") == self.status.health.status)
          group: ""
          reasons: &unwell [Degraded, Progressing, Syncing]
          where: |
            self.status.health.status in ["Degraded", "Progressing"] &&
            self.spec.?destination.?name.orValue("") in ["", "in-cluster"] &&
            self.spec.?destination.?server.orValue("").matches("^$|^https://kubernetes[.]default[.]svc")
        - manages: self.status.?resources.orValue([]).filter(r, has(r.group))
          reasons: *unwell
          where: |
            !self.status.?resources.orValue([]).exists(r, has(r.health.status)) &&
            self.spec.?destination.?name.orValue("") in ["", "in-cluster"] &&
            self.spec.?destination.?server.orValue("").matches("^$|^https://kubernetes[.]default[.]svc")
    # It waits for its Applications only during a progressive sync. Its errors are its own.
    - gvk: argoproj.io/ApplicationSet
      links:
        - {manages: '[]', reasons: [ApplicationSetModified]}
    - gvk: argoproj.io/Rollout
      links:
        # The workload only lends its pod template.
        - {dependsOn: self.spec.workloadRef, reasons: [InvalidSpec]}
        # It keeps the failed analyses of earlier versions, which explain no timeout and no invalid spec.
        - {manages: '[]', reasons: [RolloutAborted, RollingOut]}
        - dependsOn: |
            [self.status.currentPodHash, self.status.?stableRS.orValue("")]
              .filter(hash, hash != "").map(hash, self.metadata.name + "-" + hash)
          kind: ReplicaSet
          group: apps
          reasons: [ProgressDeadlineExceeded]
    # Runs of one template with arguments may each do another job, so one's success says nothing of the rest.
    - gvk: argoproj.io/Workflow
      links:
        - runOf: '"CronWorkflow/" + self.metadata.labels["workflows.argoproj.io/cron-workflow"]'
        - runOf: |
            (self.spec.workflowTemplateRef.?clusterScope.orValue(false) ? "Cluster" : "") +
            "WorkflowTemplate/" + self.spec.workflowTemplateRef.name
          where: '!has(self.spec.arguments.parameters) && !has(self.spec.arguments.artifacts)'
    # It does not wait for its Workflows, so their failures do not explain its own.
    - gvk: argoproj.io/CronWorkflow
      links:
        - {manages: '[]', where: 'false'}
    - gvk: argoproj.io/EventSource
      links: &bus
        - {dependsOn: 'self.?spec.?eventBusName.orValue("default")', kind: EventBus, reasons: [EventBusNot*]}
    - {gvk: argoproj.io/Sensor, links: *bus}
