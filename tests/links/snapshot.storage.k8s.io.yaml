# Model-labelled objects, after the CSI snapshotter's controllers.
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotClass
metadata: {name: fast}
---
# The driver's error is copied from the content to the snapshot.
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: refused}
spec: {volumeSnapshotRef: {kind: VolumeSnapshot, name: refused, namespace: a}}
status: {readyToUse: false, error: {message: refused}}
expectCause: itself
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {name: refused, namespace: a}
status: {boundVolumeSnapshotContentName: refused, readyToUse: false, error: {message: refused}}
expectCause: VolumeSnapshotContent/refused
---
# Its class does not exist.
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {name: typo, namespace: a}
spec: {volumeSnapshotClassName: fsat}
status: {readyToUse: false, error: {message: refused}}
expectCause: VolumeSnapshotClass/fsat
---
# A lost claim stops a new snapshot, but is nothing to one that is bound.
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data, namespace: b}
status: {phase: Lost}
expectCause: itself
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {name: new, namespace: b}
spec: {source: {persistentVolumeClaimName: data}}
status: {readyToUse: false, error: {message: refused}}
expectCause: PersistentVolumeClaim/data
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {name: old, namespace: b}
spec: {source: {persistentVolumeClaimName: data}}
status: {boundVolumeSnapshotContentName: gone, readyToUse: false, error: {message: refused}}
expectCause: itself
