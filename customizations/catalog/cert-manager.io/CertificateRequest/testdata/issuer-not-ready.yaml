apiVersion: cert-manager.io/v1
kind: CertificateRequest
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  issuerRef: {kind: ClusterIssuer, name: ca}
status:
  conditions:
  - {type: Ready, status: 'False', reason: Pending, message: "Referenced issuer does not have a Ready status condition", lastTransitionTime: '2026-03-02T10:00:00Z'}
