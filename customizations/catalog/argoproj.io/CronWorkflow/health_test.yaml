tests:
- inputPath: testdata/scheduled.yaml
  now: "2027-01-02T12:16:34Z"
  healthStatus: {status: Healthy, message: "Scheduled"}
- inputPath: testdata/scheduled.yaml
  now: "2027-01-02T12:28:00Z"
  healthStatus: {status: Degraded, message: "Runs that were due have not started. The controller is down, or its log names an invalid spec or a missing template"}
  cause: [{group: apps, kind: Deployment, namespace: argo, name: workflow-controller}]
- inputPath: testdata/no-template.yaml
  now: "2027-01-02T12:05:20Z"
  healthStatus: {status: Healthy, message: "Scheduled"}
- inputPath: testdata/no-template.yaml
  now: "2027-01-02T12:16:00Z"
  healthStatus: {status: Degraded, message: "Runs that were due have not started. The controller is down, or its log names an invalid spec or a missing template"}
  cause: [{group: apps, kind: Deployment, namespace: argo, name: workflow-controller}]
- inputPath: testdata/suspended.yaml
  now: "2027-01-02T12:16:59Z"
  healthStatus: {status: Suspended, message: "The schedule is suspended"}
- inputPath: testdata/runs-fail.yaml
  now: "2027-01-02T12:16:34Z"
  healthStatus: {status: Degraded, message: "RunFailed: Every run has failed"}
- inputPath: testdata/overlap-forbidden.yaml
  now: "2027-01-02T12:16:59Z"
  healthStatus: {status: Healthy, message: "Scheduled"}
- inputPath: testdata/overlap-forbidden.yaml
  now: "2027-01-02T13:00:00Z"
  healthStatus: {status: Healthy, message: "Scheduled"}
- inputPath: testdata/spec-error.yaml
  healthStatus: {status: Degraded, message: "the schedule is malformed"}
- inputPath: testdata/submission-error.yaml
  healthStatus: {status: Degraded, message: "no such template"}
- inputPath: testdata/stopped.yaml
  healthStatus: {status: Suspended, message: "The stop strategy has ended the schedule"}
