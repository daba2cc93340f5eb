# Model-labelled objects, after Cilium's LB-IPAM.
apiVersion: cilium.io/v2
kind: CiliumLoadBalancerIPPool
metadata: {name: counts-only}
status: {conditions: [{type: cilium.io/IPsTotal, status: "Unknown", reason: noreason}]}
expect: healthy
---
apiVersion: cilium.io/v2
kind: CiliumLoadBalancerIPPool
metadata: {name: overlaps}
status: {conditions: [{type: cilium.io/IPsTotal, status: "Unknown", reason: noreason}, {type: cilium.io/PoolConflict, status: "True", reason: cidr_overlap}]}
expect: degraded PoolConflict
---
apiVersion: cilium.io/v2
kind: CiliumLoadBalancerIPPool
metadata: {name: retired}
spec: {disabled: true}
status: {conditions: [{type: cilium.io/PoolConflict, status: "False", reason: resolved}]}
expect: suspended Disabled
