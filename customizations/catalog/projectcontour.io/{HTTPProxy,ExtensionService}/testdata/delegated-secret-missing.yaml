apiVersion: projectcontour.io/v1
kind: HTTPProxy
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  virtualhost: {fqdn: shop.example.com, tls: {secretName: certs/wildcard}}
status:
  conditions:
  - type: Valid
    status: 'False'
    observedGeneration: 1
    lastTransitionTime: '2026-03-02T10:00:00Z'
    errors: [{type: TLSError, reason: SecretNotValid, message: Secret not found}]
