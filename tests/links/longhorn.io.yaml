# Model-labelled objects, after Longhorn's controllers.
# A node is lost.
apiVersion: v1
kind: Node
metadata: {name: down}
status: {conditions: [{type: Ready, status: Unknown, reason: NodeStatusUnknown}]}
expectCause: itself
---
apiVersion: longhorn.io/v1beta2
kind: Node
metadata: {name: down, namespace: lh, uid: down}
status: {conditions: [{type: Ready, status: "False", reason: KubernetesNodeNotReady}]}
expectCause: Node/down
---
apiVersion: longhorn.io/v1beta2
kind: InstanceManager
metadata:
  name: on-down
  namespace: lh
  ownerReferences: [{apiVersion: longhorn.io/v1beta2, kind: Node, name: down, uid: down}]
spec: {nodeID: down}
status: {currentState: unknown, conditions: [{type: NodeReady, status: "False", reason: Down}]}
expectCause: Node/down
---
# A broken disk and a failed pod on one node are two faults.
apiVersion: longhorn.io/v1beta2
kind: Node
metadata: {name: bad-disk, namespace: lh, uid: bad-disk}
status:
  conditions: [{type: Ready, status: "True"}]
  diskStatus: {a: {conditions: [{type: Ready, status: "False", message: unreadable}]}}
expectCause: itself
---
apiVersion: longhorn.io/v1beta2
kind: InstanceManager
metadata:
  name: crashed
  namespace: lh
  ownerReferences: [{apiVersion: longhorn.io/v1beta2, kind: Node, name: bad-disk, uid: bad-disk}]
spec: {nodeID: bad-disk}
status: {currentState: error, conditions: [{type: PodReady, status: "False", reason: Failed}]}
expectCause: itself
---
# A snapshot's error does not hide the loss of its volume.
apiVersion: longhorn.io/v1beta2
kind: Volume
metadata: {name: lost, namespace: lh, uid: lost}
status: {state: detached, robustness: faulted}
expectCause: itself
---
apiVersion: longhorn.io/v1beta2
kind: Snapshot
metadata:
  name: nightly
  namespace: lh
  ownerReferences: [{apiVersion: longhorn.io/v1beta2, kind: Volume, name: lost, uid: lost}]
status: {readyToUse: false, error: the engine is not running}
expectCause: itself
