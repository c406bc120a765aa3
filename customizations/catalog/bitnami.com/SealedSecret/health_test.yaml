tests:
- inputPath: testdata/new.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
  cause: [{group: apps, kind: Deployment, namespace: kube-system, name: sealed-secrets-controller}]
- inputPath: testdata/unsealed.yaml
  healthStatus: {status: Healthy, message: "Synced is True"}
- inputPath: testdata/wrong-key.yaml
  healthStatus: {status: Degraded, message: "no key could decrypt the secret"}
- inputPath: testdata/synced-by-controller.yaml
  now: 2027-01-02T06:55:36Z
  healthStatus: {status: Healthy, message: "Synced is True"}
