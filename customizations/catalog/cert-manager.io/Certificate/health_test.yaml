tests:
- inputPath: testdata/new.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
  cause: [{group: apps, kind: Deployment, namespace: cert-manager, name: cert-manager}]
- inputPath: testdata/issuing.yaml
  healthStatus: {status: Progressing, message: "DoesNotExist"}
- inputPath: testdata/ready.yaml
  healthStatus: {status: Healthy, message: "Ready: Certificate is up to date"}
- inputPath: testdata/stale.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
  cause: [{group: apps, kind: Deployment, namespace: cert-manager, name: cert-manager}]
- inputPath: testdata/renewing.yaml
  healthStatus: {status: Progressing, message: "Renewing"}
- inputPath: testdata/renewal-failed.yaml
  healthStatus: {status: Degraded, message: "Failed: the order is invalid"}
- inputPath: testdata/expired.yaml
  healthStatus: {status: Degraded, message: "Expired"}
- inputPath: testdata/not-ready.yaml
  healthStatus: {status: Degraded, message: "IncorrectIssuer"}
- inputPath: testdata/outlived.yaml
  now: "2026-03-02T10:00:00Z"
  healthStatus: {status: Healthy, message: "Ready: Certificate is up to date"}
- inputPath: testdata/outlived.yaml
  now: "2026-03-06T09:00:00Z"
  healthStatus: {status: Degraded, message: "RenewalOverdue: renewal was due at 2026-03-06T08:00:00Z and has not started"}
  cause: [{group: apps, kind: Deployment, namespace: cert-manager, name: cert-manager}]
- inputPath: testdata/outlived.yaml
  now: "2026-04-05T08:00:00Z"
  healthStatus: {status: Degraded, message: "Expired: the certificate expired at 2026-04-05T08:00:00Z"}
- inputPath: testdata/issued-by-apply.yaml
  healthStatus: {status: Healthy, message: "Ready: Certificate is up to date"}
- inputPath: testdata/not-yet-issuing.yaml
  now: "2026-03-02T10:01:00Z"
  healthStatus: {status: Progressing, message: "DoesNotExist: There is no Secret"}
- inputPath: testdata/not-yet-issuing.yaml
  now: "2026-03-02T10:02:00Z"
  healthStatus: {status: Degraded, message: "DoesNotExist: There is no Secret"}
- inputPath: testdata/retrying.yaml
  now: "2026-03-02T10:01:00Z"
  healthStatus: {status: Progressing, message: "Failed: issuing failed at 2026-03-02T09:00:00Z, and the retry has not succeeded"}
- inputPath: testdata/retrying.yaml
  now: "2026-03-02T10:02:00Z"
  healthStatus: {status: Degraded, message: "Failed: issuing failed at 2026-03-02T09:00:00Z, and the retry has not succeeded"}
- inputPath: testdata/failed-before-an-edit.yaml
  now: "2026-03-02T10:00:00Z"
  healthStatus: {status: Healthy, message: "Ready: Certificate is up to date"}
- inputPath: testdata/failed-before-an-edit.yaml
  now: "2026-03-06T08:00:00Z"
  healthStatus: {status: Degraded, message: "Failed: the order is invalid"}
- inputPath: testdata/first-issued.yaml
  now: 2027-01-02T06:52:42Z
  healthStatus: {status: Healthy, message: "Ready: Certificate is up to date and has not expired"}
- inputPath: testdata/awaits-an-external-issuer.yaml
  healthStatus: {status: Progressing, message: "DoesNotExist: Issuing certificate as Secret does not exist"}
  cause: [{group: awspca.cert-manager.io, kind: AWSPCAClusterIssuer, name: pca}]
- inputPath: testdata/request-refused.yaml
  healthStatus: {status: Degraded, message: "Failed: The certificate request has failed to complete and will be retried: the name is not allowed"}
