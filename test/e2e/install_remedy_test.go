package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	corev1 "k8s.io/api/core/v1"

	"github.com/vitals/vitals/test/harness"
)

// checkTheRemedyWorks forbids an installed Vitals a built-in kind, rule ConfigMaps and a CRD, and then
// pastes what it advises into a shell. roles is "clusterroles" or "roles", whichever the chart made.
func (c auditedCluster) checkTheRemedyWorks(t *testing.T, roles string, pod corev1.Pod, secrets map[string]string) {
	t.Helper()
	const group = "remedy.example.com"
	replace := c.KubectlCommand(t, "replace", "-f", "-")
	replace.Stdin = strings.NewReplacer(`"configmaps",`, "", `"configmaps"`, `"limitranges"`, `"cronjobs",`, "").
		Replace(c.Kubectl(t, "get", roles, "-A", "-l", "app.kubernetes.io/name=vitals", "-o=json"))
	replace.Output(t)
	c.Apply(t, operatorManifest(group)+gaugeRule(group, "shop"))
	c.Kubectl(t, "-n", "shop", "patch", "gauges."+group, "one", "--type=merge", "-p", `{"spec": {"status": "Suspended"}}`)

	replica := c.runPod(t, pod, secrets) // a watch that is open outlasts the right to it
	awaitJSON(t, replica.api("rules"), "incomplete", "true")
	kinds := awaitJSON(t, replica.api("kinds"), `items.#(group=="`+group+`").state`, `"forbidden"`,
		`items.#(kind=="CronJob").state`, `"forbidden"`, `items.#(state=="syncing")#`, "[]", "remedies.0.allCRDs", "")

	runInShell(t, c.Cluster, gjson.Get(kinds, "remedies.0.command").Str)

	replica.awaitAllWatches(t)
	awaitJSON(t, replica.api("resources/"+group+"/Gauge/shop/one"), "status", `"Suspended"`)
	awaitJSON(t, replica.api("rules"), "incomplete", "false")
	awaitJSON(t, replica.api("kinds"), "remedies", "")
}

// runInShell runs a script whose kubectl is the cluster's administrator.
func runInShell(t *testing.T, cluster *harness.Cluster, script string) {
	t.Helper()
	shell := cluster.KubectlCommand(t, "-c", script)
	shell.Env = append(shell.Env, "PATH="+filepath.Dir(shell.Program)+":"+os.Getenv("PATH"))
	shell.Program = harness.Need(t, "sh")
	shell.Output(t)
}
