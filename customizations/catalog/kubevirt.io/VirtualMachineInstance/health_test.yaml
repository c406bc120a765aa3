tests:
- inputPath: testdata/new.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
- inputPath: testdata/scheduling.yaml
  healthStatus: {status: Progressing, message: "Scheduling"}
- inputPath: testdata/unschedulable.yaml
  healthStatus: {status: Degraded, message: "Unschedulable: no node has KVM"}
- inputPath: testdata/running.yaml
  healthStatus: {status: Healthy, message: "Running"}
- inputPath: testdata/paused.yaml
  healthStatus: {status: Suspended, message: "PausedByUser"}
- inputPath: testdata/shut-down.yaml
  healthStatus: {status: Suspended, message: "The guest has shut down"}
- inputPath: testdata/failed.yaml
  healthStatus: {status: Degraded, message: "Failed"}
- inputPath: testdata/unknown.yaml
  healthStatus: {status: Unknown, message: "The node cannot be reached"}
- inputPath: testdata/disk-failed.yaml
  healthStatus: {status: Degraded, message: "PausedIOError: VMI was paused, low-level IO error detected"}
- inputPath: testdata/waiting-for-a-node.yaml
  now: "2026-03-02T10:04:00Z"
  healthStatus: {status: Progressing, message: "Unschedulable: 0/3 nodes are available"}
- inputPath: testdata/waiting-for-a-node.yaml
  now: "2026-03-02T10:05:00Z"
  healthStatus: {status: Degraded, message: "Unschedulable: 0/3 nodes are available"}
- inputPath: testdata/node-lost.yaml
  healthStatus: {status: Unknown, message: "The node cannot be reached"}
  cause: [{kind: Node, name: worker-1}]
