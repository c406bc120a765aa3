tests:
- inputPath: testdata/new.yaml
  healthStatus: {status: Progressing, message: "Waiting for the snapshot to be taken"}
- inputPath: testdata/ready.yaml
  healthStatus: {status: Healthy, message: "Ready to use"}
- inputPath: testdata/failed.yaml
  healthStatus: {status: Degraded, message: "the volume is gone"}
- inputPath: testdata/write-conflict.yaml
  now: "2026-03-02T10:01:00Z"
  healthStatus: {status: Progressing, message: "Failed to update the content: the object has been modified"}
- inputPath: testdata/write-conflict.yaml
  now: "2026-03-02T10:02:00Z"
  healthStatus: {status: Degraded, message: "Failed to update the content: the object has been modified"}
- inputPath: testdata/uploading.yaml
  healthStatus: {status: Progressing, message: "The snapshot is taken, and not yet ready to use"}
- inputPath: testdata/content-failed.yaml
  healthStatus: {status: Degraded, message: "Failed to check and update snapshot content: failed to take snapshot of the volume: quota reached"}
  cause: [{group: snapshot.storage.k8s.io, kind: VolumeSnapshotContent, name: snapcontent-1}]
- inputPath: testdata/claim-unbound.yaml
  healthStatus: {status: Degraded, message: "Failed to create snapshot content with error the PVC data is not yet bound to a PV, will not attempt to take a snapshot"}
  cause: [{kind: PersistentVolumeClaim, name: data}]
