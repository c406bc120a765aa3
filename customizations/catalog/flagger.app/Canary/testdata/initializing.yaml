apiVersion: flagger.app/v1beta1
kind: Canary
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  targetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
status:
  phase: Initializing
  lastTransitionTime: '2026-03-02T10:00:00Z'
