tests:
- inputPath: testdata/verified.yaml
  healthStatus: {status: Healthy, message: "Verified: Freight has been verified"}
- inputPath: testdata/promoting-after-a-failure.yaml
  healthStatus: {status: Progressing, message: "ActivePromotion: Promotion \"prod.01jq\" is currently Running"}
- inputPath: testdata/verifying.yaml
  healthStatus: {status: Progressing, message: "VerificationRunning: Freight is currently being verified"}
- inputPath: testdata/verification-failed.yaml
  healthStatus: {status: Degraded, message: "VerificationFailed: Metric \"error-rate\" assessed Failed due to failed (1) > failureLimit (0)"}
- inputPath: testdata/unhealthy.yaml
  healthStatus: {status: Degraded, message: "Unhealthy: Argo CD Application \"cart-prod\" in namespace \"argocd\" has health state \"Degraded\""}
  cause: [{group: argoproj.io, kind: Application, namespace: argocd, name: cart-prod}]
- inputPath: testdata/nothing-promoted-yet.yaml
  healthStatus: {status: Suspended, message: "NoFreight: Stage has no current Freight"}
- inputPath: testdata/promotion-errored.yaml
  healthStatus: {status: Degraded, message: "LastPromotionErrored: git push was refused"}
- inputPath: testdata/long-verification.yaml
  healthStatus: {status: Progressing, message: "VerificationRunning"}
- inputPath: testdata/refresh-unanswered.yaml
  healthStatus: {status: Progressing, message: "Waiting for the controller to answer the request to refresh"}
