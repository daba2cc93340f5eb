# CSI volume snapshots: snapshot.storage.k8s.io/v1 and v1beta1.
# Source: kubernetes-csi/external-snapshotter at afb2f0d85e00, client/apis/volumesnapshot/v1.
spec:
  resources:
    - gvk: snapshot.storage.k8s.io/VolumeSnapshot
      health: &new
        progressing: '!has(self.status.readyToUse) && !has(self.status.error)'
        reason: '"NotObserved"'
    - {gvk: snapshot.storage.k8s.io/VolumeSnapshotContent, health: *new}

    - gvk: snapshot.storage.k8s.io/VolumeSnapshot
      health: &error
        degraded: has(self.status.error)
        reason: '"Error"'
        message: self.status.error.message
        since: self.status.error.time
    - {gvk: snapshot.storage.k8s.io/VolumeSnapshotContent, health: *error}

    # Its claim and its class count only until it is bound to its content.
    - gvk: snapshot.storage.k8s.io/VolumeSnapshot
      links:
        - dependsOn: self.spec.source.persistentVolumeClaimName
          kind: PersistentVolumeClaim
          group: ""
          where: &unbound '!has(self.status.boundVolumeSnapshotContentName)'
        - {dependsOn: self.spec.volumeSnapshotClassName, kind: VolumeSnapshotClass, where: *unbound}
        - {dependsOn: self.spec.source.volumeSnapshotContentName, kind: VolumeSnapshotContent}
        - {manages: self.status.boundVolumeSnapshotContentName, kind: VolumeSnapshotContent}
    # It may outlive its snapshot, or come before it.
    - gvk: snapshot.storage.k8s.io/VolumeSnapshotContent
      links:
        - {madeBy: self.spec.volumeSnapshotRef, kind: VolumeSnapshot, group: snapshot.storage.k8s.io}
