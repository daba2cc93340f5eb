apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: general}
spec:
  template: {spec: {nodeClassRef: {group: nodes.example.com, kind: NodeClass, name: default}, requirements: []}}
  disruption: {consolidationPolicy: WhenEmpty, consolidateAfter: 1m}
  limits: {cpu: 1k, memory: 64Gi, example.com/gpu: 0}
status:
  resources: {cpu: "6", memory: 24Gi, nodes: "2"}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: static}
spec:
  replicas: 3
  template: {spec: {nodeClassRef: {group: nodes.example.com, kind: NodeClass, name: default}, requirements: []}}
---
apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata:
  name: general-a
  creationTimestamp: "2025-01-01T00:00:00Z"
  labels:
    karpenter.sh/nodepool: general
    karpenter.sh/capacity-type: spot
    node.kubernetes.io/instance-type: large
    topology.kubernetes.io/zone: north-1
spec: {expireAfter: 24h, nodeClassRef: {group: nodes.example.com, kind: NodeClass, name: default}, requirements: []}
status: {nodeName: node-1, imageID: image-1, capacity: {cpu: "4", memory: 16Gi, pods: "58"}}
---
apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata:
  name: general-b
  creationTimestamp: "2025-01-01T00:00:00Z"
  labels: {karpenter.sh/nodepool: general, karpenter.sh/capacity-type: spot}
spec: {expireAfter: Never, nodeClassRef: {group: nodes.example.com, kind: NodeClass, name: default}, requirements: []}
status: {capacity: {cpu: "2", memory: 8Gi}}
