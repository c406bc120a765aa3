apiVersion: rabbitmq.com/v1beta1
kind: User
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  rabbitmqClusterReference: {name: mq, namespace: queues}
status:
  conditions:
  - {type: Ready, status: 'False', reason: FailedCreateOrUpdate, message: "dial tcp 10.96.0.6:15672: connect: connection refused", lastTransitionTime: '2026-03-02T10:00:00Z'}
