apiVersion: cert-manager.io/v1
kind: CertificateRequest
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  issuerRef: {name: acme}
status:
  conditions:
  - {type: Ready, status: 'False', reason: Pending, message: "Waiting on certificate issuance from order shop/sample-1: \"pending\"", lastTransitionTime: '2026-03-02T10:00:00Z'}
