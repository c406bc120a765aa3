tests:
- inputPath: testdata/new.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
- inputPath: testdata/creating.yaml
  healthStatus: {status: Progressing, message: "Progressing: Configuring the monitors"}
- inputPath: testdata/unchecked.yaml
  healthStatus: {status: Progressing, message: "Waiting for Ceph to report its health"}
- inputPath: testdata/ok.yaml
  healthStatus: {status: Healthy, message: "Ready"}
- inputPath: testdata/warning.yaml
  healthStatus: {status: Degraded, message: "HEALTH_WARN; OSD_DOWN: 1 osds down"}
- inputPath: testdata/error.yaml
  healthStatus: {status: Degraded, message: "Error: no quorum"}
- inputPath: testdata/store-connected.yaml
  healthStatus: {status: Healthy, message: "Connected"}
- inputPath: testdata/pool-failed.yaml
  healthStatus: {status: Degraded, message: "Failure"}
- inputPath: testdata/osd-restarting.yaml
  now: "2026-03-02T10:01:00Z"
  healthStatus: {status: Progressing, message: "HEALTH_WARN; OSD_DOWN: 1 osds down"}
- inputPath: testdata/osd-restarting.yaml
  now: "2026-03-02T10:02:00Z"
  healthStatus: {status: Degraded, message: "HEALTH_WARN; OSD_DOWN: 1 osds down"}
- inputPath: testdata/mirroring-failed.yaml
  healthStatus: {status: Degraded, message: "MirroringFailed: its health is ERROR"}
- inputPath: testdata/operator-gone.yaml
  now: "2026-03-02T12:01:00Z"
  healthStatus: {status: Healthy, message: "Ready"}
- inputPath: testdata/operator-gone.yaml
  now: "2026-03-02T12:02:00Z"
  healthStatus: {status: Degraded, message: "Nothing has reconciled it since 2026-03-02T11:00:00Z, though it is due every 60s. Is its controller running?"}
- inputPath: testdata/check-disabled.yaml
  healthStatus: {status: Healthy, message: "Ready"}
- inputPath: testdata/full.yaml
  healthStatus: {status: Degraded, message: "HEALTH_ERR; OSD_FULL: 1 full osd(s)"}
- inputPath: testdata/user-failed.yaml
  healthStatus: {status: Degraded, message: "ReconcileFailed"}
