# CSI volume snapshots: snapshot.storage.k8s.io/v1 and v1beta1.
spec:
  resources:
    - gvk: snapshot.storage.k8s.io/VolumeSnapshot
      health: &new
        progressing: '!has(self.status.readyToUse) && !has(self.status.error)'
        reason: '"NotObserved"'
    - {gvk: snapshot.storage.k8s.io/VolumeSnapshotContent, health: *new}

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
