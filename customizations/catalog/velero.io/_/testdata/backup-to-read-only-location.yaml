apiVersion: velero.io/v1
kind: Backup
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  storageLocation: default
status:
  phase: FailedValidation
  validationErrors: ["backup can't be created because backup storage location default is currently in read-only mode"]
