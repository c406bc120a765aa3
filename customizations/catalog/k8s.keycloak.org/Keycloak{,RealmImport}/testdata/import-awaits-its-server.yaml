apiVersion: k8s.keycloak.org/v2alpha1
kind: KeycloakRealmImport
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  keycloakCRName: sso
status:
  conditions:
  - {type: HasErrors, status: 'True', message: Deployment not yet ready, lastTransitionTime: '2026-03-02T10:00:00Z'}
