# Model-labelled objects, after Strimzi's operators.
apiVersion: kafka.strimzi.io/v1beta2
kind: Kafka
metadata: {name: down, namespace: a}
status: {conditions: [{type: NotReady, status: "True", reason: TimeoutException}]}
expectCause: itself
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaTopic
metadata: {name: unanswered, namespace: a, labels: {strimzi.io/cluster: down}}
status:
  conditions:
    - {type: Ready, status: "False", reason: KafkaError, message: "org.apache.kafka.common.errors.TimeoutException"}
expectCause: Kafka/down
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaTopic
metadata: {name: shrunk, namespace: a, labels: {strimzi.io/cluster: down}}
status: {conditions: [{type: Ready, status: "False", reason: NotSupported}]}
expectCause: itself
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaUser
metadata: {name: unanswered, namespace: a, labels: {strimzi.io/cluster: down}}
status: {conditions: [{type: NotReady, status: "True", reason: TimeoutException}]}
expectCause: Kafka/down
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaRebalance
metadata: {name: held-up, namespace: a, labels: {strimzi.io/cluster: down}}
status:
  conditions:
    - {type: NotReady, status: "True", reason: RuntimeException, message: "Kafka cluster is not Ready"}
expectCause: Kafka/down
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaRebalance
metadata: {name: invalid, namespace: a, labels: {strimzi.io/cluster: down}}
status: {conditions: [{type: NotReady, status: "True", reason: InvalidResourceException}]}
expectCause: itself
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaConnect
metadata: {name: down, namespace: a}
status: {conditions: [{type: NotReady, status: "True", reason: TimeoutException}]}
expectCause: itself
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaConnector
metadata: {name: unanswered, namespace: a, labels: {strimzi.io/cluster: down}}
status: {conditions: [{type: NotReady, status: "True", reason: ConnectTimeoutException}]}
expectCause: KafkaConnect/down
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaConnector
metadata: {name: refused, namespace: a, labels: {strimzi.io/cluster: down}}
status: {conditions: [{type: NotReady, status: "True", reason: ConnectRestException}]}
expectCause: itself
