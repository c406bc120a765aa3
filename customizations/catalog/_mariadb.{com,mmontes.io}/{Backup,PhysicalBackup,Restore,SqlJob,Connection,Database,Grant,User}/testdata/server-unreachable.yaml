apiVersion: k8s.mariadb.com/v1alpha1
kind: User
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  mariaDbRef: {name: orders}
status:
  conditions:
  - {type: Ready, status: 'False', reason: Failed, message: "Error connecting to MariaDB: dial tcp 10.96.0.5:3306: connect: connection refused", lastTransitionTime: '2026-03-02T10:00:00Z'}
