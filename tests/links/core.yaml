# Model-labelled objects, after Kubernetes' kubelet, scheduler and node controller.
# A silent node explains the pods that were well on it.
apiVersion: v1
kind: Node
metadata: {name: silent}
status: {conditions: [{type: Ready, status: Unknown, reason: NodeStatusUnknown}]}
expectCause: itself
---
apiVersion: v1
kind: Pod
metadata: {name: stranded, namespace: nodes}
spec: {nodeName: silent}
status: {phase: Running, conditions: [{type: Ready, status: "False"}, {type: ContainersReady, status: "True"}]}
expectCause: Node/silent
---
apiVersion: v1
kind: Pod
metadata: {name: never-gone, namespace: nodes, deletionTimestamp: "2026-06-20T11:00:00Z"}
spec: {nodeName: silent}
status: {phase: Running, conditions: [{type: Ready, status: "False"}, {type: ContainersReady, status: "True"}]}
expectCause: Node/silent
---
# A full disk, a failing probe and a static pod's crashes have nothing to do with each other.
apiVersion: v1
kind: Node
metadata: {name: full}
status: {conditions: [{type: DiskPressure, status: "True"}, {type: Ready, status: "True"}]}
expectCause: itself
---
apiVersion: v1
kind: Pod
metadata: {name: failing-probe, namespace: nodes}
spec: {nodeName: full}
status: {phase: Running, conditions: [{type: Ready, status: "False"}, {type: ContainersReady, status: "False"}]}
expectCause: itself
---
apiVersion: v1
kind: Pod
metadata: {name: static, namespace: nodes, ownerReferences: [{apiVersion: v1, kind: Node, name: full}]}
spec: {nodeName: full}
status: {phase: Running, containerStatuses: [{name: a, state: {waiting: {reason: CrashLoopBackOff}}}]}
expectCause: itself
---
# A claim explains a pod that the scheduler turns away for it.
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: lost, namespace: disks}
status: {phase: Lost}
expectCause: itself
---
apiVersion: v1
kind: Pod
metadata: {name: no-disk, namespace: disks}
spec: {volumes: [{persistentVolumeClaim: {claimName: lost}}]}
status:
  phase: Pending
  conditions:
    - type: PodScheduled
      status: "False"
      reason: Unschedulable
      message: '0/3 nodes are available: persistentvolumeclaim "lost" bound to non-existent persistentvolume "v".'
expectCause: PersistentVolumeClaim/lost
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: clone, namespace: disks}
spec: {dataSourceRef: {kind: PersistentVolumeClaim, name: gone}}
status: {phase: Bound, conditions: [{type: ControllerResizeError, status: "True"}]}
expectCause: itself
---
apiVersion: v1
kind: Pod
metadata: {name: no-room, namespace: disks}
spec: {volumes: [{persistentVolumeClaim: {claimName: clone}}]}
status:
  phase: Pending
  conditions:
    - type: PodScheduled
      status: "False"
      reason: Unschedulable
      message: '0/3 nodes are available: 3 Insufficient cpu.'
expectCause: itself
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: unfilled, namespace: disks}
spec: {dataSourceRef: {kind: PersistentVolumeClaim, name: gone}}
status: {phase: Pending}
expectCause: PersistentVolumeClaim/gone
---
# Only what the kubelet names explains a container that cannot be made.
apiVersion: v1
kind: ConfigMap
metadata: {name: other, namespace: config}
---
apiVersion: v1
kind: Secret
metadata: {name: other, namespace: config}
---
apiVersion: v1
kind: Pod
metadata: {name: no-map, namespace: config}
spec: {containers: [{envFrom: [{secretRef: {name: db, optional: true}}, {configMapRef: {name: flags}}]}]}
status:
  phase: Pending
  containerStatuses:
    - name: a
      state:
        waiting: {reason: CreateContainerConfigError, message: 'configmap "flags" not found'}
expectCause: ConfigMap/flags
---
apiVersion: v1
kind: Pod
metadata: {name: no-secret, namespace: config}
spec: {containers: [{env: [{valueFrom: {secretKeyRef: {name: db, key: user}}}]}]}
status:
  phase: Pending
  containerStatuses:
    - name: a
      state:
        waiting: {reason: CreateContainerConfigError, message: 'secret "db" not found'}
expectCause: Secret/db
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: db, namespace: keys}
status: {conditions: [{type: Ready, status: "False", reason: SecretSyncedError}]}
expectCause: itself
---
apiVersion: v1
kind: Pod
metadata: {name: no-key, namespace: keys}
spec: {containers: [{env: [{valueFrom: {secretKeyRef: {name: db, key: user}}}]}]}
status:
  phase: Pending
  containerStatuses:
    - name: a
      state:
        waiting: {reason: CreateContainerConfigError, message: couldn't find key user in Secret keys/db}
expectCause: ExternalSecret/db
---
apiVersion: v1
kind: Pod
metadata: {name: as-root, namespace: keys}
spec: {containers: [{env: [{valueFrom: {secretKeyRef: {name: db, key: user}}}]}]}
status:
  phase: Pending
  containerStatuses:
    - name: a
      state:
        waiting: {reason: CreateContainerConfigError, message: container has runAsNonRoot and image will run as root}
expectCause: itself
---
apiVersion: v1
kind: Pod
metadata: {name: no-image, namespace: keys}
spec: {containers: [{envFrom: [{secretRef: {name: db, optional: true}}, {configMapRef: {name: flags}}]}]}
status: {phase: Pending, containerStatuses: [{name: a, state: {waiting: {reason: ImagePullBackOff}}}]}
expectCause: itself
---
apiVersion: v1
kind: Pod
metadata: {name: no-mount, namespace: config}
spec: {volumes: [{secret: {secretName: tls}}]}
status: {phase: Pending, containerStatuses: [{name: a, state: {waiting: {reason: ContainerCreating}}}]}
expectCause: Secret/tls
---
# An evicted pod outlives the rollout that retires its ReplicaSet.
apiVersion: v1
kind: Pod
metadata:
  name: web-5d8f-a
  namespace: evicted
  creationTimestamp: "2026-06-10T08:00:00Z"
  labels: {pod-template-hash: 5d8f}
  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-5d8f}]
status: {phase: Failed, reason: Evicted}
expectCause: past
---
apiVersion: v1
kind: Pod
metadata:
  name: web-7c9b-a
  namespace: evicted
  creationTimestamp: "2026-06-15T08:00:00Z"
  labels: {pod-template-hash: 7c9b}
  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-7c9b}]
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: v1
kind: Pod
metadata:
  name: agent-a
  namespace: evicted
  creationTimestamp: "2026-06-20T08:00:00Z"
  ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: agent}]
status: {phase: Failed}
expectCause: past
---
apiVersion: v1
kind: Pod
metadata:
  name: agent-b
  namespace: evicted
  creationTimestamp: "2026-06-20T09:00:00Z"
  ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: agent}]
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: v1
kind: Pod
metadata:
  name: web-api-5d8f-a
  namespace: evicted
  creationTimestamp: "2026-06-10T08:00:00Z"
  labels: {pod-template-hash: 5d8f}
  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-api-5d8f}]
status: {phase: Failed, reason: Evicted}
expectCause: itself
