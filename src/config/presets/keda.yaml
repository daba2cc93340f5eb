# KEDA: scale targets, replica bounds, triggers and their failures
#
# Whether an object is active, paused or in fallback is in the standard series for its conditions.
#
# Checked against the CRDs of KEDA 2.20.2.
x-common: &common
  standardMetrics: true
  metricNamePrefix: kube_keda
  labelsFromPath: {name: [metadata, name], namespace: [metadata, namespace]}

spec:
  resources:
    - <<: *common
      gvk: keda.sh/ScaledObject
      resourcePlural: scaledobjects
      metrics:
        - name: scaledobject_info
          help: The workload that is scaled, and the HorizontalPodAutoscaler that KEDA made for it.
          each: {type: Info, info: {labelsFromPath: {name: [metadata, name]}}}
          labelsFromPath:
            target_name: [spec, scaleTargetRef, name]
            # Named as in kube-state-metrics, to join with its kube_horizontalpodautoscaler_* series.
            horizontalpodautoscaler: [status, hpaName]
          labelsFromExpr:
            target_kind: self.spec.scaleTargetRef.?kind.orValue("Deployment")
        - &min
          name: min_replicas
          help: The configured least number of replicas or jobs.
          each: {type: Gauge, gauge: {path: [spec, minReplicaCount], nilIsZero: true}}
        - &max
          name: max_replicas
          help: The configured greatest number of replicas or jobs.
          each: {type: Gauge, gauge: {expr: 'self.spec.?maxReplicaCount.orValue(100)'}}
        - name: idle_replicas
          help: The number of replicas while no trigger is active, if one is configured.
          each: {type: Gauge, gauge: {path: [spec, idleReplicaCount]}}
        - name: paused_replicas
          help: The number of replicas that the workload is held at, while it is paused at one.
          each: {type: Gauge, gauge: {path: [status, pausedReplicaCount]}}
        # Triggers need no name, so two of one type can only be counted.
        - &triggers
          name: triggers
          help: Triggers of this type.
          each: {type: Info, info: {path: [spec, triggers], labelsFromPath: {type: [type]}}}
          aggregate: {op: count, by: [name, namespace, type]}
        - name: trigger_failures
          help: Failures in a row to read a trigger's metric, which KEDA counts towards the fallback.
          each: {type: Gauge, gauge: {path: [status, health], labelFromKey: metric, valueFrom: [numberOfFailures]}}
        - &active
          name: last_active_timestamp_seconds
          help: When a trigger was last active, in Unix seconds.
          each: {type: Gauge, gauge: {path: [status, lastActiveTime]}}

    - <<: *common
      gvk: keda.sh/ScaledJob
      resourcePlural: scaledjobs
      metrics: [*min, *max, *triggers, *active]
