# Model-labelled objects, after RabbitMQ's API types.
apiVersion: rabbitmq.com/v1beta1
kind: RabbitmqCluster
metadata: {name: new, generation: 2}
expect: progressing NotObserved
---
apiVersion: rabbitmq.com/v1beta1
kind: RabbitmqCluster
metadata: {name: up-with-warning, generation: 2}
status:
  observedGeneration: 2
  conditions:
    - {type: AllReplicasReady, status: "True"}
    - {type: ClusterAvailable, status: "True"}
    - {type: NoWarnings, status: "False", reason: MemoryRequestAndLimitDifferent}
    - {type: ReconcileSuccess, status: "True"}
expect: healthy
---
apiVersion: rabbitmq.com/v1beta1
kind: RabbitmqCluster
metadata: {name: paused, generation: 2, labels: {rabbitmq.com/pauseReconciliation: "true"}}
expect: suspended Paused
---
apiVersion: rabbitmq.com/v1beta1
kind: RabbitmqCluster
metadata: {name: at-zero, generation: 2}
spec: {replicas: 0}
status:
  conditions:
    - {type: AllReplicasReady, status: "False", reason: ScaledToZero}
expect: suspended ScaledToZero
---
apiVersion: rabbitmq.com/v1beta1
kind: RabbitmqCluster
metadata: {name: starting, generation: 2}
status:
  conditions:
    - {type: AllReplicasReady, status: "False", reason: NotAllPodsReady}
    - {type: ClusterAvailable, status: "False", reason: NoEndpointsAvailable}
    - {type: ReconcileSuccess, status: "Unknown", reason: Initialising}
expect: progressing NotAllPodsReady
---
apiVersion: rabbitmq.com/v1beta1
kind: RabbitmqCluster
metadata: {name: outage, generation: 2}
status:
  observedGeneration: 2
  conditions:
    - {type: AllReplicasReady, status: "False", reason: NotAllPodsReady}
    - {type: ClusterAvailable, status: "False", reason: NoEndpointsAvailable}
    - {type: ReconcileSuccess, status: "True"}
expect: degraded NoEndpointsAvailable
---
apiVersion: rabbitmq.com/v1beta1
kind: RabbitmqCluster
metadata: {name: rolling, generation: 2}
status:
  observedGeneration: 2
  conditions:
    - {type: AllReplicasReady, status: "False", reason: NotAllPodsReady}
    - {type: ClusterAvailable, status: "True"}
expect: progressing NotAllPodsReady
---
apiVersion: rabbitmq.com/v1beta1
kind: RabbitmqCluster
metadata: {name: bad-tls, generation: 2}
status:
  conditions:
    - {type: AllReplicasReady, status: "False", reason: NotAllPodsReady}
    - {type: ClusterAvailable, status: "False", reason: NoEndpointsAvailable}
    - {type: ReconcileSuccess, status: "False", reason: TLSError}
expect: degraded TLSError
---
apiVersion: rabbitmq.com/v1beta1
kind: Queue
metadata: {name: queue-new, generation: 2}
expect: progressing NotObserved
---
apiVersion: rabbitmq.com/v1beta1
kind: Queue
metadata: {name: declared, generation: 2}
status:
  conditions:
    - {type: Ready, status: "True", reason: SuccessfulCreateOrUpdate}
expect: healthy
---
apiVersion: rabbitmq.com/v1beta1
kind: Vhost
metadata: {name: refused, generation: 2}
status:
  conditions:
    - {type: Ready, status: "False", reason: FailedCreateOrUpdate}
expect: degraded FailedCreateOrUpdate
---
apiVersion: rabbitmq.com/v1beta1
kind: Queue
metadata: {name: cluster-at-zero}
status:
  conditions:
    - {type: Ready, status: "False", reason: FailedCreateOrUpdate, message: "RabbitmqCluster is scaled to zero"}
expect: suspended ScaledToZero
