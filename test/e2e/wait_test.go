package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/vitals/vitals/test/harness"
	"github.com/vitals/vitals/test/scene"
)

func (tm team) wait(args ...string) harness.Command {
	return tm.vitals(append([]string{"wait", "--settle", "300ms"}, args...)...)
}

func expectExit(t *testing.T, p *harness.Process, code int, text string) {
	t.Helper()
	if got := p.Wait(t); got != code || !strings.Contains(p.Log(), text) {
		t.Fatalf("want exit %d and %q, got exit %d:\n%s", code, text, got, p.Log())
	}
}

const nextImage = `spec: {template: {spec: {containers: [{name: app, image: "registry.example/app:2"}]}}}`

func TestWaitTakesWhatKubectlApplyTakes(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, harness.SharedCluster(t))
	local := func(o scene.Object) string { return tm.put(o).With(`metadata: {namespace: null}`).Manifest() }
	secret := local(scene.New("v1", "Secret", "key").With(`stringData: {key: hunter2}`))
	folder := writeTree(t, map[string]string{
		"web.yaml": local(scene.Workload("Deployment", "web", "web", 1, 1)),
		"rest.json": fmt.Sprintf(`{"apiVersion": "v1", "kind": "List", "items": [%s, %s, %s]}`, secret,
			local(scene.New("v1", "ConfigMap", "settings")), local(scene.Workload("Deployment", "old", "old", 1, 0).With(`spec: {paused: true}`))),
		"later/late.yaml": scene.New("v1", "Secret", "late").With(`metadata: {namespace: null}`).Manifest(),
	})
	expectRun(t, tm.wait("-f", folder), 0, "1 Healthy, 1 Suspended, 2 with no health", "Deployment/old is Suspended")
	expectRun(t, tm.limitedTo("ci", "deployments").wait("-f", folder), 0, "You may not read it")
	expectRun(t, tm.limitedTo("none", "leases").wait("deploy/web"), 2, "forbidden")
	piped := tm.wait("-f", "-", "-f", filepath.Join(folder, "web.yaml"), "-o", "json")
	piped.Stdin = secret
	if err := jsonHas(expectRun(t, piped, 0).Stdout, "result", `"passed"`, "items.#.name", `["key","web"]`); err != nil {
		t.Error(err)
	}

	deep := tm.wait("-R", "-f", folder).Start(t)
	awaitOutput(t, deep, "Secret/late  Missing")
	tm.put(scene.New("v1", "Secret", "late"))
	expectExit(t, deep, 0, "3 with no health")

	expectRun(t, tm.wait("-l", "app=nothing", "--timeout", "2s"), 3, "Timed out")
	for _, bad := range [][]string{{}, {"deploy"}, {"nosuchkind/web"}, {"deploy/web", "-l", "a=b"}, {"-f", "-"}, {"deploy/.."}} {
		expectRun(t, tm.wait(bad...), 2, "vitals: ")
	}
}

func TestWaitFollowsOnlyThePresentRollout(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, harness.SharedCluster(t))
	db := tm.put(scene.Workload("StatefulSet", "db", "db", 1, 0).With(`status: {currentRevision: a, updateRevision: a}`))
	tm.put(scene.Service("db", "db"))
	pod := func(revision string) scene.Object {
		return scene.Pod("db-0", "db").OwnedBy(db).With(`metadata: {labels: {controller-revision-hash: %s}}`, revision)
	}
	tm.put(pod("a").Crashing("Error", 3))
	server := harness.Serve(t, "--kubeconfig", tm.kubeconfig, "--namespaces", tm.namespace)
	expectRun(t, tm.wait("-l", "app=db"), 1, "Failed after", "Degraded  StatefulSet/db", "└─ Degraded  Pod/db-0")

	db = tm.put(db.With(nextImage))
	waits := []*harness.Process{tm.wait("sts/db", "svc/db").Start(t), tm.wait("sts/db", "svc/db", "--server", server.API).Start(t)}
	for _, p := range waits {
		awaitOutput(t, p, "yet to observe generation 2")
	}
	db = tm.put(db.With(`status: {observedGeneration: 2, updateRevision: b, updatedReplicas: 0}`))
	for _, p := range waits {
		awaitOutput(t, p, "StatefulSet/db  Waiting  The fault is in Pod/db-0")
	}
	tm.put(pod("b"))
	db = tm.put(db.With(`status: {currentRevision: b, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1}`))
	for _, p := range waits {
		expectExit(t, p, 0, "2 Healthy")
	}

	// A Vitals that has stopped hearing of changes still says Healthy.
	behind := harness.Serve(t, "--from", harness.WriteFile(t, "db.yaml", tm.cluster.Kubectl(t, "get", "sts,pods", "-n", tm.namespace, "-o", "yaml")))
	db = tm.put(db.With(`spec: {minReadySeconds: 1}, metadata: {annotations: {vitals.dev/mute-until: "2999-01-01T00:00:00Z"}}`))
	awaitOutput(t, tm.wait("sts/db", "--server", behind.API).Start(t), "Vitals has yet to see its latest change")

	bad := tm.wait("statefulset", "db").Start(t)
	awaitOutput(t, bad, "generation 3")
	tm.put(db.With(`status: {observedGeneration: 3, updateRevision: c, readyReplicas: 0, availableReplicas: 0}`))
	tm.put(pod("c").Waiting("ErrImagePull", "no such tag", "1s"))
	expectExit(t, bad, 1, "no such tag")
}

