tests:
- inputPath: testdata/new.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
- inputPath: testdata/deploying.yaml
  healthStatus: {status: Progressing, message: "Deploying"}
- inputPath: testdata/deployed.yaml
  healthStatus: {status: Healthy, message: "Deployed is True"}
- inputPath: testdata/failed.yaml
  healthStatus: {status: Degraded, message: "InvalidTriggers"}
- inputPath: testdata/bus-comes-late.yaml
  now: "2026-03-02T10:02:00Z"
  healthStatus: {status: Degraded, message: "EventBusNotReady: EventBus not ready."}
  cause: [{group: argoproj.io, kind: EventBus, name: default}]
