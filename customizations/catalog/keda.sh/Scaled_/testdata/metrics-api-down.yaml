apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  scaleTargetRef: {name: web}
status:
  conditions:
  - {type: Ready, status: 'True', reason: ScaledObjectReady}
  - {type: HPAActive, status: 'False', reason: FailedGetExternalMetric, message: "unable to fetch metrics from external metrics API: the server is currently unable to handle the request"}
