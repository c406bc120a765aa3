tests:
- inputPath: testdata/new.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
- inputPath: testdata/ready.yaml
  healthStatus: {status: Healthy, message: "ACMEAccountRegistered"}
- inputPath: testdata/no-key.yaml
  healthStatus: {status: Degraded, message: "ErrGetKeyPair: secret not found"}
- inputPath: testdata/no-key-pair.yaml
  now: "2026-03-02T10:01:00Z"
  healthStatus: {status: Progressing, message: "ErrGetKeyPair: secret \"root-ca\" not found"}
  cause: [{kind: Secret, name: root-ca}]
- inputPath: testdata/no-key-pair.yaml
  now: "2026-03-02T10:02:00Z"
  healthStatus: {status: Degraded, message: "ErrGetKeyPair: secret \"root-ca\" not found"}
  cause: [{kind: Secret, name: root-ca}]
- inputPath: testdata/acme-unreachable.yaml
  now: 2027-01-02T06:57:00Z
  healthStatus: {status: Degraded, message: "ErrRegisterACMEAccount: Failed to register ACME account: Get \"https://127.0.0.1:18599/dir\": dial tcp 127.0.0.1:18599: connect: connection refused"}
- inputPath: testdata/cluster-issuer-no-key-pair.yaml
  healthStatus: {status: Degraded, message: "ErrGetKeyPair: Error getting keypair for CA issuer: secrets \"root-ca\" not found"}
  cause: [{kind: Secret, namespace: cert-manager, name: root-ca}]
