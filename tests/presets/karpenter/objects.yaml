apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: general}
spec:
  template: {spec: {nodeClassRef: {name: default}}}
  disruption: {consolidationPolicy: WhenEmpty}
  limits: {cpu: 1k, memory: 64Gi, example.com/gpu: 0}
status:
  resources: {cpu: "6", memory: 24Gi, nodes: "2"}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: static}
spec: {replicas: 3, template: {spec: {nodeClassRef: {name: default}}}}
---
apiVersion: karpenter.sh/v1beta1
kind: NodePool
metadata: {name: old}
spec: {limits: {cpu: 10}, template: {spec: {nodeClassRef: {name: old}}}}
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
spec: {expireAfter: 24h}
status: {nodeName: node-1, imageID: image-1, capacity: {cpu: "4", memory: 16Gi, pods: "58"}}
---
apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata:
  name: general-b
  creationTimestamp: "2025-01-01T00:00:00Z"
  labels: {karpenter.sh/nodepool: general, karpenter.sh/capacity-type: spot}
spec: {expireAfter: Never}
status: {capacity: {cpu: "2", memory: 8Gi}}
---
apiVersion: karpenter.sh/v1beta1
kind: NodeClaim
metadata: {name: old-a, creationTimestamp: "2025-01-01T00:00:00Z", labels: {karpenter.sh/nodepool: old}}
spec: {}
