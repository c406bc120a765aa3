package e2e

import (
	"strings"
	"testing"

	"github.com/vitals/vitals/test/harness"
)

func TestDashboardExplainsRulesAndTriesAScript(t *testing.T) {
	vitals := harness.Serve(t, "--from", harness.WriteFile(t, "cluster.yaml", dashboardFiles("Degraded")))
	b := openBrowser(t, vitals.API+"/#/resources/example.com/Gauge/blog/parent")
	b.click("Try in the playground")
	b.await("document.querySelector('[name=script]').value", "obj.spec.status", strings.Contains)
	b.shows(".rules", "Broken", "Shadowed", "Unmatched", "In force")
	b.click("Assess")
	b.shows(".result", "Degraded", "The disk is full")
	b.fill("object", "{apiVersion: a/v1, kind: B, size: 7}")
	b.fill("script", `return {status = "Suspended", message = "<b>" .. obj.size}`)
	b.click("Assess")
	b.shows(".result", "Suspended", "<b>7")
	b.fill("object", "just words")
	b.click("Assess")
	b.shows(".result", "a Kubernetes object")
}

func TestDashboardShowsForbiddenKindsAndStaleVerdicts(t *testing.T) {
	const group = "stale.example.com"
	cluster := harness.NewCluster(t, harness.ClusterOptions{})
	cluster.Apply(t, gaugeCRD(group)+gaugeRule(group, "default")+gauge(group, "default", "dial", "Degraded", ""))
	cluster.Kubectl(t, "-n", "default", "create", "serviceaccount", "vitals")
	cluster.Kubectl(t, "create", "clusterrole", "most", "--verb", "list,watch", "--resource", "configmaps,customresourcedefinitions,gauges")
	cluster.Kubectl(t, "create", "clusterrolebinding", "most", "--clusterrole", "most", "--serviceaccount", "default:vitals")
	vitals := harness.Serve(t, "--kubeconfig", cluster.KubeconfigFor(t, "default", "vitals"), "--include", group+"/*", "--include", "batch/Job")

	b := openBrowser(t, vitals.API)
	b.shows("#notices", "cannot list Job")
	b.click("See why")
	b.click("just these rules")
	b.shows("main", "Forbidden", "vitals rbac | kubectl apply -f -", `resources: ["jobs"]`)

	b.click("Overview")
	b.lists("dial")
	cluster.KillAPIServer()
	b.shows("#notices", "Some verdicts are stale")
	b.shows(".verdicts .flag", "stale")
}
