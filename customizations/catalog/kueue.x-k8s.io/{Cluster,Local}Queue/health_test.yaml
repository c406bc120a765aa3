tests:
# Recorded from Kueue 0.19.2.
- inputPath: testdata/clusterqueue-active.yaml
  healthStatus: {status: Healthy, message: "Ready: Can admit new workloads"}
- inputPath: testdata/clusterqueue-flavor-missing.yaml
  now: "2027-01-02T12:16:46Z"
  healthStatus: {status: Progressing, message: "FlavorNotFound: Can't admit new workloads: references missing ResourceFlavor(s): kueue-late."}
- inputPath: testdata/clusterqueue-flavor-missing.yaml
  now: "2027-01-02T12:18:46Z"
  healthStatus: {status: Degraded, message: "FlavorNotFound: Can't admit new workloads: references missing ResourceFlavor(s): kueue-late."}
- inputPath: testdata/clusterqueue-held.yaml
  healthStatus: {status: Suspended, message: "Stopped: Can't admit new workloads: is stopped."}
- inputPath: testdata/clusterqueue-edit-unanswered.yaml
  healthStatus: {status: Progressing, message: "Waiting for the operator to report on the current spec"}
- inputPath: testdata/localqueue-cluster-queue-missing.yaml
  now: "2027-01-02T12:16:31Z"
  healthStatus: {status: Progressing, message: "ClusterQueueDoesNotExist: Can't submit new workloads to clusterQueue"}
- inputPath: testdata/localqueue-cluster-queue-missing.yaml
  now: "2027-01-02T12:18:31Z"
  healthStatus: {status: Degraded, message: "ClusterQueueDoesNotExist: Can't submit new workloads to clusterQueue"}
- inputPath: testdata/clusterqueue-check-inactive.yaml
  healthStatus: {status: Degraded, message: "AdmissionCheckInactive: Can't admit new workloads: references inactive AdmissionCheck(s): capacity,remote."}
  cause: [{group: kueue.x-k8s.io, kind: AdmissionCheck, name: capacity}, {group: kueue.x-k8s.io, kind: AdmissionCheck, name: remote}]
