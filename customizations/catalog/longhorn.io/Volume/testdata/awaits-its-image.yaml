apiVersion: longhorn.io/v1beta2
kind: Volume
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  backingImage: fedora
status:
  conditions:
  - {type: WaitForBackingImage, status: 'True', reason: Waiting, lastTransitionTime: '2026-03-02T10:00:00Z'}
