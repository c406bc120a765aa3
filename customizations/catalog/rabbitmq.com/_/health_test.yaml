tests:
- inputPath: testdata/new.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
- inputPath: testdata/declared.yaml
  healthStatus: {status: Healthy, message: "SuccessfulCreateOrUpdate"}
- inputPath: testdata/failed.yaml
  healthStatus: {status: Degraded, message: "FailedCreateOrUpdate: no such vhost"}
- inputPath: testdata/empty-status.yaml
  healthStatus: {status: Unknown, message: "The status has no Ready condition"}
- inputPath: testdata/password.yaml
  healthStatus: {status: Degraded, message: "FailedPasswordSync: access refused"}
- inputPath: testdata/edited.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
- inputPath: testdata/user-cluster-unreachable.yaml
  healthStatus: {status: Degraded, message: "FailedCreateOrUpdate: dial tcp 10.96.0.6:15672: connect: connection refused"}
  cause: [{group: rabbitmq.com, kind: RabbitmqCluster, namespace: queues, name: mq}]
