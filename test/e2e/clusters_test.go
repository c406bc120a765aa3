package e2e

import (
	"crypto/tls"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/test/grpctest"
	"github.com/vitals/vitals/test/harness"
)

const (
	fleetGroup = "fleet.example.com"
	gaugeWeb   = "gauges." + fleetGroup + "/web"
)

// A fleet is a Vitals in the cluster hub that also reads east. Both have the namespaces team and
// trusted, and a Gauge named web in team.
type fleet struct {
	hub, east          *harness.Cluster
	team, trusted      string
	kubeconfig, folder string // the first has both contexts
	vitals             *harness.Server
	secure             string
	inbox              *inbox
}

func (f fleet) api(path string) string { return f.vitals.API + "/api/v1/" + path }

func (f fleet) gauge(cluster, name string) string {
	return gaugeURL(f.vitals, fleetGroup, f.team, name) + "?cluster=" + cluster
}

func (f fleet) awaitCluster(t *testing.T, name, state, reason string) {
	t.Helper()
	if reason != "" {
		reason = `"` + reason + `"`
	}
	awaitJSON(t, f.api("clusters?cluster="+name), "items.0.state", `"`+state+`"`, "items.0.reason", reason)
}

func TestManyClusters(t *testing.T) {
	t.Parallel()
	f := fleet{hub: harness.SharedCluster(t), east: harness.NewCluster(t, harness.ClusterOptions{Controllers: true}), inbox: newInbox(t)}
	f.team, f.trusted = f.hub.Namespace(t), f.hub.Namespace(t)
	f.east.Kubectl(t, "create", "namespace", f.team)
	f.east.Kubectl(t, "create", "namespace", f.trusted)
	f.hub.Apply(t, gaugeCRD(fleetGroup)+gaugeRule(fleetGroup, f.trusted)+gauge(fleetGroup, f.team, "web", "Healthy", "well in hub"))
	f.east.Apply(t, gaugeCRD(fleetGroup)+gauge(fleetGroup, f.team, "web", "Degraded", "ill in east"))
	f.addEast(t)

	address := harness.FreeAddress(t)
	f.secure = "https://" + address + "/api/v1/"
	f.vitals = harness.Serve(t, f.inbox.flags(t, "--kubeconfig", f.hub.Kubeconfig, "--cluster-name", "hub", "--clusters", f.folder,
		"--namespaces", f.team, "--trusted-namespaces", f.trusted, "--include", fleetGroup+"/*,Pod,Service", "--secure-listen", address, "--log-level", "debug")...)
	for _, step := range []struct {
		name string
		run  func(*testing.T)
	}{
		{"answers", f.answersAcrossClusters},
		{"rules", f.keepsRulesApart},
		{"probes", f.dialsNothing},
		{"access", f.holdsAccess},
		{"folder", f.followsTheFolder},
		{"outage", f.failsAlone},
	} {
		if !t.Run(step.name, step.run) {
			return
		}
	}
}

// addEast puts a kubeconfig for east in the folder, with the account that "vitals rbac --member" makes.
func (f *fleet) addEast(t *testing.T) {
	dir, kubectl := t.TempDir(), f.hub.KubectlCommand(t)
	var parts []string
	for name, cluster := range map[string]*harness.Cluster{"hub": f.hub, "east": f.east} {
		renamed := strings.NewReplacer(": test\n", ": "+name+"\n").Replace(harness.ReadFile(t, cluster.Kubeconfig))
		parts = append(parts, harness.WriteFile(t, name, renamed))
	}
	kubectl.Env = append(kubectl.Env, "KUBECONFIG="+strings.Join(parts, string(os.PathListSeparator)))
	kubectl.Args = []string{"config", "view", "--raw"}
	f.kubeconfig, f.folder = harness.WriteFile(t, "kubeconfig", kubectl.Output(t)), filepath.Join(dir, "clusters")

	commands := harness.ReadFile(t, "test/e2e/testdata/add-cluster.sh")
	path := strings.Join([]string{filepath.Dir(harness.Binary(t)), filepath.Dir(kubectl.Program), os.Getenv("PATH")}, string(os.PathListSeparator))
	harness.Command{
		Program: harness.Need(t, "bash"), Args: []string{"-euo", "pipefail", "-c", "cd " + dir + "\n" + commands},
		Env: append(kubectl.Env, "KUBECONFIG="+f.kubeconfig, "PATH="+path),
	}.Output(t)

	made := filepath.Join(f.folder, "east")
	if strings.Contains(harness.ReadFile(t, made), f.east.Config.BearerToken) {
		t.Fatal("the kubeconfig holds the administrator's token")
	}
	asMember := harness.Serve(t, "--kubeconfig", made)
	awaitJSON(t, asMember.API+"/api/v1/kinds", `items.#(state!="ok")#`, "[]", `items.#(kind=="Gauge").total`, "1")
	asMember.Kill()
	for _, right := range []string{"list secrets", "create events", "patch pods --subresource=status", "get pods --subresource=log"} {
		expectRun(t, f.east.KubectlCommand(t, append([]string{"--kubeconfig", made, "auth", "can-i", "-A"}, strings.Fields(right)...)...), 1, "no")
	}
}

