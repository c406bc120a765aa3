apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  destination: {namespace: shop, server: 'https://kubernetes.default.svc'}
status:
  conditions:
  - {type: ComparisonError, message: 'rpc error: code = Unavailable desc = connection error: dial tcp 10.96.0.9:8081: connect: connection refused', lastTransitionTime: '2026-03-02T10:00:00Z'}
  controllerNamespace: argocd
