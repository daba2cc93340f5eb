# Model-labelled objects, after Knative's API types.
apiVersion: serving.knative.dev/v1
kind: Service
metadata: {name: new, generation: 2}
expect: progressing NotObserved
---
apiVersion: serving.knative.dev/v1
kind: Service
metadata: {name: serving, generation: 2}
status:
  conditions:
    - {type: Ready, status: "True"}
expect: healthy
---
apiVersion: serving.knative.dev/v1
kind: Service
metadata: {name: revision-failed, generation: 2}
status:
  conditions:
    - {type: Ready, status: "False", reason: RevisionFailed}
expect: degraded RevisionFailed
---
apiVersion: serving.knative.dev/v1
kind: Revision
metadata: {name: revision-at-zero, generation: 2}
status:
  conditions:
    - {type: Active, status: "False", reason: NoTraffic, severity: Info}
    - {type: Ready, status: "True"}
expect: healthy
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata: {name: no-broker, generation: 2}
status:
  conditions:
    - {type: Ready, status: "False", reason: BrokerDoesNotExist}
expect: degraded BrokerDoesNotExist
---
apiVersion: eventing.knative.dev/v1
kind: Broker
metadata: {name: routing, generation: 2}
status:
  conditions:
    - {type: Ready, status: "True"}
expect: healthy
---
apiVersion: autoscaling.internal.knative.dev/v1alpha1
kind: PodAutoscaler
metadata: {name: autoscaler-at-zero, generation: 2}
status:
  conditions:
    - {type: Active, status: "False", reason: NoTraffic}
    - {type: Ready, status: "False", reason: NoTraffic}
expect: healthy
---
apiVersion: autoscaling.internal.knative.dev/v1alpha1
kind: PodAutoscaler
metadata: {name: never-woke, generation: 2}
status:
  conditions:
    - {type: Ready, status: "False", reason: TimedOut}
expect: degraded TimedOut
---
apiVersion: networking.internal.knative.dev/v1alpha1
kind: ServerlessService
metadata: {name: behind-activator, generation: 2}
spec: {mode: Proxy}
status:
  conditions:
    - {type: Ready, status: "Unknown", reason: NoHealthyBackends}
expect: healthy
---
apiVersion: networking.internal.knative.dev/v1alpha1
kind: ServerlessService
metadata: {name: lacks-pods, generation: 2}
spec: {mode: Serve}
status:
  conditions:
    - {type: Ready, status: "Unknown", reason: NoHealthyBackends}
expect: progressing NoHealthyBackends
---
apiVersion: operator.knative.dev/v1beta1
kind: KnativeServing
metadata: {name: installed, generation: 2}
status:
  conditions:
    - {type: Ready, status: "True"}
expect: healthy
---
apiVersion: operator.knative.dev/v1beta1
kind: KnativeServing
metadata: {name: deploying, generation: 2}
status:
  conditions:
    - {type: DeploymentsAvailable, status: "False", reason: NotReady}
    - {type: Ready, status: "False", reason: NotReady}
expect: progressing NotReady
---
apiVersion: operator.knative.dev/v1beta1
kind: KnativeServing
metadata: {name: install-failed, generation: 2}
status:
  conditions:
    - {type: DeploymentsAvailable, status: "False", reason: NotReady}
    - {type: InstallSucceeded, status: "False", reason: Error}
    - {type: Ready, status: "False", reason: NotReady}
expect: degraded Error
---
apiVersion: serving.knative.dev/v1
kind: Revision
metadata: {name: failed-and-replaced, labels: {serving.knative.dev/routingState: reserve}}
status: {conditions: [{type: Ready, status: "False", reason: ContainerMissing}]}
expect: suspended NotRouted
---
apiVersion: serving.knative.dev/v1
kind: Revision
metadata: {name: failed-and-latest, labels: {serving.knative.dev/routingState: active}}
status: {conditions: [{type: Ready, status: "False", reason: ContainerMissing}]}
expect: degraded ContainerMissing
