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
