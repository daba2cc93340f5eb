# Model-labelled objects, after KEDA's API types.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: new, generation: 2}
expect: progressing NotObserved
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: idle, generation: 2}
status:
  conditions:
    - {type: Ready, status: "True", reason: ScaledObjectReady}
    - {type: Active, status: "False", reason: ScalerNotActive}
    - {type: Fallback, status: "False", reason: NoFallbackFound}
    - {type: Paused, status: "Unknown"}
expect: healthy
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: on-fallback, generation: 2}
status:
  conditions:
    - {type: Ready, status: "True", reason: ScaledObjectReady}
    - {type: Fallback, status: "True", reason: FallbackExists}
expect: degraded FallbackExists
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: no-target, generation: 2}
status:
  conditions:
    - {type: Ready, status: "False", reason: ScaledObjectCheckFailed}
expect: degraded ScaledObjectCheckFailed
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: pinned, generation: 2, annotations: {autoscaling.keda.sh/paused-replicas: '0'}}
status:
  conditions:
    - {type: Ready, status: "True", reason: ScaledObjectReady}
expect: suspended Paused
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: paused-on-fallback, generation: 2, annotations: {autoscaling.keda.sh/paused: "true"}}
status:
  conditions:
    - {type: Ready, status: "True", reason: ScaledObjectReady}
    - {type: Fallback, status: "True"}
    - {type: Paused, status: "True"}
expect: suspended Paused
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: resumed, generation: 2, annotations: {autoscaling.keda.sh/paused: 'false'}}
status:
  conditions:
    - {type: Ready, status: "True", reason: ScaledObjectReady}
expect: healthy
---
apiVersion: keda.sh/v1alpha1
kind: ScaledJob
metadata: {name: created-paused, generation: 2, annotations: {autoscaling.keda.sh/paused: 'true'}}
expect: suspended Paused
---
apiVersion: keda.sh/v1alpha1
kind: ScaledJob
metadata: {name: one-trigger-fails, generation: 2}
status:
  conditions:
    - {type: Ready, status: "Unknown", reason: PartialTriggerError}
expect: degraded PartialTriggerError
---
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata: {name: silent, generation: 2}
expect: unknown
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: held-one-way-and-failing
  generation: 2
  annotations: {autoscaling.keda.sh/paused-scale-out: "true"}
status:
  conditions:
    - {type: Paused, status: "True", reason: ScaledObjectPaused}
    - {type: Ready, status: "Unknown", reason: PartialTriggerError, message: the queue is gone}
expect: degraded PartialTriggerError
expectMessage: "the queue is gone"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: paused-by-any-word
  generation: 2
  annotations: {autoscaling.keda.sh/paused: "yes"}
status:
  conditions:
    - {type: Ready, status: "False", reason: TriggerError}
expect: suspended Paused
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: two-autoscalers}
status:
  conditions:
    - {type: Ready, status: "True", reason: ScaledObjectReady}
    - {type: HPAActive, status: "False", reason: AmbiguousSelector}
expect: degraded AmbiguousSelector
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: held-one-way-without-metrics}
status:
  conditions:
    - {type: Ready, status: "True", reason: ScaledObjectReady}
    - {type: Paused, status: "True", reason: ScaledObjectPaused}
    - {type: HPAActive, status: "False", reason: FailedGetExternalMetric}
expect: degraded FailedGetExternalMetric
