package main

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/util/rand"

	"github.com/vitals/vitals/test/scene"
)

// A workload is a Deployment, StatefulSet or DaemonSet that Helm installed. All its times are ages.
type workload struct {
	kind, namespace, name, team string
	// ports are its container's, in YAML.
	ports    string
	recreate bool
	// revisions has the present one last. All pods are of that one.
	revisions []revision
	pods      []pod
}

type revision struct {
	number       int
	age          time.Duration
	tag, memory  string
	cause        string        // its kubernetes.io/change-cause, if any
	firstMadeAge time.Duration // set if a rollback reused its ReplicaSet
}

func (r revision) annotate(obj scene.Object) scene.Object {
	if r.cause != "" {
		obj = obj.With(`metadata: {annotations: {kubernetes.io/change-cause: %q}}`, r.cause)
	}
	return obj.With(`metadata: {annotations: {deployment.kubernetes.io/revision: "%d"}}`, r.number)
}

type pod struct {
	node string
	// downFor is how long it has not been ready, and fault says why. A pod with no fault serves.
	downFor time.Duration
	fault   func(scene.Object, workload) scene.Object
	// localPort, if set, is where the pod really listens, on loopback.
	localPort int
}

func on(nodes ...string) (pods []pod) {
	for _, node := range nodes {
		pods = append(pods, pod{node: node})
	}
	return pods
}

func object(apiVersion, kind, namespace, name string) scene.Object {
	return scene.New(apiVersion, kind, name).With(`metadata: {namespace: %s, creationTimestamp: %s ago}`, namespace, clusterAge)
}

// released is an object of the workload's Helm release.
func (w workload) released(apiVersion, kind, name string) scene.Object {
	return object(apiVersion, kind, w.namespace, name).With(`metadata: {labels: {%s, app.kubernetes.io/managed-by: Helm, helm.sh/chart: shop-app-1.4.0},
		annotations: {meta.helm.sh/release-name: %s, meta.helm.sh/release-namespace: %s}}`, w.labels(), w.name, w.namespace)
}

func (w workload) labels() string { return fmt.Sprintf("app: %s, team: %s", w.name, w.team) }

func (w workload) present() revision { return w.revisions[len(w.revisions)-1] }

func (w workload) image(r revision) string { return "registry.example/" + w.name + ":" + r.tag }

func (w workload) hash(r revision) string {
	return rand.SafeEncodeString(fmt.Sprint(crc32.ChecksumIEEE([]byte(w.image(r) + r.memory))))
}

// suffix looks like those that controllers give, and is the same on every run.
func suffix(seed string) string {
	sum := sha256.Sum256([]byte(seed))
	return rand.SafeEncodeString(base64.StdEncoding.EncodeToString(sum[:])[:5])
}

func (w workload) podName(i int) string {
	prefix := w.name + "-"
	switch w.kind {
	case "StatefulSet":
		return prefix + strconv.Itoa(i)
	case "Deployment":
		prefix += w.hash(w.present()) + "-"
	}
	return prefix + suffix(prefix+strconv.Itoa(i))
}

func (w workload) podSpec(r revision) string {
	return fmt.Sprintf(`restartPolicy: Always, containers: [{name: %s, image: %q, ports: [%s], resources: {limits: {memory: %s}}}]`, w.name, w.image(r), w.ports, r.memory)
}

func (w workload) service(name, port string) scene.Object {
	return w.released("v1", "Service", name).With(`spec: {type: ClusterIP, selector: {app: %s}, ports: [%s]}`, w.name, port)
}

func (w workload) ingress(host string) scene.Object {
	return w.released("networking.k8s.io/v1", "Ingress", w.name).With(`status: {loadBalancer: {ingress: [{ip: 192.0.2.10}]}},
		spec: {rules: [{host: %s, http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: %s, port: {name: http}}}}]}}]}`, host, w.name)
}

