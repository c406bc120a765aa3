apiVersion: longhorn.io/v1beta2
kind: Node
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
status:
  conditions:
  - {type: Ready, status: 'False', reason: KubernetesNodeNotReady, message: "Kubernetes node sample not ready: NodeStatusUnknown", lastTransitionTime: '2026-03-02T10:00:00Z'}
