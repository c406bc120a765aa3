apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata: {name: sample, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
status:
  conditions:
  - {type: Launched, status: 'Unknown', reason: NodeClassReadinessUnknown, message: "NodeClass is in Ready=Unknown", observedGeneration: 1, lastTransitionTime: '2026-03-02T10:00:00Z'}
