package e2e

import (
	"fmt"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/vitals/vitals/test/harness"
	"github.com/vitals/vitals/test/scene"
)

// A team has a namespace, in which the test plays the controllers and runs the commands.
type team struct {
	t                     *testing.T
	cluster               *harness.Cluster
	namespace, kubeconfig string
}

func newTeam(t *testing.T, cluster *harness.Cluster) team {
	return team{t, cluster, cluster.Namespace(t), cluster.Kubeconfig}
}

// put applies an object, and gives it back fit to be an owner.
func (tm team) put(o scene.Object) scene.Object {
	tm.t.Helper()
	o = o.With(`metadata: {namespace: %s}`, tm.namespace)
	ref := tm.cluster.Apply(tm.t, o.Manifest())[0]
	stored, err := tm.cluster.Resource(tm.t, ref).Get(tm.t.Context(), ref.Name, metav1.GetOptions{})
	if err != nil {
		tm.t.Fatal(err)
	}
	return o.With(`metadata: {uid: %s}`, stored.GetUID())
}

func (tm team) vitals(args ...string) harness.Command {
	return vitalsWith(append(args, "--kubeconfig", tm.kubeconfig, "-n", tm.namespace)...)
}

// limitedTo is the team as a user who may read only some resources.
func (tm team) limitedTo(name, resources string) team {
	return tm.allowedTo(name, "get, list, watch", resources)
}

// allowedTo is the team as a user with only some verbs, which must include list, on some resources.
func (tm team) allowedTo(name, verbs, resources string) team {
	tm.put(scene.New("v1", "ServiceAccount", name))
	tm.put(scene.New("rbac.authorization.k8s.io/v1", "Role", name).With(`rules: [{apiGroups: ["*"], resources: [%s], verbs: [%s]}]`, resources, verbs))
	tm.put(scene.New("rbac.authorization.k8s.io/v1", "RoleBinding", name).
		With(`roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: %s}, subjects: [{kind: ServiceAccount, name: %[1]s}]`, name))
	tm.kubeconfig = tm.cluster.KubeconfigFor(tm.t, tm.namespace, name)
	first, _, _ := strings.Cut(resources, ",")
	harness.Eventually(tm.t, func() error {
		if got := tm.cluster.KubectlCommand(tm.t, "auth", "can-i", "list", first, "-n", tm.namespace, "--kubeconfig", tm.kubeconfig).Run(tm.t); got.Code != 0 {
			return fmt.Errorf("the role is not in force: %+v", got)
		}
		return nil
	})
	return tm
}

// brokenApp is a Deployment whose image cannot be pulled, with a Service.
func (tm team) brokenApp(name string) (deployment, pod scene.Object) {
	deployment = tm.put(scene.Workload("Deployment", name, name, 1, 0))
	replicaSet := tm.put(scene.Workload("ReplicaSet", name+"-7d4b9", name, 1, 0).With(`status: {updatedReplicas: null}`).OwnedBy(deployment))
	tm.put(scene.Service(name, name))
	return deployment, tm.put(scene.Pod(name+"-7d4b9-x2x", name).OwnedBy(replicaSet).Waiting("ImagePullBackOff", "no such tag \x1b[2J", "12m"))
}

func awaitOutput(t *testing.T, p *harness.Process, text string) {
	t.Helper()
	p.Await(t, func() error {
		if !strings.Contains(p.Log(), text) {
			return fmt.Errorf("no %q in:\n%s", text, p.Log())
		}
		return nil
	})
}

