# Strimzi, after strimzi/strimzi-kafka-operator 8541da1e336b: the api module, KafkaPool and StrimziPodSetController.
# `pause` is a field of v1alpha1 and v1beta2, which v1 has dropped.
spec:
  resources:
    - gvk: 'kafka.strimzi.io/*'
      excludeGvk: [kafka.strimzi.io/KafkaNodePool]
      health:
        suspended: self.metadata.annotations["strimzi.io/pause-reconciliation"] == "true"
        reason: '"ReconciliationPaused"'

    - gvk: kafka.strimzi.io/KafkaTopic
      health:
        suspended: self.metadata.annotations["strimzi.io/managed"] == "false"
        reason: '"Unmanaged"'

    # A connector is Ready in whichever state was asked for. `state` overrides the older `pause`.
    - gvk: kafka.strimzi.io/KafkaConnector
      health:
        suspended: 'has(self.spec.state) ? self.spec.state in ["paused", "stopped"] : self.spec.pause'
        reason: 'self.spec.?state.orValue("") == "stopped" ? "Stopped" : "Paused"'
    # It is NotReady while its KafkaConnect is scaled to zero.
    - gvk: kafka.strimzi.io/KafkaConnector
      health:
        suspended: self.status.conditions.exists(c, c.message.endsWith(" has 0 replicas."))
        reason: '"ScaledToZero"'

    # A node pool's conditions are only warnings. Its faults show on its Kafka.
    - gvk: kafka.strimzi.io/KafkaNodePool
      health:
        progressing: self.status.?observedGeneration.orValue(0) < self.metadata.?generation.orValue(1)
        healthy: 'true'
        reason: '"NotObserved"'
      links: [{manages: 'self.metadata.labels["strimzi.io/cluster"]', kind: Kafka}]

    # A rebalance that is a template gets no status.
    - gvk: kafka.strimzi.io/Kafka
      health: &new
        progressing: |
          size(self.status.?conditions.orValue([])) == 0
          && self.metadata.?annotations[?"strimzi.io/rebalance-template"].orValue("") != "true"
        reason: '"NotObserved"'
    - {gvk: kafka.strimzi.io/KafkaBridge, health: *new}
    - {gvk: kafka.strimzi.io/KafkaConnect, health: *new}
    - {gvk: kafka.strimzi.io/KafkaConnector, health: *new}
    - {gvk: kafka.strimzi.io/KafkaMirrorMaker, health: *new}
    - {gvk: kafka.strimzi.io/KafkaMirrorMaker2, health: *new}
    - {gvk: kafka.strimzi.io/KafkaRebalance, health: *new}
    - {gvk: kafka.strimzi.io/KafkaTopic, health: *new}
    - {gvk: kafka.strimzi.io/KafkaUser, health: *new}

    # Kafka Connect's own report, which Ready does not reflect in every release.
    - gvk: kafka.strimzi.io/KafkaConnector
      health:
        degraded: |
          self.status.connectorStatus.connector.state == "FAILED"
          || self.status.connectorStatus.?tasks.orValue([]).exists(t, t.?state.orValue("") == "FAILED")
        reason: '"ConnectorFailed"'
        message: |
          ([self.status.connectorStatus.connector] + self.status.connectorStatus.?tasks.orValue([]))
            .filter(t, has(t.trace))[0].trace.split("\n")[0]
    - gvk: kafka.strimzi.io/KafkaMirrorMaker2
      health:
        degraded: |
          self.status.connectors.exists(c, c.?connector.?state.orValue("") == "FAILED"
            || c.?tasks.orValue([]).exists(t, t.?state.orValue("") == "FAILED"))
        reason: '"ConnectorFailed"'
        message: |
          self.status.connectors.map(c, [c.?connector.orValue({})] + c.?tasks.orValue([])).flatten()
            .filter(t, has(t.trace))[0].trace.split("\n")[0]

    # The type of its condition is its state. A proposal waits for approval for as long as its owner likes.
    - gvk: kafka.strimzi.io/KafkaRebalance
      health:
        suspended: |
          self.status.conditions.exists(c, c.type == "ProposalReady")
          && self.metadata.?annotations[?"strimzi.io/rebalance-auto-approval"].orValue("") != "true"
        reason: '"ProposalReady"'
    - gvk: kafka.strimzi.io/KafkaRebalance
      health:
        progressing: self.status.conditions.exists(c, c.type in ["New", "PendingProposal", "ProposalReady", "Rebalancing"])
        reason: '"Rebalancing"'

    # It counts pods under names of its own, and writes the status of an error in lower case.
    - gvk: core.strimzi.io/StrimziPodSet
      health:
        progressing: '!has(self.status.observedGeneration)'
        reason: '"NotObserved"'
    - gvk: core.strimzi.io/StrimziPodSet
      health:
        degraded: self.status.conditions.exists(c, c.type == "Error" && c.status in ["True", "true"])
        progressing: self.status.?readyPods.orValue(0) < self.status.pods
        healthy: self.status.observedGeneration >= self.metadata.generation
        reason: 'size(self.status.?conditions.orValue([])) > 0 ? "Error" : "PodsNotReady"'
        message: self.status.conditions[0].message

    - gvk: kafka.strimzi.io/KafkaConnector
      links:
        - dependsOn: &cluster self.metadata.labels["strimzi.io/cluster"]
          kind: KafkaConnect
          reasons: &unreachable [NotObserved, NoSuchResourceException, '*TimeoutException', '*ConnectException']
    - gvk: kafka.strimzi.io/KafkaRebalance
      links:
        - {dependsOn: *cluster, kind: Kafka, reasons: *unreachable}
        - dependsOn: *cluster
          kind: Kafka
          where: self.status.conditions.exists(c, c.message == "Kafka cluster is not Ready")
    # Their Kafka may be in another namespace, or no object at all. With `manages` it is never missing.
    - gvk: kafka.strimzi.io/KafkaTopic
      links: &of-kafka
        - manages: *cluster
          kind: Kafka
          where: |
            size(self.status.?conditions.orValue([])) == 0 || self.status.conditions.exists(c,
              (c.?reason.orValue("") + c.?message.orValue("")).contains("TimeoutException"))
    - {gvk: kafka.strimzi.io/KafkaUser, links: *of-kafka}
