tests:
- inputPath: testdata/attached.yaml
  healthStatus: {status: Healthy, message: "The volume is attached, and every replica is healthy"}
- inputPath: testdata/detached.yaml
  healthStatus: {status: Healthy, message: "The volume is detached"}
- inputPath: testdata/attaching.yaml
  healthStatus: {status: Progressing, message: "The volume is attaching, and its robustness is unknown"}
- inputPath: testdata/replica-lost.yaml
  healthStatus: {status: Degraded, message: "The volume has too few healthy replicas"}
- inputPath: testdata/faulted.yaml
  healthStatus: {status: Degraded, message: "Faulted: No replica is usable"}
- inputPath: testdata/unschedulable.yaml
  healthStatus: {status: Degraded, message: "ReplicaSchedulingFailure: insufficient storage"}
- inputPath: testdata/restoring.yaml
  healthStatus: {status: Progressing, message: "The volume is being filled from its source"}
- inputPath: testdata/replica-just-lost.yaml
  now: "2026-03-10T12:00:00Z"
  healthStatus: {status: Progressing, message: "The volume has too few healthy replicas"}
- inputPath: testdata/restore-failed.yaml
  healthStatus: {status: Degraded, message: "RestoreFailure: All replica restore failed and the volume became Faulted"}
- inputPath: testdata/long-restore.yaml
  healthStatus: {status: Progressing, message: "The volume is being filled from its source"}
- inputPath: testdata/awaits-its-image.yaml
  healthStatus: {status: Progressing, message: "Waiting"}
  cause: [{group: longhorn.io, kind: BackingImage, name: fedora}]