func TestStatusShowsIncidentsAndTheirCauses(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, harness.SharedCluster(t))
	expectRun(t, tm.vitals("status", "--fail-on", "Degraded"), 2, "Found no object")
	expectRun(t, vitalsWith("status", "--kubeconfig", tm.kubeconfig, "-n", "mistyped"), 2, "the namespace mistyped does not exist")

	_, pod := tm.brokenApp("web")
	lab, _ := tm.brokenApp("lab")
	tm.put(lab.With(`metadata: {annotations: {vitals.dev/mute-until: "2999-01-01T00:00:00Z", vitals.dev/mute-reason: an experiment}}`))
	tm.put(scene.Workload("Deployment", "api", "api", 1, 1).With(`metadata: {labels: {team: api}}`))
	server := harness.Serve(t, "--kubeconfig", tm.kubeconfig, "--namespaces", tm.namespace)

	for _, from := range [][]string{nil, {"--server", server.API}} {
		status := func(args ...string) harness.Command {
			return tm.vitals(append(append([]string{"status"}, args...), from...)...)
		}
		expectRun(t, status("--fail-on", "Degraded"), 1, "Degraded  Deployment/web", `no such tag \x1b[2J`, "Affects: Service/web",
			"Muted:\nDegraded  Deployment/lab", "an experiment", "1 incident in the namespace "+tm.namespace+", and 1 muted")

		expectRun(t, status("--severity", "info", "--fail-on", "Degraded"), 1, "--severity hides 2")
		expectRun(t, status("-o", "wide"), 0, "critical  Degraded  Deployment/web")
		expectRun(t, status("--severity", "high"), 2, "use info, warning or critical")

		expectRun(t, status("deploy/web"), 0, "\n└─ Degraded  ReplicaSet/web-7d4b9", "\n   └─ Degraded  Pod/web-7d4b9-x2x")
		expectRun(t, status("svc", "web"), 0, "└─ Degraded  Pod/web-7d4b9-x2x")
		expectRun(t, status("-l", "team=api", "--fail-on", "Progressing"), 0, "No incident for team=api", "1 Healthy")
		expectRun(t, status("deployments.apps/gone"), 2, "does not exist")
		if err := jsonHas(expectRun(t, status("-o", "json"), 0).Stdout, "items.#.subject.name", `["web","lab"]`); err != nil {
			t.Error(err)
		}
	}
	expectRun(t, tm.limitedTo("few", "deployments").vitals("status", "-l", "team=api", "--fail-on", "Degraded"), 2,
		"No incident in the part that could be read", "Could not read (forbidden): Pod, ", "rule ConfigMaps (forbidden)")
	expectRun(t, tm.limitedTo("none", "leases").vitals("status"), 2, "could not read any kind")

	watch := tm.vitals("status", "--watch").Start(t)
	awaitOutput(t, watch, "1 incident")
	node := scene.Node(tm.namespace, "Unknown").Manifest()
	tm.cluster.Apply(t, node)
	defer tm.cluster.Delete(t, node)
	tm.put(scene.Pod("alone", "alone").With(`spec: {nodeName: %s}`, tm.namespace).Unheard())
	tm.cluster.Delete(t, pod.Manifest())
	awaitOutput(t, watch, "Degraded  Node/"+tm.namespace)
}

func TestStatusUsesTheClustersRulesAndFindsMissingStorageClasses(t *testing.T) {
	t.Parallel()
	const group = "status.example.com"
	tm := newTeam(t, harness.SharedCluster(t))
	tm.cluster.Apply(t, gaugeCRD(group)+gaugeRule(group, tm.namespace)+gauge(group, tm.namespace, "oil", "Degraded", "it leaks"))
	tm.put(scene.Claim("data", "no-such-class"))
	expectRun(t, tm.vitals("status"), 0, "Degraded  Gauge/oil", "it leaks", "StorageClass no-such-class does not exist")
	if got := expectRun(t, tm.limitedTo("claims", "persistentvolumeclaims").vitals("status"), 0, "Waiting for a volume"); strings.Contains(got.Stdout, "not exist") {
		t.Errorf("a class that could not be read is called missing:\n%s", got.Stdout)
	}
}

func TestStatusSignsInToAServerWithTheKubeconfigsToken(t *testing.T) {
	t.Parallel()
	ca := harness.NewCA(t)
	certificate := ca.Issue(t)
	teams := serveTwoTeams(t, "signin.example.com", "--secure-cert", certificate.CertFile, "--secure-key", certificate.KeyFile)
	tm := team{t, teams.cluster, teams.ours, teams.cluster.KubeconfigFor(t, teams.ours, "viewer")}
	expectRun(t, tm.vitals("status", "--server", teams.url), 2, "certificate")
	expectRun(t, tm.vitals("status", "--server", teams.url, "--certificate-authority", ca.File), 0, "our trouble")
	expectRun(t, tm.vitals("status", "--server", teams.url, "--certificate-authority", ca.File, "--token", "wrong"), 2, "--token")

	viewer := newAgent(t, "--server", teams.url, "--certificate-authority", ca.File, "--token", teams.token)
	viewer.eventually("list_incidents", `{}`, "items.#.subject.name", `["ours"]`, "confined", "true")
	viewer.expectError("find_objects", `{"namespace": "`+teams.theirs+`"}`, teams.theirs)
}
