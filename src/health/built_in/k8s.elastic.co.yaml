# Elastic Cloud on Kubernetes: v1, v1beta1 and v1alpha1.
# Source: elastic/cloud-on-k8s at 7b93383d8ec1, pkg/apis and pkg/controller.
spec:
  resources:
    - gvk: '*.k8s.elastic.co/*'
      health:
        suspended: |
          self.metadata.annotations[?"eck.k8s.elastic.co/managed"].orValue("") == "false"
          || self.metadata.annotations[?"eck.k8s.elastic.co/pause-orchestration"].orValue("") == "true"
          || self.metadata.annotations[?"common.k8s.elastic.co/pause"].orValue("") == "true"
        reason: '"Paused"'

    # Its pods may be green while it is cut off from what it refers to. Agent and Logstash have a map of outputs.
    - gvk: '*.k8s.elastic.co/*'
      health:
        degraded: |
          ["associationStatus", "elasticsearchAssociationStatus", "kibanaAssociationStatus",
            "fleetServerAssociationStatus"].exists(key, self.status[?key].orValue("") == "Failed")
          || self.status.elasticsearchAssociationsStatus.exists(key,
            self.status.elasticsearchAssociationsStatus[key] == "Failed")
        reason: '"AssociationFailed"'
    # An association is Pending for as long as the other end does not exist.
    - gvk: '*.k8s.elastic.co/*'
      health:
        progressing: |
          self.status.health == "green" && (
          ["associationStatus", "elasticsearchAssociationStatus", "kibanaAssociationStatus",
            "fleetServerAssociationStatus"].exists(key, self.status[?key].orValue("") == "Pending")
          || self.status.elasticsearchAssociationsStatus.exists(key,
            self.status.elasticsearchAssociationsStatus[key] == "Pending"))
        reason: '"AssociationPending"'

    - gvk: elasticsearch.k8s.elastic.co/Elasticsearch
      health: &new
        progressing: |
          !has(self.status.health) && !has(self.status.phase) && !has(self.status.observedGeneration)
          && !has(self.status.expectedNodes) && !has(self.status.conditions)
        reason: '"NotObserved"'
    - {gvk: kibana.k8s.elastic.co/Kibana, health: *new}
    - {gvk: apm.k8s.elastic.co/ApmServer, health: *new}
    - {gvk: enterprisesearch.k8s.elastic.co/EnterpriseSearch, health: *new}
    - {gvk: maps.k8s.elastic.co/ElasticMapsServer, health: *new}
    - {gvk: beat.k8s.elastic.co/Beat, health: *new}
    - {gvk: agent.k8s.elastic.co/Agent, health: *new}
    - {gvk: logstash.k8s.elastic.co/Logstash, health: *new}
    - {gvk: stackconfigpolicy.k8s.elastic.co/StackConfigPolicy, health: *new}
    - {gvk: autoscaling.k8s.elastic.co/ElasticsearchAutoscaler, health: *new}

    # An outage has the phase of a start, ApplyingChanges. The annotation is set once the cluster has formed.
    - gvk: elasticsearch.k8s.elastic.co/Elasticsearch
      health:
        degraded: |
          self.metadata.annotations["elasticsearch.k8s.elastic.co/cluster-uuid"] != ""
          && self.status.conditions.exists(c, c.type == "ElasticsearchIsReachable" && c.status == "False")
        reason: '"Unreachable"'
        message: self.status.conditions.filter(c, c.type == "ElasticsearchIsReachable")[0].message

    # Green is about shards, so it outlasts the loss of a node.
    - gvk: elasticsearch.k8s.elastic.co/Elasticsearch
      health:
        progressing: |
          self.status.health == "green" && self.status.phase == "Ready"
          && self.status.availableNodes < self.spec.nodeSets.map(n, n.?count.orValue(0)).sum()
        reason: '"NodesNotReady"'
        message: |
          string(self.status.availableNodes) + " of "
          + string(self.spec.nodeSets.map(n, n.?count.orValue(0)).sum()) + " nodes are ready"

    # A single node has nowhere to put replica shards, so it stays yellow.
    - gvk: elasticsearch.k8s.elastic.co/Elasticsearch
      health:
        healthy: |
          self.status.health == "yellow" && self.status.phase == "Ready"
          && self.spec.nodeSets.map(n, n.?count.orValue(0)).filter(count, count > 0) == [1]
          && (!has(self.status.observedGeneration)
            || self.status.observedGeneration >= self.metadata.generation)

    # Where there is no colour, as for Logstash in older releases, the numbers of nodes tell.
    - gvk: beat.k8s.elastic.co/Beat
      health: &nodes
        progressing: |
          !has(self.status.health) && self.status.?availableNodes.orValue(0) < self.status.expectedNodes
        healthy: |
          !has(self.status.health) && self.status.availableNodes >= self.status.expectedNodes
          && self.status.observedGeneration >= self.metadata.generation
        reason: '"NodesNotReady"'
        message: |
          string(self.status.?availableNodes.orValue(0)) + " of " + string(self.status.expectedNodes)
          + " nodes are ready"
    - {gvk: agent.k8s.elastic.co/Agent, health: *nodes}
    - {gvk: logstash.k8s.elastic.co/Logstash, health: *nodes}

    - gvk: '*.k8s.elastic.co/*'
      links:
        - {dependsOn: self.spec.elasticsearchRef, kind: Elasticsearch}
        - {dependsOn: self.spec.elasticsearchRefs, kind: Elasticsearch}
        - {dependsOn: self.spec.kibanaRef, kind: Kibana}
        - {dependsOn: self.spec.fleetServerRef, kind: Agent}
        # It works without the clusters that take its metrics and logs, and without its remote ones.
        - dependsOn: |
            self.spec.?monitoring.?metrics.?elasticsearchRefs.orValue([])
            + self.spec.?monitoring.?logs.?elasticsearchRefs.orValue([])
            + self.spec.?remoteClusters.orValue([]).map(r, r.?elasticsearchRef.orValue({}))
          kind: Elasticsearch
          where: 'false'