func (f fleet) answersAcrossClusters(t *testing.T) {
	awaitJSON(t, f.api("clusters"), "items.#.[name,own,state,total]", `[["hub",true,"ok",1],["east",false,"ok",1]]`)
	awaitJSON(t, f.api("clusters"), "items.#.incomplete", "[false,false]")
	awaitJSON(t, f.api("kinds?cluster=east"), `items.#(kind=="Gauge")#.[cluster,total]`, `[["east",1]]`)
	awaitJSON(t, gaugeURL(f.vitals, fleetGroup, f.team, "web"), "cluster", `"hub"`, "message", `"well in hub"`)
	awaitJSON(t, f.gauge("east", "web"), "cluster", `"east"`, "message", `"ill in east"`)
	awaitJSON(t, f.api("summary?by=cluster"), "items.#.[key,status]", `[["east","Degraded"],["hub","Healthy"]]`)
	awaitJSON(t, f.api("incidents"), "items.#.[cluster,subject.name]", `[["east","web"]]`)
	awaitJSON(t, f.api("incidents?cluster=hub"), "items", "[]", "incomplete", "false")
	awaitJSON(t, f.api("incidents?cluster=easy"), "items", "[]", "incomplete", "true")
	awaitCode(t, f.gauge("easy", "web"), http.StatusNotFound)
	first := awaitJSON(t, f.api("resources?kind=Gauge&limit=1"), "items.#.cluster", `["east"]`, "total", "2")
	awaitJSON(t, f.api("resources?kind=Gauge&limit=1&continue="+gjson.Get(first, "continue").Str), "items.#.cluster", `["hub"]`, "continue", "")
	f.inbox.await(t, "#.opened.#.cluster|@flatten", `["east"]`)
	awaitText(t, textAt(f.vitals.Metrics+"/metrics"), `vitals_incident{cluster="east",group="`+fleetGroup)

	status := func(args ...string) harness.Command {
		return vitalsWith(append([]string{"status", "-n", f.team, "--kubeconfig", f.kubeconfig}, args...)...)
	}
	expectRun(t, status("--server", f.vitals.API, "--fail-on", "Degraded"), 1, "Gauge/web  cluster east", "of 2 clusters")
	expectRun(t, status("--server", f.vitals.API, "--fail-on", "Degraded", "--cluster", "hub"), 0, "No incident")
	expectRun(t, status("--server", f.vitals.API, gaugeWeb), 0, "well in hub")
	expectRun(t, status("--server", f.vitals.API, gaugeWeb, "--cluster", "east"), 0, "ill in east")
	expectRun(t, status("--server", f.vitals.API, "--cluster", "easy"), 2, "no cluster named")
	expectRun(t, vitalsWith("wait", "-n", f.team, "--kubeconfig", f.kubeconfig, "--context", "east", "--server", f.vitals.API,
		gaugeWeb, "--settle", "0s", "--timeout", "3s"), 3)
	rules := harness.WriteFile(t, "rules.yaml", gaugeRule(fleetGroup, f.trusted))
	expectRun(t, status("--context", "hub", "--context", "east", "--rules", rules, "--fail-on", "Degraded"), 1, "cluster east", "1 Degraded, 1 Healthy")
}

func (f fleet) keepsRulesApart(t *testing.T) {
	key := fleetGroup + "/Gauge"
	hubTeam := ruleMap(f.team, "team", key, returns("Suspended"))
	f.hub.Apply(t, hubTeam)
	awaitDecided(t, f.gauge("hub", "web"), "Suspended", f.team+"/team")
	awaitDecided(t, f.gauge("east", "web"), "Degraded", f.trusted+"/gauges")
	f.hub.Delete(t, hubTeam)

	// It has the very name and key of the hub's.
	eastWide := strings.Replace(gaugeRule(fleetGroup, f.trusted), "obj.spec.status", `"Progressing"`, 1)
	f.east.Apply(t, eastWide)
	awaitJSON(t, f.gauge("east", "web"), "status", `"Progressing"`, "rule.cluster", `"east"`)
	awaitJSON(t, f.gauge("hub", "web"), "status", `"Healthy"`, "rule.cluster", "")
	awaitJSON(t, f.api("rules?cluster=east"), `items.#(source=="configmap")#.shadowed`, "[false,true]")
	awaitJSON(t, f.api("rules"), `items.#(source=="configmap")#.shadowed`, "[false]")
	f.east.Apply(t, strings.Replace(eastWide, "return", "return return", 1))
	awaitJSON(t, f.api("clusters"), "items.#.brokenRules", "[0,1]")
	expectRun(t, vitalsWith("status", "-n", f.team, "--server", f.vitals.API), 0, "1 broken rule", "east configmap")
	f.east.Delete(t, eastWide)

	f.hub.Apply(t, strings.Replace(gaugeRule(fleetGroup, f.trusted), "obj.spec.message", `obj.spec.message .. "!"`, 1))
	awaitJSON(t, f.gauge("east", "web"), "message", `"ill in east!"`)
}

