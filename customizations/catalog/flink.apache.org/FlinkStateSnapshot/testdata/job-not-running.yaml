apiVersion: flink.apache.org/v1beta1
kind: FlinkStateSnapshot
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  jobReference: {kind: FlinkDeployment, name: fraud}
status:
  state: ABANDONED
  error: Secondary resource fraud for savepoint sample is not running
