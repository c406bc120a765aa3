apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  source: {persistentVolumeClaimName: data}
status:
  boundVolumeSnapshotContentName: snapcontent-1
  error: {message: "Failed to check and update snapshot content: failed to take snapshot of the volume: quota reached", time: '2026-03-02T10:00:00Z'}
