package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/test/harness"
	"github.com/vitals/vitals/test/standin"
	"github.com/vitals/vitals/test/synthetic"
)

const markup = `<img src=x onerror="document.title='run'"><b>bold</b> & more`

func dashboardFiles(databaseStatus string) string {
	const group = "example.com"
	return gaugeRule(group, "vitals") + gauge(group, "shop", "database", databaseStatus, "the disk is full") +
		gauge(group, "shop", "cache", "Healthy", "") + gauge(group, "blog", "forum", "Progressing", markup) + `
---
apiVersion: v1
kind: ConfigMap
metadata: {name: more, namespace: vitals, labels: {vitals.dev/rules: "true"}}
data:
  resource.customizations.health.example.com_Gauge: return {}
  resource.customizations.health.example.com_Absent: return {}
  resource.customizations.health.example.com_Typo: return {
---
apiVersion: example.com/v1
kind: Gauge
metadata: {name: parent, namespace: blog, uid: parent, labels: {tier: front}, annotations: {vitals.dev/expose: "true",
  vitals.dev/mute-until: "2999-06-01T00:00:00Z", vitals.dev/mute-reason: <b>moving</b>}}
spec: {status: Healthy}
---
apiVersion: example.com/v1
kind: Gauge
metadata: {name: child, namespace: blog, ownerReferences: [{apiVersion: example.com/v1, kind: Gauge, name: parent, uid: parent}]}
spec: {status: Unknown, message: lost}
`
}

