apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  sourceRef: {kind: GitRepository, name: repo, namespace: flux-system}
  healthChecks: [{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, name: db, namespace: data}]
status:
  conditions:
  - {type: Ready, status: 'False', reason: HealthCheckFailed, message: "health check failed after 5s: failed early due to stalled resources: [HelmRelease/data/db status: 'Failed']", observedGeneration: 1, lastTransitionTime: '2026-03-02T10:00:00Z'}
  inventory:
    entries: [{id: shop_api_apps_Deployment, v: v1}, {id: shop_web_apps_Deployment, v: v1}]
