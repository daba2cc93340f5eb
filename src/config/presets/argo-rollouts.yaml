# Argo Rollouts: replicas, canary steps and traffic, pauses and aborts
#
# AnalysisRuns and Experiments are left out. Failed ones are kept as history, and would stay degraded
# long after their Rollout has recovered.
#
# Checked against the CRD of Argo Rollouts 1.9.1.
spec:
  resources:
    - gvk: argoproj.io/Rollout
      resourcePlural: rollouts
      standardMetrics: true
      metricNamePrefix: kube_argo_rollouts_rollout
      labelsFromPath: {name: [metadata, name], namespace: [metadata, namespace]}
      metrics:
        - name: info
          help: The rollout's strategy, canary or blueGreen.
          each: {type: Info, info: {expr: 'self.spec.strategy.map(key, key)', labelsFromPath: {strategy: []}}}
        - name: revision_info
          help: The pod template hashes of the newest and the stable version. They differ during an update.
          each:
            type: Info
            info: {expr: '[self.status]', labelsFromPath: {current_hash: [currentPodHash], stable_hash: [stableRS]}}
        - name: replicas_desired
          help: Pods that the rollout should have.
          each: {type: Gauge, gauge: {expr: 'self.spec.?replicas.orValue(1)'}}
        # The status leaves out a count that is 0.
        - name: replicas
          help: Pods of all versions.
          each: {type: Gauge, gauge: {path: [status, replicas], nilIsZero: true}}
        - name: replicas_updated
          help: Pods of the newest version.
          each: {type: Gauge, gauge: {path: [status, updatedReplicas], nilIsZero: true}}
        - name: replicas_available
          help: Available pods of all versions.
          each: {type: Gauge, gauge: {path: [status, availableReplicas], nilIsZero: true}}
        - name: canary_steps
          help: Steps of the canary strategy.
          each: {type: Gauge, gauge: {expr: size(self.spec.strategy.canary.steps)}}
        - name: canary_steps_completed
          help: Steps that the newest version has passed.
          each: {type: Gauge, gauge: {path: [status, currentStepIndex]}}
        - name: canary_traffic_ratio
          help: The share of traffic that the router sends to the canary, from 0 to 1. Absent without traffic routing.
          each:
            type: Gauge
            gauge:
              expr: |
                double(self.status.canary.weights.canary.weight) /
                  self.spec.strategy.canary.trafficRouting.?maxTrafficWeight.orValue(100)
        - name: pause_start_timestamp_seconds
          help: When the controller paused the rollout for this reason, in Unix seconds. Absent once it goes on.
          each:
            type: Gauge
            gauge: {path: [status, pauseConditions], valueFrom: [startTime], labelsFromPath: {reason: [reason]}}
        - name: aborted
          help: 1 if the update has been aborted, else 0.
          each: {type: Gauge, gauge: {path: [status, abort], nilIsZero: true}}
