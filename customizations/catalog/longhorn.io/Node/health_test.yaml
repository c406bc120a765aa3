tests:
- inputPath: testdata/ready.yaml
  healthStatus: {status: Healthy, message: "Node node-1 is ready"}
- inputPath: testdata/ready-with-multipathd.yaml
  healthStatus: {status: Healthy, message: "Node node-1 is ready"}
- inputPath: testdata/disk-not-ready.yaml
  healthStatus: {status: Degraded, message: "DiskFilesystemChanged: Disk default(/var/lib/longhorn) on node node-1 is not ready: record diskUUID doesn't match the one on the disk"}
- inputPath: testdata/cordoned.yaml
  healthStatus: {status: Suspended, message: "KubernetesNodeCordoned: Node node-1 is cordoned"}
- inputPath: testdata/kubernetes-node-down.yaml
  healthStatus: {status: Degraded, message: "KubernetesNodeNotReady: Kubernetes node sample not ready: NodeStatusUnknown"}
  cause: [{kind: Node, name: sample}]
