tests:
- inputPath: testdata/new.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
- inputPath: testdata/booting.yaml
  healthStatus: {status: Progressing, message: "NodeNotFound"}
- inputPath: testdata/launch-failed.yaml
  healthStatus: {status: Degraded, message: "LaunchFailed: no capacity"}
- inputPath: testdata/drifted.yaml
  healthStatus: {status: Healthy, message: "Ready"}
- inputPath: testdata/pool-not-ready.yaml
  healthStatus: {status: Degraded, message: "UnhealthyDependents: NodeClassReady=False"}
- inputPath: testdata/class-ready.yaml
  healthStatus: {status: Healthy, message: "Ready"}
- inputPath: testdata/nodes-cannot-join.yaml
  healthStatus: {status: Degraded, message: "RegistrationFailed"}
- inputPath: testdata/quota-refuses-launch.yaml
  healthStatus: {status: Degraded, message: "VCPULimitExceeded: The account has no vCPUs left"}
- inputPath: testdata/not-launched-yet.yaml
  healthStatus: {status: Progressing, message: "AwaitingReconciliation"}
- inputPath: testdata/smaller-than-asked.yaml
  healthStatus: {status: Degraded, message: "ConsistencyCheckFailed"}
- inputPath: testdata/joining-v1beta1.yaml
  healthStatus: {status: Progressing, message: "NodeNotFound: Node not registered with cluster"}
- inputPath: testdata/no-node-class.yaml
  now: "2026-03-02T10:01:00Z"
  healthStatus: {status: Progressing, message: "NodeClassNotFound: NodeClass not found on cluster"}
- inputPath: testdata/no-node-class.yaml
  now: "2026-03-02T10:02:00Z"
  healthStatus: {status: Degraded, message: "NodeClassNotFound: NodeClass not found on cluster"}
- inputPath: testdata/no-subnets.yaml
  healthStatus: {status: Degraded, message: "SubnetsNotFound: The selector matches no subnet"}
- inputPath: testdata/class-not-ready.yaml
  healthStatus: {status: Degraded, message: "UnhealthyDependents: SubnetsReady=False"}
  cause: [{group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}]
- inputPath: testdata/launch-awaits-its-class.yaml
  healthStatus: {status: Degraded, message: "NodeClassReadinessUnknown: NodeClass is in Ready=Unknown"}
  cause: [{group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}]
