# Model-labelled objects, after Rook's controllers.
apiVersion: ceph.rook.io/v1
kind: CephCluster
metadata: {name: new}
expect: progressing NotObserved
---
apiVersion: ceph.rook.io/v1
kind: CephCluster
metadata: {name: warns}
status: {phase: Ready, state: Created, ceph: {health: HEALTH_WARN}, conditions: [{type: Ready, status: "True", reason: ClusterCreated}]}
expect: healthy
---
apiVersion: ceph.rook.io/v1
kind: CephCluster
metadata: {name: external}
status: {phase: Connected, state: Connected, ceph: {health: HEALTH_OK}, conditions: [{type: Connected, status: "True", reason: ClusterConnected}]}
expect: healthy
---
apiVersion: ceph.rook.io/v1
kind: CephCluster
metadata: {name: external-unreachable}
status: {phase: Connected, ceph: {health: HEALTH_ERR, details: {error: {severity: Urgent, message: timed out}}}}
expect: degraded HEALTH_ERR
---
apiVersion: ceph.rook.io/v1
kind: CephCluster
metadata: {name: damaged-in-upgrade}
status: {phase: Progressing, ceph: {health: HEALTH_ERR, details: {MON_DOWN: {severity: HEALTH_WARN, message: one is down}, PG_DAMAGED: {severity: HEALTH_ERR, message: data is damaged}}}}
expect: degraded HEALTH_ERR
---
apiVersion: ceph.rook.io/v1
kind: CephCluster
metadata: {name: upgrading}
status: {phase: Progressing, state: Creating, ceph: {health: HEALTH_OK}, conditions: [{type: Ready, status: "True", reason: ClusterCreated}, {type: Progressing, status: "True", reason: ClusterProgressing}]}
expect: progressing Progressing
---
apiVersion: ceph.rook.io/v1
kind: CephCluster
metadata: {name: bad-spec}
status: {phase: Progressing, state: Error, message: no such image, ceph: {health: HEALTH_OK}, conditions: [{type: Ready, status: "True", reason: ClusterCreated}, {type: Progressing, status: "False", reason: ClusterProgressing}]}
expect: degraded Error
---
apiVersion: ceph.rook.io/v1
kind: CephObjectStore
metadata: {name: external-store}
status: {phase: Connected}
expect: healthy
