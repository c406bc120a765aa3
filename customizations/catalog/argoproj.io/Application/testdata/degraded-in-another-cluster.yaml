apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: sample, namespace: argocd, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  destination: {namespace: shop, name: edge}
status:
  health: {status: Degraded, lastTransitionTime: '2026-03-02T10:00:00Z'}
  resources:
  - {group: apps, kind: Deployment, namespace: shop, name: web, health: {status: Degraded}}
