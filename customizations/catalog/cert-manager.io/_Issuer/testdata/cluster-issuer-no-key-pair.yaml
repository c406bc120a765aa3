apiVersion: cert-manager.io/v1
kind: ClusterIssuer
metadata: {name: sample, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  ca: {secretName: root-ca}
status:
  conditions:
  - {type: Ready, status: 'False', reason: ErrGetKeyPair, message: "Error getting keypair for CA issuer: secrets \"root-ca\" not found", observedGeneration: 1, lastTransitionTime: '2026-03-02T10:00:00Z'}
