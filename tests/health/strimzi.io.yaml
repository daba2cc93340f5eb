# Model-labelled objects, after Strimzi's API types.
apiVersion: kafka.strimzi.io/v1beta2
kind: Kafka
metadata: {name: new, generation: 2}
expect: progressing NotObserved
---
apiVersion: kafka.strimzi.io/v1beta2
kind: Kafka
metadata: {name: ready-with-warning, generation: 2}
status:
  conditions:
    - {type: Warning, status: "True", reason: DeprecatedFields}
    - {type: Ready, status: "True"}
expect: healthy
---
apiVersion: kafka.strimzi.io/v1beta2
kind: Kafka
metadata: {name: creating, generation: 2}
status:
  conditions:
    - {type: NotReady, status: "True", reason: Creating}
expect: progressing Creating
---
apiVersion: kafka.strimzi.io/v1beta2
kind: Kafka
metadata: {name: failing, generation: 2}
status:
  conditions:
    - {type: NotReady, status: "True", reason: FatalProblem}
expect: degraded FatalProblem
---
apiVersion: kafka.strimzi.io/v1beta2
kind: Kafka
metadata: {name: paused, generation: 2, annotations: {strimzi.io/pause-reconciliation: 'true'}}
status:
  conditions:
    - {type: Ready, status: "True"}
expect: suspended ReconciliationPaused
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaTopic
metadata: {name: let-go, generation: 2, annotations: {strimzi.io/managed: 'false'}}
status:
  conditions:
    - {type: Unmanaged, status: "True"}
expect: suspended Unmanaged
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaNodePool
metadata: {name: pool, generation: 2}
status:
  replicas: 3
  observedGeneration: 2
  conditions: []
expect: healthy
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaConnector
metadata: {name: stopped, generation: 2}
spec: {state: stopped}
status:
  conditions:
    - {type: Ready, status: "True"}
expect: suspended Stopped
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaConnector
metadata: {name: created-paused, generation: 2}
spec: {pause: true}
expect: suspended Paused
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaConnector
metadata: {name: running, generation: 2}
spec: {state: running}
status:
  connectorStatus: {connector: {state: RUNNING}, tasks: [{state: RUNNING}]}
  conditions:
    - {type: Ready, status: "True"}
expect: healthy
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaConnector
metadata: {name: task-failed, generation: 2}
status:
  connectorStatus: {connector: {state: RUNNING}, tasks: [{state: FAILED, trace: "no such table\n\tat Task"}]}
  conditions:
    - {type: Ready, status: "True"}
expect: degraded ConnectorFailed
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaConnector
metadata: {name: connector-failed, generation: 2}
status:
  connectorStatus: {connector: {state: FAILED}}
  conditions:
    - {type: Ready, status: "True"}
expect: degraded ConnectorFailed
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaMirrorMaker2
metadata: {name: mirror-failed, generation: 2}
status:
  connectors: [{connector: {state: RUNNING}, tasks: [{state: FAILED}]}]
  conditions:
    - {type: Ready, status: "True"}
expect: degraded ConnectorFailed
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaRebalance
metadata: {name: template, generation: 2, annotations: {strimzi.io/rebalance-template: 'true'}}
expect: unknown
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaRebalance
metadata: {name: awaits-approval, generation: 2}
status:
  conditions:
    - {type: ProposalReady, status: "True"}
expect: suspended ProposalReady
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaRebalance
metadata: {name: approves-itself, generation: 2, annotations: {strimzi.io/rebalance-auto-approval: 'true'}}
status:
  conditions:
    - {type: ProposalReady, status: "True"}
expect: progressing Rebalancing
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaRebalance
metadata: {name: moving, generation: 2}
status:
  conditions:
    - {type: Rebalancing, status: "True"}
expect: progressing Rebalancing
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaRebalance
metadata: {name: balanced, generation: 2}
status:
  conditions:
    - {type: Ready, status: "True"}
expect: healthy
---
apiVersion: core.strimzi.io/v1beta2
kind: StrimziPodSet
metadata: {name: set-new, generation: 2}
expect: progressing NotObserved
---
apiVersion: core.strimzi.io/v1beta2
kind: StrimziPodSet
metadata: {name: all-pods, generation: 2}
status:
  observedGeneration: 2
  pods: 3
  readyPods: 3
expect: healthy
---
apiVersion: core.strimzi.io/v1beta2
kind: StrimziPodSet
metadata: {name: one-short, generation: 2}
status:
  observedGeneration: 2
  pods: 3
  readyPods: 2
expect: progressing PodsNotReady
---
apiVersion: core.strimzi.io/v1beta2
kind: StrimziPodSet
metadata: {name: set-error, generation: 2}
status:
  observedGeneration: 2
  pods: 3
  readyPods: 3
  conditions:
    - {type: Error, status: "true"}
expect: degraded Error
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata: {name: resized, generation: 3}
status: {observedGeneration: 2, conditions: []}
expect: progressing NotObserved
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata: {name: warned, generation: 2}
status: {observedGeneration: 2, conditions: [{type: Warning, status: "True", reason: KafkaStorage}]}
expect: healthy
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaRebalance
metadata: {name: computing}
status: {conditions: [{type: PendingProposal, status: "True"}]}
expect: progressing Rebalancing
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaRebalance
metadata: {name: halted}
status: {conditions: [{type: Stopped, status: "True"}]}
expect: suspended Stopped
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaConnector
metadata: {name: connect-at-zero}
status:
  conditions:
    - {type: NotReady, status: "True", reason: RuntimeException, message: "Cluster 'c' in namespace a has 0 replicas."}
expect: suspended ScaledToZero
