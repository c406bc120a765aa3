tests:
- inputPath: testdata/new.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
- inputPath: testdata/synced.yaml
  healthStatus: {status: Healthy, message: "ACK.ResourceSynced is True"}
- inputPath: testdata/ready.yaml
  healthStatus: {status: Healthy, message: "Ready is True"}
- inputPath: testdata/creating.yaml
  healthStatus: {status: Progressing, message: "the queue is being created"}
- inputPath: testdata/terminal.yaml
  healthStatus: {status: Degraded, message: "InvalidAttributeValue"}
- inputPath: testdata/recoverable.yaml
  healthStatus: {status: Degraded, message: "AccessDeniedException"}
- inputPath: testdata/unresolved-reference.yaml
  healthStatus: {status: Degraded, message: "the key is in a terminal state"}
- inputPath: testdata/reference-missing.yaml
  now: "2026-03-02T11:01:00Z"
  healthStatus: {status: Progressing, message: "vpcs.ec2.services.k8s.aws \"main\" not found: Reference resolution failed"}
- inputPath: testdata/reference-missing.yaml
  now: "2026-03-02T11:02:00Z"
  healthStatus: {status: Degraded, message: "vpcs.ec2.services.k8s.aws \"main\" not found: Reference resolution failed"}
- inputPath: testdata/reference-being-made.yaml
  healthStatus: {status: Progressing, message: "the referenced resource is not synced yet. resource:Cluster, namespace:shop, name:main: Reference resolution failed"}
- inputPath: testdata/slow-to-make.yaml
  now: "2026-03-02T10:20:00Z"
  healthStatus: {status: Progressing, message: "Resource not synced"}
- inputPath: testdata/reference-incomplete.yaml
  healthStatus: {status: Degraded, message: "the referenced resource is missing the target field. resource:VPC, namespace:shop, name:main, targetField:Status.VPCID: Reference resolution failed"}
  cause: [{group: ec2.services.k8s.aws, kind: VPC, name: main}]
