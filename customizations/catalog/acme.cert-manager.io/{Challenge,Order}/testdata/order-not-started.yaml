apiVersion: acme.cert-manager.io/v1
kind: Order
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  issuerRef: {kind: ClusterIssuer, name: acme}
