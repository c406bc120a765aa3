apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  parentRefs: [{name: edge, namespace: ingress}]
status:
  parents:
  - parentRef: {name: edge, namespace: ingress}
    conditions:
    - {type: Accepted, status: 'False', reason: NoReadyListeners, observedGeneration: 1, lastTransitionTime: '2026-03-02T10:00:00Z'}
