tests:
- inputPath: testdata/new.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
- inputPath: testdata/starting.yaml
  healthStatus: {status: Progressing, message: "Waiting for more replicas"}
- inputPath: testdata/ready.yaml
  healthStatus: {status: Healthy, message: "Ready is True"}
- inputPath: testdata/updating.yaml
  healthStatus: {status: Progressing, message: "RollingUpdate is True"}
- inputPath: testdata/errors.yaml
  healthStatus: {status: Degraded, message: "the pod is in CrashLoopBackOff"}
- inputPath: testdata/imported.yaml
  healthStatus: {status: Healthy, message: "Done is True"}
- inputPath: testdata/import-awaits-its-server.yaml
  healthStatus: {status: Degraded, message: "Deployment not yet ready"}
  cause: [{group: k8s.keycloak.org, kind: Keycloak, name: sso}]
