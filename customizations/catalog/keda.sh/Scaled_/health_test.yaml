tests:
- inputPath: testdata/new.yaml
  healthStatus: {status: Progressing, message: "Ready is Unknown"}
- inputPath: testdata/idle.yaml
  healthStatus: {status: Healthy, message: "ScaledObjectReady"}
- inputPath: testdata/invalid.yaml
  healthStatus: {status: Degraded, message: "ScaledObjectCheckFailed: the target does not exist"}
- inputPath: testdata/some-triggers-fail.yaml
  healthStatus: {status: Degraded, message: "PartialTriggerError"}
- inputPath: testdata/fallback.yaml
  healthStatus: {status: Degraded, message: "FallbackExists"}
- inputPath: testdata/paused.yaml
  healthStatus: {status: Suspended, message: "ScaledObjectPaused"}
- inputPath: testdata/autoscaler-inactive.yaml
  healthStatus: {status: Degraded, message: "FailedGetResourceMetric: HPA is not actively scaling: missing request for cpu"}
- inputPath: testdata/scaled-to-zero.yaml
  healthStatus: {status: Healthy, message: "ScaledObjectReady"}
- inputPath: testdata/trigger-failed-once.yaml
  healthStatus: {status: Progressing, message: "TriggerError: s0-prometheus cannot be read; failures in a row: 1"}
- inputPath: testdata/trigger-keeps-failing.yaml
  healthStatus: {status: Degraded, message: "TriggerError: s0-prometheus cannot be read; failures in a row: 40"}
- inputPath: testdata/no-credentials.yaml
  now: 2027-01-02T07:08:00Z
  healthStatus: {status: Progressing, message: "ScaledObjectCheckFailed: failed to ensure HPA is correctly created for ScaledObject: error parsing RabbitMQ metadata: error parsing RabbitMQ metadata: missing required parameter \"host\" in [triggerMetadata authParams resolvedEnv]\nunknown host URL scheme: ``"}
- inputPath: testdata/no-credentials.yaml
  now: 2027-01-02T07:11:01Z
  healthStatus: {status: Degraded, message: "ScaledObjectCheckFailed: failed to ensure HPA is correctly created for ScaledObject: error parsing RabbitMQ metadata: error parsing RabbitMQ metadata: missing required parameter \"host\" in [triggerMetadata authParams resolvedEnv]\nunknown host URL scheme: ``"}
- inputPath: testdata/at-zero.yaml
  now: 2027-01-02T07:11:01Z
  healthStatus: {status: Healthy, message: "ScaledObjectReady: ScaledObject is defined correctly and is ready for scaling"}
- inputPath: testdata/metrics-api-down.yaml
  healthStatus: {status: Degraded, message: "FailedGetExternalMetric: unable to fetch metrics from external metrics API: the server is currently unable to handle the request"}
  cause: [{group: apiregistration.k8s.io, kind: APIService, name: v1beta1.external.metrics.k8s.io}]
- inputPath: testdata/target-has-no-ready-pod.yaml
  healthStatus: {status: Degraded, message: "FailedGetResourceMetric: did not receive metrics for targeted pods (pods might be unready)"}
  cause: [{group: apps, kind: Deployment, name: web}]
