apiVersion: kubevirt.io/v1
kind: VirtualMachine
metadata: {name: sample, namespace: shop, generation: 1, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  template:
    spec:
      volumes: [{name: init, cloudInitNoCloud: {}}, {name: root, dataVolume: {name: fedora}}]
status:
  printableStatus: DataVolumeError
