apiVersion: serving.knative.dev/v1
kind: Route
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  traffic: [{revisionName: web-00002, percent: 100}]
status:
  conditions:
  - {type: Ready, status: 'False', reason: RevisionMissing, message: "Revision \"web-00002\" failed to become ready.", lastTransitionTime: '2026-03-02T10:00:00Z'}
