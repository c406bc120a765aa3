tests:
- inputPath: testdata/abandoned.yaml
  healthStatus: {status: Degraded, message: "The snapshot is ABANDONED"}
- inputPath: testdata/completed.yaml
  healthStatus: {status: Healthy, message: "The snapshot is complete"}
- inputPath: testdata/in-progress.yaml
  healthStatus: {status: Progressing, message: "The snapshot is IN_PROGRESS"}
- inputPath: testdata/retried.yaml
  healthStatus: {status: Degraded, message: "The snapshot is TRIGGER_PENDING: the bucket cannot be written"}
- inputPath: testdata/long-savepoint.yaml
  healthStatus: {status: Progressing, message: "The snapshot is IN_PROGRESS"}
- inputPath: testdata/job-not-running.yaml
  healthStatus: {status: Degraded, message: "The snapshot is ABANDONED: Secondary resource fraud for savepoint sample is not running"}
  cause: [{group: flink.apache.org, kind: FlinkDeployment, name: fraud}]
