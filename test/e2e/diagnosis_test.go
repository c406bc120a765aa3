package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/vitals/vitals/test/harness"
	"github.com/vitals/vitals/test/scene"
)

const (
	fatalLine = "fatal error: runtime: cannot allocate memory"
	// envChanges picks the variables out of a diagnosis's change.
	envChanges = `change.fields.#(path%"*.env*")#`
)

func TestADiagnosisTellsEachCallerOnlyWhatItMayRead(t *testing.T) {
	t.Parallel()
	cluster, chart := harness.NewCluster(t, harness.ClusterOptions{}), renderChart(t, "{createNamespace: true, logs: {enabled: true}}")
	cluster.Apply(t, chart)
	ours, theirs := newTeam(t, cluster), newTeam(t, cluster)
	addNode(t, cluster)
	ours.rollOutTooLittleMemory()
	ours.rollOutAMissingImage()
	ours.put(scene.Pod("batch", "batch").Unschedulable("20m").With(`spec: {nodeSelector: {disk: nvme}}, status: {conditions: [{type: PodScheduled, status: "False",
		reason: Unschedulable, message: "0/1 nodes are available: 1 node(s) didn't match Pod's node affinity/selector.", lastTransitionTime: 20m ago}]}`))

	install := func() installedReplica {
		pod := corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: "vitals"}, Spec: manifestPod(t, chart)}
		return auditedCluster{Cluster: cluster}.runPod(t, pod, nil)
	}
	vitals := install()
	var (
		viewer    = ours.caller("viewer", "services")
		developer = ours.caller("developer", "deployments")
		logReader = ours.caller("log-reader", "pods/log")
		neighbour = theirs.caller("neighbour", "deployments,pods/log")
		admin     = cluster.Config.BearerToken
	)
	list := awaitJSON(t, vitals.api("incidents?kind=Deployment&namespace="+ours.namespace), "items.#.subject.name", `["web"]`)
	incident := "incidents/" + gjson.Get(list, "items.0.id").Str
	const (
		pathsOnly = `[{"path":"spec.template.spec.containers[app].env[CACHE].value","hidden":true},` +
			`{"path":"spec.template.spec.containers[app].env[API_TOKEN].value","hidden":true}]`
		limitChange = `change.fields.#(path%"*limits.memory").[from,to]`
	)
	wantCommonPart := func(t *testing.T, diagnosis string) {
		t.Helper()
		wantJSON(t, diagnosis, "findings.0.field", `"spec.template.spec.containers[app].resources.limits.memory"`,
			"change.[revision,lastGood,by]", `["2","1","harness"]`, limitChange, `["1Gi","64Mi"]`)
		wantWithout(t, diagnosis, "hunter")
	}
	wantNothingPrivate := func(t *testing.T, answer string) {
		t.Helper()
		diagnosis := gjson.Get(answer, "diagnosis").Raw
		wantCommonPart(t, diagnosis)
		wantJSON(t, diagnosis, envChanges, pathsOnly, "log", "")
		wantWithout(t, answer, "frugal", "lavish", fatalLine)
	}

	t.Run("with no right to get the Deployment or its log", func(t *testing.T) {
		wantNothingPrivate(t, vitals.ask(t, viewer, incident, http.StatusOK))
		wantNothingPrivate(t, awaitJSON(t, vitals.api(incident)))
	})
	t.Run("with get", func(t *testing.T) {
		diagnosis := gjson.Get(vitals.ask(t, developer, incident, http.StatusOK), "diagnosis").Raw
		wantCommonPart(t, diagnosis)
		wantJSON(t, diagnosis, envChanges+".[from,to]", `[["frugal","lavish"],["***","***"]]`, "log", "")
	})
	t.Run("with pods/log", func(t *testing.T) {
		harness.Eventually(t, func() error { // a kubelet that is slow to answer costs the log
			return jsonHas(vitals.ask(t, logReader, incident, http.StatusOK), "diagnosis.log.line", `"`+fatalLine+`"`, "diagnosis."+envChanges, pathsOnly)
		})
		wantWithout(t, vitals.ask(t, logReader, incident, http.StatusOK), "hunter")
	})
	t.Run("on the incident's page", func(t *testing.T) {
		b := openBrowser(t, "https://"+vitals.addresses["8443"]+"/#/"+incident)
		b.signIn(admin)
		b.shows(".log mark", fatalLine)
		b.shows(".log", "API_TOKEN=***")
		b.shows(".diff", "env[CACHE]", "frugal", "lavish")
		b.shows(".next-steps", "kubectl rollout undo deployment/web")
	})
	t.Run("another team", func(t *testing.T) {
		if got, unknown := vitals.ask(t, neighbour, incident, http.StatusNotFound), vitals.ask(t, neighbour, "incidents/0123456789abcdef", http.StatusNotFound); got != unknown {
			t.Errorf("it can tell that the incident exists: %s, but for an unknown one %s", got, unknown)
		}
		vitals.ask(t, neighbour, "resources/apps/Deployment/"+ours.namespace+"/web/diagnosis", http.StatusForbidden)
	})
	t.Run("Nodes", func(t *testing.T) {
		path := "resources/core/Pod/" + ours.namespace + "/batch/diagnosis"
		ofTeam, ofAdmin := vitals.ask(t, developer, path, http.StatusOK), vitals.ask(t, admin, path, http.StatusOK)
		wantJSON(t, ofTeam, `findings.#(text%"*disk=nvme*").field`, `"spec.nodeSelector.disk"`)
		for _, fact := range []string{"node-1", "spinning", "dedicated", "payroll"} {
			wantWithout(t, ofTeam, fact)
			if !strings.Contains(ofAdmin, fact) {
				t.Errorf("an administrator is not told of %s: %s", fact, ofAdmin)
			}
		}
	})
	t.Run("a StatefulSet's revisions", func(t *testing.T) {
		wantJSON(t, vitals.ask(t, viewer, "resources/apps/StatefulSet/"+ours.namespace+"/db/diagnosis", http.StatusOK), "change.[revision,lastGood]", `["2","1"]`,
			"change.fields", `[{"path":"spec.template.spec.containers[app].image","from":"registry.example/app:1","to":"registry.example/app:2"}]`)
	})
	t.Run("wait", func(t *testing.T) {
		printed := expectRun(t, ours.wait("deploy/web"), 1, "64Mi", "Revision 2 replaced 1", "frugal → lavish",
			"kubectl rollout undo deployment/web -n "+ours.namespace+" --to-revision=1")
		wantWithout(t, printed.Stdout+printed.Stderr, "hunter")
	})
	t.Run("after the objects have gone, and Vitals has restarted", func(t *testing.T) {
		state := func() string {
			return cluster.KubectlCommand(t, "-n", "vitals", "get", "configmap", "vitals-state", "-o", "json").Run(t).Stdout
		}
		awaitText(t, state, "env[CACHE]")
		vitals.Terminate(t)
		wantWithout(t, state(), "frugal", "lavish", "hunter", fatalLine)
		cluster.Kubectl(t, "-n", ours.namespace, "delete", "deployments,replicasets,pods", "--all", "--force", "--wait=false")
		restarted := install()
		awaitJSON(t, restarted.api("incidents?kind=Deployment&namespace="+ours.namespace), "items", "[]", "incomplete", "false")
		wantNothingPrivate(t, restarted.ask(t, admin, incident, http.StatusOK))

		b := openBrowser(t, "http://"+restarted.addresses["8080"]+"/#/"+incident)
		b.shows(".verdict", "Deleted", "OOMKilled")
		b.is(textsOf(".diff :is(del, ins)"), "1Gi,64Mi")
	})
}

