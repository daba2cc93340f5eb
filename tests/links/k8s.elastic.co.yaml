# Model-labelled objects, after Elastic Cloud on Kubernetes' controllers.
apiVersion: elasticsearch.k8s.elastic.co/v1
kind: Elasticsearch
metadata: {name: down, namespace: a, annotations: {elasticsearch.k8s.elastic.co/cluster-uuid: u1}}
status: {phase: ApplyingChanges, health: unknown, conditions: [{type: ElasticsearchIsReachable, status: "False"}]}
expectCause: itself
---
apiVersion: kibana.k8s.elastic.co/v1
kind: Kibana
metadata: {name: ui, namespace: a}
spec: {elasticsearchRef: {name: down}}
status: {health: red}
expectCause: Elasticsearch/down
---
apiVersion: beat.k8s.elastic.co/v1beta1
kind: Beat
metadata: {name: logs, namespace: b}
spec: {elasticsearchRef: {name: down, namespace: a}}
status: {health: red}
expectCause: Elasticsearch/down
---
apiVersion: kibana.k8s.elastic.co/v1
kind: Kibana
metadata: {name: monitored, namespace: a}
spec: {monitoring: {metrics: {elasticsearchRefs: [{name: down}]}}}
status: {health: red}
expectCause: itself
