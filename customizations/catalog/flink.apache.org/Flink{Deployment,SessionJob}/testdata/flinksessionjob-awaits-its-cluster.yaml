apiVersion: flink.apache.org/v1beta1
kind: FlinkSessionJob
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  deploymentName: session
  job: {state: running}
status:
  lifecycleState: CREATED
