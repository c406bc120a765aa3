tests:
- inputPath: testdata/new.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
- inputPath: testdata/applied.yaml
  healthStatus: {status: Healthy, message: "Applied"}
- inputPath: testdata/stale.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
- inputPath: testdata/failed.yaml
  healthStatus: {status: Degraded, message: "Not applied: the role does not exist"}
- inputPath: testdata/role-edit-failed.yaml
  healthStatus: {status: Degraded, message: "Not applied: role \"readers\" does not exist"}
- inputPath: testdata/on-a-replica.yaml
  healthStatus: {status: Progressing, message: "waiting for the cluster to become primary"}
- inputPath: testdata/cluster-silent.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
  cause: [{group: postgresql.cnpg.io, kind: Cluster, name: orders}]
