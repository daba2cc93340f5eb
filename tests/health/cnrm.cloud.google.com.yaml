# Model-labelled objects, after Config Connector's API types.
expect: progressing NotObserved
apiVersion: pubsub.cnrm.cloud.google.com/v1beta1
kind: PubSubSubscription
metadata: {name: pubsubsubscription-new}
---
expect: healthy
apiVersion: pubsub.cnrm.cloud.google.com/v1beta1
kind: PubSubSubscription
metadata: {name: pubsubsubscription-up-to-date}
status:
  conditions:
    - {type: Ready, status: 'True', reason: UpToDate}
---
expect: progressing DependencyNotReady
apiVersion: pubsub.cnrm.cloud.google.com/v1beta1
kind: PubSubSubscription
metadata: {name: pubsubsubscription-waiting}
status:
  conditions:
    - {type: Ready, status: 'False', reason: DependencyNotReady}
---
expect: degraded DependencyNotFound
apiVersion: pubsub.cnrm.cloud.google.com/v1beta1
kind: PubSubSubscription
metadata: {name: pubsubsubscription-no-topic}
status:
  conditions:
    - {type: Ready, status: 'False', reason: DependencyNotFound}
---
expect: progressing Updating
apiVersion: pubsub.cnrm.cloud.google.com/v1beta1
kind: PubSubSubscription
metadata: {name: pubsubsubscription-updating}
status:
  conditions:
    - {type: Ready, status: 'False', reason: Updating}
---
expect: degraded UpdateFailed
apiVersion: pubsub.cnrm.cloud.google.com/v1beta1
kind: PubSubSubscription
metadata: {name: pubsubsubscription-failed}
status:
  conditions:
    - {type: Ready, status: 'False', reason: UpdateFailed}
---
expect: progressing NotObserved
apiVersion: core.cnrm.cloud.google.com/v1beta1
kind: ConfigConnectorContext
metadata: {name: configconnectorcontext-new}
---
expect: suspended Paused
apiVersion: core.cnrm.cloud.google.com/v1beta1
kind: ConfigConnectorContext
metadata: {name: configconnectorcontext-paused}
spec: {actuationMode: Paused}
status:
  healthy: true
---
expect: healthy
apiVersion: core.cnrm.cloud.google.com/v1beta1
kind: ConfigConnectorContext
metadata: {name: configconnectorcontext-working}
status:
  healthy: true
---
expect: degraded Degraded
apiVersion: core.cnrm.cloud.google.com/v1beta1
kind: ConfigConnectorContext
metadata: {name: configconnectorcontext-broken}
status:
  healthy: false
