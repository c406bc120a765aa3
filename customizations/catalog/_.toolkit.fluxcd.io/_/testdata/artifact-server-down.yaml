apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  sourceRef: {kind: GitRepository, name: repo, namespace: flux-system}
status:
  conditions:
  - {type: Ready, status: 'False', reason: ArtifactFailed, message: "failed to download archive: dial tcp 10.96.0.7:80: connect: connection refused", observedGeneration: 1, lastTransitionTime: '2026-03-02T10:00:00Z'}
