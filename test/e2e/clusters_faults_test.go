package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/vitals/vitals/test/harness"
)

// followsTheFolder reads east a second time, as twin, so that every name and UID is in two clusters.
func (f fleet) followsTheFolder(t *testing.T) {
	const wrong = "a-wrong-secret"
	admin, token := harness.ReadFile(t, f.east.Kubeconfig), f.east.Config.BearerToken
	write := func(name, content string) { replaceFile(t, filepath.Join(f.folder, name), content) }
	goroutines := f.vitals.Metric(t, "go_goroutines")

	write("twin.yaml", strings.Replace(admin, "token: "+token, "tokenFile: secret", 1))
	write("secret", wrong+"\n")
	write("torn.yaml", "users: [{user: {token: "+token+"}}\nclusters: *"+token)
	f.awaitCluster(t, "twin", "failing", "Unauthorized")
	f.awaitCluster(t, "torn", "failing", "InvalidKubeconfig")
	told := awaitJSON(t, f.api("incidents?kind=Cluster"), "total", "2") + awaitJSON(t, f.api("clusters"), "items.#.name", `["hub","east","torn","twin"]`)
	write("secret", token+"\n")
	f.awaitCluster(t, "twin", "ok", "")
	awaitJSON(t, f.api("incidents?kind=Gauge"), "items.#.affectedTotal", "[1,1]")

	// Its first answer is refused, so it must be asked again.
	plugin := filepath.Join(f.folder, "login")
	write("login", fmt.Sprintf(`#!/bin/sh
echo "$TOKEN" >&2
[ -e "$0.bak" ] || TOKEN=%s; touch "$0.bak"
echo '{"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": {"token": "'$TOKEN'"}}'`, wrong))
	write("twin.yaml", strings.Replace(admin, "token: "+token,
		"exec: {apiVersion: client.authentication.k8s.io/v1, command: ./login, interactiveMode: Never, env: [{name: TOKEN, value: "+token+"}]}", 1))
	for _, name := range []string{"secret", "torn.yaml"} {
		_ = os.Remove(filepath.Join(f.folder, name))
	}
	f.awaitCluster(t, "twin", "failing", "PluginFailed")
	awaitJSON(t, f.gauge("twin", "web"), "stale", "true")
	if err := os.Chmod(plugin, 0o700); err != nil {
		t.Fatal(err)
	}
	f.awaitCluster(t, "twin", "ok", "")
	awaitJSON(t, f.gauge("twin", "web"), "stale", "false")

	_, _ = os.Remove(plugin), os.Remove(filepath.Join(f.folder, "twin.yaml"))
	awaitJSON(t, f.api("clusters"), "items.#.name", `["hub","east"]`)
	awaitJSON(t, f.api("resources?kind=Gauge"), "items.#.[cluster,stale]", `[["east",false],["hub",false]]`)
	awaitJSON(t, f.api("incidents"), "items.#.cluster", `["east"]`)
	harness.Eventually(t, func() error {
		if now := f.vitals.Metric(t, "go_goroutines"); now > goroutines {
			return fmt.Errorf("%v goroutines, and %v before", now, goroutines)
		}
		return nil
	})
	told += f.vitals.Log() + textAt(f.api("incidents?since=1h"))() + textAt(f.vitals.Metrics+"/metrics")()
	if slices.ContainsFunc([]string{token, wrong}, func(secret string) bool { return strings.Contains(told, secret) }) {
		t.Errorf("a credential is in the log or the API:\n%s", told)
	}
}

func (f fleet) failsAlone(t *testing.T) {
	// This one has the two the other way round, and leads by a Lease in east.
	news := newInbox(t)
	reversed := harness.Command{Env: []string{"POD_NAMESPACE=default"}, Args: news.flags(t, "--kubeconfig", f.kubeconfig,
		"--context", "east", "--context", "hub", "--namespaces", f.team, "--trusted-namespaces", f.trusted)}.Serve(t)
	awaitText(t, reversed.Log, "msg=leading")
	awaitJSON(t, reversed.API+"/api/v1/clusters", "items.#.[name,own,state]", `[["east",true,"ok"],["hub",false,"ok"]]`)

	f.east.KillAPIServer()
	f.awaitCluster(t, "east", "failing", "Unreachable")
	awaitJSON(t, f.api("incidents"), "items.#.[cluster,subject.kind,stale]", `[["east","Cluster",false],["east","Gauge",true]]`)
	awaitJSON(t, f.gauge("east", "web"), "status", `"Degraded"`, "stale", "true")
	awaitCode(t, f.gauge("east", "absent"), http.StatusServiceUnavailable)
	f.inbox.await(t, `#.opened|@flatten|#(subject.name=="east")#.subject.kind`, `["Cluster"]`)

	f.hub.Apply(t, gauge(fleetGroup, f.team, "web", "Degraded", "ill in hub"))
	awaitJSON(t, f.api("incidents?cluster=hub"), "items.#.[subject.name,stale]", `[["web",false]]`, "incomplete", "false")
	expectRun(t, vitalsWith("status", "-n", f.team, "--server", f.vitals.API), 0, "Could not read (failing): the cluster east")
	expectRun(t, vitalsWith("status", "-n", f.team, "--kubeconfig", f.kubeconfig, "--context", "hub", "--context", "east",
		"--trusted-namespaces", f.trusted), 0, "Cluster/east", "1 Degraded")
	awaitCode(t, f.vitals.API+"/readyz", http.StatusOK)
	harness.Eventually(t, func() error {
		if tries := strings.Count(reversed.Log(), "cannot claim the Lease"); tries < 4 { // by then it has lost it
			return fmt.Errorf("%d tries", tries)
		}
		return nil
	})
	f.hub.Apply(t, gauge(fleetGroup, f.team, "late", "Degraded", "ill in hub"))
	news.await(t, `#.opened|@flatten|#(subject.name=="late")#.cluster`, `["hub"]`)
	f.hub.Delete(t, gauge(fleetGroup, f.team, "late", "", ""))
	newReplica := harness.Serve(t, "--kubeconfig", f.hub.Kubeconfig, "--clusters", f.folder, "--namespaces", f.team)
	awaitJSON(t, newReplica.API+"/api/v1/clusters", "items.#.[name,state]", `[["","ok"],["east","failing"]]`)

	f.east.StartAPIServer(t)
	f.east.Apply(t, gauge(fleetGroup, f.team, "web", "Healthy", "well in east"))
	f.awaitCluster(t, "east", "ok", "")
	awaitJSON(t, f.api("incidents"), "items.#.cluster", `["hub"]`, "incomplete", "false")
	awaitJSON(t, f.api("resources/vitals.dev/Cluster/-/east?cluster=east"), "status", `"Healthy"`)
}
