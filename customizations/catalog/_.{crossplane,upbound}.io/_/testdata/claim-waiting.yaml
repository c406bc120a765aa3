apiVersion: aws.platform.upbound.io/v1alpha1
kind: SQLInstance
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  resourceRef: {apiVersion: aws.platform.upbound.io/v1alpha1, kind: XSQLInstance, name: sample-x7k2p}
status:
  conditions:
  - {type: Ready, status: 'False', reason: Waiting, message: "Claim is waiting for composite resource to become Ready", observedGeneration: 1, lastTransitionTime: '2026-03-02T10:00:00Z'}
