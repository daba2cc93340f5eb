# Model-labelled objects, after Kubernetes' API types.
apiVersion: v1
kind: Pod
metadata: {name: new}
expect: progressing NotObserved
---
apiVersion: v1
kind: Pod
metadata: {name: serving}
status: {phase: Running, conditions: [{type: Ready, status: "True"}], containerStatuses: [{name: a, restartCount: 9, state: {running: {}}, lastState: {terminated: {exitCode: 137, reason: OOMKilled}}}]}
expect: healthy
---
apiVersion: v1
kind: Pod
metadata: {name: finished}
status: {phase: Succeeded, conditions: [{type: PodReadyToStartContainers, status: "False"}, {type: Ready, status: "False", reason: PodCompleted}]}
expect: healthy
---
apiVersion: v1
kind: Pod
metadata: {name: starting}
status: {phase: Pending, conditions: [{type: PodScheduled, status: "True"}], containerStatuses: [{name: a, state: {waiting: {reason: ContainerCreating}}}]}
expect: progressing Pending
---
apiVersion: v1
kind: Pod
metadata: {name: warming-up}
status: {phase: Running, conditions: [{type: Ready, status: "False", reason: ContainersNotReady}]}
expect: progressing ContainersNotReady
---
apiVersion: v1
kind: Pod
metadata: {name: gated}
status: {phase: Pending, conditions: [{type: PodScheduled, status: "False", reason: SchedulingGated}]}
expect: progressing SchedulingGated
---
apiVersion: v1
kind: Pod
metadata: {name: no-room}
status: {phase: Pending, conditions: [{type: PodScheduled, status: "False", reason: Unschedulable}]}
expect: degraded Unschedulable
---
apiVersion: v1
kind: Pod
metadata: {name: no-secret}
status: {phase: Pending, containerStatuses: [{name: a, state: {running: {}}}, {name: b, state: {waiting: {reason: CreateContainerConfigError, message: no such secret}}}]}
expect: degraded CreateContainerConfigError
---
apiVersion: v1
kind: Pod
metadata: {name: init-image}
status: {phase: Pending, initContainerStatuses: [{name: i, state: {waiting: {reason: ErrImagePull}}}], containerStatuses: [{name: a, state: {waiting: {reason: PodInitializing}}}]}
expect: degraded ErrImagePull
---
apiVersion: v1
kind: Pod
metadata: {name: between-crashes}
status: {phase: Running, containerStatuses: [{name: a, restartCount: 3, state: {terminated: {exitCode: 1, reason: Error}}}]}
expect: degraded CrashLoopBackOff
---
apiVersion: v1
kind: Pod
metadata: {name: out-of-memory}
status: {phase: Running, containerStatuses: [{name: a, restartCount: 3, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 137, reason: OOMKilled}}}]}
expect: degraded OOMKilled
---
apiVersion: v1
kind: Pod
metadata: {name: evicted}
status: {phase: Failed, reason: Evicted, message: low on disk}
expect: degraded Evicted
---
apiVersion: v1
kind: Pod
metadata: {name: init-failed}
status: {phase: Failed, initContainerStatuses: [{name: i, state: {terminated: {exitCode: 2, reason: Error}}}]}
expect: degraded Error
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: unbound}
status: {phase: Pending}
expect: progressing Pending
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: lost}
status: {phase: Lost}
expect: degraded Lost
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: growing}
status: {phase: Bound, conditions: [{type: Resizing, status: "True"}]}
expect: progressing Resizing
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: grows-when-mounted}
status: {phase: Bound, conditions: [{type: FileSystemResizePending, status: "True"}]}
expect: healthy
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: cannot-grow}
status: {phase: Bound, conditions: [{type: Resizing, status: "True"}, {type: ControllerResizeError, status: "True"}]}
expect: degraded ControllerResizeError
---
apiVersion: v1
kind: Service
metadata: {name: plain}
spec: {type: ClusterIP}
status: {loadBalancer: {}}
expect: healthy
---
apiVersion: v1
kind: Service
metadata: {name: no-address}
spec: {type: LoadBalancer}
status: {loadBalancer: {}}
expect: progressing LoadBalancerPending
---
apiVersion: v1
kind: Service
metadata: {name: reachable}
spec: {type: LoadBalancer}
status: {loadBalancer: {ingress: [{ip: 192.0.2.1}]}}
expect: healthy
---
apiVersion: v1
kind: Service
metadata: {name: mixed-ports}
spec: {type: LoadBalancer}
status: {conditions: [{type: LoadBalancerPortsError, status: "True"}]}
expect: degraded LoadBalancerPortsError
---
apiVersion: v1
kind: Node
metadata: {name: cordoned}
spec: {unschedulable: true}
status: {conditions: [{type: DiskPressure, status: "False"}, {type: Ready, status: "True"}]}
expect: healthy
---
apiVersion: v1
kind: Node
metadata: {name: silent}
status: {conditions: [{type: DiskPressure, status: "Unknown"}, {type: Ready, status: "Unknown", reason: NodeStatusUnknown}]}
expect: degraded NodeStatusUnknown
---
apiVersion: v1
kind: Node
metadata: {name: full}
status: {conditions: [{type: DiskPressure, status: "True"}, {type: Ready, status: "True"}]}
expect: degraded DiskPressure
---
expect: progressing Deleting
apiVersion: v1
kind: Pod
metadata: {name: stopped, deletionTimestamp: '2026-01-01T00:00:00Z'}
status: {phase: Failed}
---
apiVersion: v1
kind: Pod
metadata: {name: outlived-by-its-proxy}
spec: {restartPolicy: Never}
status:
  phase: Running
  containerStatuses: [{name: a, state: {terminated: {exitCode: 1, reason: Error}}}, {name: b, state: {running: {}}}]
expect: degraded Error
---
apiVersion: v1
kind: Pod
metadata: {name: killed-beside-its-proxy}
spec: {restartPolicy: Never}
status:
  phase: Running
  containerStatuses:
    - {name: a, state: {terminated: {exitCode: 137, reason: OOMKilled}}}
    - {name: b, state: {running: {}}}
expect: degraded OOMKilled
