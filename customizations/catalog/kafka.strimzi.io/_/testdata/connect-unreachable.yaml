apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaConnector
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z', labels: {strimzi.io/cluster: events}}
spec:
  tasksMax: 1
status:
  conditions:
  - {type: NotReady, status: 'True', reason: ConnectException, message: "Connection refused", lastTransitionTime: '2026-03-02T10:00:00Z'}
