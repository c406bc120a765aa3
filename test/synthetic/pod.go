package synthetic

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// PodState says how a pod differs from one that has run and been ready since its revision came out.
type PodState struct {
	// Revision is that of its template; Revisions by default. Each revision's pods have their own names.
	Revision int
	// Since is when it came into this state.
	Since time.Time
	// Creating is a new pod whose containers have not started.
	Creating bool
	// PullFailure is ErrImagePull or ImagePullBackOff, for a Creating pod whose registry refuses connections.
	PullFailure string
	// Unready is a running pod that is not Ready, as on a Node that is lost.
	Unready bool
	// NotServing has its first container fail its readiness probe.
	NotServing bool
	// Crashing puts its first container in CrashLoopBackOff, after so many Restarts.
	Crashing bool
	Restarts int
}

// Pod gives the workload's i-th pod.
func (w *Workload) Pod(i int, state PodState) string {
	return w.pod(w.template(cmp.Or(state.Revision, Revisions)), i, state)
}

// NodeOf gives the number of the Node that the i-th pod is on.
func (w *Workload) NodeOf(i int) int {
	if w.Daemon {
		return i
	}
	return w.cluster.random("placement", w.index, i).IntN(w.cluster.Nodes)
}

// identity draws the first of a pod's random values.
func (w *Workload) identity(t template, i int) (r random, prefix, name, uid string) {
	r, prefix = w.cluster.random("Pod", t.hash, i), w.Name+"-"+t.hash+"-"
	if w.Daemon {
		prefix = w.Name + "-"
	}
	return r, prefix, prefix + distinctSuffix(31*w.index+200_000*t.revision+i), r.uid()
}

var podStatusFields = `{"f:status":{` + conditionFields(fields("lastProbeTime", "lastTransitionTime", "status", "type"), "ContainersReady", "Initialized", "PodReadyToStartContainers", "Ready") +
	"," + fields("containerStatuses", "hostIP", "hostIPs", "phase", "podIP", "podIPs", "startTime") + `}}`

func (w *Workload) pod(t template, i int, state PodState) string {
	r, prefix, name, uid := w.identity(t, i)
	created := t.created.Add(r.age(0, 20*time.Hour))
	if state.Creating {
		created = cmp.Or(state.Since, created)
	}
	owner, hash := ownedBy("ReplicaSet", prefix[:len(prefix)-1], t.ownerUID), "pod-template-hash"
	if w.Daemon {
		owner, hash = ownedBy("DaemonSet", w.Name, w.uid), "controller-revision-hash"
	}
	node, token := w.NodeOf(i), "kube-api-access-"+r.suffix(5)
	return `{"kind":"Pod","apiVersion":"v1","metadata":{` + w.metadata(name, uid, 1, created) + `,"generateName":"` + prefix +
		`","labels":{` + t.labels + `,"` + hash + `":"` + t.hash + `"},"annotations":{` + t.annotations + `},` + owner + `,"managedFields":[` +
		managed("kube-controller-manager", "v1", stamp(created), "", t.fields()) + "," + managed("kubelet", "v1", stamp(created.Add(time.Minute)), "status", podStatusFields) +
		`]},"spec":{` + w.spec(t, token) + `,"nodeName":"` + NodeName(node) + `","tolerations":[` +
		`{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},` +
		`{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}],` +
		`"priority":0,"enableServiceLinks":true,"preemptionPolicy":"PreemptLowerPriority"},"status":{` + r.podStatus(t, name, node, created, state) + `}}`
}

