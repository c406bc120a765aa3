tests:
- inputPath: testdata/new.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
- inputPath: testdata/available.yaml
  healthStatus: {status: Healthy, message: "Available"}
- inputPath: testdata/only-synced.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
- inputPath: testdata/stale.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
- inputPath: testdata/creating.yaml
  healthStatus: {status: Progressing, message: "Creating"}
- inputPath: testdata/unavailable.yaml
  healthStatus: {status: Degraded, message: "Unavailable"}
- inputPath: testdata/deploying-distribution.yaml
  healthStatus: {status: Progressing, message: "Unavailable"}
- inputPath: testdata/reconcile-error.yaml
  healthStatus: {status: Degraded, message: "ReconcileError: access denied"}
- inputPath: testdata/async-failure.yaml
  healthStatus: {status: Degraded, message: "AsyncCreateFailure: name is taken"}
- inputPath: testdata/paused.yaml
  healthStatus: {status: Suspended, message: "Reconciliation is paused"}
- inputPath: testdata/provider-config.yaml
  healthStatus: {status: Healthy, message: "Settings only: there is nothing to wait for"}
- inputPath: testdata/composition.yaml
  healthStatus: {status: Healthy, message: "Settings only: there is nothing to wait for"}
- inputPath: testdata/managed-config.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
- inputPath: testdata/definition.yaml
  healthStatus: {status: Healthy, message: "WatchingCompositeResource"}
- inputPath: testdata/inactive-definition.yaml
  healthStatus: {status: Suspended, message: "Not activated"}
- inputPath: testdata/package-healthy.yaml
  healthStatus: {status: Healthy, message: "HealthyPackageRevision"}
- inputPath: testdata/package-unpacking.yaml
  healthStatus: {status: Progressing, message: "UnpackingPackage"}
- inputPath: testdata/package-not-found.yaml
  healthStatus: {status: Degraded, message: "UnpackingPackage: cannot unpack package"}
- inputPath: testdata/package-unhealthy.yaml
  healthStatus: {status: Degraded, message: "UnhealthyPackageRevision"}
- inputPath: testdata/schedule-paused.yaml
  healthStatus: {status: Suspended, message: "SchedulePaused"}
- inputPath: testdata/awaiting-activation.yaml
  healthStatus: {status: Suspended, message: "InactivePackageRevision"}
- inputPath: testdata/retired-revision.yaml
  healthStatus: {status: Suspended, message: "UnhealthyPackageRevision"}
- inputPath: testdata/lock-unresolved.yaml
  healthStatus: {status: Degraded, message: "DependencyResolutionFailed: no such version"}
- inputPath: testdata/ready-error.yaml
  healthStatus: {status: Degraded, message: "CreateFailed"}
- inputPath: testdata/unresolved-reference.yaml
  now: "2026-03-02T10:01:00Z"
  healthStatus: {status: Progressing, message: "ReconcileError: cannot resolve references: QueueURL: referenced field was empty"}
- inputPath: testdata/unresolved-reference.yaml
  now: "2026-03-02T10:02:00Z"
  healthStatus: {status: Degraded, message: "ReconcileError: cannot resolve references: QueueURL: referenced field was empty"}
- inputPath: testdata/updating.yaml
  healthStatus: {status: Progressing, message: "Ongoing: the provider is applying a change"}
- inputPath: testdata/package-starting.yaml
  now: "2026-03-02T10:01:00Z"
  healthStatus: {status: Progressing, message: "UnhealthyPackageRevision: provider package deployment is unavailable"}
- inputPath: testdata/package-starting.yaml
  now: "2026-03-02T10:02:00Z"
  healthStatus: {status: Degraded, message: "UnhealthyPackageRevision: provider package deployment is unavailable"}
- inputPath: testdata/bad-signature.yaml
  healthStatus: {status: Degraded, message: "SignatureVerificationFailed: no matching signatures"}
- inputPath: testdata/activation-failed.yaml
  healthStatus: {status: Degraded, message: "Unhealthy: failed to activate 1 of 4 ManagedResourceDefinitions"}
- inputPath: testdata/slow-to-make.yaml
  now: "2026-03-02T10:20:00Z"
  healthStatus: {status: Progressing, message: "Creating"}
- inputPath: testdata/request-unanswered.yaml
  healthStatus: {status: Progressing, message: "Waiting for the provider to answer the request to reconcile"}
- inputPath: testdata/claim-waiting.yaml
  healthStatus: {status: Progressing, message: "Waiting: Claim is waiting for composite resource to become Ready"}
  cause: [{group: aws.platform.upbound.io, kind: XSQLInstance, name: sample-x7k2p}]
