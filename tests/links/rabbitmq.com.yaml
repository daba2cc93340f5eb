# Model-labelled objects, after RabbitMQ's operators.
apiVersion: rabbitmq.com/v1beta1
kind: RabbitmqCluster
metadata: {name: down, namespace: a}
status: {observedGeneration: 1, conditions: [{type: ClusterAvailable, status: "False", reason: NoEndpointsAvailable}]}
expectCause: itself
---
apiVersion: rabbitmq.com/v1beta1
kind: Queue
metadata: {name: unanswered, namespace: a}
spec: {rabbitmqClusterReference: {name: down}}
status: {conditions: [{type: Ready, status: "False", reason: FailedCreateOrUpdate, message: "connection refused"}]}
expectCause: RabbitmqCluster/down
---
apiVersion: rabbitmq.com/v1beta1
kind: Queue
metadata: {name: no-vhost, namespace: a}
spec: {rabbitmqClusterReference: {name: down}}
status:
  conditions:
    - {type: Ready, status: "False", reason: FailedCreateOrUpdate, message: "Error 404 (Object Not Found): Not Found"}
expectCause: itself
---
apiVersion: rabbitmq.com/v1beta1
kind: Queue
metadata: {name: barred, namespace: b}
spec: {rabbitmqClusterReference: {name: down, namespace: a}}
status:
  conditions:
    - {type: Ready, status: "False", reason: FailedCreateOrUpdate, message: "resource is not allowed to reference it"}
expectCause: itself
