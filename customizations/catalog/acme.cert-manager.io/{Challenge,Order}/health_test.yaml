tests:
- inputPath: testdata/cannot-present.yaml
  now: "2026-03-02T10:01:00Z"
  healthStatus: {status: Progressing, message: "PresentError: AccessDenied: no right to change the zone"}
- inputPath: testdata/cannot-present.yaml
  now: "2026-03-02T10:02:00Z"
  healthStatus: {status: Degraded, message: "PresentError: AccessDenied: no right to change the zone"}
- inputPath: testdata/propagating.yaml
  healthStatus: {status: Progressing, message: "pending: Waiting for DNS-01 challenge propagation"}
- inputPath: testdata/valid.yaml
  healthStatus: {status: Healthy, message: "valid"}
- inputPath: testdata/rate-limited.yaml
  healthStatus: {status: Degraded, message: "errored: 429: too many certificates"}
- inputPath: testdata/new.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
- inputPath: testdata/order-not-started.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
  cause: [{group: cert-manager.io, kind: ClusterIssuer, name: acme}]
