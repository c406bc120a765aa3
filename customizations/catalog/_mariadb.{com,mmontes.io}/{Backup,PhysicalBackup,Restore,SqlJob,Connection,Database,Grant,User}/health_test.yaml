tests:
# Recorded from mariadb-operator 26.6.0.
- inputPath: testdata/backup-complete.yaml
  healthStatus: {status: Healthy, message: "Success"}
- inputPath: testdata/backup-failed.yaml
  healthStatus: {status: Degraded, message: "JobFailed: The last run failed"}
- inputPath: testdata/backup-running.yaml
  healthStatus: {status: Progressing, message: "Running"}
- inputPath: testdata/backup-waits-for-its-server.yaml
  healthStatus: {status: Progressing, message: "MariaDB not ready"}
- inputPath: testdata/backup-scheduled.yaml
  healthStatus: {status: Healthy, message: "Scheduled"}
- inputPath: testdata/scheduled-run-succeeded.yaml
  healthStatus: {status: Healthy, message: "Success"}
- inputPath: testdata/scheduled-run-failed.yaml
  healthStatus: {status: Degraded, message: "JobFailed: The last run failed"}
- inputPath: testdata/physicalbackup-scheduled.yaml
  now: "2027-01-02T12:21:11Z"
  healthStatus: {status: Healthy, message: "Scheduled"}
- inputPath: testdata/physicalbackup-scheduled.yaml
  now: "2027-01-04T12:21:11Z"
  healthStatus: {status: Degraded, message: "Nothing has reconciled it since 2027-01-02T12:20:11Z, though it is due at \"0 2 * * *\". Is its controller running?"}
- inputPath: testdata/restore-waits-for-its-backup.yaml
  healthStatus: {status: Progressing, message: "Backup not complete"}
- inputPath: testdata/sqljob-complete.yaml
  healthStatus: {status: Healthy, message: "Success"}
- inputPath: testdata/connection-waits-for-its-server.yaml
  healthStatus: {status: Progressing, message: "MariaDB not ready"}
- inputPath: testdata/database-new.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
- inputPath: testdata/database-server-missing.yaml
  now: "2027-01-02T12:09:52Z"
  healthStatus: {status: Progressing, message: "MariaDB not found: orders"}
- inputPath: testdata/database-server-missing.yaml
  now: "2027-01-02T12:11:52Z"
  healthStatus: {status: Degraded, message: "MariaDB not found: orders"}
# Written from its source.
- inputPath: testdata/user-refused.yaml
  healthStatus: {status: Degraded, message: "Failed: Error connecting to MariaDB: Error 1045 (28000): Access denied for user 'root'"}
- inputPath: testdata/user-created.yaml
  healthStatus: {status: Healthy, message: "Created"}
- inputPath: testdata/schedule-suspended.yaml
  healthStatus: {status: Suspended, message: "The schedule is suspended"}
- inputPath: testdata/server-unreachable.yaml
  healthStatus: {status: Degraded, message: "Failed: Error connecting to MariaDB: dial tcp 10.96.0.5:3306: connect: connection refused"}
  cause: [{group: k8s.mariadb.com, kind: MariaDB, name: orders}]
