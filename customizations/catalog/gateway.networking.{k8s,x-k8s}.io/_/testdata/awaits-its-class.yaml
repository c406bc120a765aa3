apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  gatewayClassName: envoy
status:
  conditions:
  - {type: Accepted, status: 'Unknown', reason: Pending, message: "Waiting for controller", observedGeneration: 1, lastTransitionTime: '2026-03-02T10:00:00Z'}
