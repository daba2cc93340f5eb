# Model-labelled objects, after KubeVirt's API types.
expect: progressing NotObserved
apiVersion: kubevirt.io/v1
kind: VirtualMachine
metadata: {name: virtualmachine-new}
---
expect: healthy
apiVersion: kubevirt.io/v1
kind: VirtualMachine
metadata: {name: virtualmachine-edited-while-running, generation: 3}
status:
  printableStatus: Running
  ready: true
  observedGeneration: 2
  conditions:
    - {type: Ready, status: 'True'}
    - {type: RestartRequired, status: 'True'}
---
expect: suspended Stopped
apiVersion: kubevirt.io/v1
kind: VirtualMachine
metadata: {name: virtualmachine-halted}
spec: {runStrategy: Halted}
status:
  printableStatus: Stopped
  conditions:
    - {type: Ready, status: 'False', reason: VMINotExists}
---
expect: degraded FailedCreate
apiVersion: kubevirt.io/v1
kind: VirtualMachine
metadata: {name: virtualmachine-over-quota}
spec: {runStrategy: Always}
status:
  printableStatus: Stopped
  conditions:
    - {type: Ready, status: 'False', reason: VMINotExists}
    - {type: Failure, status: 'True', reason: FailedCreate}
---
expect: progressing Provisioning
apiVersion: kubevirt.io/v1
kind: VirtualMachine
metadata: {name: virtualmachine-importing}
status:
  printableStatus: Provisioning
  conditions:
    - {type: Ready, status: 'False', reason: VMINotExists}
---
expect: degraded CrashLoopBackOff
apiVersion: kubevirt.io/v1
kind: VirtualMachine
metadata: {name: virtualmachine-crashing}
status:
  printableStatus: CrashLoopBackOff
  conditions:
    - {type: Ready, status: 'False', reason: VMINotExists}
---
expect: degraded PausedIOError
apiVersion: kubevirt.io/v1
kind: VirtualMachine
metadata: {name: virtualmachine-disk-fails}
status:
  printableStatus: Paused
  conditions:
    - {type: Paused, status: 'True', reason: PausedIOError}
---
expect: healthy
apiVersion: kubevirt.io/v1
kind: VirtualMachineInstance
metadata: {name: virtualmachineinstance-running}
status:
  phase: Running
  conditions:
    - {type: Ready, status: 'True'}
    - {type: LiveMigratable, status: 'False', reason: DisksNotLiveMigratable}
---
expect: progressing Scheduled
apiVersion: kubevirt.io/v1
kind: VirtualMachineInstance
metadata: {name: virtualmachineinstance-booting}
status:
  phase: Scheduled
  conditions:
    - {type: Ready, status: 'False', reason: GuestNotRunning}
---
expect: degraded Unschedulable
apiVersion: kubevirt.io/v1
kind: VirtualMachineInstance
metadata: {name: virtualmachineinstance-no-room}
status:
  phase: Scheduling
  conditions:
    - {type: Ready, status: 'False', reason: GuestNotRunning}
    - {type: PodScheduled, status: 'False', reason: Unschedulable}
---
expect: suspended Stopped
apiVersion: kubevirt.io/v1
kind: VirtualMachineInstance
metadata: {name: virtualmachineinstance-shut-down}
status:
  phase: Succeeded
  conditions:
    - {type: Ready, status: 'False', reason: GuestNotRunning}
---
expect: degraded Failed
apiVersion: kubevirt.io/v1
kind: VirtualMachineInstance
metadata: {name: virtualmachineinstance-crashed}
status:
  phase: Failed
  conditions:
    - {type: Ready, status: 'False', reason: GuestNotRunning}
---
expect: progressing TargetReady
apiVersion: kubevirt.io/v1
kind: VirtualMachineInstanceMigration
metadata: {name: virtualmachineinstancemigration-target-ready}
status:
  phase: TargetReady
