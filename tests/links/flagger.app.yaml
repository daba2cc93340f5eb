# Model-labelled objects, after Flagger's controller.
# A Canary needs its autoscaler to initialize, but not to get a status, and a failed analysis is its own.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: web, namespace: scaler}
status: {conditions: [{type: Ready, status: "False", reason: ScaledObjectCheckFailed}]}
expectCause: itself
---
apiVersion: flagger.app/v1beta1
kind: Canary
metadata: {name: starting, namespace: scaler}
spec: {autoscalerRef: {apiVersion: keda.sh/v1alpha1, kind: ScaledObject, name: web}}
status: {phase: Initializing}
expectCause: ScaledObject/web
---
apiVersion: flagger.app/v1beta1
kind: Canary
metadata: {name: unseen, namespace: scaler}
spec: {autoscalerRef: {apiVersion: keda.sh/v1alpha1, kind: ScaledObject, name: web}}
expectCause: itself
---
apiVersion: flagger.app/v1beta1
kind: Canary
metadata: {name: failed, namespace: scaler}
spec: {autoscalerRef: {apiVersion: keda.sh/v1alpha1, kind: ScaledObject, name: web}}
status: {phase: Failed}
expectCause: itself
---
# It waits for the primary that it has made.
apiVersion: flagger.app/v1beta1
kind: Canary
metadata: {name: app, namespace: primary}
status: {phase: Initializing}
expectCause: Deployment/app-primary
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: app-primary
  namespace: primary
  ownerReferences: [{apiVersion: flagger.app/v1beta1, kind: Canary, name: app}]
status: {observedGeneration: 1, conditions: [{type: Progressing, status: "False", reason: ProgressDeadlineExceeded}]}
expectCause: itself
