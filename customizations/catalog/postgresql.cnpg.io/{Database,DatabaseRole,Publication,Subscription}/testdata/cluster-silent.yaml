apiVersion: postgresql.cnpg.io/v1
kind: Database
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  cluster: {name: orders}
