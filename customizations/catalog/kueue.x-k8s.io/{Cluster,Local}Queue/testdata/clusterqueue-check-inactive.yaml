apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: sample, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
status:
  conditions:
  - {type: Active, status: 'False', reason: AdmissionCheckInactive, message: "Can't admit new workloads: references inactive AdmissionCheck(s): capacity,remote.", observedGeneration: 1, lastTransitionTime: '2026-03-02T10:00:00Z'}
