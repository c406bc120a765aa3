package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/vitals/vitals/test/harness"
)

// row waits until the rows that have a name show each of some texts.
func (b browser) row(name string, texts ...string) {
	b.t.Helper()
	for _, text := range texts {
		b.await(fmt.Sprintf("%s.filter(row => row.includes(%q))", textsOf("tbody tr"), name), text, strings.Contains)
	}
}

func TestRulesPageSaysWhatForceEachRuleHas(t *testing.T) {
	t.Parallel()
	const group = "example.com"
	others := func(script string) string {
		return ruleMap("vitals", "a-winner", group+"/Dial", returns("Healthy")) + ruleMap("vitals", "b-loser", group+"/Dial", script) +
			ruleMap("vitals", "edited", group+"/Knob", script) + ruleMap("vitals", "absent", group+"/Absent", returns("Healthy")) +
			ruleMap("shop", "regional", group+"/Region", returns("Healthy")) + ruleMap("vitals", "crashing", group+"/Gauge", "return obj.no.such") +
			gauge(group, "shop", "one", "Healthy", "") + gauge(group, "shop", "two", "Healthy", "") +
			asKind("Dial", gauge(group, "shop", "dial", "Healthy", "")) + asKind("Knob", gauge(group, "shop", "knob", "Healthy", "")) +
			asKind("Region", gauge(group, "''", "west", "Healthy", ""))
	}
	file := harness.WriteFile(t, "cluster.yaml", others(returns("Healthy")))
	b := openBrowser(t, harness.Serve(t, "--from", file).API+"/#/rules")
	b.row("vitals/crashing", "Failing", "fails on 2 of 2 objects", "health.lua:1", "shop/one")
	b.row("shop/regional", "No effect", "in no namespace")
	b.row("vitals/absent", "Unmatched")
	b.row("vitals/b-loser", "Shadowed", "vitals/a-winner")
	b.row("vitals/edited", "In force", "decides 1 object")

	if err := os.WriteFile(file, []byte(others("return {")), 0o600); err != nil {
		t.Fatal(err)
	}
	b.row("vitals/edited", "Broken", "last good version decides 1 object")
	b.row("vitals/b-loser", "Broken", "no effect")
	b.shows(".heading", "2 broken, 1 failing")
	b.click("last good version")
	b.holds("script", returns("Healthy"))
}

func TestDashboardShowsForbiddenKindsAndStaleVerdicts(t *testing.T) {
	t.Parallel()
	const group = "stale.example.com"
	cluster := harness.NewCluster(t, harness.ClusterOptions{})
	cluster.Apply(t, gaugeCRD(group)+gauge(group, "default", "dial", "Degraded", ""))
	cluster.Kubectl(t, "-n", "default", "create", "serviceaccount", "vitals")
	cluster.Kubectl(t, "create", "clusterrole", "most", "--verb", "list,watch", "--resource", "customresourcedefinitions,gauges")
	cluster.Kubectl(t, "create", "clusterrolebinding", "most", "--clusterrole", "most", "--serviceaccount", "default:vitals")
	vitals := harness.Serve(t, "--kubeconfig", cluster.KubeconfigFor(t, "default", "vitals"), "--include", group+"/*", "--include", "batch/Job",
		"--rules", harness.WriteFile(t, "rules.yaml", gaugeRule(group, "default")+"---"+ruleMap("default", "jobs", "batch/Job", returns("Healthy"))))

	b := openBrowser(t, vitals.API)
	b.shows("#notices", "Job")
	b.click("Rules")
	b.row("default/jobs", "No effect", "may not list Job")
	b.shows("main .notice", "may not list rule ConfigMaps")
	b.click("See how to grant them")
	b.row("batch/v1", "Forbidden", "unknown")
	b.shows(".remedy", "kubectl apply", "- jobs", "- configmaps", "system:serviceaccount:default:vitals")
	b.is(textsOf("main")+".join().includes('vitals rbac')", "false")

	b.click("Objects")
	b.lists("dial")
	cluster.KillAPIServer()
	b.shows("#notices", "Some verdicts are stale")
	b.shows(".verdicts .flag", "stale")
}