// addNode adds node-1, which is tainted. A server on loopback stands in for its kubelet, and gives each container the same log.
func addNode(t *testing.T, cluster *harness.Cluster) {
	kubelet := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for _, line := range []string{"starting with API_TOKEN=hunter3", fatalLine} {
			if r.FormValue("timestamps") == "true" {
				line = time.Now().Add(-time.Minute).UTC().Format(time.RFC3339Nano) + " " + line
			}
			fmt.Fprintln(w, line)
		}
	}))
	t.Cleanup(kubelet.Close)
	ip, port, _ := net.SplitHostPort(kubelet.Listener.Addr().String())
	cluster.Apply(t, scene.Node("node-1", "True").With(`metadata: {labels: {disk: spinning}}, spec: {taints: [{key: dedicated, value: payroll, effect: NoSchedule}]},
		status: {addresses: [{type: InternalIP, address: %q}], daemonEndpoints: {kubeletEndpoint: {Port: %s}}}`, ip, port).Manifest())
	cluster.Kubectl(t, "taint", "node", "node-1", corev1.TaintNodeNotReady+"-") // as the node controller would
}

// rollOutTooLittleMemory leaves Deployment web with a pod of revision 1 that serves, and one of revision 2 that is killed.
func (tm team) rollOutTooLittleMemory() {
	spec := func(cache, token, memory string) string {
		return fmt.Sprintf(`spec: {containers: [{name: app, image: "registry.example/app:1", resources: {limits: {memory: %s}},
			env: [{name: API_TOKEN, value: %s}, {name: CACHE, value: %s}]}]}`, memory, token, cache)
	}
	good, bad := spec("frugal", "hunter2", "1Gi"), spec("lavish", "hunter3", "64Mi")
	deployment := tm.put(scene.Workload("Deployment", "web", "web", 1, 1).With(`spec: {template: {%s}}, status: {replicas: 2, unavailableReplicas: 1}`, bad))
	podOf := func(revision, ready int, spec string) scene.Object {
		name, labels := fmt.Sprint("web-r", revision), fmt.Sprintf("labels: {pod-template-hash: r%d}", revision)
		replicaSet := tm.put(scene.Workload("ReplicaSet", name, "web", 1, ready).OwnedBy(deployment).
			With(`metadata: {%s, annotations: {deployment.kubernetes.io/revision: "%d"}}, spec: {template: {metadata: {%[1]s}, %[3]s}}`, labels, revision, spec))
		return scene.Pod(name+"-x2x", "web").OwnedBy(replicaSet).With(`metadata: {%s}, %s`, labels, spec)
	}
	tm.put(podOf(1, 1, good))
	tm.put(podOf(2, 0, bad).Crashing("OOMKilled", 137))
}

