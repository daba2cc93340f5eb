# The RabbitMQ cluster and messaging topology operators: rabbitmq.com/v1beta1 and v1alpha1.
# Source: rabbitmq/cluster-operator at 06cda8e8e1a9, and messaging-topology-operator at e736e2df95cd.
spec:
  resources:
    - gvk: rabbitmq.com/RabbitmqCluster
      health:
        suspended: self.metadata.labels["rabbitmq.com/pauseReconciliation"] == "true"
        reason: '"Paused"'
    - gvk: rabbitmq.com/RabbitmqCluster
      health:
        suspended: self.spec.replicas == 0
        reason: '"ScaledToZero"'
    # What is declared on such a cluster has the reason of a failure.
    - gvk: rabbitmq.com/*
      health:
        suspended: self.status.conditions.exists(c, c.message.startsWith("RabbitmqCluster is scaled to zero"))
        reason: '"ScaledToZero"'

    - gvk: rabbitmq.com/RabbitmqCluster
      health: &new
        progressing: size(self.status.?conditions.orValue([])) == 0
        reason: '"NotObserved"'
    - {gvk: rabbitmq.com/Binding, health: *new}
    - {gvk: rabbitmq.com/Exchange, health: *new}
    - {gvk: rabbitmq.com/Federation, health: *new}
    - {gvk: rabbitmq.com/OperatorPolicy, health: *new}
    - {gvk: rabbitmq.com/Permission, health: *new}
    - {gvk: rabbitmq.com/Policy, health: *new}
    - {gvk: rabbitmq.com/Queue, health: *new}
    - {gvk: rabbitmq.com/SchemaReplication, health: *new}
    - {gvk: rabbitmq.com/Shovel, health: *new}
    - {gvk: rabbitmq.com/SuperStream, health: *new}
    - {gvk: rabbitmq.com/TopicPermission, health: *new}
    - {gvk: rabbitmq.com/User, health: *new}
    - {gvk: rabbitmq.com/Vhost, health: *new}

    # ReconcileSuccess is false only after an error, whatever its reason. Until then it is unknown.
    - gvk: rabbitmq.com/RabbitmqCluster
      health:
        degraded: self.status.conditions.exists(c, c.type == "ReconcileSuccess" && c.status == "False")
        reason: |
          self.status.conditions.filter(c, c.type == "ReconcileSuccess")[0].?reason.orValue("Error")

    # The operator notes a generation only once all pods have been ready, which tells an outage from a start.
    - gvk: rabbitmq.com/RabbitmqCluster
      health:
        degraded: |
          has(self.status.observedGeneration)
          && self.status.conditions.exists(c, c.type == "ClusterAvailable" && c.status == "False")
        reason: '"NoEndpointsAvailable"'

    # Pods are not all ready during a start, and during every rolling restart.
    - gvk: rabbitmq.com/RabbitmqCluster
      health:
        progressing: self.status.conditions.exists(c, c.type == "AllReplicasReady" && c.status != "True")
        reason: '"NotAllPodsReady"'

    # An answer of 4xx comes from a broker that is up, and blames the request. Nor does an outage bar a namespace.
    - gvk: rabbitmq.com/*
      links:
        - dependsOn: self.spec.rabbitmqClusterReference
          kind: RabbitmqCluster
          where: |
            !self.status.?conditions.orValue([]).exists(c,
              c.?message.orValue("").matches("Error 4[0-9][0-9]|401 Unauthorized|not allowed to reference"))
