apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: sample, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
status:
  conditions:
  - {type: NodeClassReady, status: 'False', reason: UnhealthyDependents, message: "SubnetsReady=False", observedGeneration: 1, lastTransitionTime: '2026-03-02T10:00:00Z'}
  - {type: Ready, status: 'False', reason: UnhealthyDependents, message: "NodeClassReady=False", observedGeneration: 1, lastTransitionTime: '2026-03-02T10:00:00Z'}