func rewrite(t *testing.T, file, content string) {
	t.Helper()
	if err := os.WriteFile(file, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestDashboard(t *testing.T) {
	t.Parallel()
	file := harness.WriteFile(t, "cluster.yaml", dashboardFiles("Degraded"))
	vitals := harness.Serve(t, "--from", file)
	home, tab := vitals.API+"/#/", openBrowser(t, "about:blank")

	tab.step("sets muted incidents apart, and has all objects a click away", home, func(b browser) {
		b.shows("h1", "1 open incident")
		b.shows(".cluster", strings.TrimPrefix(vitals.API, "http://"))
		b.shows("#open", "database", "the disk is full")
		b.shows("#muted", "parent", "Muted until", "2999", "<b>moving</b>")
		b.click("Objects")
		b.lists("child", "database", "forum", "parent", "cache", "gauges", "more")
		b.shows(".reason", markup)
		b.click("forum")
		b.shows(".message", markup)
		b.is("document.querySelectorAll('main img, main b').length", "0")
	})

	tab.step("filters, and keeps them in the URL", home+"?status=Healthy", func(b browser) {
		b.lists("parent", "cache")
		b.do(chromedp.KeyEvent("/"))
		b.is("document.activeElement.name", "q")
		b.fill("q", "shop")
		b.lists("cache")
		b.is("location.hash", "#/resources?status=Healthy&q=shop")
		b.do(chromedp.Reload())
		b.lists("cache")
		b.is("document.querySelector('[name=q]').value", "shop")
		b.fill("q", "")
		b.fill("labelSelector", "tier=front")
		b.lists("parent")
		b.fill("labelSelector", "tier in (")
		b.shows(".empty", `The label selector "tier in (" cannot be read`, "app=web")
		b.click("Clear them")
		b.choose("namespace", "shop")
		b.lists("database", "cache")
	})

	tab.step("opens an object by keyboard, and comes back to its link", home+"resources?status=Healthy", func(b browser) {
		b.lists("parent", "cache")
		b.do(chromedp.Focus("[name=topLevel]"), chromedp.KeyEvent(kb.Tab+kb.Enter))
		b.shows("h1", "parent")
		b.shows(".tree", "Gauge child", "lost")
		b.shows("main", "ConfigMap vitals/gauges", "status = obj.spec.status", vitals.LB+"/lb/resources/example.com/Gauge/blog/parent")
		b.back()
		b.is("document.activeElement.innerText", "parent")
	})

	tab.step("knows a plural, and what the files lack", home+"resources/example.com/gauges/shop/cache", func(b browser) {
		b.shows(".verdict", "Healthy")
		b.run("location.hash = '#/resources/apps/Deployment/shop/100%2525'")
		b.shows("h1", "100%25")
		b.shows(".verdict", "Missing", "does not exist")
	})

	tab.step("fits a phone", home, func(b browser) {
		b.do(chromedp.EmulateViewport(320, 700))
		defer b.do(chromedp.EmulateReset())
		for page, text := range map[string]string{"": "Timeline", "resources": "forum", "rules": "Typo", "kinds": "Watching", "resources/example.com/Gauge/blog/parent": "kubectl"} {
			b.run("location.hash = '#/" + page + "'")
			b.shows("main", text)
			b.is("document.documentElement.scrollWidth <= innerWidth", "true")
		}
	})

	tab.step("tells of an incident's end, and of a lost connection", home, func(b browser) {
		b.shows(".connection", "Live")
		b.shows("#open", "database")
		rewrite(b.t, file, strings.Replace(dashboardFiles("Degraded"), "the disk is full", "nearly there", 1))
		b.shows("#open", "nearly there")
		leftover := "---\n{apiVersion: v1, kind: Namespace, metadata: {name: shop, annotations: {vitals.dev/severity: info}}}\n"
		rewrite(b.t, file, strings.Replace(dashboardFiles("Degraded"), "the disk is full", "nearly there", 1)+leftover)
		b.shows("#open", "Nothing needs a person", "Show 1 info incident")
		b.shows("h1", "No urgent incidents")
		rewrite(b.t, file, dashboardFiles("Healthy"))
		b.shows("#open", "Only muted incidents are open")
		b.shows("#timeline li:first-child", "database", "Resolved")
		b.click("7 days")
		b.shows("#timeline", "7d ago", "Resolved")
		b.click("database")
		b.shows(".verdict", "Resolved")
		b.click("as it is now")
		b.shows(".history tr:last-child", "Degraded", "the disk is full", "Later: nearly there")

		vitals.Kill()
		b.shows("#outage", "Connection lost")
		b.shows("h1", "database")
		address := strings.TrimPrefix(vitals.API, "http://")
		harness.Command{Args: []string{"serve", "--from", file, "--listen", address, "--lb-listen=", "--metrics-listen="}}.Start(b.t)
		b.shows(".connection", "Live")
		b.is(textsOf("#outage"), "")
	})
}

func TestDashboardLeadsFromAnIncidentToItsCause(t *testing.T) {
	t.Parallel()
	vitals := harness.Serve(t, "--from", harness.Path(t, "test/e2e/testdata/workloads.yaml"), "--complete", "--cluster-name", "prod")
	b := openBrowser(t, vitals.API)
	b.shows(".cluster", "prod")
	_, incidents, err := harness.Get(vitals.API + "/api/v1/incidents")
	if err != nil {
		t.Fatal(err)
	}
	var subjects []string // the page keeps the API's order, and names each severity
	for _, incident := range gjson.Get(incidents, "items").Array() {
		subjects = append(subjects, incident.Get("subject.name").Str)
		b.row(incident.Get("subject.name").Str, map[string]string{"critical": "Critical", "warning": "Warning"}[incident.Get("severity").Str])
	}
	b.lists(subjects...)
	b.row("checkout", "OOMKilled", "Pod checkout-7d9c6b-x2k4p", "Affects Service checkout")
	b.click("checkout")
	b.click("as it is now")
	b.is(textsOf(".tree a"), "Deployment checkout,ReplicaSet checkout-7d9c6b,Pod checkout-7d9c6b-x2k4p,Node worker-1,BackOff,Service checkout")
	b.shows(".tree li:has(.tag)", "x2k4p", "OOMKilled", "41 times")
	b.click("x2k4p")
	b.shows("h1", "x2k4p")
	b.shows(".snippet", "kubectl logs checkout-7d9c6b-x2k4p -n shop -c checkout --previous",
		"kubectl annotate deployment.apps/checkout -n shop --overwrite vitals.dev/mute-until=")

	b.click("Incidents")
	b.click("worker-3")
	b.shows("h1", "worker-3")
	b.shows(".tree", "StatefulSet search")
	b.click("StatefulSet search")
	b.shows(".tree", "Pod search-2", "PersistentVolumeClaim search-2")
	b.shows(".tree li:has(.tag)", "Node worker-3", "Kubelet stopped")
}

func TestDashboardShowsEachCluster(t *testing.T) {
	t.Parallel()
	hub, east, folder := standin.New(t), standin.New(t), t.TempDir()
	hub.Load(synthetic.Cluster{Pods: 10}.Objects())
	east.Load(synthetic.Cluster{Pods: 10, BrokenEvery: 1}.Objects())
	rewrite(t, filepath.Join(folder, "east"), harness.ReadFile(t, east.Kubeconfig))
	rewrite(t, filepath.Join(folder, "west"), "no kubeconfig")
	b := openBrowser(t, harness.Serve(t, "--kubeconfig", hub.Kubeconfig, "--cluster-name", "hub", "--clusters", folder).API)
	b.is(textsOf(".tiles.clusters strong"), "west,east,hub")
	b.shows(".tiles.clusters", "all well", "warning")
	b.shows("#open", "· east", "west")

	b.choose("cluster", "hub")
	b.shows("#open", "All is well")
	b.clickFirst(`.tiles a[href$="cluster=east"]`)
	b.shows("#open", "Deployment")
	b.clickFirst("#open a.name")
	b.shows(".snippet", "--previous --context=east", "kubectl --context east annotate deployment.apps/")
	b.is("document.querySelector('[name=cluster]').value", "east")

	b.run("location.hash = '#/'")
	b.clickFirst(`#open a.name[href$="cluster=west"]`)
	b.shows(".verdict", "Unknown", "kubeconfig cannot be used")
	b.click("as it is now")
	b.shows("main", "History")
	b.is("document.querySelectorAll('.snippet').length", "0")

	b.run("location.hash = '#/'")
	b.shows(".tiles.clusters", "Bad kubeconfig")
	b.clickFirst(`#open a.name[href$="cluster=east"]`)
	b.shows(".verdict", "Degraded")
	b.is(`document.querySelector('nav[aria-label=Pages] a').hash`, "#/") // opening an object chooses no cluster
	east.Down()
	b.shows("#notices", "Vitals cannot read east")
	b.shows(".verdict", "when last seen")
	b.is("getComputedStyle(document.querySelector('.verdict')).filter", "grayscale(1)")

	for page, want := range map[string]string{"?cluster=easy": "There is no such cluster", "kinds?cluster=west": "kubeconfig cannot be used", "rules?cluster=west": "cannot read all"} {
		b.run("location.hash = '#/" + page + "'")
		b.shows("main", want)
	}
}

// signIn pastes a token, as a browser does into a field of one line.
func (b browser) signIn(pasted string) {
	b.t.Helper()
	b.fill("token", "")
	b.run(fmt.Sprintf("document.execCommand('insertText', false, %q)", strings.ReplaceAll(pasted, "\n", " ")))
	b.do(chromedp.KeyEvent(kb.Enter))
}

func TestDashboardSignsIn(t *testing.T) {
	t.Parallel()
	const group = "signin.example.com"
	teams := serveTwoTeams(t, group) // with a self-signed certificate
	b := openBrowser(t, teams.url)
	b.signIn("forged")
	b.shows("[role=alert]", "does not accept")
	b.signIn("cut short…")
	b.shows("[role=alert]", "not a token")
	b.signIn(" bearer " + teams.token[:80] + "\n" + teams.token[80:] + "\n")
	b.lists("ours")
	b.shows(".connection", "Live", teams.ours+":viewer")
	teams.cluster.Apply(t, gauge(group, teams.ours, "ours", "Healthy", ""))
	b.shows(".empty", "All is well")

	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(teams.url+"/#/resources/"+group+"/Gauge/"+teams.theirs+"/secret"))
	b.shows(".empty", "You may not see this object")
	b.click("Sign out")
	b.shows("h1", "Sign in")
}

func TestDashboardSignsOutWhileTheAPIServerIsDown(t *testing.T) {
	t.Parallel()
	cluster, address := standin.New(t), harness.FreeAddress(t)
	cluster.Down()
	harness.Command{Args: []string{"--kubeconfig", cluster.Kubeconfig, "--secure-listen", address}}.Serve(t)
	b := openBrowser(t, "https://"+address)
	b.signIn("any")
	b.shows("#outage", "API server did not answer")
	b.do(chromedp.Reload())
	b.click("Sign out")
	b.shows("h1", "Sign in")
}
