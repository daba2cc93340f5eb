# Karpenter: NodePool limits and usage, and NodeClaims with their capacity and expiry
#
# For v1 and v1beta1.
#
# Checked against the CRDs of Karpenter 1.14.1, and 0.37.0 for v1beta1.
spec:
  resources:
    - gvk: karpenter.sh/NodePool # cluster-scoped
      resourcePlural: nodepools
      standardMetrics: true
      metricNamePrefix: kube_karpenter_nodepool
      labelsFromPath: {name: [metadata, name]}
      metrics:
        - name: info
          help: The pool's node class and consolidation policy.
          each:
            type: Info
            info:
              labelsFromPath:
                node_class: [spec, template, spec, nodeClassRef, name]
                consolidation_policy: [spec, disruption, consolidationPolicy]
        - name: limit
          help: The most of a resource that the pool's nodes may have together, in cores, bytes or units.
          each: {type: Gauge, gauge: {path: [spec, limits], labelFromKey: resource}}
        - name: usage
          help: How much of a resource the pool's nodes have together, in cores, bytes or units.
          each: {type: Gauge, gauge: {path: [status, resources], labelFromKey: resource}}
        - name: desired_nodes
          help: The number of nodes that a static pool should have.
          each: {type: Gauge, gauge: {path: [spec, replicas]}}

    - gvk: karpenter.sh/NodeClaim # cluster-scoped
      resourcePlural: nodeclaims
      standardMetrics: true
      metricNamePrefix: kube_karpenter
      labelsFromPath: {name: [metadata, name], nodepool: [metadata, labels, karpenter.sh/nodepool]}
      metrics:
        # All but the pool are known only once the instance is launched.
        - name: nodeclaim_info
          help: The claim's node, and what kind of instance it is.
          labelsFromPath:
            node: [status, nodeName]
            capacity_type: &capacity-type [metadata, labels, karpenter.sh/capacity-type]
            instance_type: [metadata, labels, node.kubernetes.io/instance-type]
            zone: [metadata, labels, topology.kubernetes.io/zone]
            image_id: [status, imageID]
          each: {type: Gauge, gauge: {expr: "1"}}
        - name: nodeclaim_capacity_cpu_cores
          help: The processors of the claim's instance.
          each: {type: Gauge, gauge: {path: [status, capacity, cpu]}}
        - name: nodeclaim_capacity_memory_bytes
          help: The memory of the claim's instance, as Karpenter estimates it.
          each: {type: Gauge, gauge: {path: [status, capacity, memory]}}
        # A claim of v1beta1 does not say when it expires.
        - name: nodeclaim_expiration_timestamp_seconds
          help: When the claim is due to be removed for its age.
          where: self.spec.expireAfter != "Never"
          each:
            type: Gauge
            gauge: {expr: timestamp(self.metadata.creationTimestamp) + duration(self.spec.expireAfter)}
        - name: nodeclaims
          help: The number of claims, by pool and capacity type.
          labelsFromPath: {capacity_type: *capacity-type}
          aggregate: {op: count, by: [nodepool, capacity_type]}
