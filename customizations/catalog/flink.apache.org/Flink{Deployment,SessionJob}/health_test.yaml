tests:
- inputPath: testdata/flinkdeployment-running.yaml
  healthStatus: {status: Healthy, message: "The job is running"}
- inputPath: testdata/flinkdeployment-deploying.yaml
  healthStatus: {status: Progressing, message: "The JobManager is DEPLOYED_NOT_READY"}
- inputPath: testdata/flinkdeployment-upgrading.yaml
  healthStatus: {status: Progressing, message: "The new spec is being deployed"}
- inputPath: testdata/flinkdeployment-job-failed.yaml
  healthStatus: {status: Degraded, message: "Recovery is suppressed by NoRestartBackoffTimeStrategy"}
- inputPath: testdata/flinkdeployment-job-keeps-restarting.yaml
  healthStatus: {status: Degraded, message: "The job is RESTARTING"}
- inputPath: testdata/flinkdeployment-image-not-pulled.yaml
  healthStatus: {status: Degraded, message: "Back-off pulling image fraud:1.9"}
- inputPath: testdata/flinkdeployment-rolled-back.yaml
  healthStatus: {status: Degraded, message: "The upgrade is rolled back"}
- inputPath: testdata/flinkdeployment-suspended.yaml
  healthStatus: {status: Suspended, message: "The job is suspended"}
- inputPath: testdata/flinkdeployment-batch-finished.yaml
  healthStatus: {status: Healthy, message: "The job has finished"}
- inputPath: testdata/flinkdeployment-session-cluster.yaml
  healthStatus: {status: Healthy, message: "The session cluster is ready"}
- inputPath: testdata/flinksessionjob-running.yaml
  healthStatus: {status: Healthy, message: "The job is running"}
- inputPath: testdata/flinksessionjob-just-restarting.yaml
  now: "2026-03-10T12:00:00Z"
  healthStatus: {status: Progressing, message: "The job is RESTARTING"}
- inputPath: testdata/flinksessionjob-new-spec-refused.yaml
  healthStatus: {status: Degraded, message: "Forbidden Flink config key: \"kubernetes.namespace\""}
- inputPath: testdata/flinksessionjob-awaits-its-cluster.yaml
  healthStatus: {status: Progressing, message: "The job is not submitted yet"}
  cause: [{group: flink.apache.org, kind: FlinkDeployment, name: session}]
