# Model-labelled objects, after KEDA's controllers.
# Its target does not exist.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: typo, namespace: a}
spec: {scaleTargetRef: {name: wrker}}
status:
  conditions:
    - {type: Ready, status: "False", reason: ScaledObjectCheckFailed,
       message: ScaledObject doesn't have correct scaleTargetRef specification}
expectCause: Deployment/wrker
---
# A failing target does not explain a failing trigger.
apiVersion: apps/v1
kind: Deployment
metadata: {name: worker, namespace: a}
status: {observedGeneration: 1, conditions: [{type: Progressing, status: "False", reason: ProgressDeadlineExceeded}]}
expectCause: itself
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: worker, namespace: a}
spec: {scaleTargetRef: {kind: Deployment, name: worker}}
status: {conditions: [{type: Ready, status: "False", reason: TriggerError}]}
expectCause: itself
---
# Its credentials do not exist.
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata: {name: other, namespace: a}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledJob
metadata: {name: mail, namespace: a}
spec: {triggers: [{type: cron}, {type: rabbitmq, authenticationRef: {name: queue}}]}
status: {conditions: [{type: Ready, status: "False", reason: TriggerError}]}
expectCause: TriggerAuthentication/queue
