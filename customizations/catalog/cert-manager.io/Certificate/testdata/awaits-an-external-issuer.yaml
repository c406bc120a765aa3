apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  secretName: web-tls
  issuerRef: {group: awspca.cert-manager.io, kind: AWSPCAClusterIssuer, name: pca}
status:
  conditions:
  - {type: Issuing, status: 'True', reason: DoesNotExist, message: "Issuing certificate as Secret does not exist", observedGeneration: 1, lastTransitionTime: '2026-03-02T10:00:00Z'}
