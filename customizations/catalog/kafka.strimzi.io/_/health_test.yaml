tests:
- inputPath: testdata/new.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
- inputPath: testdata/creating.yaml
  healthStatus: {status: Progressing, message: "Creating"}
- inputPath: testdata/ready.yaml
  healthStatus: {status: Healthy, message: "Ready is True"}
- inputPath: testdata/stale.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
- inputPath: testdata/not-ready.yaml
  healthStatus: {status: Degraded, message: "TimeoutException: the brokers did not start"}
- inputPath: testdata/paused.yaml
  healthStatus: {status: Suspended, message: "ReconciliationPaused is True"}
- inputPath: testdata/topic-failed.yaml
  healthStatus: {status: Degraded, message: "NotSupported: partitions cannot be decreased"}
- inputPath: testdata/task-failed.yaml
  healthStatus: {status: Degraded, message: "TaskFailed: ConnectException"}
- inputPath: testdata/connector-paused.yaml
  healthStatus: {status: Suspended, message: "The connector is paused"}
- inputPath: testdata/proposal-ready.yaml
  healthStatus: {status: Suspended, message: "ProposalReady is True"}
- inputPath: testdata/rebalancing.yaml
  healthStatus: {status: Progressing, message: "Rebalancing is True"}
- inputPath: testdata/node-pool.yaml
  healthStatus: {status: "", message: ""}
- inputPath: testdata/rebalance-template.yaml
  healthStatus: {status: "", message: ""}
- inputPath: testdata/connector-unassigned.yaml
  healthStatus: {status: Progressing, message: "The connector is unassigned"}
- inputPath: testdata/mirror-task-failed.yaml
  healthStatus: {status: Degraded, message: "TaskFailed: east->west.MirrorSourceConnector: SaslAuthenticationException: bad password"}
- inputPath: testdata/mirroring.yaml
  healthStatus: {status: Healthy, message: "Ready is True"}
- inputPath: testdata/topic-unmanaged.yaml
  healthStatus: {status: Suspended, message: "Unmanaged is True"}
- inputPath: testdata/replicas-changing.yaml
  healthStatus: {status: Progressing, message: "The replication factor is changing: ongoing"}
- inputPath: testdata/scale-down-refused.yaml
  healthStatus: {status: Degraded, message: "ScaleDownPreventionCheck: Reverting scale-down of KafkaNodePool brokers"}
- inputPath: testdata/emptying-brokers.yaml
  healthStatus: {status: Progressing, message: "RebalanceOnScaleDown"}
- inputPath: testdata/volumes-cannot-grow.yaml
  healthStatus: {status: Degraded, message: "PvcResizingWarning: Storage Class local does not support resizing"}
- inputPath: testdata/auto-approved.yaml
  healthStatus: {status: Progressing, message: "ProposalReady is True"}
- inputPath: testdata/long-rebalance.yaml
  healthStatus: {status: Progressing, message: "Rebalancing is True"}
- inputPath: testdata/new-user.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
- inputPath: testdata/pools-late.yaml
  now: "2026-03-02T10:02:00Z"
  healthStatus: {status: Degraded, message: "InvalidConfigurationException: No KafkaNodePools found for Kafka cluster sample"}
- inputPath: testdata/topic-times-out.yaml
  healthStatus: {status: Degraded, message: "KafkaError: org.apache.kafka.common.errors.TimeoutException: Timed out waiting for a node assignment"}
  cause: [{group: kafka.strimzi.io, kind: Kafka, name: events}]
- inputPath: testdata/topic-refused.yaml
  healthStatus: {status: Degraded, message: "KafkaError: org.apache.kafka.common.errors.InvalidConfigurationException: Unknown topic config name: timeout"}
- inputPath: testdata/connect-unreachable.yaml
  healthStatus: {status: Degraded, message: "ConnectException: Connection refused"}
  cause: [{group: kafka.strimzi.io, kind: KafkaConnect, name: events}]
