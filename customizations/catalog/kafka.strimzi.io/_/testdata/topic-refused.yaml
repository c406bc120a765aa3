apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaTopic
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z', labels: {strimzi.io/cluster: events}}
spec:
  partitions: 3
status:
  conditions:
  - {type: Ready, status: 'False', reason: KafkaError, message: "org.apache.kafka.common.errors.InvalidConfigurationException: Unknown topic config name: timeout", lastTransitionTime: '2026-03-02T10:00:00Z'}
