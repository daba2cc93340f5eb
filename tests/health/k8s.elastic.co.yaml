# Model-labelled objects, after Elastic Cloud on Kubernetes's API types.
apiVersion: elasticsearch.k8s.elastic.co/v1
kind: Elasticsearch
metadata: {name: new, generation: 2}
expect: progressing NotObserved
---
apiVersion: elasticsearch.k8s.elastic.co/v1
kind: Elasticsearch
metadata: {name: green, generation: 2}
status:
  phase: Ready
  health: green
  conditions:
    - {type: ElasticsearchIsReachable, status: "True"}
    - {type: ReconciliationComplete, status: "True"}
    - {type: RunningDesiredVersion, status: "True"}
expect: healthy
---
apiVersion: elasticsearch.k8s.elastic.co/v1
kind: Elasticsearch
metadata: {name: red, generation: 2}
status:
  phase: Ready
  health: red
expect: degraded red
---
apiVersion: elasticsearch.k8s.elastic.co/v1
kind: Elasticsearch
metadata: {name: single-node, generation: 2}
spec: {nodeSets: [{count: 1}]}
status:
  phase: Ready
  health: yellow
  observedGeneration: 2
expect: healthy
---
apiVersion: elasticsearch.k8s.elastic.co/v1
kind: Elasticsearch
metadata: {name: single-node-edited, generation: 2}
spec: {nodeSets: [{count: 1}]}
status:
  phase: Ready
  health: yellow
  observedGeneration: 1
expect: progressing yellow
---
apiVersion: elasticsearch.k8s.elastic.co/v1
kind: Elasticsearch
metadata: {name: recovering, generation: 2}
spec: {nodeSets: [{count: 1}, {count: 2}]}
status:
  phase: Ready
  health: yellow
  observedGeneration: 2
expect: progressing yellow
---
apiVersion: elasticsearch.k8s.elastic.co/v1
kind: Elasticsearch
metadata: {name: unreachable, generation: 2, annotations: {elasticsearch.k8s.elastic.co/cluster-uuid: u1}}
status:
  phase: ApplyingChanges
  health: unknown
  conditions:
    - {type: ElasticsearchIsReachable, status: "False"}
expect: degraded Unreachable
---
apiVersion: elasticsearch.k8s.elastic.co/v1
kind: Elasticsearch
metadata: {name: unmanaged, generation: 2, annotations: {eck.k8s.elastic.co/managed: 'false'}}
expect: suspended Paused
---
apiVersion: elasticsearch.k8s.elastic.co/v1
kind: Elasticsearch
metadata:
  name: orchestration-paused
  generation: 2
  annotations: {eck.k8s.elastic.co/pause-orchestration: 'true'}
expect: suspended Paused
---
apiVersion: elasticsearch.k8s.elastic.co/v1
kind: Elasticsearch
metadata: {name: paused-the-old-way, generation: 2, annotations: {common.k8s.elastic.co/pause: 'true'}}
expect: suspended Paused
---
apiVersion: kibana.k8s.elastic.co/v1
kind: Kibana
metadata: {name: connected, generation: 2}
status:
  health: green
  associationStatus: Established
expect: healthy
---
apiVersion: kibana.k8s.elastic.co/v1
kind: Kibana
metadata: {name: cut-off, generation: 2}
status:
  health: green
  associationStatus: Failed
expect: degraded AssociationFailed
---
apiVersion: beat.k8s.elastic.co/v1beta1
kind: Beat
metadata: {name: no-elasticsearch, generation: 2}
status:
  health: green
  elasticsearchAssociationStatus: Failed
expect: degraded AssociationFailed
---
apiVersion: beat.k8s.elastic.co/v1beta1
kind: Beat
metadata: {name: no-kibana, generation: 2}
status:
  health: green
  kibanaAssociationStatus: Failed
expect: degraded AssociationFailed
---
apiVersion: logstash.k8s.elastic.co/v1alpha1
kind: Logstash
metadata: {name: no-nodes-yet, generation: 2}
status:
  observedGeneration: 2
  expectedNodes: 2
expect: progressing NodesNotReady
---
apiVersion: logstash.k8s.elastic.co/v1alpha1
kind: Logstash
metadata: {name: all-nodes, generation: 2}
status:
  observedGeneration: 2
  expectedNodes: 2
  availableNodes: 2
expect: healthy
---
expect: degraded AssociationFailed
apiVersion: agent.k8s.elastic.co/v1alpha1
kind: Agent
metadata: {name: agent-output-failed}
status:
  health: green
  elasticsearchAssociationsStatus: {logs/hot: Established, logs/cold: Failed}
---
expect: degraded AssociationFailed
apiVersion: agent.k8s.elastic.co/v1alpha1
kind: Agent
metadata: {name: agent-no-fleet}
status:
  health: green
  fleetServerAssociationStatus: Failed
---
expect: progressing AssociationPending
apiVersion: agent.k8s.elastic.co/v1alpha1
kind: Agent
metadata: {name: agent-output-gone}
status:
  health: green
  elasticsearchAssociationsStatus: {logs/hot: Pending}
---
expect: healthy
apiVersion: agent.k8s.elastic.co/v1alpha1
kind: Agent
metadata: {name: agent-connected}
status:
  health: green
  elasticsearchAssociationsStatus: {logs/hot: Established}
---
expect: progressing NodesNotReady
expectMessage: 6 of 7 nodes are ready
apiVersion: elasticsearch.k8s.elastic.co/v1
kind: Elasticsearch
metadata: {name: elasticsearch-node-lost}
spec: {nodeSets: [{count: 3}, {count: 4}]}
status:
  phase: Ready
  health: green
  availableNodes: 6
---
expect: degraded Unreachable
expectMessage: nothing answers
apiVersion: elasticsearch.k8s.elastic.co/v1
kind: Elasticsearch
metadata: {name: elasticsearch-no-endpoint, annotations: {elasticsearch.k8s.elastic.co/cluster-uuid: u1}}
status:
  phase: ApplyingChanges
  health: unknown
  conditions:
    - {type: ReconciliationComplete, status: 'False', message: still at work}
    - {type: ElasticsearchIsReachable, status: 'False', message: nothing answers}
---
apiVersion: elasticsearch.k8s.elastic.co/v1
kind: Elasticsearch
metadata: {name: forming}
status: {phase: ApplyingChanges, health: unknown, conditions: [{type: ElasticsearchIsReachable, status: "False"}]}
expect: progressing ApplyingChanges
