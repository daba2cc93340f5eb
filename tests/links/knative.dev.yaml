# Model-labelled objects, after Knative's reconcilers.
# No revision has ever started. Only the latest still matters.
apiVersion: serving.knative.dev/v1
kind: Service
metadata: {name: shop, namespace: new}
status: {conditions: [{type: Ready, status: "False", reason: RevisionMissing}]}
expectCause: Revision/shop-2
---
apiVersion: serving.knative.dev/v1
kind: Configuration
metadata:
  name: shop
  namespace: new
  ownerReferences: [{apiVersion: serving.knative.dev/v1, kind: Service, name: shop, controller: true}]
status: {conditions: [{type: Ready, status: "False", reason: RevisionFailed}]}
expectCause: Revision/shop-2
---
apiVersion: serving.knative.dev/v1
kind: Route
metadata:
  name: shop
  namespace: new
  ownerReferences: [{apiVersion: serving.knative.dev/v1, kind: Service, name: shop, controller: true}]
spec: {traffic: [{configurationName: shop}]}
status:
  conditions:
    - {type: Ready, status: "False", reason: RevisionMissing,
       message: 'Configuration "shop" does not have any ready Revision.'}
expectCause: Revision/shop-2
---
apiVersion: serving.knative.dev/v1
kind: Revision
metadata:
  name: shop-1
  namespace: new
  labels: {serving.knative.dev/routingState: reserve}
  ownerReferences: [{apiVersion: serving.knative.dev/v1, kind: Configuration, name: shop, controller: true}]
status: {conditions: [{type: Ready, status: "False", reason: ContainerMissing}]}
---
apiVersion: serving.knative.dev/v1
kind: Revision
metadata:
  name: shop-2
  namespace: new
  labels: {serving.knative.dev/routingState: active}
  ownerReferences: [{apiVersion: serving.knative.dev/v1, kind: Configuration, name: shop, controller: true}]
status: {conditions: [{type: Ready, status: "False", reason: ExitCode1}]}
expectCause: itself
---
apiVersion: serving.knative.dev/v1
kind: Route
metadata: {name: pinned, namespace: new}
spec: {traffic: [{revisionName: shop-2}]}
status:
  conditions:
    - {type: Ready, status: "False", reason: RevisionMissing, message: 'Revision "shop-2" failed to become ready.'}
expectCause: Revision/shop-2
---
# These routes fail for something else.
apiVersion: serving.knative.dev/v1
kind: Route
metadata: {name: taken, namespace: new}
spec: {traffic: [{configurationName: shop}]}
status:
  conditions:
    - {type: Ready, status: "False", reason: NotOwned,
       message: 'There is an existing placeholder Service "shop" that we do not own.'}
expectCause: itself
---
apiVersion: serving.knative.dev/v1
kind: Route
metadata: {name: split, namespace: new}
spec: {traffic: [{configurationName: shop}, {revisionName: gone}]}
status:
  conditions:
    - {type: Ready, status: "False", reason: RevisionMissing,
       message: 'Revision "gone" referenced in traffic not found.'}
expectCause: Revision/gone
---
# A broker fails.
apiVersion: eventing.knative.dev/v1
kind: Broker
metadata: {name: main, namespace: events}
status: {conditions: [{type: Ready, status: "False", reason: ChannelFailure}]}
expectCause: itself
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata: {name: orders, namespace: events}
spec: {broker: main}
status: {conditions: [{type: Ready, status: "False", reason: ChannelFailure}, {type: BrokerReady, status: "False"}]}
expectCause: Broker/main
---
apiVersion: sources.knative.dev/v1
kind: PingSource
metadata: {name: tick, namespace: events}
spec: {sink: {ref: {apiVersion: eventing.knative.dev/v1, kind: Broker, name: main}}}
status: {conditions: [{type: Ready, status: "False", reason: NotFound}, {type: SinkProvided, status: "False"}]}
expectCause: Broker/main
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata: {name: own-fault, namespace: events}
spec: {broker: main}
status: {conditions: [{type: Ready, status: "False", reason: NotSubscribed}, {type: BrokerReady, status: "True"}]}
expectCause: itself
