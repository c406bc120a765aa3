apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  secretStoreRef: {name: team}
  data:
  - {secretKey: user, remoteRef: {key: user}}
  - {secretKey: host, remoteRef: {key: host}}
  - {secretKey: token, remoteRef: {key: token}, sourceRef: {storeRef: {kind: ClusterSecretStore, name: vault}}}
status:
  conditions:
  - {type: Ready, status: 'False', reason: SecretSyncedError, message: "could not get secret data from provider", lastTransitionTime: '2026-03-02T10:00:00Z'}
