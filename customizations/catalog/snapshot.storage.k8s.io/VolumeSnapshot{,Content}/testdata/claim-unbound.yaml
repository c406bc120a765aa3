apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  source: {persistentVolumeClaimName: data}
status:
  error: {message: "Failed to create snapshot content with error the PVC data is not yet bound to a PV, will not attempt to take a snapshot", time: '2026-03-02T10:00:00Z'}