func TestWaitGivesTheKubeletTimeToFindANewConfigMap(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, harness.SharedCluster(t))
	db := tm.put(scene.Workload("StatefulSet", "db", "db", 1, 0))
	tm.put(scene.Pod("db-0", "db").OwnedBy(db).Waiting("CreateContainerConfigError", `configmap "settings" not found`, "10m"))
	expectRun(t, tm.wait("sts/db"), 1, `configmap "settings" not found`)

	tm.put(scene.New("v1", "ConfigMap", "settings").With(`data: {mode: fast}`))
	fixed := tm.wait("sts/db").Start(t)
	awaitOutput(t, fixed, "The ConfigMap settings has just been written")
	tm.put(scene.Pod("db-0", "db").OwnedBy(db))
	tm.put(db.With(`status: {readyReplicas: 1, availableReplicas: 1}`))
	expectExit(t, fixed, 0, "1 Healthy")
}

func TestWaitAwaitsAControllersFirstAnswer(t *testing.T) {
	t.Parallel()
	const group = "wait.example.com"
	tm := newTeam(t, harness.SharedCluster(t))
	tm.cluster.Apply(t, strings.Replace(gaugeCRD(group), "storage: true,", "storage: true, subresources: {status: {}},", 1))
	oil := tm.put(scene.New(group+"/v1", "Gauge", "oil"))
	name := "gauge." + group + "/oil"
	waits := []*harness.Process{tm.wait(name).Start(t), tm.limitedTo("no-crds", "gauges").wait(name).Start(t)}
	for _, p := range waits {
		awaitOutput(t, p, "Its controller has yet to report a status")
	}
	tm.put(oil.With(`status: {conditions: [{type: Ready, status: "True"}]}`))
	for _, p := range waits {
		expectExit(t, p, 0, "1 Healthy")
	}
}

func TestWaitRidesOutARestartOfTheAPIServer(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, harness.NewCluster(t, harness.ClusterOptions{}))
	web := tm.put(scene.Workload("Deployment", "web", "web", 1, 0))
	before := tm.wait("deploy/web").Start(t)
	awaitOutput(t, before, "Progressing")
	tm.cluster.KillAPIServer()
	during := tm.wait("deploy/web").Start(t)
	awaitOutput(t, before, "cannot read the cluster")
	awaitOutput(t, during, "cannot read the cluster")
	tm.cluster.StartAPIServer(t)
	tm.put(web.With(`status: {readyReplicas: 1, availableReplicas: 1}`))
	expectExit(t, before, 0, "1 Healthy")
	expectExit(t, during, 0, "1 Healthy")
}

// inventoryRule has a Gauge apply what its status lists, and leaves its health to its Ready condition.
const inventoryRule = `
apiVersion: v1
kind: ConfigMap
metadata: {name: inventory}
data:
  resource.customizations.health.applies.example.com_Gauge: |
    local vitals = require("vitals")
    if not obj.status then return {status = "Progressing"} end
    for _, ref in ipairs(obj.status.inventory or {}) do vitals.applies(ref) end
    local ready = obj.status.conditions[1]
    return {status = ready.status == "True" and "Healthy" or "Degraded", message = ready.message}
`

