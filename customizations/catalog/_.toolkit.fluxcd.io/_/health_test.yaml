tests:
- inputPath: testdata/new.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
  cause: [{group: apps, kind: Deployment, namespace: flux-system, name: kustomize-controller}]
- inputPath: testdata/applied.yaml
  healthStatus: {status: Healthy, message: "ReconciliationSucceeded: Applied revision main"}
- inputPath: testdata/stale.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
  cause: [{group: apps, kind: Deployment, namespace: flux-system, name: kustomize-controller}]
- inputPath: testdata/reconciling.yaml
  healthStatus: {status: Progressing, message: "Progressing: Running health checks"}
- inputPath: testdata/waiting-for-dependency.yaml
  healthStatus: {status: Progressing, message: "DependencyNotReady: base is not ready"}
  cause: [{group: kustomize.toolkit.fluxcd.io, kind: Kustomization, name: base}]
- inputPath: testdata/retrying.yaml
  healthStatus: {status: Degraded, message: "BuildFailed: no such file"}
- inputPath: testdata/stalled.yaml
  healthStatus: {status: Degraded, message: "UpgradeFailed: a hook failed"}
- inputPath: testdata/tested.yaml
  healthStatus: {status: Healthy, message: "TestSucceeded"}
- inputPath: testdata/suspended.yaml
  healthStatus: {status: Suspended, message: "Reconciliation is suspended"}
- inputPath: testdata/oci-repository.yaml
  healthStatus: {status: Healthy, message: "Settings only: Flux reports no status for this"}
- inputPath: testdata/alert.yaml
  healthStatus: {status: Healthy, message: "Settings only: Flux reports no status for this"}
- inputPath: testdata/source-not-ready.yaml
  now: "2026-03-02T10:01:00Z"
  healthStatus: {status: Progressing, message: "SourceNotReady: HelmChart 'shop/sample' has no artifact"}
- inputPath: testdata/source-not-ready.yaml
  now: "2026-03-02T10:02:00Z"
  healthStatus: {status: Degraded, message: "SourceNotReady: HelmChart 'shop/sample' has no artifact"}
- inputPath: testdata/new-revision.yaml
  healthStatus: {status: Progressing, message: "NewRevision: new upstream revision"}
- inputPath: testdata/fetch-retried.yaml
  healthStatus: {status: Degraded, message: "GitOperationFailed: authentication required"}
- inputPath: testdata/health-check-cancelled.yaml
  healthStatus: {status: Progressing, message: "HealthCheckCanceled: A new revision has come"}
- inputPath: testdata/no-artifact.yaml
  now: "2026-03-02T10:01:00Z"
  healthStatus: {status: Progressing, message: "ArtifactFailed: Source artifact not found"}
- inputPath: testdata/no-artifact.yaml
  now: "2026-03-02T10:02:00Z"
  healthStatus: {status: Degraded, message: "ArtifactFailed: Source artifact not found"}
- inputPath: testdata/health-check-retried.yaml
  healthStatus: {status: Degraded, message: "HealthCheckFailed: revision main@sha1:4f2a is being tried again"}
- inputPath: testdata/fix-being-checked.yaml
  healthStatus: {status: Progressing, message: "Progressing: Running health checks"}
- inputPath: testdata/repository-not-scanned.yaml
  now: "2026-03-02T10:01:00Z"
  healthStatus: {status: Progressing, message: "DependencyNotReady: no tags in database"}
- inputPath: testdata/repository-not-scanned.yaml
  now: "2026-03-02T10:02:00Z"
  healthStatus: {status: Degraded, message: "DependencyNotReady: no tags in database"}
- inputPath: testdata/controller-dead.yaml
  now: 2027-01-02T07:07:00Z
  healthStatus: {status: Progressing, message: "ReconcileRequested: Flux has yet to answer a request to reconcile"}
  cause: [{group: apps, kind: Deployment, namespace: flux-system, name: kustomize-controller}]
- inputPath: testdata/controller-dead.yaml
  now: 2027-01-02T07:21:48Z
  healthStatus: {status: Degraded, message: "Nothing has reconciled it since 2027-01-02T07:06:02Z, though it is due every 60s. Is its controller running?"}
  cause: [{group: apps, kind: Deployment, namespace: flux-system, name: kustomize-controller}]
- inputPath: testdata/request-unanswered.yaml
  now: 2027-01-02T07:19:00Z
  healthStatus: {status: Progressing, message: "ReconcileRequested: Flux has yet to answer a request to reconcile"}
  cause: [{group: apps, kind: Deployment, namespace: flux-system, name: source-controller}]
- inputPath: testdata/request-unanswered.yaml
  now: 2027-01-02T07:21:00Z
  healthStatus: {status: Degraded, message: "ReconcileRequested: Flux has yet to answer a request to reconcile"}
  cause: [{group: apps, kind: Deployment, namespace: flux-system, name: source-controller}]
- inputPath: testdata/wrong-path.yaml
  now: 2027-01-02T06:57:00Z
  healthStatus: {status: Degraded, message: "ArtifactFailed: kustomization path not found: stat /srv/kustomization-1598992895/nothere: no such file or directory"}
- inputPath: testdata/failed-hook.yaml
  now: 2027-01-02T06:52:42Z
  healthStatus: {status: Degraded, message: "InstallFailed: Helm install failed for release fl-helm/hook with chart app@1.0.0: failed pre-install: failed early due to stalled resources: [Job/fl-helm/hook-migrate status: 'Failed']"}
  cause: [{group: batch, kind: Job, name: hook-migrate}]
