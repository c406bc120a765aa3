tests:
- inputPath: testdata/up-to-date.yaml
  now: "2027-01-02T12:16:59Z"
  healthStatus: {status: Healthy, message: "ApplicationSetUpToDate: All applications have been generated successfully"}
- inputPath: testdata/rolling-out.yaml
  now: "2027-01-02T12:05:58Z"
  healthStatus: {status: Progressing, message: "ApplicationSetModified: ApplicationSet is performing rollout of step 1"}
  cause: [{group: argoproj.io, kind: Application, name: set-rolling-a}, {group: argoproj.io, kind: Application, name: set-rolling-b}]
- inputPath: testdata/rolled-out.yaml
  now: "2027-01-02T12:16:59Z"
  healthStatus: {status: Healthy, message: "ApplicationSetUpToDate: All applications have been generated successfully"}
- inputPath: testdata/error.yaml
  now: "2027-01-02T12:16:59Z"
  healthStatus: {status: Degraded, message: "ApplicationGenerationFromParamsError: error generating params from git: error getting directories from repo: error retrieving Git Directories: rpc error: code = Internal desc = unable to resolve git revision : failed to list refs: repository not found"}
- inputPath: testdata/no-project.yaml
  now: "2027-01-02T12:05:20Z"
  healthStatus: {status: Progressing, message: "ApplicationValidationError: application references project late which does not exist"}
- inputPath: testdata/no-project.yaml
  now: "2027-01-02T12:09:57Z"
  healthStatus: {status: Degraded, message: "ApplicationValidationError: application references project late which does not exist"}
- inputPath: testdata/new.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
  cause: [{group: apps, kind: Deployment, name: argocd-applicationset-controller}]
- inputPath: testdata/not-up-to-date.yaml
  healthStatus: {status: Degraded, message: "UpdateApplicationError"}