func TestWaitFollowsWhatIsApplied(t *testing.T) {
	t.Parallel()
	const group = "applies.example.com"
	tm, shop, late := newTeam(t, harness.SharedCluster(t)), newTeam(t, harness.SharedCluster(t)), newTeam(t, harness.SharedCluster(t))
	tm.cluster.Apply(t, strings.Replace(gaugeCRD(group), "storage: true,", "storage: true, subresources: {status: {}},", 1))
	rules := harness.WriteFile(t, "rules.yaml", inventoryRule)
	server := harness.Serve(t, "--kubeconfig", tm.kubeconfig, "--rules", rules, "--namespaces", tm.namespace+","+shop.namespace+","+late.namespace)
	const name = "gauge." + group + "/root"
	start := func() []*harness.Process {
		return []*harness.Process{tm.wait(name, "--rules", rules).Start(t), tm.wait(name, "--server", server.API).Start(t)}
	}
	ref := func(group, kind string, in team, name string) string {
		return fmt.Sprintf(`{group: %q, kind: %s, namespace: %s, name: %s}`, group, kind, in.namespace, name)
	}
	applying := func(name string, refs ...string) scene.Object {
		return scene.New(group+"/v1", "Gauge", name).With(`status: {observedGeneration: 1, inventory: [%s],
			conditions: [{type: Ready, status: "True", observedGeneration: 1}]}`, strings.Join(refs, ","))
	}

	// The root applies a parent in another namespace, which applies the root in turn, owns a workload and has an ApplySet.
	parent := shop.put(applying("parent", ref(group, "Gauge", tm, "root")).With(`metadata: {labels: {applyset.kubernetes.io/id: applyset-a-v1},
		annotations: {applyset.kubernetes.io/contains-group-kinds: "ConfigMap,Deployment.apps", applyset.kubernetes.io/additional-namespaces: %s}}`, late.namespace))
	db := shop.put(scene.Workload("StatefulSet", "db", "db", 1, 0).OwnedBy(parent))
	shop.put(scene.Service("unused", "nothing"))
	shop.put(scene.Workload("Deployment", "paused", "paused", 1, 0).With(`spec: {paused: true}`))
	inventory := []string{
		ref(group, "Gauge", shop, "parent"), ref("", "Service", shop, "unused"), ref("apps", "Deployment", shop, "paused"),
		ref("batch", "Job", shop, "hook"), ref("", "ConfigMap", shop, "settings"), ref("", "Namespace", tm, shop.namespace),
		ref("absent.example.com", "Thing", shop, "odd"),
	}
	root := tm.put(applying("root", inventory...))
	waits := start()
	for _, p := range waits {
		awaitOutput(t, p, "StatefulSet/db in "+shop.namespace+"  Progressing")
	}
	web, _ := late.brokenApp("web")
	web = late.put(web.With(`metadata: {labels: {applyset.kubernetes.io/part-of: applyset-a-v1}}`))
	for _, p := range waits {
		expectExit(t, p, 1, "Applied by Gauge/parent in "+shop.namespace)
		expectExit(t, p, 1, "no such tag")
	}
	expectRun(t, tm.limitedTo("ci", "gauges").wait(name, "--rules", rules), 0, "reading them is forbidden", "Gauge/parent in "+shop.namespace)

	late.cluster.Kubectl(t, "delete", "pod,rs", "--all", "--force", "-n", late.namespace)
	late.put(web.With(`status: {readyReplicas: 1, availableReplicas: 1}`))
	shop.put(db.With(`status: {readyReplicas: 1, availableReplicas: 1}`))
	for _, p := range start() {
		for _, text := range []string{"no longer exist: Job/hook", "depends on them: Service/unused", "Suspended: Deployment/paused", "Thing/odd"} {
			expectExit(t, p, 0, text)
		}
	}

	// Flux moves the status's own generation on only with a success.
	root = tm.put(root.With(`spec: {path: nowhere}`))
	waits = start()
	for _, p := range waits {
		awaitOutput(t, p, "yet to observe generation 2")
	}
	tm.put(root.With(`status: {conditions: [{type: Ready, status: "False", message: bad manifest, observedGeneration: 2}]}`))
	for _, p := range waits {
		expectExit(t, p, 1, "bad manifest")
	}
}