// objects gives the workload with its ReplicaSets and pods, as their controllers leave them.
func (w workload) objects() []scene.Object {
	r, ready, downFor := w.present(), len(w.pods), time.Duration(0)
	for _, p := range w.pods {
		if p.fault != nil {
			ready, downFor = ready-1, p.downFor
		}
	}
	top := w.released("apps/v1", w.kind, w.name).With(`status: {observedGeneration: %d}, metadata: {generation: %[1]d,
			managedFields: [{manager: helm, operation: Update, apiVersion: apps/v1, time: %s ago, fieldsType: FieldsV1, fieldsV1: {"f:spec": {"f:template": {"f:spec": {"f:containers": {}}}}}}]},
		spec: {selector: {matchLabels: {app: %s}}, template: {metadata: {labels: {%s}}, spec: {%s}}}`, r.number, r.age, w.name, w.labels(), w.podSpec(r))
	counts := fmt.Sprintf(`spec: {replicas: %d}, status: {replicas: %[1]d, readyReplicas: %d, availableReplicas: %[2]d}`, len(w.pods), ready)

	var below []scene.Object
	owner, hashLabel := top, "controller-revision-hash: "+w.name+"-"+w.hash(r)
	switch w.kind {
	case "DaemonSet":
		top = top.With(`spec: {updateStrategy: {type: RollingUpdate}}, status: {desiredNumberScheduled: %d, currentNumberScheduled: %[1]d, updatedNumberScheduled: %[1]d,
			numberReady: %d, numberAvailable: %[2]d, numberUnavailable: %d}`, len(w.pods), ready, len(w.pods)-ready)
	case "StatefulSet":
		top = top.With("%s", counts).With(`spec: {serviceName: %s, updateStrategy: {type: RollingUpdate}},
			status: {updatedReplicas: %d, currentReplicas: %[2]d, currentRevision: %[1]s-%[3]s, updateRevision: %[1]s-%[3]s}`, w.name, len(w.pods), w.hash(r))
	default:
		top = w.asDeployment(top.With("%s", counts), ready, downFor)
		for _, earlier := range w.revisions[:len(w.revisions)-1] {
			below = append(below, w.replicaSet(earlier).OwnedBy(top))
		}
		owner, hashLabel = w.replicaSet(r).OwnedBy(top).With("%s", counts), "pod-template-hash: "+w.hash(r)
		below = append(below, owner)
	}
	for i := range w.pods {
		below = append(below, w.pod(i).OwnedBy(owner).With(`metadata: {labels: {%s}}`, hashLabel))
	}
	return slices.Insert(below, 0, top)
}

func (w workload) asDeployment(top scene.Object, ready int, downFor time.Duration) scene.Object {
	r, strategy := w.present(), "RollingUpdate"
	if w.recreate {
		strategy = "Recreate"
	}
	available := fmt.Sprintf(`status: "True", reason: MinimumReplicasAvailable, lastTransitionTime: %s ago`, r.age)
	if ready < len(w.pods) {
		available = fmt.Sprintf(`status: "False", reason: MinimumReplicasUnavailable, message: Deployment does not have minimum availability., lastTransitionTime: %s ago`, downFor)
	}
	progress := "NewReplicaSetAvailable"
	if downFor >= r.age {
		progress = "ReplicaSetUpdated"
	}
	return r.annotate(top).With(`spec: {strategy: {type: %s}, progressDeadlineSeconds: 600},
		status: {updatedReplicas: %d, unavailableReplicas: %d, conditions: [{type: Available, %s},
			{type: Progressing, status: "True", reason: %s, lastTransitionTime: %s ago, lastUpdateTime: %s ago}]}`,
		strategy, len(w.pods), len(w.pods)-ready, available, progress, clusterAge, r.age)
}

