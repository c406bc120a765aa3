tests:
- inputPath: testdata/new.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
- inputPath: testdata/installing.yaml
  healthStatus: {status: Progressing, message: "Installing"}
- inputPath: testdata/up-to-date.yaml
  healthStatus: {status: Healthy, message: "Up to date: app.v1"}
- inputPath: testdata/upgrade-awaits-approval.yaml
  healthStatus: {status: Healthy, message: "app.v1 is installed; an upgrade awaits approval"}
- inputPath: testdata/install-awaits-approval.yaml
  healthStatus: {status: Progressing, message: "RequiresApproval"}
- inputPath: testdata/plan-lost.yaml
  healthStatus: {status: Degraded, message: "ReferencedInstallPlanNotFound"}
- inputPath: testdata/unresolvable.yaml
  healthStatus: {status: Degraded, message: "ConstraintsNotSatisfiable"}
- inputPath: testdata/upgrade-failed.yaml
  healthStatus: {status: Degraded, message: "UpgradeFailed"}
- inputPath: testdata/catalog-restarting.yaml
  now: "2026-03-02T10:01:00Z"
  healthStatus: {status: Progressing, message: "UnhealthyCatalogSourceFound"}
- inputPath: testdata/catalog-restarting.yaml
  now: "2026-03-02T10:02:00Z"
  healthStatus: {status: Degraded, message: "UnhealthyCatalogSourceFound"}
- inputPath: testdata/catalog-late.yaml
  now: "2026-03-02T10:02:00Z"
  healthStatus: {status: Degraded, message: "ConstraintsNotSatisfiable: no operators found from catalog tools in namespace shop"}
  cause: [{group: operators.coreos.com, kind: CatalogSource, name: tools}]
- inputPath: testdata/another-catalog-unreachable.yaml
  healthStatus: {status: Degraded, message: "ErrorPreventedResolution: error using catalogsource olm/community: connection refused"}
  cause: [{group: operators.coreos.com, kind: CatalogSource, namespace: olm, name: community}]
