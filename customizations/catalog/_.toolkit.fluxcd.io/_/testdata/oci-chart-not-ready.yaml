apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  chartRef: {kind: OCIRepository, name: app}
status:
  conditions:
  - {type: Ready, status: 'False', reason: SourceNotReady, message: "OCIRepository 'shop/app' is not ready: does not have an artifact", observedGeneration: 1, lastTransitionTime: '2026-03-02T10:00:00Z'}