func (f fleet) dialsNothing(t *testing.T) {
	theirs, ours := grpctest.Start(t, grpctest.Options{}), grpctest.Start(t, grpctest.Options{})
	f.east.Apply(t, shop{t, f.east, f.team}.manifestOf(grpcPod{name: "echo", probes: briskGRPC(""), server: theirs, gated: true}))
	awaitJSON(t, f.api("resources/core/Pod/"+f.team+"/echo?cluster=east"), "cluster", `"east"`, "stale", "false", "probes", "[]")

	own := shop{t, f.hub, f.team}
	own.applyPod(grpcPod{name: "echo", probes: briskGRPC(""), server: ours})
	own.await(f.vitals, "pods/echo", http.StatusOK)
	duringChecks(t, ours, 2, func() {})
	own.expect(f.vitals, "pods/echo?cluster=east", http.StatusNotFound)
	awaitJSON(t, f.api("resources/core/Pod/"+f.team+"/echo?cluster=east"), "probes", "[]", "loadBalancerURLs", "[]")
	if theirs.Accepted.Load() > 0 {
		t.Error("a pod of another cluster was dialled")
	}
	f.east.Kubectl(t, "-n", f.team, "delete", "pod", "echo", "--force")
	f.hub.Kubectl(t, "-n", f.team, "delete", "pod", "echo", "--force")
}

func (f fleet) holdsAccess(t *testing.T) {
	eastGrant := fmt.Sprintf(`
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: %[1]s},
 rules: [{apiGroups: [vitals.dev], resources: [clusters], resourceNames: [east], verbs: [get]}]}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: %[1]s},
 roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: %[1]s}, subjects: [{kind: ServiceAccount, name: viewer, namespace: %[1]s}]}`, f.trusted)
	f.hub.Apply(t, eastGrant+viewerGrant(f.team))
	client := &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}}
	signIn := func(namespace string) http.Header {
		f.hub.Kubectl(t, "-n", namespace, "create", "serviceaccount", "viewer")
		return http.Header{"Authorization": {"Bearer " + f.hub.Token(t, namespace, "viewer")}}
	}
	ofHub, ofEast := signIn(f.team), signIn(f.trusted)
	expect := func(who http.Header, path string, code int, pairs ...string) string {
		t.Helper()
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, f.secure+path, nil)
		request.Header = who
		response, err := client.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		body, _ := io.ReadAll(response.Body)
		if err := jsonHas(string(body), pairs...); err != nil || response.StatusCode != code {
			t.Errorf("%s: got %d, want %d: %v", path, response.StatusCode, code, err)
		}
		return string(body)
	}

	web := "resources/" + fleetGroup + "/Gauge/" + f.team + "/web"
	for _, path := range []string{"resources?", "incidents?since=1h&", "summary?by=cluster&", "kinds?", "clusters?", "rules?", "session?", web + "?"} {
		if body := expect(ofHub, path, http.StatusOK); strings.Contains(body, `east"`) {
			t.Errorf("%s tells of east: %.500s", path, body)
		}
		expect(ofHub, path+"cluster=east", http.StatusForbidden)
		expect(ofHub, path+"cluster=absent", http.StatusForbidden)
		expect(ofEast, path+"cluster=east", http.StatusOK)
	}
	expect(ofEast, "resources?kind=Gauge&namespace="+f.team, http.StatusOK, "items.#.cluster", `["east"]`)
	expect(ofEast, "clusters", http.StatusOK, "items.#.[name,access,total]", `[["hub","none",0],["east","all",1]]`)
	expect(ofEast, web, http.StatusForbidden)
	expect(ofEast, web+"/manifest?cluster=east", http.StatusForbidden)
	expect(ofHub, "events?cluster=east", http.StatusForbidden)

	hubStream, eastStream := openEventLog(t, client, f.secure+"events", ofHub), openEventLog(t, client, f.secure+"events", ofEast)
	f.east.Apply(t, gauge(fleetGroup, f.team, "web", "Degraded", "worse in east"))
	eastStream.await(t, "event: incident")
	f.hub.Apply(t, gauge(fleetGroup, f.team, "web", "Healthy", "better in hub"))
	hubStream.await(t, "better in hub")
	f.hub.Delete(t, eastGrant)
	eastStream.await(t, endOfStream)
	if strings.Contains(hubStream.String(), "east") || strings.Contains(eastStream.String(), "hub") {
		t.Errorf("a stream told of the other cluster:\n%s\n%s", hubStream, eastStream)
	}
}