func (r random) podStatus(t template, name string, node int, created time.Time, state PodState) string {
	running := created.Add(r.age(2*time.Second, 20*time.Second))
	since := cmp.Or(state.Since, running.Add(r.age(time.Second, 40*time.Second)))
	address := fmt.Sprintf("100.%d.%d.%d", 64+node/256, node%256, r.between(2, 254))
	phase, ready, addresses := "Running", `"True"`, `"podIP":"`+address+`","podIPs":[{"ip":"`+address+`"}],`
	if state.Creating {
		phase, addresses, running = "Pending", "", created
	}
	if state.Creating || state.NotServing || state.Crashing {
		ready = `"False","reason":"ContainersNotReady","message":"containers with unready status: [` + t.containers[0].name + `]"`
	}
	podReady := ready
	if state.Unready {
		podReady = `"False"`
	}
	condition := func(name, status string, at time.Time) string {
		return `{"type":"` + name + `","observedGeneration":1,"status":` + status + `,"lastProbeTime":null,"lastTransitionTime":"` + stamp(at) + `"}`
	}
	statuses := join(len(t.containers), func(i int) string {
		c, id := t.containers[i], `"containerd://`+r.hex(64)+`"`
		now, last, restarts, up := `"running":{"startedAt":"`+stamp(running)+`"}`, "", 0, true
		switch {
		case state.PullFailure != "":
			now, id, up = fmt.Sprintf(`"waiting":{"reason":%q,"message":%q}`, state.PullFailure, c.refusedPull(state.PullFailure)), `""`, false
		case state.Creating:
			now, id, up = `"waiting":{"reason":"ContainerCreating"}`, `""`, false
		case state.Crashing && i == 0:
			now = fmt.Sprintf(`"waiting":{"reason":"CrashLoopBackOff","message":"back-off 5m0s restarting failed container=%s pod=%s"}`, c.name, name)
			last = fmt.Sprintf(`"terminated":{"exitCode":1,"reason":"Error","startedAt":%q,"finishedAt":%q,"containerID":%s}`, stamp(since.Add(-time.Second)), stamp(since), id)
			restarts, up = state.Restarts, false
		}
		return `{"name":"` + c.name + `","state":{` + now + `},"lastState":{` + last + `},"ready":` + strconv.FormatBool(up && (i > 0 || !state.NotServing)) + `,"restartCount":` + strconv.Itoa(restarts) +
			`,"image":"` + c.image() + `","imageID":"` + c.repository + `@sha256:` + c.digest + `","containerID":` + id + `,"started":` + strconv.FormatBool(up) + `}`
	})
	return `"observedGeneration":1,"phase":"` + phase + `","conditions":[` + condition("PodReadyToStartContainers", `"True"`, running) + "," + condition("Initialized", `"True"`, created) + "," +
		condition("Ready", podReady, since) + "," + condition("ContainersReady", ready, since) + "," + condition("PodScheduled", `"True"`, created) +
		`],"hostIP":"` + nodeAddress(node) + `","hostIPs":[{"ip":"` + nodeAddress(node) + `"}],` + addresses + `"startTime":"` + stamp(created) +
		`","containerStatuses":[` + statuses + `],"qosClass":"Burstable"`
}

// refusedPull is what the kubelet and containerd say while the registry refuses connections.
func (c container) refusedPull(reason string) string {
	host, path, _ := strings.Cut(c.repository, "/")
	message := fmt.Sprintf(`failed to pull and unpack image %q: failed to resolve reference %[1]q: failed to do request: `+
		`Head "https://%s/v2/%s/manifests/%s": dial tcp 192.0.2.10:443: connect: connection refused`, c.image(), host, path, c.tag)
	if reason == "ImagePullBackOff" {
		return fmt.Sprintf("Back-off pulling image %q: ErrImagePull: %s", c.image(), message)
	}
	return message
}

// Warning gives an Event about the i-th pod's readiness probe. Each serial number gives another Event.
func (w *Workload) Warning(i, serial int, at time.Time) string {
	_, _, pod, uid := w.identity(w.template(Revisions), i)
	r, node := w.cluster.random("Event", uid, serial), NodeName(w.NodeOf(i))
	return fmt.Sprintf(`{"kind":"Event","apiVersion":"v1","metadata":{"name":"%s.%s","namespace":%q,"uid":%q,"resourceVersion":"%d","creationTimestamp":%q,"managedFields":[%s]},`+
		`"involvedObject":{"kind":"Pod","namespace":%[3]q,"name":%[1]q,"uid":%[8]q,"apiVersion":"v1","fieldPath":"spec.containers{%s}"},"reason":"Unhealthy",`+
		`"message":"Readiness probe failed: Get \"http://100.64.%d.%d:%d/readyz\": context deadline exceeded (Client.Timeout exceeded while awaiting headers)",`+
		`"source":{"component":"kubelet","host":%q},"firstTimestamp":%[6]q,"lastTimestamp":%[6]q,"count":1,"type":"Warning","eventTime":null,"reportingComponent":"kubelet","reportingInstance":%[13]q}`,
		pod, r.hex(16), w.Namespace, r.uid(), r.version(), stamp(at),
		managed("kubelet", "v1", stamp(at), "", "{"+fields("count", "firstTimestamp", "involvedObject", "lastTimestamp", "message", "reason", "source", "type")+"}"),
		uid, w.containers[0].name, r.IntN(256), r.IntN(256), w.port, node)
}
