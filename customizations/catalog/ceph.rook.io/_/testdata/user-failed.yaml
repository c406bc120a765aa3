apiVersion: ceph.rook.io/v1
kind: CephObjectStoreUser
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  store: media
status:
  phase: ReconcileFailed
