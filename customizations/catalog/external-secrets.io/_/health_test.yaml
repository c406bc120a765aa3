tests:
- inputPath: testdata/new.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
  cause: [{group: apps, kind: Deployment, namespace: external-secrets, name: external-secrets}]
- inputPath: testdata/synced.yaml
  healthStatus: {status: Healthy, message: "SecretSynced"}
- inputPath: testdata/sync-error.yaml
  healthStatus: {status: Degraded, message: "SecretSyncedError: could not get the secret"}
- inputPath: testdata/store-invalid.yaml
  healthStatus: {status: Degraded, message: "InvalidProviderConfig"}
- inputPath: testdata/namespace-failed.yaml
  healthStatus: {status: Degraded, message: "Failed in a namespace: shop: it already exists"}
- inputPath: testdata/not-ready.yaml
  healthStatus: {status: Degraded, message: "NotReady is True"}
- inputPath: testdata/recovered.yaml
  healthStatus: {status: Healthy, message: "Ready is True"}
- inputPath: testdata/edited.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
  cause: [{group: apps, kind: Deployment, namespace: external-secrets, name: external-secrets}]
- inputPath: testdata/edited-created-once.yaml
  healthStatus: {status: Healthy, message: "SecretSynced: secret synced"}
- inputPath: testdata/edited-never-refreshed.yaml
  healthStatus: {status: Healthy, message: "SecretSynced: secret synced"}
- inputPath: testdata/edit-failed.yaml
  healthStatus: {status: Degraded, message: "SecretSyncedError: could not get secret data from provider"}
- inputPath: testdata/refresh-overdue.yaml
  now: "2026-03-02T13:09:59Z"
  healthStatus: {status: Healthy, message: "SecretSynced: secret synced"}
- inputPath: testdata/refresh-overdue.yaml
  now: "2026-03-02T13:10:00Z"
  healthStatus: {status: Degraded, message: "Nothing has reconciled it since 2026-03-02T10:00:00Z, though it is due every 90m. Is its controller running?"}
  cause: [{group: apps, kind: Deployment, namespace: external-secrets, name: external-secrets}]
- inputPath: testdata/nothing-to-merge-into.yaml
  now: "2026-03-02T10:01:00Z"
  healthStatus: {status: Progressing, message: "SecretMissing: secret will not be created due to CreationPolicy=Merge"}
  cause: [{kind: Secret, name: sample}]
- inputPath: testdata/nothing-to-merge-into.yaml
  now: "2026-03-02T10:02:00Z"
  healthStatus: {status: Degraded, message: "SecretMissing: secret will not be created due to CreationPolicy=Merge"}
  cause: [{kind: Secret, name: sample}]
- inputPath: testdata/before-its-store.yaml
  now: 2027-01-02T06:56:12Z
  healthStatus: {status: Progressing, message: "SecretSyncedError: could not get secret data from provider"}
  cause: [{group: external-secrets.io, kind: SecretStore, name: store}]
- inputPath: testdata/bad-template.yaml
  now: 2027-01-02T06:55:36Z
  healthStatus: {status: Degraded, message: "SecretSyncedError: could not update secret"}
- inputPath: testdata/two-stores.yaml
  healthStatus: {status: Degraded, message: "SecretSyncedError: could not get secret data from provider"}
  cause: [{group: external-secrets.io, kind: SecretStore, name: team}, {group: external-secrets.io, kind: ClusterSecretStore, name: vault}]
- inputPath: testdata/push-store-not-ready.yaml
  healthStatus: {status: Degraded, message: "Errored: set secret failed: could not get secrets client for store vault: ClusterSecretStore \"vault\" is not ready"}
  cause: [{group: external-secrets.io, kind: ClusterSecretStore, name: vault}]
- inputPath: testdata/push-without-source.yaml
  healthStatus: {status: Degraded, message: "Errored: could not get source secret"}
  cause: [{kind: Secret, name: web-tls}]
