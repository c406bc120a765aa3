apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  gatewayClassName: envoy
  listeners:
  - {name: api, tls: {certificateRefs: [{name: api-tls}]}}
  - {name: web, tls: {certificateRefs: [{name: web-tls, namespace: certs}]}}
status:
  listeners:
  - name: web
    conditions:
    - {type: ResolvedRefs, status: 'False', reason: InvalidCertificateRef, observedGeneration: 1, lastTransitionTime: '2026-03-02T10:00:00Z'}
