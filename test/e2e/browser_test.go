package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/vitals/vitals/test/harness"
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

func TestDashboard(t *testing.T) {
	file := harness.WriteFile(t, "cluster.yaml", dashboardFiles("Degraded"))
	vitals := harness.Serve(t, "--from", file)
	tab := openBrowser(t, vitals.API)
	step := func(name, fragment string, run func(b browser)) {
		t.Run(name, func(t *testing.T) {
			b := browser{t, tab.ctx}
			b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(vitals.API+"/#/"+fragment))
			run(b)
		})
	}

	step("filters, and keeps them in the URL", "", func(b browser) {
		b.lists("child", "database", "forum")
		b.shows("h1", "3 objects need attention")
		b.click("Healthy")
		b.lists("parent", "cache")
		b.do(chromedp.KeyEvent("/"))
		b.is("document.activeElement.name", "q")
		b.fill("q", "shop")
		b.lists("cache")
		b.is("location.hash", "#/?status=Healthy&q=shop")
		b.do(chromedp.Reload())
		b.lists("cache")
		b.is("document.querySelector('[name=q]').value", "shop")
		b.fill("q", "")
		b.fill("labelSelector", "tier=front")
		b.lists("parent")
		b.fill("labelSelector", "tier in (")
		b.shows(".empty", "cannot be used")
		b.click("Clear them")
		b.lists("child", "database", "forum")
		b.do(chromedp.SendKeys("[name=namespace]", "s"))
		b.lists("database")
		b.fill("q", "nothing like it")
		b.shows(".empty", "No object matches")
	})

	step("shows markup as text", "", func(b browser) {
		b.shows(".reason", markup)
		b.is("document.querySelectorAll('main img, main b').length", "0")
		b.click("forum")
		b.shows(".message", markup)
		b.is("document.querySelectorAll('main img, main b').length", "0")
	})

	step("opens an object by keyboard", "?status=Healthy", func(b browser) {
		b.lists("parent", "cache")
		b.do(chromedp.Focus("[name=topLevel]"), chromedp.KeyEvent(kb.Tab+kb.Enter))
		b.shows("h1", "parent")
		b.shows(".verdict .mute", "Muted until", "2999", "<b>moving</b>")
		b.lists("child")
		b.shows("main", "ConfigMap vitals/gauges", "status = obj.spec.status", vitals.LB+"/lb/resources/example.com/Gauge/blog/parent")
	})

	step("says that an object is missing", "resources/example.com/Gauge/shop/absent", func(b browser) {
		b.shows(".verdict", "Missing")
	})

	for _, page := range []string{"", "rules", "kinds", "resources/example.com/Gauge/blog/parent"} {
		step("fits a phone: "+page, page, func(b browser) {
			b.do(chromedp.EmulateViewport(340, 700))
			b.shows("td", "Gauge")
			b.is("document.documentElement.scrollWidth <= innerWidth", "true")
			b.do(chromedp.EmulateReset())
		})
	}

	step("follows a change, and a lost connection", "", func(b browser) {
		b.shows(".connection", "Live")
		b.lists("child", "database", "forum")
		b.do(chromedp.Focus(`a[href$="/forum"]`))
		if err := os.WriteFile(file, []byte(dashboardFiles("Healthy")), 0o600); err != nil {
			b.t.Fatal(err)
		}
		b.lists("child", "forum")
		b.is("document.activeElement.innerText", "forum")
		b.click("Healthy")
		b.click("database")
		b.is("[...document.querySelectorAll('.strip span')].map(spell => spell.dataset.tone)", "Degraded,Healthy")

		vitals.Kill()
		b.shows("#notices", "Connection lost")
		b.shows("h1", "database")
		address := strings.TrimPrefix(vitals.API, "http://")
		harness.Command{Args: []string{"serve", "--from", file, "--listen", address, "--lb-listen=", "--metrics-listen="}}.Start(b.t)
		b.shows(".connection", "Live")
		b.is(textsOf("#notices"), "")
	})
}

func TestDashboardPagesThroughManyObjects(t *testing.T) {
	var objects strings.Builder
	for i := range 250 {
		objects.WriteString(gauge("example.com", "shop", fmt.Sprintf("g%03d", i), "Degraded", ""))
	}
	vitals := harness.Serve(t, "--from", harness.WriteFile(t, "many.yaml", objects.String()+gaugeRule("example.com", "vitals")))
	b := openBrowser(t, vitals.API)
	b.shows(".pager", "100 of 250")
	b.click("Next page")
	b.shows("tbody tr:first-child", "g100")
	b.click("Next page")
	b.shows(".pager", "50 of 250")
}

func TestDashboardSignsIn(t *testing.T) {
	const group = "signin.example.com"
	teams := serveTwoTeams(t, group) // with a self-signed certificate
	b := openBrowser(t, teams.url)
	b.fill("token", "forged"+kb.Enter)
	b.shows("[role=alert]", "does not accept")
	b.fill("token", teams.token+kb.Enter)
	b.lists("ours")
	b.shows(".connection", "Live", teams.ours+":viewer")
	teams.cluster.Apply(t, gauge(group, teams.ours, "ours", "Healthy", ""))
	b.shows(".empty", "All is well")

	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(teams.url+"/#/resources/"+group+"/Gauge/"+teams.theirs+"/secret"))
	b.shows(".empty", "You may not see this object")
	b.click("Sign out")
	b.shows("h1", "Sign in")
}
