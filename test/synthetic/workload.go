package synthetic

import (
	"cmp"
	"fmt"
	"strconv"
	"time"
)

// Revisions is the number of a Deployment's ReplicaSets, and so the revision of its pods.
const Revisions = 3

// Registry is the host of every image.
const Registry = "registry.example"

// Workload makes the objects of one application.
type Workload struct {
	Namespace, Name string
	Replicas        int
	// Daemon makes its pods a DaemonSet's, with the i-th on the i-th Node.
	Daemon bool
	// AvailabilityChanged is when its Deployment last became available or unavailable. By default, that is when its rollout ended.
	AvailabilityChanged time.Time

	cluster          Cluster
	index, port      int
	uid              string
	selector, labels string // members of a JSON object
	containers       []container
}

// Workload gives the i-th workload. One past the cluster's last is as good, and is not among its objects.
func (c Cluster) Workload(i int) *Workload {
	c = c.withDefaults()
	r := c.random("workload", i)
	app := r.word() + "-" + r.word()
	w := &Workload{
		Namespace: NamespaceName(i % c.Namespaces), Name: app + "-" + strconv.Itoa(i), Replicas: c.Replicas,
		cluster: c, index: i, port: r.between(3000, 9999), uid: r.uid(),
	}
	w.selector = fmt.Sprintf(`"app.kubernetes.io/instance":%q,"app.kubernetes.io/name":%q`, w.Name, app)
	w.labels = fmt.Sprintf(`%s,"team":%q`, w.selector, r.word())
	hasSidecar, variables := r.IntN(4) == 0, r.between(4, 24)
	if hasSidecar {
		variables = r.between(3, 8)
	}
	w.containers = []container{r.container(app, Registry+"/"+r.word()+"/"+app, w.port, variables)}
	if hasSidecar {
		sidecar := r.container(r.word()+"-agent", Registry+"/platform/"+r.word(), w.port+1, r.between(2, 4))
		sidecar.tag, sidecar.digest = r.release(), r.hex(64)
		w.containers = append(w.containers, sidecar)
	}
	return w
}

// Broken reports whether the workload's first pod is in a crash loop.
func (w *Workload) Broken() bool {
	return w.cluster.BrokenEvery > 0 && w.index%w.cluster.BrokenEvery == w.cluster.BrokenEvery-1
}

// Objects gives the Deployment, its ReplicaSets, its Service and its pods.
func (w *Workload) Objects() []string {
	ready, first := w.Replicas, PodState{}
	if w.Broken() {
		ready, first = ready-1, PodState{Restarts: 12, Crashing: true}
	}
	objects := []string{w.Deployment(ready), w.Service()}
	for revision := 1; revision <= Revisions; revision++ {
		objects = append(objects, w.ReplicaSet(revision, ready))
	}
	current := w.template(Revisions)
	objects = append(objects, w.pod(current, 0, first))
	for i := 1; i < w.Replicas; i++ {
		objects = append(objects, w.pod(current, i, PodState{}))
	}
	return objects
}

// metadata gives the members that every object of the workload has.
func (w *Workload) metadata(name, uid string, generation int, created time.Time) string {
	return fmt.Sprintf(`"name":%q,"namespace":%q,"uid":%q,"resourceVersion":"%d","generation":%d,"creationTimestamp":%q`,
		name, w.Namespace, uid, w.cluster.random(uid).version(), generation, stamp(created))
}

func ownedBy(kind, name, uid string) string {
	return fmt.Sprintf(`"ownerReferences":[{"apiVersion":"apps/v1","kind":%q,"name":%q,"uid":%q,"controller":true,"blockOwnerDeletion":true}]`, kind, name, uid)
}

// controller gives a Deployment, a ReplicaSet or a DaemonSet.
func controller(kind, metadata, manager string, t template, spec, status string) string {
	at := stamp(t.created)
	return `{"kind":"` + kind + `","apiVersion":"apps/v1","metadata":{` + metadata + `,"managedFields":[` +
		managed(manager, "apps/v1", at, "", `{"f:metadata":{`+labelFields+`},"f:spec":{`+fields("replicas", "selector")+`,"f:template":`+t.fields()+`}}`) + "," +
		managed("kube-controller-manager", "apps/v1", at, "status", `{"f:status":{`+fields("availableReplicas", "observedGeneration", "readyReplicas", "replicas")+`}}`) +
		`]},"spec":{` + spec + `},"status":{` + status + `}}`
}

