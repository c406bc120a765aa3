package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/tidwall/gjson"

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
			ruleMap("vitals", "secrets", "Secret", returns("Healthy")) + ruleMap("vitals", "excluded", group+"/Lever", returns("Healthy")) +
			ruleMap("vitals", "typo", group+"/Gaueg", returns("Healthy")) +
			strings.Replace(ruleMap("vitals", "misspelt", group+"/Switch", "return 'misspelt'"), "health.lua", "helth.lua", 1) +
			gauge(group, "shop", "one", "Healthy", "") + gauge(group, "shop", "two", "Healthy", "") +
			asKind("Dial", gauge(group, "shop", "dial", "Healthy", "")) + asKind("Knob", gauge(group, "shop", "knob", "Healthy", "")) +
			asKind("Region", gauge(group, "''", "west", "Healthy", "")) + asKind("Lever", gauge(group, "shop", "lever", "Healthy", ""))
	}
	file := harness.WriteFile(t, "cluster.yaml", others(returns("Healthy")))
	b := openBrowser(t, harness.Serve(t, "--from", file, "--exclude", "*/Lever").API+"/#/rules")
	b.row("vitals/crashing", "Failing", "fails on 2 of 2 objects", "health.lua:1", "shop/one")
	b.row("shop/regional", "No effect", "in no namespace")
	b.row("vitals/absent", "Unmatched", "The files hold no object")
	b.row("vitals/secrets", "No effect", "never reads Secrets")
	b.row("vitals/excluded", "No effect", "--exclude leaves out Lever")
	b.row("vitals/typo", "Unmatched", "Did you mean example.com/Gauge?")
	b.row("vitals/b-loser", "Shadowed", "vitals/a-winner")
	b.row("vitals/edited", "In force", "decides 1 object")

	if err := os.WriteFile(file, []byte(others("return {")), 0o600); err != nil {
		t.Fatal(err)
	}
	b.row("vitals/edited", "Broken", "last good version decides 1 object")
	b.row("vitals/b-loser", "Broken", "no effect")
	b.shows(".heading", "3 broken, 1 failing")
	b.click("last good version")
	b.holds("script", returns("Healthy"))
	b.back()
	b.tryRule("vitals/misspelt")
	b.holds("script", "return 'misspelt'")
	b.run("location.hash = '#/resources/example.com/Knob/shop/knob'")
	b.shows("main", "This rule is broken", "last good version", "health.lua:1: syntax error")
}

func TestAGrantWorksThoughATrustedNamespaceIsAbsent(t *testing.T) {
	t.Parallel()
	cluster := harness.SharedCluster(t)
	ours := cluster.Namespace(t)
	cluster.Kubectl(t, "-n", ours, "create", "serviceaccount", "vitals")
	cluster.Apply(t, "{apiVersion: v1, kind: Service, metadata: {name: web, namespace: "+ours+"}, spec: {type: ExternalName, externalName: a}}")
	cluster.Kubectl(t, "-n", ours, "create", "role", "vitals", "--verb=list,watch", "--resource=services,configmaps")
	cluster.Kubectl(t, "-n", ours, "create", "rolebinding", "vitals", "--role=vitals", "--serviceaccount="+ours+":vitals")
	rules := ruleMap("a", "nodes", "Node", returns("Healthy")) + ruleMap("a", "typo", "apps/Deploymnet", returns("Healthy"))
	b := openBrowser(t, "about:blank") // first, since a forbidden watch is retried less and less often
	vitals := harness.Serve(t, "--kubeconfig", cluster.KubeconfigFor(t, ours, "vitals"), "--include", "{Service,Node}", "--namespaces", ours,
		"--trusted-namespaces", ours+"-absent", "--rules", harness.WriteFile(t, "rules.yaml", rules))

	b.do(chromedp.Navigate(vitals.API + "/#/kinds"))
	b.shows(".remedy", "creates "+ours+"-absent if need be", "--trusted-namespaces")
	runInShell(t, cluster, gjson.Get(awaitJSON(t, vitals.API+"/api/v1/kinds"), "remedies.0.command").Str)
	b.is(textsOf("main")+".join().includes('Forbidden')", "false")
	b.click("Rules")
	b.row("a/nodes", "--namespaces leaves out Node")
	b.row("a/typo", "No kind that its key fits is installed", "Did you mean apps/Deployment?")
}

func TestDashboardShowsForbiddenKindsAndStaleVerdicts(t *testing.T) {
	t.Parallel()
	const group = "stale.example.com"
	cluster := harness.NewCluster(t, harness.ClusterOptions{})
	cluster.Apply(t, gaugeCRD(group)+gauge(group, "default", "dial", "Degraded", ""))
	cluster.Kubectl(t, "-n", "default", "create", "serviceaccount", "vitals")
	cluster.Kubectl(t, "create", "clusterrole", "most", "--verb", "list,watch", "--resource", "customresourcedefinitions,gauges,roles,clusterroles,rolebindings")
	cluster.Kubectl(t, "create", "clusterrolebinding", "most", "--clusterrole", "most", "--serviceaccount", "default:vitals")
	cluster.Kubectl(t, "create", "clusterrolebinding", "reviews", "--clusterrole", "system:auth-delegator", "--serviceaccount", "default:vitals")
	quiet, secure := cluster.Namespace(t), harness.FreeAddress(t)
	cluster.Apply(t, viewerGrant(quiet))
	cluster.Kubectl(t, "-n", quiet, "create", "serviceaccount", "viewer")
	vitals := harness.Serve(t, "--secure-listen", secure, "--kubeconfig", cluster.KubeconfigFor(t, "default", "vitals"), "--include", group+"/*", "--include", "batch/Job",
		"--rules", harness.WriteFile(t, "rules.yaml", gaugeRule(group, "default")+"---"+ruleMap("default", "jobs", "batch/Job", returns("Healthy"))))

	// Vitals knows of no object in this user's namespace, which may hold Jobs.
	b := openBrowser(t, "https://"+secure+"/#/kinds")
	b.fill("token", cluster.Token(t, quiet, "viewer")+kb.Enter)
	b.row("batch/v1", "Forbidden")
	b.click("Objects")
	b.shows("#notices", "Job")
	b.shows(".empty", "No objects")

	b.do(chromedp.Navigate(vitals.API))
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
