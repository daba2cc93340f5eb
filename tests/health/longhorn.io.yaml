# Model-labelled objects, after Longhorn's API types.
apiVersion: longhorn.io/v1beta2
kind: Volume
metadata: {name: new}
status: {state: ""}
expect: progressing NotObserved
---
apiVersion: longhorn.io/v1beta2
kind: Volume
metadata: {name: unused}
status: {state: detached, robustness: unknown, conditions: [{type: TooManySnapshots, status: "True", reason: TooManySnapshots}]}
expect: healthy
---
apiVersion: longhorn.io/v1beta2
kind: Volume
metadata: {name: standby}
status: {state: attached, robustness: healthy, restoreRequired: true, isStandby: true, conditions: [{type: Restore, status: "True", reason: RestoreInProgress}]}
expect: healthy
---
apiVersion: longhorn.io/v1beta2
kind: Volume
metadata: {name: restoring}
status: {state: attached, robustness: healthy, restoreRequired: true}
expect: progressing Restoring
---
apiVersion: longhorn.io/v1beta2
kind: Volume
metadata: {name: attaching}
status: {state: attaching, robustness: unknown}
expect: progressing attaching
---
apiVersion: longhorn.io/v1beta2
kind: Volume
metadata: {name: rebuilding}
status: {state: attached, robustness: degraded}
expect: progressing TooFewReplicas
---
apiVersion: longhorn.io/v1beta2
kind: Volume
metadata: {name: no-room}
status: {state: attached, robustness: degraded, conditions: [{type: Scheduled, status: "False", reason: ReplicaSchedulingFailure}]}
expect: degraded ReplicaSchedulingFailure
---
apiVersion: longhorn.io/v1beta2
kind: Volume
metadata: {name: lost-in-use}
status: {state: detaching, robustness: faulted}
expect: degraded Faulted
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {name: at-rest}
spec: {desireState: stopped}
status: {currentState: stopped}
expect: suspended Stopped
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {name: serving}
spec: {desireState: running}
status: {currentState: running, conditions: [{type: WaitForBackingImage, status: "False"}]}
expect: healthy
---
apiVersion: longhorn.io/v1beta2
kind: Snapshot
metadata: {name: removed}
status: {markRemoved: true, readyToUse: false}
expect: suspended Removed
---
apiVersion: longhorn.io/v1beta2
kind: BackupTarget
metadata: {name: unset}
spec: {pollInterval: 5m0s}
status: {available: false, conditions: [{type: Unavailable, status: "True", reason: Unavailable}]}
expect: suspended NotConfigured
---
apiVersion: longhorn.io/v1beta2
kind: BackupTarget
metadata: {name: unreachable}
spec: {backupTargetURL: "nfs://store/backups"}
status: {available: false, conditions: [{type: Unavailable, status: "True", reason: Unavailable}]}
expect: degraded Unavailable
---
apiVersion: longhorn.io/v1beta2
kind: Node
metadata: {name: cordoned}
status: {conditions: [{type: Ready, status: "True"}, {type: Schedulable, status: "False", reason: KubernetesNodeCordoned}, {type: KernelModulesLoaded, status: "False", reason: CheckKernelConfigFailed}]}
expect: healthy
---
apiVersion: longhorn.io/v1beta2
kind: Node
metadata: {name: disk-gone}
status: {conditions: [{type: Ready, status: "True"}], diskStatus: {a: {conditions: [{type: Ready, status: "False", message: cannot read the disk}]}}}
expect: degraded DiskNotReady
---
apiVersion: longhorn.io/v1beta2
kind: Volume
metadata: {name: not-cloned}
status: {state: detached, robustness: unknown, cloneStatus: {state: failed}}
expect: degraded CloneFailed
---
apiVersion: longhorn.io/v1beta2
kind: InstanceManager
metadata: {name: on-cordoned-node}
status: {currentState: running, conditions: [{type: NodeReady, status: "False", reason: Unschedulable}]}
expect: healthy
---
apiVersion: longhorn.io/v1beta2
kind: InstanceManager
metadata: {name: setting-waits}
status: {currentState: running, conditions: [{type: SettingSynced, status: "False", reason: SettingNotSynced}]}
expect: healthy