// Deployment has finished its last rollout, and has so many pods that are ready.
func (w *Workload) Deployment(ready int) string {
	t := w.template(Revisions)
	rolledOut := t.created.Add(2 * time.Minute)
	available, unavailable := `"status":"True","reason":"MinimumReplicasAvailable","message":"Deployment has minimum availability."`, ""
	if ready < w.Replicas-w.Replicas/4 {
		available = `"status":"False","reason":"MinimumReplicasUnavailable","message":"Deployment does not have minimum availability."`
	}
	if ready < w.Replicas {
		unavailable = fmt.Sprintf(`"unavailableReplicas":%d,`, w.Replicas-ready)
	}
	return controller("Deployment",
		fmt.Sprintf(`%s,"labels":{%s,"app.kubernetes.io/managed-by":"Helm"},"annotations":{"deployment.kubernetes.io/revision":"%d","meta.helm.sh/release-name":%q,"meta.helm.sh/release-namespace":%q}`,
			w.metadata(w.Name, w.uid, Revisions, w.template(1).created), t.labels, Revisions, w.Name, w.Namespace),
		"helm", t,
		fmt.Sprintf(`"replicas":%d,"selector":{"matchLabels":{%s}},"template":%s,"strategy":{"type":"RollingUpdate","rollingUpdate":{"maxUnavailable":"25%%","maxSurge":"25%%"}},`+
			`"revisionHistoryLimit":10,"progressDeadlineSeconds":600`, w.Replicas, w.selector, w.json(t, "")),
		fmt.Sprintf(`"observedGeneration":%d,"replicas":%d,"updatedReplicas":%[2]d,"readyReplicas":%d,"availableReplicas":%[3]d,%s"conditions":[`+
			`{"type":"Available",%s,"lastUpdateTime":%q,"lastTransitionTime":%[6]q},{"type":"Progressing","status":"True","lastUpdateTime":%q,"lastTransitionTime":%[7]q,`+
			`"reason":"NewReplicaSetAvailable","message":"ReplicaSet \"%s-%s\" has successfully progressed."}]`,
			Revisions, w.Replicas, ready, unavailable, available, stamp(cmp.Or(w.AvailabilityChanged, rolledOut)), stamp(rolledOut), w.Name, t.hash))
}

// ReplicaSet gives one revision, counted from 1. Only the last has pods.
func (w *Workload) ReplicaSet(revision, ready int) string {
	t := w.template(revision)
	hash := `,"pod-template-hash":"` + t.hash + `"`
	replicas, generation, status := 0, 2, `"replicas":0,"observedGeneration":2`
	if revision == Revisions {
		replicas, generation = w.Replicas, 1
		status = fmt.Sprintf(`"replicas":%d,"fullyLabeledReplicas":%[1]d,"readyReplicas":%d,"availableReplicas":%[2]d,"observedGeneration":1`, replicas, ready)
	}
	return controller("ReplicaSet",
		fmt.Sprintf(`%s,"labels":{%s},"annotations":{"deployment.kubernetes.io/desired-replicas":"%d","deployment.kubernetes.io/max-replicas":"%d",`+
			`"deployment.kubernetes.io/revision":"%d","meta.helm.sh/release-name":%q,"meta.helm.sh/release-namespace":%q},%s`,
			w.metadata(w.Name+"-"+t.hash, t.ownerUID, generation, t.created), t.labels+hash, w.Replicas, w.Replicas+(w.Replicas+3)/4,
			revision, w.Name, w.Namespace, ownedBy("Deployment", w.Name, w.uid)),
		"kube-controller-manager", t,
		fmt.Sprintf(`"replicas":%d,"selector":{"matchLabels":{%s}},"template":%s`, replicas, w.selector+hash, w.json(t, hash)), status)
}

// DaemonSet gives the owner of a Daemon workload's pods, so many of which are of its revision, and so many ready.
func (w *Workload) DaemonSet(revision, updated, ready int) string {
	t := w.template(revision)
	return controller("DaemonSet",
		fmt.Sprintf(`%s,"labels":{%s},"annotations":{"deprecated.daemonset.template.generation":"%d"}`, w.metadata(w.Name, w.uid, revision, w.template(1).created), t.labels, revision),
		"helm", t,
		fmt.Sprintf(`"selector":{"matchLabels":{%s}},"template":%s,"updateStrategy":{"type":"RollingUpdate","rollingUpdate":{"maxUnavailable":"10%%","maxSurge":0}},"revisionHistoryLimit":10`,
			w.selector, w.json(t, "")),
		fmt.Sprintf(`"currentNumberScheduled":%d,"numberMisscheduled":0,"desiredNumberScheduled":%[1]d,"numberReady":%d,"observedGeneration":%d,`+
			`"updatedNumberScheduled":%d,"numberAvailable":%[2]d,"numberUnavailable":%[5]d`, w.Replicas, ready, revision, updated, w.Replicas-ready))
}

// Service selects the workload's pods.
func (w *Workload) Service() string {
	r, created := w.cluster.random("Service", w.index), w.template(1).created
	return fmt.Sprintf(`{"kind":"Service","apiVersion":"v1","metadata":{%s,"labels":{%s,"app.kubernetes.io/managed-by":"Helm"},`+
		`"annotations":{"meta.helm.sh/release-name":%q,"meta.helm.sh/release-namespace":%q},"managedFields":[%s]},`+
		`"spec":{"ports":[{"name":"http","protocol":"TCP","port":80,"targetPort":%d}],"selector":{%s},"clusterIP":%q,"clusterIPs":[%[8]q],"type":"ClusterIP",`+
		`"sessionAffinity":"None","ipFamilies":["IPv4"],"ipFamilyPolicy":"SingleStack","internalTrafficPolicy":"Cluster"},"status":{"loadBalancer":{}}}`,
		w.metadata(w.Name, r.uid(), 1, created), w.labels, w.Name, w.Namespace,
		managed("helm", "v1", stamp(created), "", `{"f:metadata":{`+labelFields+`},"f:spec":{`+fields("internalTrafficPolicy", "ports", "selector", "sessionAffinity", "type")+`}}`),
		w.port, w.selector, fmt.Sprintf("172.20.%d.%d", r.IntN(256), r.between(1, 254)))
}
