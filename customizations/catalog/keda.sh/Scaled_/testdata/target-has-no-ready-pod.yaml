apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  scaleTargetRef: {name: web}
status:
  conditions:
  - {type: Ready, status: 'True', reason: ScaledObjectReady}
  - {type: HPAActive, status: 'False', reason: FailedGetResourceMetric, message: "did not receive metrics for targeted pods (pods might be unready)"}
