tests:
- inputPath: testdata/new.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
  cause: [{group: apps, kind: Deployment, name: velero}]
- inputPath: testdata/in-progress.yaml
  healthStatus: {status: Progressing, message: "InProgress"}
- inputPath: testdata/completed.yaml
  healthStatus: {status: Healthy, message: "Completed"}
- inputPath: testdata/invalid.yaml
  healthStatus: {status: Degraded, message: "FailedValidation: no storage location"}
- inputPath: testdata/failing.yaml
  healthStatus: {status: Degraded, message: "FinalizingPartiallyFailed: errors: 2"}
- inputPath: testdata/restore-failed.yaml
  healthStatus: {status: Degraded, message: "Failed: the backup is gone"}
- inputPath: testdata/schedule-enabled.yaml
  healthStatus: {status: Healthy, message: "Enabled"}
- inputPath: testdata/schedule-paused.yaml
  healthStatus: {status: Suspended, message: "The schedule is paused"}
- inputPath: testdata/location-unavailable.yaml
  healthStatus: {status: Degraded, message: "Unavailable: no such bucket"}
- inputPath: testdata/deletion-failed.yaml
  healthStatus: {status: Degraded, message: "Processed: the location is read-only"}
- inputPath: testdata/snapshot-location.yaml
  healthStatus: {status: "", message: ""}
- inputPath: testdata/maintenance-failed.yaml
  healthStatus: {status: Degraded, message: "MaintenanceFailed: the job ran out of memory"}
- inputPath: testdata/maintenance-recovered.yaml
  healthStatus: {status: Healthy, message: "Ready"}
- inputPath: testdata/moving-data.yaml
  healthStatus: {status: Progressing, message: "WaitingForPluginOperations"}
- inputPath: testdata/location-unchecked.yaml
  now: "2026-03-02T11:19:00Z"
  healthStatus: {status: Healthy, message: "Available"}
- inputPath: testdata/location-unchecked.yaml
  now: "2026-03-02T11:20:00Z"
  healthStatus: {status: Degraded, message: "Nothing has reconciled it since 2026-03-02T11:00:00Z, though it is due every 5m. Is its controller running?"}
  cause: [{group: apps, kind: Deployment, name: velero}]
- inputPath: testdata/schedule-overdue.yaml
  now: "2026-03-05T06:59:00Z"
  healthStatus: {status: Healthy, message: "Enabled"}
- inputPath: testdata/schedule-overdue.yaml
  now: "2026-03-05T07:00:00Z"
  healthStatus: {status: Degraded, message: "Nothing has reconciled it since 2026-03-03T01:00:20Z, though it is due at \"0 1 * * *\". Is its controller running?"}
  cause: [{group: apps, kind: Deployment, name: velero}]
- inputPath: testdata/schedule-resumed.yaml
  now: "2026-03-20T12:00:00Z"
  healthStatus: {status: Healthy, message: "Enabled"}
- inputPath: testdata/backup-to-unavailable-location.yaml
  healthStatus: {status: Degraded, message: "FailedValidation: backup can't be created because BackupStorageLocation default is in Unavailable status."}
  cause: [{group: velero.io, kind: BackupStorageLocation, name: default}]
- inputPath: testdata/backup-to-read-only-location.yaml
  healthStatus: {status: Degraded, message: "FailedValidation: backup can't be created because backup storage location default is currently in read-only mode"}
