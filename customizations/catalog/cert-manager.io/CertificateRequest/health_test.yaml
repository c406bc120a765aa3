tests:
- inputPath: testdata/pending.yaml
  healthStatus: {status: Progressing, message: "Pending: The order is pending"}
- inputPath: testdata/issued.yaml
  healthStatus: {status: Healthy, message: "Issued"}
- inputPath: testdata/failed.yaml
  healthStatus: {status: Degraded, message: "Failed: The order is invalid"}
- inputPath: testdata/denied.yaml
  healthStatus: {status: Degraded, message: "policy.cert-manager.io: No policy allows this name"}
- inputPath: testdata/issuer-not-ready.yaml
  healthStatus: {status: Progressing, message: "Pending: Referenced issuer does not have a Ready status condition"}
  cause: [{group: cert-manager.io, kind: ClusterIssuer, name: ca}]
- inputPath: testdata/awaits-its-order.yaml
  healthStatus: {status: Progressing, message: "Pending: Waiting on certificate issuance from order shop/sample-1: \"pending\""}
