apiVersion: external-secrets.io/v1alpha1
kind: PushSecret
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  secretStoreRefs: [{name: team}, {kind: ClusterSecretStore, name: vault}]
  selector: {secret: {name: web-tls}}
status:
  conditions:
  - {type: Ready, status: 'False', reason: Errored, message: "set secret failed: could not get secrets client for store vault: ClusterSecretStore \"vault\" is not ready", lastTransitionTime: '2026-03-02T10:00:00Z'}
