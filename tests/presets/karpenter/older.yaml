# Valid by the CRDs of Karpenter 0.37.0.
apiVersion: karpenter.sh/v1beta1
kind: NodePool
metadata: {name: old}
spec: {limits: {cpu: 10}, template: {spec: {nodeClassRef: {name: old}, requirements: []}}}
---
apiVersion: karpenter.sh/v1beta1
kind: NodeClaim
metadata: {name: old-a, creationTimestamp: "2025-01-01T00:00:00Z", labels: {karpenter.sh/nodepool: old}}
spec: {nodeClassRef: {name: old}, requirements: []}
