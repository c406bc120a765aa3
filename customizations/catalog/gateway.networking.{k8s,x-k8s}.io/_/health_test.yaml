tests:
- inputPath: testdata/new.yaml
  healthStatus: {status: Progressing, message: "Pending"}
- inputPath: testdata/only-accepted.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
- inputPath: testdata/programmed.yaml
  healthStatus: {status: Healthy, message: "Programmed"}
- inputPath: testdata/no-address-yet.yaml
  healthStatus: {status: Progressing, message: "AddressNotAssigned"}
- inputPath: testdata/unusable-address.yaml
  healthStatus: {status: Degraded, message: "AddressNotUsable"}
- inputPath: testdata/stale.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
- inputPath: testdata/listener-conflict.yaml
  healthStatus: {status: Degraded, message: "Listener https: HostnameConflict"}
- inputPath: testdata/class-accepted.yaml
  healthStatus: {status: Healthy, message: "Accepted"}
- inputPath: testdata/class-invalid.yaml
  healthStatus: {status: Degraded, message: "InvalidParameters"}
- inputPath: testdata/route-new.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
- inputPath: testdata/route-accepted.yaml
  healthStatus: {status: Healthy, message: "Accepted is True"}
- inputPath: testdata/route-without-backend.yaml
  healthStatus: {status: Degraded, message: "edge: BackendNotFound"}
- inputPath: testdata/route-moved.yaml
  healthStatus: {status: Healthy, message: "Accepted is True"}
- inputPath: testdata/route-stale.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
- inputPath: testdata/policy-rejected.yaml
  healthStatus: {status: Degraded, message: "edge: NoValidCACertificate"}
- inputPath: testdata/grant.yaml
  healthStatus: {status: "", message: ""}
- inputPath: testdata/not-reconciled.yaml
  now: "2026-03-02T10:01:00Z"
  healthStatus: {status: Progressing, message: "edge: ReconciliationFailed: the backend has no network endpoint group"}
- inputPath: testdata/not-reconciled.yaml
  now: "2026-03-02T10:02:00Z"
  healthStatus: {status: Degraded, message: "edge: ReconciliationFailed: the backend has no network endpoint group"}
- inputPath: testdata/backend-comes-late.yaml
  now: "2026-03-02T10:01:00Z"
  healthStatus: {status: Progressing, message: "edge: BackendNotFound: no Service web"}
- inputPath: testdata/backend-comes-late.yaml
  now: "2026-03-02T10:02:00Z"
  healthStatus: {status: Degraded, message: "edge: BackendNotFound: no Service web"}
- inputPath: testdata/not-allowed.yaml
  now: "2026-03-02T10:00:00Z"
  healthStatus: {status: Degraded, message: "edge: NotAllowedByListeners"}
- inputPath: testdata/certificate-comes-late.yaml
  now: "2026-03-02T10:01:00Z"
  healthStatus: {status: Progressing, message: "Listener https: InvalidCertificateRef: no Secret web-tls"}
- inputPath: testdata/certificate-comes-late.yaml
  now: "2026-03-02T10:02:00Z"
  healthStatus: {status: Degraded, message: "Listener https: InvalidCertificateRef: no Secret web-tls"}
- inputPath: testdata/proxy-starting.yaml
  now: "2026-03-02T10:01:00Z"
  healthStatus: {status: Progressing, message: "NoResources: No replica is available"}
- inputPath: testdata/proxy-starting.yaml
  now: "2026-03-02T10:02:00Z"
  healthStatus: {status: Degraded, message: "NoResources: No replica is available"}
- inputPath: testdata/parameters-late.yaml
  now: "2026-03-02T10:01:00Z"
  healthStatus: {status: Progressing, message: "InvalidParameters: failed to find the proxy settings"}
- inputPath: testdata/parameters-late.yaml
  now: "2026-03-02T10:02:00Z"
  healthStatus: {status: Degraded, message: "InvalidParameters: failed to find the proxy settings"}
- inputPath: testdata/no-ready-listener.yaml
  healthStatus: {status: Degraded, message: "edge: NoReadyListeners"}
  cause: [{group: gateway.networking.k8s.io, kind: Gateway, namespace: ingress, name: edge}]
- inputPath: testdata/awaits-its-class.yaml
  healthStatus: {status: Progressing, message: "Pending: Waiting for controller"}
  cause: [{group: gateway.networking.k8s.io, kind: GatewayClass, name: envoy}]
- inputPath: testdata/one-listener-lacks-its-secret.yaml
  healthStatus: {status: Degraded, message: "Listener web: InvalidCertificateRef"}
  cause: [{kind: Secret, namespace: certs, name: web-tls}]
