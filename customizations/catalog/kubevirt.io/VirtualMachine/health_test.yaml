tests:
- inputPath: testdata/new.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
- inputPath: testdata/starting.yaml
  healthStatus: {status: Progressing, message: "Starting"}
- inputPath: testdata/running.yaml
  healthStatus: {status: Healthy, message: "Ready: Running"}
- inputPath: testdata/migrating.yaml
  healthStatus: {status: Healthy, message: "Ready: Migrating"}
- inputPath: testdata/stopped.yaml
  healthStatus: {status: Suspended, message: "Stopped"}
- inputPath: testdata/paused.yaml
  healthStatus: {status: Suspended, message: "Paused"}
- inputPath: testdata/unschedulable.yaml
  healthStatus: {status: Degraded, message: "ErrorUnschedulable"}
- inputPath: testdata/crash-loop.yaml
  healthStatus: {status: Degraded, message: "CrashLoopBackOff"}
- inputPath: testdata/refused.yaml
  healthStatus: {status: Degraded, message: "FailedCreate: quota exceeded"}
- inputPath: testdata/unknown.yaml
  healthStatus: {status: Unknown, message: "Unknown"}
- inputPath: testdata/disk-failed.yaml
  healthStatus: {status: Degraded, message: "PausedIOError: VMI was paused, low-level IO error detected"}
- inputPath: testdata/waiting-for-a-node.yaml
  now: "2026-03-02T10:04:00Z"
  healthStatus: {status: Progressing, message: "ErrorUnschedulable"}
- inputPath: testdata/waiting-for-a-node.yaml
  now: "2026-03-02T10:05:00Z"
  healthStatus: {status: Degraded, message: "ErrorUnschedulable"}
- inputPath: testdata/start-retried.yaml
  healthStatus: {status: Degraded, message: "CrashLoopBackOff: failed starts in a row: 4"}
- inputPath: testdata/about-to-start.yaml
  healthStatus: {status: Progressing, message: "Stopped, and about to start"}
- inputPath: testdata/disk-importing.yaml
  healthStatus: {status: Progressing, message: "Provisioning"}
- inputPath: testdata/import-failed.yaml
  healthStatus: {status: Degraded, message: "DataVolumeError"}
  cause: [{group: cdi.kubevirt.io, kind: DataVolume, name: fedora}]
