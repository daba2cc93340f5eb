# CSI volume snapshots: snapshot.storage.k8s.io/v1 and v1beta1.
spec:
  resources:
    - gvk: snapshot.storage.k8s.io/VolumeSnapshot
      health: &new
        progressing: '!has(self.status.readyToUse) && !has(self.status.error)'
        reason: '"NotObserved"'
    - {gvk: snapshot.storage.k8s.io/VolumeSnapshotContent, health: *new}