---
expect: healthy
apiVersion: kubevirt.io/v1
kind: VirtualMachineInstanceMigration
metadata: {name: virtualmachineinstancemigration-moved}
status:
  phase: Succeeded
---
expect: progressing UpdateInProgress
apiVersion: kubevirt.io/v1
kind: KubeVirt
metadata: {name: kubevirt-updating}
status:
  conditions:
    - {type: Available, status: 'True'}
    - {type: Progressing, status: 'True', reason: UpdateInProgress}
    - {type: Degraded, status: 'True', reason: UpdateInProgress}
---
expect: degraded DeploymentFailed
apiVersion: kubevirt.io/v1
kind: KubeVirt
metadata: {name: kubevirt-failed}
status:
  conditions:
    - {type: Progressing, status: 'True'}
    - {type: Synchronized, status: 'False', reason: DeploymentFailed}
---
expect: healthy
apiVersion: kubevirt.io/v1
kind: KubeVirt
metadata: {name: kubevirt-deployed}
status:
  phase: Deployed
  conditions:
    - {type: Available, status: 'True'}
    - {type: Progressing, status: 'False', reason: AllComponentsReady}
    - {type: Degraded, status: 'False', reason: AllComponentsReady}
---
expect: progressing Upgrading
apiVersion: cdi.kubevirt.io/v1beta1
kind: CDI
metadata: {name: cdi-upgrading}
status:
  phase: Upgrading
  conditions:
    - {type: Available, status: 'True'}
    - {type: Progressing, status: 'True'}
    - {type: Degraded, status: 'True'}
---
expect: healthy
apiVersion: cdi.kubevirt.io/v1beta1
kind: DataVolume
metadata: {name: datavolume-imported}
status:
  phase: Succeeded
  conditions:
    - {type: Bound, status: 'True'}
    - {type: Ready, status: 'True'}
    - {type: Running, status: 'False', reason: Completed}
---
expect: progressing Pending
apiVersion: cdi.kubevirt.io/v1beta1
kind: DataVolume
metadata: {name: datavolume-no-claim-yet}
status:
  conditions:
    - {type: Bound, status: 'False', reason: NotFound}
    - {type: Ready, status: 'False'}
---
expect: progressing CloneScheduled
apiVersion: cdi.kubevirt.io/v1beta1
kind: DataVolume
metadata: {name: datavolume-scheduled}
status:
  phase: CloneScheduled
  conditions:
    - {type: Bound, status: 'True'}
    - {type: Ready, status: 'False'}
---
expect: suspended WaitForFirstConsumer
apiVersion: cdi.kubevirt.io/v1beta1
kind: DataVolume
metadata: {name: datavolume-unused}
status:
  phase: WaitForFirstConsumer
  conditions:
    - {type: Bound, status: 'False', reason: Pending}
    - {type: Ready, status: 'False'}
---
expect: degraded Error
apiVersion: cdi.kubevirt.io/v1beta1
kind: DataVolume
metadata: {name: datavolume-bad-url}
status:
  phase: ImportInProgress
  conditions:
    - {type: Bound, status: 'True'}
    - {type: Ready, status: 'False'}
    - {type: Running, status: 'False', reason: Error}
---
expect: healthy
apiVersion: cdi.kubevirt.io/v1beta1
kind: DataImportCron
metadata: {name: dataimportcron-current}
status:
  conditions:
    - {type: Progressing, status: 'False', reason: NoImport}
    - {type: UpToDate, status: 'True'}
---
expect: degraded ManualRecoveryRequired
expectMessage: the guest ended midway
apiVersion: kubevirt.io/v1
kind: VirtualMachine
metadata: {name: virtualmachine-half-moved}
status:
  printableStatus: Stopped
  conditions:
    - {type: ManualRecoveryRequired, status: 'True', reason: the guest ended midway}