- inputPath: testdata/chart-before-its-repository.yaml
  now: 2027-01-02T06:58:04Z
  healthStatus: {status: Degraded, message: "SourceUnavailable: failed to get source: HelmRepository.source.toolkit.fluxcd.io \"charts\" not found"}
- inputPath: testdata/git-unreachable.yaml
  now: 2027-01-02T06:52:42Z
  healthStatus: {status: Degraded, message: "GitOperationFailed: failed to checkout and determine revision: unable to clone 'http://127.0.0.1:18599/git/repo.git': Get \"http://127.0.0.1:18599/git/repo.git/info/refs?service=git-upload-pack\": dial tcp 127.0.0.1:18599: connect: connection refused"}
- inputPath: testdata/missing-values.yaml
  now: 2027-01-02T06:52:42Z
  healthStatus: {status: Degraded, message: "ValuesError: could not resolve ConfigMap chart values reference 'fl-helm/absent' with key 'values.yaml': configmaps \"absent\" not found"}
- inputPath: testdata/no-artifact-retried.yaml
  now: 2027-01-02T12:32:47Z
  healthStatus: {status: Progressing, message: "NoSourceArtifact: no artifact available for HelmRepository source 'charts'"}
  cause: [{group: source.toolkit.fluxcd.io, kind: HelmRepository, name: charts}]
- inputPath: testdata/no-artifact-retried.yaml
  now: 2027-01-02T12:34:47Z
  healthStatus: {status: Degraded, message: "NoSourceArtifact: no artifact available for HelmRepository source 'charts'"}
  cause: [{group: source.toolkit.fluxcd.io, kind: HelmRepository, name: charts}]
- inputPath: testdata/source-in-another-namespace.yaml
  healthStatus: {status: Degraded, message: "ArtifactFailed: Source artifact not found, retrying in 30s"}
  cause: [{group: source.toolkit.fluxcd.io, kind: GitRepository, namespace: flux-system, name: repo}]
- inputPath: testdata/artifact-server-down.yaml
  healthStatus: {status: Degraded, message: "ArtifactFailed: failed to download archive: dial tcp 10.96.0.7:80: connect: connection refused"}
  cause: [{group: apps, kind: Deployment, namespace: flux-system, name: source-controller}]
- inputPath: testdata/second-dependency-not-ready.yaml
  healthStatus: {status: Progressing, message: "DependencyNotReady: dependency 'platform/crds' is not ready"}
  cause: [{group: kustomize.toolkit.fluxcd.io, kind: Kustomization, namespace: platform, name: crds}, {group: kustomize.toolkit.fluxcd.io, kind: Kustomization, name: base}]
- inputPath: testdata/dependency-misspelt.yaml
  healthStatus: {status: Progressing, message: "DependencyNotReady: dependency 'shop/base' not found: kustomizations.kustomize.toolkit.fluxcd.io \"base\" not found"}
- inputPath: testdata/health-check-names-one.yaml
  healthStatus: {status: Degraded, message: "HealthCheckFailed: health check failed after 1m0s: timeout waiting for: [Deployment/shop/web status: 'InProgress']"}
  cause: [{group: apps, kind: Deployment, name: web}]
- inputPath: testdata/health-check-of-a-release.yaml
  healthStatus: {status: Degraded, message: "HealthCheckFailed: health check failed after 5s: failed early due to stalled resources: [HelmRelease/data/db status: 'Failed']"}
  cause: [{group: helm.toolkit.fluxcd.io, kind: HelmRelease, namespace: data, name: db}]
- inputPath: testdata/health-check-in-another-cluster.yaml
  healthStatus: {status: Degraded, message: "HealthCheckFailed: health check failed after 1m0s: timeout waiting for: [Deployment/shop/web status: 'InProgress']"}
- inputPath: testdata/chart-not-ready.yaml
  healthStatus: {status: Degraded, message: "SourceNotReady: HelmChart 'flux-system/shop-sample' is not ready: does not have an artifact"}
  cause: [{group: source.toolkit.fluxcd.io, kind: HelmChart, namespace: flux-system, name: shop-sample}]
- inputPath: testdata/oci-chart-not-ready.yaml
  healthStatus: {status: Degraded, message: "SourceNotReady: OCIRepository 'shop/app' is not ready: does not have an artifact"}
  cause: [{group: source.toolkit.fluxcd.io, kind: OCIRepository, name: app}]
- inputPath: testdata/upgrade-timed-out.yaml
  healthStatus: {status: Degraded, message: "UpgradeFailed: Helm upgrade failed for release shop/sample with chart app@1.1.0: context deadline exceeded"}
  cause: [{group: apps, kind: Deployment, name: api}, {group: apps, kind: Deployment, name: web}]
- inputPath: testdata/template-error.yaml
  healthStatus: {status: Degraded, message: "UpgradeFailed: Helm upgrade failed for release shop/sample with chart app@1.1.0: execution error at (app/templates/a.yaml:11:42): image is required"}
- inputPath: testdata/policy-with-no-tags.yaml
  healthStatus: {status: Degraded, message: "DependencyNotReady: retrying in 30s error: no tags in database"}
  cause: [{group: image.toolkit.fluxcd.io, kind: ImageRepository, name: web}]
- inputPath: testdata/automation-cannot-clone.yaml
  healthStatus: {status: Degraded, message: "GitOperationFailed: failed to checkout source: unable to clone: connection refused"}
  cause: [{group: source.toolkit.fluxcd.io, kind: GitRepository, namespace: flux-system, name: repo}]
