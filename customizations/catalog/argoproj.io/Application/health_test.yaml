tests:
- inputPath: testdata/new.yaml
  now: "2027-01-02T12:17:52Z"
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
  cause: [{group: apps, kind: StatefulSet, name: argocd-application-controller}]
- inputPath: testdata/healthy.yaml
  now: "2027-01-02T12:16:59Z"
  healthStatus: {status: Healthy, message: "Argo CD reports Healthy"}
- inputPath: testdata/healthy.yaml
  now: "2027-01-02T12:31:58Z"
  healthStatus: {status: Healthy, message: "Argo CD reports Healthy"}
- inputPath: testdata/healthy.yaml
  now: "2027-01-02T12:31:59Z"
  healthStatus: {status: Degraded, message: "Nothing has reconciled it since 2027-01-02T12:15:59Z, though it is due every 3m. Is its controller running? This is no fault if timeout.reconciliation is longer"}
  cause: [{group: apps, kind: StatefulSet, name: argocd-application-controller}]
- inputPath: testdata/progressing.yaml
  now: "2027-01-02T12:05:45Z"
  healthStatus: {status: Progressing, message: "Argo CD reports Progressing"}
  cause: [{group: apps, kind: Deployment, namespace: cd-slow, name: web}]
- inputPath: testdata/missing.yaml
  now: "2027-01-02T12:16:59Z"
  healthStatus: {status: Missing, message: "It has not been synced yet"}
- inputPath: testdata/degraded.yaml
  now: "2027-01-02T12:16:59Z"
  healthStatus: {status: Degraded, message: "Argo CD reports Degraded"}
  cause: [{group: apps, kind: Deployment, namespace: cd-crash, name: web}]
- inputPath: testdata/comparison-error.yaml
  now: "2027-01-02T12:16:59Z"
  healthStatus: {status: Degraded, message: "ComparisonError: Failed to load target state: failed to generate manifest for source 1 of 1: rpc error: code = Unknown desc = failed to list refs: repository not found"}
- inputPath: testdata/no-project.yaml
  now: "2027-01-02T12:16:59Z"
  healthStatus: {status: Degraded, message: "InvalidSpecError: Application referencing project payments which does not exist"}
- inputPath: testdata/sync-failed.yaml
  now: "2027-01-02T12:16:59Z"
  healthStatus: {status: Degraded, message: "The last sync failed: Job/migrate: Job has reached the specified backoff limit"}
  cause: [{group: batch, kind: Job, namespace: cd-hook, name: migrate}]
- inputPath: testdata/post-sync-hook-failed.yaml
  now: "2027-01-02T12:16:59Z"
  healthStatus: {status: Degraded, message: "The last sync failed: Job/migrate: Job has reached the specified backoff limit"}
  cause: [{group: batch, kind: Job, namespace: cd-post-hook, name: migrate}]
- inputPath: testdata/out-of-retries.yaml
  now: "2027-01-02T12:16:59Z"
  healthStatus: {status: Degraded, message: "SyncError: Failed last sync attempt to [962efa6f6114a402018ffe06c3914e416867dd13]: one or more objects failed to apply, reason: Deployment.apps \"web\" is invalid: spec.replicas: Invalid value: -1: must be greater than or equal to 0 (retried 5 times)."}
- inputPath: testdata/sync-retried.yaml
  now: "2027-01-02T12:06:49Z"
  healthStatus: {status: Progressing, message: "SyncRetrying: Widget/w: The Kubernetes API could not find example.test/Widget for requested resource cd-for-ever/w. Make sure the \"Widget\" CRD is installed on the destination cluster."}
- inputPath: testdata/sync-retried.yaml
  now: "2027-01-02T12:07:02Z"
  healthStatus: {status: Degraded, message: "SyncRetrying: Widget/w: The Kubernetes API could not find example.test/Widget for requested resource cd-for-ever/w. Make sure the \"Widget\" CRD is installed on the destination cluster."}
- inputPath: testdata/mid-retry.yaml
  now: "2027-01-02T12:06:49Z"
  healthStatus: {status: Progressing, message: "SyncRetrying: Deployment/web: error when patching \"/dev/shm/413915825\": Deployment.apps \"web\" is invalid: spec.replicas: Invalid value: -1: must be greater than or equal to 0"}
- inputPath: testdata/mid-retry.yaml
  now: "2027-01-02T12:07:37Z"
  healthStatus: {status: Degraded, message: "SyncRetrying: Deployment/web: error when patching \"/dev/shm/413915825\": Deployment.apps \"web\" is invalid: spec.replicas: Invalid value: -1: must be greater than or equal to 0"}
- inputPath: testdata/sync-running.yaml
  now: "2027-01-02T12:16:59Z"
  healthStatus: {status: Progressing, message: "A sync is running: waiting for completion of hook batch/Job/migrate"}
  cause: [{group: batch, kind: Job, namespace: cd-long-hook, name: migrate}]
- inputPath: testdata/edited.yaml
  now: "2027-01-02T12:17:52Z"
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
  cause: [{group: apps, kind: StatefulSet, name: argocd-application-controller}]
- inputPath: testdata/edited.yaml
  now: "2027-01-02T12:40:00Z"
  healthStatus: {status: Degraded, message: "Nothing has reconciled it since 2027-01-02T12:14:44Z, though it is due every 3m. Is its controller running?"}
  cause: [{group: apps, kind: StatefulSet, name: argocd-application-controller}]
- inputPath: testdata/sync-requested.yaml
  now: "2027-01-02T12:17:52Z"
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
  cause: [{group: apps, kind: StatefulSet, name: argocd-application-controller}]
- inputPath: testdata/other-cluster.yaml
  now: "2027-01-02T12:16:59Z"
  healthStatus: {status: Healthy, message: "Argo CD reports Healthy"}
- inputPath: testdata/skipped.yaml
  healthStatus: {status: Suspended, message: "Reconciliation is skipped, so the status is not kept up"}
- inputPath: testdata/repo-server-down.yaml
  healthStatus: {status: Degraded, message: "ComparisonError: rpc error: code = Unavailable desc = connection error: dial tcp 10.96.0.9:8081: connect: connection refused"}
  cause: [{group: apps, kind: Deployment, namespace: argocd, name: argocd-repo-server}]
- inputPath: testdata/degraded-in-another-cluster.yaml
  healthStatus: {status: Degraded, message: "Argo CD reports Degraded: Deployment/web"}