---
expect: degraded ErrorUnschedulable
expectMessage: no node has the memory
apiVersion: kubevirt.io/v1
kind: VirtualMachine
metadata: {name: virtualmachine-no-room}
status:
  printableStatus: ErrorUnschedulable
  conditions:
    - {type: Ready, status: 'False', reason: GuestNotRunning, message: no guest yet}
    - {type: PodScheduled, status: 'False', reason: Unschedulable, message: no node has the memory}
---
expect: degraded Failed
expectMessage: the target went away
expectSince: '2026-03-04T05:06:07Z'
apiVersion: kubevirt.io/v1
kind: VirtualMachineInstanceMigration
metadata: {name: virtualmachineinstancemigration-failed}
status:
  phase: Failed
  migrationState: {failureReason: the target went away, endTimestamp: '2026-03-04T05:06:07Z'}
---
expect: progressing InProgress
expectMessage: Source not locked
apiVersion: snapshot.kubevirt.io/v1beta1
kind: VirtualMachineSnapshot
metadata: {name: virtualmachinesnapshot-queued}
status:
  phase: InProgress
  conditions:
    - {type: Progressing, status: 'False', reason: Source not locked}
    - {type: Ready, status: 'False', reason: Not ready}
---
expect: degraded Failed
expectMessage: it took too long
apiVersion: snapshot.kubevirt.io/v1beta1
kind: VirtualMachineSnapshot
metadata: {name: virtualmachinesnapshot-late}
status:
  phase: Failed
  conditions:
    - {type: Progressing, status: 'False', reason: Operation failed}
    - {type: Failure, status: 'True', reason: it took too long}
---
expect: degraded SourceNotFound
apiVersion: snapshot.kubevirt.io/v1beta1
kind: VirtualMachineSnapshot
metadata: {name: virtualmachinesnapshot-no-source}
status:
  phase: InProgress
  conditions:
    - {type: Progressing, status: 'False', reason: Source does not exist}
---
expect: progressing Restoring
expectMessage: Waiting for target VM
apiVersion: snapshot.kubevirt.io/v1beta1
kind: VirtualMachineRestore
metadata: {name: virtualmachinerestore-waiting}
status:
  conditions:
    - {type: Progressing, status: 'False', reason: Waiting for target VM}
    - {type: Ready, status: 'False', reason: Waiting for target VM}
---
expect: degraded RestoreFailed
expectMessage: a volume is gone
apiVersion: snapshot.kubevirt.io/v1beta1
kind: VirtualMachineRestore
metadata: {name: virtualmachinerestore-failed}
status:
  conditions:
    - {type: Progressing, status: 'False', reason: a volume is gone}
    - {type: Ready, status: 'False', reason: a volume is gone}
---
expect: healthy
apiVersion: snapshot.kubevirt.io/v1beta1
kind: VirtualMachineRestore
metadata: {name: virtualmachinerestore-done}
status:
  complete: true
  conditions:
    - {type: Progressing, status: 'False', reason: Operation complete}
    - {type: Ready, status: 'True', reason: Operation complete}
---
expect: degraded Failed
expectMessage: the snapshot is gone
apiVersion: clone.kubevirt.io/v1beta1
kind: VirtualMachineClone
metadata: {name: virtualmachineclone-failed}
status:
  phase: Failed
  conditions:
    - {type: Progressing, status: 'False', reason: Failed}
    - {type: Ready, status: 'False', reason: the snapshot is gone}
---
expect: progressing Pending
expectMessage: no source yet
apiVersion: clone.kubevirt.io/v1beta1
kind: VirtualMachineClone
metadata: {name: virtualmachineclone-waiting}
status:
  conditions:
    - {type: Progressing, status: 'False', reason: Pending}
    - {type: Ready, status: 'False', reason: no source yet}
---
expect: progressing Outdated
apiVersion: cdi.kubevirt.io/v1beta1
kind: DataImportCron
metadata: {name: dataimportcron-new-image}
status:
  conditions:
    - {type: Progressing, status: 'False', reason: NoImport}
    - {type: UpToDate, status: 'False', reason: Outdated}
