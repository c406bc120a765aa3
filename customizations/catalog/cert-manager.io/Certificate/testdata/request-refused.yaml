apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  secretName: web-tls
  issuerRef: {name: ca}
status:
  conditions:
  - {type: Issuing, status: 'False', reason: Failed, message: "The certificate request has failed to complete and will be retried: the name is not allowed", observedGeneration: 1, lastTransitionTime: '2026-03-02T10:00:00Z'}
