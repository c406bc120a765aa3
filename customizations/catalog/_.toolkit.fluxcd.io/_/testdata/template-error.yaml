apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  chart:
    spec: {chart: app, sourceRef: {kind: HelmRepository, name: charts}}
status:
  conditions:
  - {type: Ready, status: 'False', reason: UpgradeFailed, message: "Helm upgrade failed for release shop/sample with chart app@1.1.0: execution error at (app/templates/a.yaml:11:42): image is required", observedGeneration: 1, lastTransitionTime: '2026-03-02T10:00:00Z'}
  inventory:
    entries: [{id: shop_api_apps_Deployment, v: v1}, {id: shop_web_apps_Deployment, v: v1}]
  helmChart: shop/shop-sample