---
apiVersion: kubevirt.io/v1
kind: VirtualMachineInstance
metadata: {name: virtualmachineinstance-queued}
status: {phase: Scheduling, conditions: [{type: PodScheduled, status: "False", reason: SchedulingGated}]}
expect: progressing Scheduling
---
apiVersion: kubevirt.io/v1
kind: VirtualMachineInstance
metadata: {name: virtualmachineinstance-with-tpm}
status: {phase: Pending, conditions: [{type: Synchronized, status: "False", reason: BackendStorageNotReady}]}
expect: progressing Pending
---
apiVersion: snapshot.kubevirt.io/v1beta1
kind: VirtualMachineSnapshot
metadata: {name: virtualmachinesnapshot-uploading}
status: {phase: Succeeded, readyToUse: false, conditions: [{type: Ready, status: "False", reason: Not ready}]}
expect: progressing NotReady
---
apiVersion: snapshot.kubevirt.io/v1beta1
kind: VirtualMachineSnapshot
metadata: {name: virtualmachinesnapshot-volume-lost}
status:
  phase: Succeeded
  readyToUse: false
  error: {message: a snapshot is gone}
  conditions: [{type: Ready, status: "False", reason: Not ready}]
expect: degraded NotReady
---
apiVersion: cdi.kubevirt.io/v1beta1
kind: DataSource
metadata: {name: datasource-first-import}
status: {conditions: [{type: Ready, status: "False", reason: ImportScheduled}]}
expect: progressing ImportScheduled
---
apiVersion: cdi.kubevirt.io/v1beta1
kind: DataSource
metadata: {name: datasource-new-snapshot}
status: {conditions: [{type: Ready, status: "False", reason: SnapshotNotReady}]}
expect: progressing SnapshotNotReady
---
apiVersion: hco.kubevirt.io/v1beta1
kind: HyperConverged
metadata: {name: hyperconverged-upgrading}
status:
  conditions:
    - {type: ReconcileComplete, status: "True"}
    - {type: Available, status: "False", reason: HCODegraded}
    - {type: Progressing, status: "True", reason: HCOUpgrading}
    - {type: Degraded, status: "True", reason: KubeVirtDegraded}
expect: progressing HCOUpgrading
---
apiVersion: hco.kubevirt.io/v1beta1
kind: HyperConverged
metadata: {name: hyperconverged-upgrade-failed}
status:
  conditions:
    - {type: ReconcileComplete, status: "True"}
    - {type: Available, status: "False", reason: KubeVirtNotAvailable}
    - {type: Progressing, status: "True", reason: HCOUpgrading}
    - {type: Degraded, status: "True", reason: KubeVirtDegraded}
expect: degraded KubeVirtDegraded
---
apiVersion: cdi.kubevirt.io/v1beta1
kind: DataImportCron
metadata: {name: dataimportcron-denied}
status:
  conditions:
    - {type: Progressing, status: "False", reason: NotAuthorized}
    - {type: UpToDate, status: "False", reason: Outdated}
expect: degraded NotAuthorized
---
apiVersion: cdi.kubevirt.io/v1beta1
kind: DataSource
metadata: {name: datasource-unused}
status:
  conditions:
    - {type: Ready, status: "False", reason: WaitForFirstConsumer}
expect: progressing WaitForFirstConsumer
---
apiVersion: cdi.kubevirt.io/v1beta1
kind: DataSource
metadata: {name: win11, labels: {app.kubernetes.io/managed-by: ssp-operator}}
status:
  conditions:
    - {type: Ready, status: "False", reason: NotFound}
expect: suspended NoImage
---
apiVersion: cdi.kubevirt.io/v1beta1
kind: DataSource
metadata: {name: fedora, labels: {app.kubernetes.io/managed-by: ssp-operator, cdi.kubevirt.io/dataImportCron: fedora}}
status:
  conditions:
    - {type: Ready, status: "False", reason: NotFound}
expect: degraded NotFound