// rollOutAMissingImage leaves StatefulSet db with no pod of revision 1, so that only its ControllerRevision tells what that was.
func (tm team) rollOutAMissingImage() {
	db := tm.put(scene.Workload("StatefulSet", "db", "db", 1, 0).With(nextImage).With(`status: {currentRevision: db-r1, updateRevision: db-r2}`))
	for _, revision := range []int{1, 2} {
		tm.put(scene.New("apps/v1", "ControllerRevision", fmt.Sprint("db-r", revision)).OwnedBy(db).With(`revision: %d,
			data: {spec: {template: {$patch: replace, metadata: {labels: {app: db}}, spec: {containers: [{name: app, image: "registry.example/app:%[1]d"}]}}}}`, revision))
	}
	tm.put(scene.Pod("db-0", "db").OwnedBy(db).Waiting("ImagePullBackOff", "registry.example/app:2: not found", "12m").
		With(`metadata: {labels: {controller-revision-hash: db-r2}}, spec: {containers: [{name: app, image: "registry.example/app:2"}]}`))
}

// caller gives the token of an account that may use the API in the team's namespace, and get some resources there.
func (tm team) caller(name, resources string) string {
	tm.put(scene.New("v1", "ServiceAccount", name))
	tm.put(scene.New("rbac.authorization.k8s.io/v1", "Role", name).
		With(`rules: [{apiGroups: [vitals.dev], resources: [resources], verbs: [list]}, {apiGroups: ["", apps], resources: [%s], verbs: [get]}]`, resources))
	tm.put(scene.New("rbac.authorization.k8s.io/v1", "RoleBinding", name).
		With(`roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: %s}, subjects: [{kind: ServiceAccount, name: %[1]s}]`, name))
	return tm.cluster.Token(tm.t, tm.namespace, name)
}

// ask waits until the secure listener answers with a status, and gives the body.
func (r installedReplica) ask(t *testing.T, token, path string, status int) string {
	t.Helper()
	var body json.RawMessage
	harness.Eventually(t, func() error {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, "https://"+r.addresses["8443"]+"/api/v1/"+path, nil)
		request.Header.Set("Authorization", "Bearer "+token)
		response, err := installClient.Do(request)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		if err = json.NewDecoder(response.Body).Decode(&body); response.StatusCode != status {
			err = errors.Join(err, fmt.Errorf("%s: got %s, want %d: %s", path, response.Status, status, body))
		}
		return err
	})
	return string(body)
}

// wantJSON takes pairs as [jsonHas] does.
func wantJSON(t *testing.T, body string, pairs ...string) {
	t.Helper()
	if err := jsonHas(body, pairs...); err != nil {
		t.Error(err)
	}
}

func wantWithout(t *testing.T, told string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if strings.Contains(told, text) {
			t.Errorf("%q is in %s", text, told)
		}
	}
}
