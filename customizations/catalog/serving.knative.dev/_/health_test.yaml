tests:
- inputPath: testdata/new.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
- inputPath: testdata/rolling-out.yaml
  healthStatus: {status: Progressing, message: "RolloutInProgress"}
- inputPath: testdata/ready.yaml
  healthStatus: {status: Healthy, message: "Ready is True"}
- inputPath: testdata/revision-failed.yaml
  healthStatus: {status: Degraded, message: "RevisionFailed: the image was not found"}
- inputPath: testdata/old-failure.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
- inputPath: testdata/scaled-to-zero.yaml
  healthStatus: {status: Healthy, message: "Ready is True"}
- inputPath: testdata/waiting-for-a-node.yaml
  now: "2026-03-02T10:04:00Z"
  healthStatus: {status: Progressing, message: "Unschedulable: 0/3 nodes are available"}
- inputPath: testdata/waiting-for-a-node.yaml
  now: "2026-03-02T10:05:00Z"
  healthStatus: {status: Degraded, message: "Unschedulable: 0/3 nodes are available"}
- inputPath: testdata/superseded-failure.yaml
  healthStatus: {status: Suspended, message: "No route uses it: ContainerMissing: Unable to fetch image"}
- inputPath: testdata/route-to-a-failed-revision.yaml
  healthStatus: {status: Degraded, message: "RevisionMissing: Revision \"web-00002\" failed to become ready."}
  cause: [{group: serving.knative.dev, kind: Revision, name: web-00002}]
