tests:
- inputPath: testdata/ready.yaml
  healthStatus: {status: Healthy, message: "Every resource is ready"}
- inputPath: testdata/starting.yaml
  healthStatus: {status: Progressing, message: "Not ready: deployment.apps shop/cart [progressing] Deployment does not have minimum availability., Available: 0/2"}
- inputPath: testdata/not-installed.yaml
  healthStatus: {status: Degraded, message: "Error: not installed: no matches for kind \"Rollout\""}
- inputPath: testdata/modified.yaml
  healthStatus: {status: Degraded, message: "Changed outside Fleet: deployment.apps shop/cart modified {\"spec\":{\"replicas\":2}}"}
- inputPath: testdata/resource-failed.yaml
  healthStatus: {status: Degraded, message: "Not ready: deployment.apps shop/cart [error] Progress deadline exceeded"}
- inputPath: testdata/local.yaml
  healthStatus: {status: Healthy, message: "Every resource is ready"}
- inputPath: testdata/off-schedule.yaml
  healthStatus: {status: Progressing, message: "Waiting for the cluster's schedule to allow the deployment"}
- inputPath: testdata/dependency-starting.yaml
  now: "2026-03-02T10:05:00Z"
  healthStatus: {status: Progressing, message: "dependent bundle(s) are not ready: [database]"}
  cause: [{group: fleet.cattle.io, kind: BundleDeployment, name: database}]
