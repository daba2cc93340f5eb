# Model-labelled objects, after the CSI snapshotter's API types.
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {name: new, generation: 2}
expect: progressing NotObserved
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {name: cutting, generation: 2}
status:
  readyToUse: false
expect: progressing NotReady
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {name: usable, generation: 2}
status:
  readyToUse: true
expect: healthy
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {name: failed, generation: 2}
status:
  error: {message: no such claim}
expect: degraded Error
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-new, generation: 2}
expect: progressing NotObserved
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotClass
metadata: {name: class, generation: 2}
expect: unknown
---
expect: degraded Error
expectMessage: the quota is used up
expectSince: '2026-03-04T05:06:07Z'
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: volumesnapshotcontent-refused}
status:
  readyToUse: false
  error: {message: the quota is used up, time: '2026-03-04T05:06:07Z'}
