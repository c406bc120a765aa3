apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  sourceRef: {kind: GitRepository, name: repo, namespace: flux-system}
  dependsOn: [{name: base}, {name: crds, namespace: platform}]
status:
  conditions:
  - {type: Ready, status: 'False', reason: DependencyNotReady, message: "dependency 'platform/crds' is not ready", observedGeneration: 1, lastTransitionTime: '2026-03-02T10:00:00Z'}
