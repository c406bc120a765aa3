apiVersion: kubevirt.io/v1
kind: VirtualMachineInstance
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
status:
  phase: Unknown
  nodeName: worker-1
