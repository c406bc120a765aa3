apiVersion: ec2.services.k8s.aws/v1alpha1
kind: Subnet
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  vpcRef: {from: {name: main}}
status:
  conditions:
  - {type: ACK.ReferencesResolved, status: 'Unknown', reason: "the referenced resource is missing the target field. resource:VPC, namespace:shop, name:main, targetField:Status.VPCID", message: "Reference resolution failed", lastTransitionTime: '2026-03-02T10:00:00Z'}
