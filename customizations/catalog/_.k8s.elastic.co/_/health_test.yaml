tests:
- inputPath: testdata/new.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
- inputPath: testdata/green.yaml
  healthStatus: {status: Healthy, message: "Ready: health is green"}
- inputPath: testdata/yellow.yaml
  healthStatus: {status: Progressing, message: "Ready: health is yellow"}
- inputPath: testdata/red.yaml
  healthStatus: {status: Degraded, message: "ApplyingChanges: health is red"}
- inputPath: testdata/unreachable.yaml
  healthStatus: {status: Unknown, message: "The operator does not know the health: unknown"}
- inputPath: testdata/migrating.yaml
  healthStatus: {status: Progressing, message: "MigratingData: health is green"}
- inputPath: testdata/stalled.yaml
  healthStatus: {status: Degraded, message: "Stalled: health is green"}
- inputPath: testdata/nodes-missing.yaml
  healthStatus: {status: Progressing, message: "2 of 3 nodes are available"}
- inputPath: testdata/kibana.yaml
  healthStatus: {status: Healthy, message: "health is green"}
- inputPath: testdata/policy.yaml
  healthStatus: {status: Healthy, message: "Ready"}
- inputPath: testdata/autoscaler.yaml
  healthStatus: {status: Degraded, message: "no policy matches"}
- inputPath: testdata/unmanaged.yaml
  healthStatus: {status: Suspended, message: "The operator does not manage it, so the status is not kept up"}
- inputPath: testdata/agent-policy.yaml
  healthStatus: {status: Healthy, message: "Ready"}
- inputPath: testdata/first-start.yaml
  now: "2026-03-02T10:04:00Z"
  healthStatus: {status: Progressing, message: "health is red"}
- inputPath: testdata/first-start.yaml
  now: "2026-03-02T10:05:00Z"
  healthStatus: {status: Degraded, message: "health is red"}
- inputPath: testdata/one-of-two.yaml
  healthStatus: {status: Progressing, message: "1 of 2 nodes are available"}
- inputPath: testdata/association-failed.yaml
  healthStatus: {status: Degraded, message: "AssociationFailed: elasticsearchAssociationStatus"}
- inputPath: testdata/monitoring-pending.yaml
  healthStatus: {status: Progressing, message: "AssociationPending: observability/metrics"}
  cause: [{group: elasticsearch.k8s.elastic.co, kind: Elasticsearch, namespace: observability, name: metrics}]
- inputPath: testdata/orchestration-paused.yaml
  healthStatus: {status: Suspended, message: "OrchestrationPaused is True"}
- inputPath: testdata/no-endpoint.yaml
  now: "2026-03-02T10:04:00Z"
  healthStatus: {status: Progressing, message: "Service shop/sample-es-internal-http has no endpoint"}
- inputPath: testdata/no-endpoint.yaml
  now: "2026-03-02T10:05:00Z"
  healthStatus: {status: Degraded, message: "Service shop/sample-es-internal-http has no endpoint"}
- inputPath: testdata/change-refused.yaml
  healthStatus: {status: Progressing, message: "ApplyingChanges: health is green: the storage class does not support volume expansion"}
- inputPath: testdata/kibana-awaits-elasticsearch.yaml
  healthStatus: {status: Degraded, message: "health is red"}
  cause: [{group: elasticsearch.k8s.elastic.co, kind: Elasticsearch, name: logs}]
