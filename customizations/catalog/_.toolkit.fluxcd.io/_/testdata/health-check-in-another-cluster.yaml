apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  sourceRef: {kind: GitRepository, name: repo, namespace: flux-system}
  kubeConfig: {secretRef: {name: edge}}
  healthChecks: [{apiVersion: apps/v1, kind: Deployment, name: web, namespace: shop}]
status:
  conditions:
  - {type: Ready, status: 'False', reason: HealthCheckFailed, message: "health check failed after 1m0s: timeout waiting for: [Deployment/shop/web status: 'InProgress']", observedGeneration: 1, lastTransitionTime: '2026-03-02T10:00:00Z'}
  inventory:
    entries: [{id: shop_api_apps_Deployment, v: v1}, {id: shop_web_apps_Deployment, v: v1}]
