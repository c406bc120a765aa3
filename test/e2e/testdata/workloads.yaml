# Kubernetes' own kinds, as their controllers would have left them.
apiVersion: apps/v1
kind: Deployment
metadata: {name: checkout, namespace: shop, uid: checkout, generation: 7, labels: {team: payments}}
spec: {replicas: 2}
status:
  observedGeneration: 7
  replicas: 3
  updatedReplicas: 1
  readyReplicas: 2
  availableReplicas: 2
  conditions:
  - {type: Available, status: "True", reason: MinimumReplicasAvailable, lastTransitionTime: "2026-03-02T09:00:00Z"}
  - {type: Progressing, status: "True", reason: ReplicaSetUpdated, lastTransitionTime: "2026-03-02T09:40:00Z"}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: checkout-7d9c6b
  namespace: shop
  uid: checkout-7d9c6b
  generation: 1
  labels: {team: payments}
  ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: checkout, uid: checkout, controller: true}]
spec: {replicas: 1}
status: {observedGeneration: 1, replicas: 1}
---
apiVersion: v1
kind: Pod
metadata:
  name: checkout-7d9c6b-x2k4p
  namespace: shop
  uid: checkout-7d9c6b-x2k4p
  creationTimestamp: "2026-03-02T09:40:00Z"
  labels: {team: payments, app: checkout}
  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: checkout-7d9c6b, uid: checkout-7d9c6b, controller: true}]
spec:
  restartPolicy: Always
  nodeName: worker-1
  containers: [{name: checkout, image: "registry.example/checkout:7"}]
status:
  phase: Running
  startTime: "2026-03-02T09:40:01Z"
  conditions: [{type: Ready, status: "False", reason: ContainersNotReady, lastTransitionTime: "2026-03-02T09:40:01Z"}]
  containerStatuses:
  - name: checkout
    ready: false
    restartCount: 9
    state: {waiting: {reason: CrashLoopBackOff, message: back-off 5m0s restarting failed container}}
    lastState: {terminated: {exitCode: 137, reason: OOMKilled, startedAt: "2026-03-02T10:01:10Z", finishedAt: "2026-03-02T10:01:14Z"}}
---
apiVersion: v1
kind: Event
metadata: {name: checkout-7d9c6b-x2k4p.1, namespace: shop}
involvedObject: {apiVersion: v1, kind: Pod, namespace: shop, name: checkout-7d9c6b-x2k4p, uid: checkout-7d9c6b-x2k4p}
type: Warning
reason: BackOff
message: Back-off restarting failed container checkout
count: 41
lastTimestamp: "2026-03-02T10:01:20Z"
---
apiVersion: v1
kind: Service
metadata: {name: checkout, namespace: shop, creationTimestamp: "2026-03-02T09:00:00Z", labels: {team: payments}}
spec: {selector: {app: checkout}, ports: [{port: 80}]}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: storefront
  namespace: shop
  generation: 3
  labels: {team: web}
  annotations: {vitals.dev/expose: "true"}
spec: {replicas: 4}
status: {observedGeneration: 3, replicas: 4, updatedReplicas: 4, readyReplicas: 4, availableReplicas: 4}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: storefront, namespace: shop, labels: {team: web}}
spec: {minReplicas: 2, maxReplicas: 10, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: storefront}}
status:
  currentReplicas: 4
  desiredReplicas: 4
  conditions:
  - {type: AbleToScale, status: "True", reason: ReadyForNewScale, message: recommended size matches current size}
  - {type: ScalingActive, status: "True", reason: ValidMetricFound}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: storefront, namespace: shop, labels: {team: web}}
status: {loadBalancer: {ingress: [{hostname: shop.example.com}]}}
---
# No Service has this name.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: returns
  namespace: shop
  creationTimestamp: "2026-03-02T09:30:00Z"
  labels: {team: web}
  annotations: {vitals.dev/mute-until: "2099-01-01T00:00:00Z", vitals.dev/mute-reason: Not launched yet}
spec: {defaultBackend: {service: {name: returns-api, port: {number: 80}}}}
status: {loadBalancer: {ingress: [{hostname: returns.example.com}]}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: search, namespace: data, uid: search, generation: 5, labels: {team: data}}
spec: {replicas: 3, updateStrategy: {type: RollingUpdate}}
status:
  observedGeneration: 5
  replicas: 3
  readyReplicas: 2
  availableReplicas: 2
  updatedReplicas: 3
---
# Its Node has stopped reporting.
apiVersion: v1
kind: Pod
metadata:
  name: search-2
  namespace: data
  creationTimestamp: "2026-03-02T09:00:00Z"
  labels: {team: data}
  ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: search, uid: search, controller: true}]
spec:
  nodeName: worker-3
  volumes: [{name: index, persistentVolumeClaim: {claimName: search-2}}]
  containers: [{name: search, image: "registry.example/search:5"}]
status:
  phase: Running
  startTime: "2026-03-02T09:00:01Z"
  conditions:
  - {type: ContainersReady, status: "True", lastTransitionTime: "2026-03-02T09:00:30Z"}
  - {type: Ready, status: "False", lastTransitionTime: "2026-03-02T09:55:00Z"}
---
apiVersion: v1
kind: Node
metadata: {name: worker-3, creationTimestamp: "2026-03-01T08:00:00Z", labels: {team: platform}}
status:
  conditions:
  - {type: Ready, status: Unknown, reason: NodeStatusUnknown, message: Kubelet stopped posting node status., lastTransitionTime: "2026-03-02T09:55:00Z"}
---
apiVersion: v1
kind: Node
metadata: {name: worker-1, creationTimestamp: "2026-03-01T08:00:00Z", labels: {team: platform}}
status:
  conditions:
  - {type: Ready, status: "True", reason: KubeletReady, lastTransitionTime: "2026-03-01T08:00:20Z"}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: search-2, namespace: data, labels: {team: data}}
status: {phase: Bound}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: reindex, namespace: data, labels: {team: data}}
spec: {schedule: "15 3 * * *", suspend: true}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: log-shipper, namespace: platform, generation: 2, labels: {team: platform}}
spec: {updateStrategy: {type: RollingUpdate}}
status: {observedGeneration: 2, desiredNumberScheduled: 6, currentNumberScheduled: 6, updatedNumberScheduled: 6, numberReady: 6, numberAvailable: 6}
