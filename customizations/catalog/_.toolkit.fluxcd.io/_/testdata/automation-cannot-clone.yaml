apiVersion: image.toolkit.fluxcd.io/v1
kind: ImageUpdateAutomation
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  sourceRef: {kind: GitRepository, name: repo, namespace: flux-system}
status:
  conditions:
  - {type: Ready, status: 'False', reason: GitOperationFailed, message: "failed to checkout source: unable to clone: connection refused", observedGeneration: 1, lastTransitionTime: '2026-03-02T10:00:00Z'}
