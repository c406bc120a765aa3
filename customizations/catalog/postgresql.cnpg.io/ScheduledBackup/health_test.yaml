tests:
# Recorded from CloudNativePG 1.30.0.
- inputPath: testdata/invalid.yaml
  healthStatus: {status: Degraded, message: "the resource failed admission validation on: spec.schedule (see the operator logs for details)"}
- inputPath: testdata/before-the-first-backup.yaml
  now: "2027-01-02T12:10:09Z"
  healthStatus: {status: Healthy, message: "Scheduled"}
- inputPath: testdata/before-the-first-backup.yaml
  now: "2027-01-04T12:10:09Z"
  healthStatus: {status: Degraded, message: "Nothing has reconciled it since 2027-01-02T12:09:57Z, though it is due at \"0 2 * * *\". Is its controller running?"}
  cause: [{group: apps, kind: Deployment, namespace: cnpg-system, name: cnpg-controller-manager}]
# Written from its source.
- inputPath: testdata/scheduled.yaml
  now: "2026-03-03T10:30:00Z"
  healthStatus: {status: Healthy, message: "Scheduled"}
- inputPath: testdata/scheduled.yaml
  now: "2026-03-03T11:00:00Z"
  healthStatus: {status: Degraded, message: "BackupOverdue: the backup due at 2026-03-03T10:00:00Z has not started"}
  cause: [{group: apps, kind: Deployment, namespace: cnpg-system, name: cnpg-controller-manager}]
- inputPath: testdata/suspended.yaml
  healthStatus: {status: Suspended, message: "The schedule is suspended"}
