package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/vitals/vitals/test/harness"
)

// flock has an owner, and ten objects beneath it that are not named after it.
func flock() string {
	objects := gaugeRule("example.com", "vitals") + gauge("example.com", "farm", "stray", "Healthy", "") +
		"---\n{apiVersion: example.com/v1, kind: Gauge, metadata: {name: shepherd, namespace: farm, uid: s}, spec: {status: Healthy}}\n"
	for i := range 10 {
		objects += fmt.Sprintf(`---
{apiVersion: example.com/v1, kind: Gauge, spec: {status: Healthy},
 metadata: {name: sheep-%d, namespace: farm, ownerReferences: [{apiVersion: example.com/v1, kind: Gauge, name: shepherd, uid: s}]}}
`, i)
	}
	return objects
}

func TestDashboardFindsWhatItNames(t *testing.T) {
	t.Parallel()
	file := harness.WriteFile(t, "cluster.yaml", harness.ReadFile(t, harness.Path(t, "test/e2e/testdata/workloads.yaml"))+"\n---\n"+flock())
	home, tab := harness.Serve(t, "--from", file, "--complete").API+"/#/", openBrowser(t, "about:blank")

	for name, list := range map[string]string{"incidents": "", "objects": "resources?kind=Deployment"} {
		tab.step("searches "+name, home+list, func(b browser) {
			b.fill("q", "")
			for _, search := range []string{"Pod checkout-7d9c6b-x2k4p", "Deployment/checkout", "deploy/checkout", "Deployment/checkout in shop", "Deployment shop/checkout"} {
				b.run(fmt.Sprintf("document.querySelector('[name=q]').select(); document.execCommand('insertText', false, %q)", search)) // as a paste does
				b.is("new URLSearchParams(location.hash.split('?')[1]).get('q')", search)
				b.is("document.querySelector('main [aria-busy=true]')", "null")
				b.lists("checkout")
			}
		})
	}

	tab.step("lists what a tree has no room for", home+"resources/example.com/Gauge/farm/shepherd", func(b browser) {
		b.click("Not shown beneath it: 4 Healthy")
		b.lists(strings.Fields("sheep-0 sheep-1 sheep-2 sheep-3 sheep-4 sheep-5 sheep-6 sheep-7 sheep-8 sheep-9")...)
		b.shows(".filters", "beneath Gauge shepherd")
		b.click("Show all")
		b.shows(".verdicts", "stray")
	})
}
