tests:
- inputPath: testdata/new.yaml
  now: "2027-01-02T12:17:52Z"
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
- inputPath: testdata/pending.yaml
  now: "2027-01-02T12:16:59Z"
  healthStatus: {status: Suspended, message: "Held until spec.status is cleared"}
- inputPath: testdata/running.yaml
  now: "2027-01-02T12:16:59Z"
  healthStatus: {status: Progressing, message: "Running: Tasks Completed: 0 (Failed: 0, Cancelled 0), Incomplete: 1, Skipped: 0"}
- inputPath: testdata/running.yaml
  now: "2027-01-02T13:15:00Z"
  healthStatus: {status: Degraded, message: "ReconcileOverdue: It has not ended, though it is past its timeout. Is its controller running?"}
  cause: [{group: apps, kind: Deployment, namespace: tekton-pipelines, name: tekton-pipelines-controller}]
- inputPath: testdata/succeeded.yaml
  now: "2027-01-02T12:16:59Z"
  healthStatus: {status: Healthy, message: "Succeeded: Tasks Completed: 2 (Failed: 0, Cancelled 0), Skipped: 0"}
- inputPath: testdata/failed.yaml
  now: "2027-01-02T12:16:59Z"
  healthStatus: {status: Degraded, message: "StepFailed: \"step-build\" exited with code 1: Error"}
- inputPath: testdata/timed-out.yaml
  now: "2027-01-02T12:16:59Z"
  healthStatus: {status: Degraded, message: "TaskRunTimeout: TaskRun \"timeout\" failed to finish within \"30s\""}
- inputPath: testdata/cancelled.yaml
  now: "2027-01-02T12:16:59Z"
  healthStatus: {status: Degraded, message: "Cancelled: PipelineRun \"cancelled\" was cancelled"}
- inputPath: testdata/no-task.yaml
  now: "2027-01-02T12:16:59Z"
  healthStatus: {status: Degraded, message: "CouldntGetTask: Pipeline tk-no-task/no-task can't be Run; it contains Tasks that don't exist: Couldn't retrieve Task \"compile\": tasks.tekton.dev \"compile\" not found"}
- inputPath: testdata/no-secret.yaml
  now: "2027-01-02T12:16:59Z"
  healthStatus: {status: Degraded, message: "CreateContainerConfigError: secret \"db-password\" not found"}
- inputPath: testdata/image-pull-failed.yaml
  now: "2027-01-02T12:16:59Z"
  healthStatus: {status: Degraded, message: "TaskRunImagePullFailed: the step \"build\" in TaskRun \"bad-image-build\" failed to pull the image \"\". The pod errored with the message: \"Back-off pulling image \"example.test/nope:1\": ErrImagePull: rpc error: code = NotFound desc = failed to pull and unpack image \"example.test/nope:1\": failed to resolve reference \"example.test/nope:1\": example.test/nope:1: not found.\""}
- inputPath: testdata/no-room.yaml
  now: "2027-01-02T12:05:58Z"
  healthStatus: {status: Progressing, message: "ExceededNodeResources: TaskRun Pod exceeded available resources"}
- inputPath: testdata/no-room.yaml
  now: "2027-01-02T12:10:04Z"
  healthStatus: {status: Degraded, message: "ExceededNodeResources: TaskRun Pod exceeded available resources"}
- inputPath: testdata/over-quota.yaml
  now: "2027-01-02T12:05:58Z"
  healthStatus: {status: Progressing, message: "ExceededResourceQuota: TaskRun Pod exceeded available resources: pods \"quota-pod\" is forbidden: exceeded quota: pods, requested: pods=1, used: pods=0, limited: pods=0"}
- inputPath: testdata/over-quota.yaml
  now: "2027-01-02T12:10:03Z"
  healthStatus: {status: Degraded, message: "ExceededResourceQuota: TaskRun Pod exceeded available resources: pods \"quota-pod\" is forbidden: exceeded quota: pods, requested: pods=1, used: pods=0, limited: pods=0"}
- inputPath: testdata/failure-ignored.yaml
  now: "2027-01-02T12:16:59Z"
  healthStatus: {status: Healthy, message: "FailureIgnored: \"step-build\" exited with code 1: Error"}
- inputPath: testdata/stopping.yaml
  now: "2027-01-02T12:16:59Z"
  healthStatus: {status: Degraded, message: "PipelineRunStopping: Tasks Completed: 1 (Failed: 1, Cancelled 0), Incomplete: 1, Skipped: 0"}
- inputPath: testdata/completed.yaml
  healthStatus: {status: Healthy, message: "Completed: one task was skipped"}
- inputPath: testdata/bad-image.yaml
  healthStatus: {status: Degraded, message: "PullImageFailed: Back-off pulling image \"tools:v9\""}
