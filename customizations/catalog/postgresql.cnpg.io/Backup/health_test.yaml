tests:
# Recorded from CloudNativePG 1.30.0.
- inputPath: testdata/failed.yaml
  healthStatus: {status: Degraded, message: "failed: cannot proceed with the backup as the cluster has no backup section"}
- inputPath: testdata/pending.yaml
  healthStatus: {status: Progressing, message: "pending"}
  cause: [{group: postgresql.cnpg.io, kind: Cluster, name: orders}]
# Written from its source.
- inputPath: testdata/completed.yaml
  healthStatus: {status: Healthy, message: "completed"}
- inputPath: testdata/running.yaml
  healthStatus: {status: Progressing, message: "running"}
- inputPath: testdata/wal-archiving-fails.yaml
  healthStatus: {status: Degraded, message: "walArchivingFailing"}
