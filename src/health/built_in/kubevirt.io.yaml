# KubeVirt (kubevirt.io/v1, with snapshots and clones) and its Containerized Data Importer (v1beta1).
# Source: kubevirt/kubevirt at d923fdb815cd, containerized-data-importer at c07cdb6fbd18,
# hyperconverged-cluster-operator at 03da3cff7325, and ssp-operator at e918359d0d93.
spec:
  resources:
    - gvk: kubevirt.io/KubeVirt
      health: &new
        progressing: |
          !has(self.status.conditions) && !has(self.status.phase) && !has(self.status.printableStatus)
        reason: '"NotObserved"'
    - {gvk: kubevirt.io/VirtualMachine, health: *new}
    - {gvk: kubevirt.io/VirtualMachineInstance, health: *new}
    - {gvk: kubevirt.io/VirtualMachineInstanceMigration, health: *new}
    - {gvk: cdi.kubevirt.io/CDI, health: *new}
    - {gvk: cdi.kubevirt.io/DataImportCron, health: *new}
    - {gvk: cdi.kubevirt.io/DataSource, health: *new}
    - {gvk: cdi.kubevirt.io/DataVolume, health: *new}
    - {gvk: clone.kubevirt.io/VirtualMachineClone, health: *new}
    - {gvk: export.kubevirt.io/VirtualMachineExport, health: *new}
    - {gvk: hco.kubevirt.io/HyperConverged, health: *new}
    - {gvk: snapshot.kubevirt.io/VirtualMachineRestore, health: *new}
    - {gvk: snapshot.kubevirt.io/VirtualMachineSnapshot, health: *new}

    # A guest that is paused because its disk fails was not paused on purpose.
    - gvk: kubevirt.io/VirtualMachine
      health: &disk
        degraded: self.status.conditions.exists(c, c.?reason.orValue("") == "PausedIOError")
        reason: '"PausedIOError"'
    - {gvk: kubevirt.io/VirtualMachineInstance, health: *disk}

    # A machine whose instance cannot be created is shown as Stopped or Starting.
    - gvk: kubevirt.io/VirtualMachine
      health:
        degraded: |
          self.spec.?running.orValue(true) && self.spec.?runStrategy.orValue("") != "Halted"
          && self.status.conditions.exists(c, c.type == "Failure" && c.status == "True")
        reason: self.status.conditions.filter(c, c.type == "Failure")[0].reason

    # After a volume migration that broke off, the machine looks stopped, and is not started until it is mended.
    - gvk: kubevirt.io/VirtualMachine
      health:
        degraded: self.status.conditions.exists(c, c.type == "ManualRecoveryRequired" && c.status == "True")
        reason: '"ManualRecoveryRequired"'
        message: self.status.conditions.filter(c, c.type == "ManualRecoveryRequired")[0].reason

    # Ready is false, with VMINotExists, on the way up as well. The observed generation is the one that the
    # guest was started with, so it may stay behind for as long as the guest runs.
    - gvk: kubevirt.io/VirtualMachine
      health:
        suspended: self.status.printableStatus in ["Stopped", "Paused"]
        degraded: self.status.printableStatus.matches("Err|BackOff")
        progressing: |
          self.status.printableStatus in ["Provisioning", "Starting", "Migrating", "Stopping", "Terminating",
            "WaitingForVolumeBinding", "WaitingForReceiver"]
        healthy: self.status.printableStatus == "Running" && self.status.ready
        reason: self.status.printableStatus
        message: |
          ["PodScheduled", "Synchronized", "DataVolumesReady", "Ready"]
            .map(name, self.status.conditions.filter(c, c.type == name && c.status == "False" && has(c.message)))
            .flatten()[0].message

    # Ready is false before the guest runs, and after it has shut down cleanly. To wait in a queue, or for the volume
    # that keeps its TPM and EFI state, is no fault.
    - gvk: kubevirt.io/VirtualMachineInstance
      health:
        degraded: |
          self.status.phase in ["Pending", "Scheduling", "Scheduled"]
          && self.status.conditions.exists(c, c.type in ["PodScheduled", "Synchronized"] && c.status == "False"
            && !(c.?reason.orValue("") in ["SchedulingGated", "BackendStorageNotReady"]))
        reason: |
          self.status.conditions.filter(c,
            c.type in ["PodScheduled", "Synchronized"] && c.status == "False")[0].reason
    - gvk: kubevirt.io/VirtualMachineInstance
      health:
        suspended: self.status.phase == "Succeeded"
        progressing: self.status.phase in ["Pending", "Scheduling", "Scheduled", "WaitingForSync"]
        reason: 'self.status.phase == "Succeeded" ? "Stopped" : self.status.phase'

    # It is the target that is ready: the guest has yet to move.
    - gvk: kubevirt.io/VirtualMachineInstanceMigration
      health:
        degraded: self.status.phase == "Failed"
        progressing: self.status.phase == "TargetReady"
        reason: self.status.phase
        message: self.status.migrationState.failureReason
        since: self.status.migrationState.endTimestamp

    # The conditions of snapshots, restores and clones have prose for a reason, and Progressing is false while
    # they wait, too.
    - gvk: snapshot.kubevirt.io/VirtualMachineSnapshot
      health:
        degraded: self.status.phase == "Failed"
        progressing: |
          self.status.phase == "InProgress" && !has(self.status.error)
          && self.status.conditions.exists(c, c.?reason.orValue("").matches("^Source (not )?locked"))
        reason: self.status.phase
        message: |
          ["Failure", "Progressing"].map(name, self.status.conditions.filter(c, c.type == name)).flatten()[0].reason
    - gvk: snapshot.kubevirt.io/VirtualMachineSnapshot
      health:
        degraded: self.status.conditions.exists(c, c.?reason.orValue("") == "Source does not exist")
        reason: '"SourceNotFound"'
    # It has succeeded once its volumes' snapshots are cut, which may be long before they can be used.
    - gvk: snapshot.kubevirt.io/VirtualMachineSnapshot
      health:
        progressing: self.status.phase == "Succeeded" && !self.status.readyToUse && !has(self.status.error)
        reason: '"NotReady"'
    - gvk: snapshot.kubevirt.io/VirtualMachineRestore
      health:
        progressing: |
          self.status.conditions.exists(c, c.type == "Progressing"
            && (c.status == "True" || c.?reason.orValue("").matches("^(Waiting for|Automatically stopping) ")))
        reason: '"Restoring"'
        message: &prose self.status.conditions.filter(c, c.type == "Ready")[0].reason
    - gvk: snapshot.kubevirt.io/VirtualMachineRestore
      health:
        degraded: self.status.conditions.exists(c, c.type == "Ready" && c.status == "False")
        reason: '"RestoreFailed"'
        message: *prose
    - gvk: clone.kubevirt.io/VirtualMachineClone
      health:
        degraded: self.status.phase == "Failed"
        progressing: self.status.conditions.exists(c, c.type == "Ready" && c.status == "False")
        reason: 'self.status.?phase.orValue("Pending")'
        message: *prose

    # Both operators call themselves Degraded all through an upgrade.
    - gvk: kubevirt.io/KubeVirt
      health:
        progressing: |
          self.status.conditions.exists(c, c.type == "Progressing" && c.status == "True")
          && !self.status.conditions.exists(c, c.type == "Synchronized" && c.status == "False")
        reason: self.status.conditions.filter(c, c.type == "Progressing")[0].reason
    - gvk: cdi.kubevirt.io/CDI
      health:
        progressing: self.status.phase in ["Deploying", "Upgrading"]
        reason: self.status.phase
    # It repeats that. Where a component is really unavailable, Available names it instead of HCODegraded.
    - gvk: hco.kubevirt.io/HyperConverged
      health:
        progressing: |
          size(self.status.conditions.filter(c, c.type + c.status in ["ReconcileCompleteTrue", "ProgressingTrue"]
            || c.type + c.reason in ["AvailableHCODegraded", "DegradedKubeVirtDegraded", "DegradedCDIDegraded"])) == 4
        reason: self.status.conditions.filter(c, c.type == "Progressing")[0].reason

    # A newer image has been found, and the last one serves until that is imported.
    - gvk: cdi.kubevirt.io/DataImportCron
      health:
        degraded: self.status.conditions.exists(c, c.?reason.orValue("") == "NotAuthorized")
        progressing: self.status.conditions.exists(c, c.type == "UpToDate" && c.?reason.orValue("") == "Outdated")
        reason: |
          self.status.conditions.exists(c, c.?reason.orValue("") == "NotAuthorized") ? "NotAuthorized" : "Outdated"

    # The SSP operator makes a source for each of its templates, also where nothing imports an image, as for Windows.
    - gvk: cdi.kubevirt.io/DataSource
      health:
        suspended: |
          self.metadata.labels["app.kubernetes.io/managed-by"] == "ssp-operator"
          && !("cdi.kubevirt.io/dataImportCron" in self.metadata.labels)
          && self.status.conditions[0].reason == "NotFound"
        reason: '"NoImage"'
    # A source is not ready while its volume or snapshot is being made.
    - gvk: cdi.kubevirt.io/DataSource
      health:
        progressing: |
          self.status.conditions.exists(c, c.?reason.orValue("").matches("Scheduled$|^SnapshotNotReady$|^WaitFor"))
        reason: self.status.conditions[0].reason

    # A transfer that fails is retried in the same phase, and only the reasons tell.
    - gvk: cdi.kubevirt.io/DataVolume
      health:
        degraded: |
          self.status.?phase.orValue("") != "Succeeded" && self.status.conditions.exists(c,
            c.?reason.orValue("").matches("Err|Fail|BackOff|OOMKilled|Unschedulable|ClaimLost"))
        reason: |
          self.status.conditions.filter(c,
            c.?reason.orValue("").matches("Err|Fail|BackOff|OOMKilled|Unschedulable|ClaimLost"))[0].reason

    # Ready is false in every phase but the last. A volume waits for its first consumer for as long as its
    # machine is not started.
    - gvk: cdi.kubevirt.io/DataVolume
      health:
        suspended: self.status.phase in ["WaitForFirstConsumer", "PendingPopulation"]
        progressing: '!(self.status.?phase.orValue("") in ["Succeeded", "Failed", "Paused", "Unknown"])'
        reason: self.status.?phase.orValue("Pending")
