apiVersion: kibana.k8s.elastic.co/v1
kind: Kibana
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  count: 1
  elasticsearchRef: {name: logs}
status:
  health: red
  elasticsearchAssociationStatus: Pending
  observedGeneration: 1
