apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  source: tools
  sourceNamespace: olm
status:
  conditions:
  - {type: ResolutionFailed, status: 'True', reason: ErrorPreventedResolution, message: "error using catalogsource olm/community: connection refused", lastTransitionTime: '2026-03-02T10:00:00Z'}
