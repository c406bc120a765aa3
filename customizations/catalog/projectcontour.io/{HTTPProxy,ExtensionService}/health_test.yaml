tests:
- inputPath: testdata/new.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
- inputPath: testdata/valid.yaml
  healthStatus: {status: Healthy, message: "Valid"}
- inputPath: testdata/stale.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
- inputPath: testdata/missing-include.yaml
  healthStatus: {status: Degraded, message: "IncludeNotFound: include shop not found"}
- inputPath: testdata/orphaned.yaml
  healthStatus: {status: Degraded, message: "orphaned"}
- inputPath: testdata/service-comes-late.yaml
  now: "2026-03-02T10:01:00Z"
  healthStatus: {status: Progressing, message: "ServiceUnresolvedReference: service \"shop/web\" not found"}
- inputPath: testdata/service-comes-late.yaml
  now: "2026-03-02T10:02:00Z"
  healthStatus: {status: Degraded, message: "ServiceUnresolvedReference: service \"shop/web\" not found"}
- inputPath: testdata/delegated-secret-missing.yaml
  healthStatus: {status: Degraded, message: "SecretNotValid: Secret not found"}
  cause: [{kind: Secret, namespace: certs, name: wildcard}]
