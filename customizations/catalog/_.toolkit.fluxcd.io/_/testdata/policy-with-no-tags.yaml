apiVersion: image.toolkit.fluxcd.io/v1
kind: ImagePolicy
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  imageRepositoryRef: {name: web}
status:
  conditions:
  - {type: Ready, status: 'False', reason: DependencyNotReady, message: "retrying in 30s error: no tags in database", observedGeneration: 1, lastTransitionTime: '2026-03-02T10:00:00Z'}
