tests:
- inputPath: testdata/new.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
- inputPath: testdata/initialized.yaml
  healthStatus: {status: Healthy, message: "Initialized"}
- inputPath: testdata/analysing.yaml
  healthStatus: {status: Progressing, message: "Progressing"}
- inputPath: testdata/awaiting-approval.yaml
  healthStatus: {status: Suspended, message: "WaitingPromotion"}
- inputPath: testdata/succeeded.yaml
  healthStatus: {status: Healthy, message: "Succeeded"}
- inputPath: testdata/failed.yaml
  healthStatus: {status: Degraded, message: "Failed: the analysis failed"}
- inputPath: testdata/suspended.yaml
  healthStatus: {status: Suspended, message: "The canary is suspended"}
- inputPath: testdata/long-analysis.yaml
  now: "2026-03-02T12:29:00Z"
  healthStatus: {status: Progressing, message: "Progressing"}
- inputPath: testdata/initializing.yaml
  healthStatus: {status: Progressing, message: "Initializing"}
  cause: [{group: apps, kind: Deployment, name: web}]