// replicaSet has no pods.
func (w workload) replicaSet(r revision) scene.Object {
	return r.annotate(object("apps/v1", "ReplicaSet", w.namespace, w.name+"-"+w.hash(r))).With(`status: {observedGeneration: 1, replicas: 0},
		metadata: {generation: 1, creationTimestamp: %s ago, labels: {%s, pod-template-hash: %s}},
		spec: {replicas: 0, selector: {matchLabels: {app: %s, pod-template-hash: %[3]s}}, template: {metadata: {labels: {%[2]s, pod-template-hash: %[3]s}}, spec: {%[5]s}}}`,
		max(r.age, r.firstMadeAge), w.labels(), w.hash(r), w.name, w.podSpec(r))
}

func (w workload) pod(i int) scene.Object {
	r, p := w.present(), w.pods[i]
	address := fmt.Sprintf("10.244.%s.%d", p.node[len(p.node)-1:], 2+crc32.ChecksumIEEE([]byte(w.podName(i)))%250)
	if p.localPort != 0 {
		address, w.ports = "127.0.0.1", fmt.Sprintf("{name: grpc, containerPort: %d}", p.localPort)
	}
	running := object("v1", "Pod", w.namespace, w.podName(i)).With(`metadata: {creationTimestamp: %s ago, labels: {%s}}, spec: {nodeName: %s, %s},
		status: {phase: Running, startTime: %[1]s ago, podIP: %[5]s}`, r.age, w.labels(), p.node, w.podSpec(r), address)
	running = w.withContainer(running, true, r.age, fmt.Sprintf(`restartCount: 0, state: {running: {startedAt: %s ago}}`, r.age))
	if p.fault != nil {
		return p.fault(running, w)
	}
	return running
}

func (w workload) withContainer(pod scene.Object, ready bool, age time.Duration, status string) scene.Object {
	condition := map[bool]string{true: `status: "True"`, false: `status: "False", reason: ContainersNotReady`}[ready]
	return pod.With(`status: {containerStatuses: [{name: %s, image: %q, ready: %t, %s}], conditions: [{type: PodScheduled, status: "True", lastTransitionTime: %s ago},
		{type: ContainersReady, %s, lastTransitionTime: %s ago}, {type: Ready, %[6]s, lastTransitionTime: %[7]s ago}]}`,
		w.name, w.image(w.present()), ready, status, w.present().age, condition, age)
}

// lastCrashAge is how long ago each crashing container last ended.
const lastCrashAge = 40 * time.Second

// crashing has every pod exit two seconds after it starts.
func (w workload) crashing(age time.Duration, reason string, exitCode int) workload {
	w.pods = slices.Clone(w.pods)
	for i := range w.pods {
		w.pods[i].downFor, w.pods[i].fault = age, func(pod scene.Object, w workload) scene.Object {
			return w.withContainer(pod, false, age, fmt.Sprintf(`restartCount: 6, lastState: {terminated: {reason: %s, exitCode: %d, startedAt: %s ago, finishedAt: %s ago}},
				state: {waiting: {reason: CrashLoopBackOff, message: "back-off 5m0s restarting failed container=%s pod=%s_%s"}}`,
				reason, exitCode, lastCrashAge+2*time.Second, lastCrashAge, w.name, w.podName(i), w.namespace))
		}
	}
	return w
}

// without marks the pods on a dead Node, as the node controller does: only their Ready condition changes.
func (w workload) without(node string, age time.Duration) workload {
	w.pods = slices.Clone(w.pods)
	for i, p := range w.pods {
		if p.node == node {
			w.pods[i].downFor, w.pods[i].fault = age, func(pod scene.Object, w workload) scene.Object {
				return pod.With(`status: {conditions: [{type: PodScheduled, status: "True", lastTransitionTime: %s ago},
					{type: ContainersReady, status: "True", lastTransitionTime: %[1]s ago}, {type: Ready, status: "False", lastTransitionTime: %s ago}]}`, w.present().age, age)
			}
		}
	}
	return w
}
