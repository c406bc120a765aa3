package e2e

import (
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/test/harness"
	"github.com/vitals/vitals/test/scene"
)

func manifests(objects ...scene.Object) string {
	var documents []string
	for _, o := range scene.At(time.Now(), objects...) {
		documents = append(documents, o.JSON())
	}
	return strings.Join(documents, "\n")
}

func TestAnIncidentsPage(t *testing.T) {
	t.Parallel()
	const refused = `failed to pull and unpack image "registry.example/app:1": dial tcp 192.0.2.1:443: connect: connection refused`
	var cannotPull []scene.Object
	for _, name := range []string{"a", "b", "c"} {
		set := scene.Workload("StatefulSet", name, name, 1, 0)
		cannotPull = append(cannotPull, set, scene.Pod(name+"-0", name).OwnedBy(set).Waiting("ErrImagePull", refused, "10m"))
	}
	db := scene.Workload("StatefulSet", "db", "db", 1, 0)
	crashing := scene.Pod("db-0", "db").OwnedBy(db).Crashing("OOMKilled", 137).
		With(`spec: {containers: [{name: app, image: "registry.example/app:1", resources: {limits: {memory: 64Mi}}}]}`)
	file := harness.WriteFile(t, "objects.json", manifests(append(cannotPull, db, crashing, scene.Service("db", "db"), scene.Node("lost", "Unknown"))...))
	vitals := harness.Serve(t, "--from", file, "--complete")
	home, tab := vitals.API+"/#/", openBrowser(t, "about:blank")

	tab.step("of a registry", home, func(b browser) {
		b.click("registry.example")
		b.shows("h1", "registry.example")
		b.is(textsOf(".tree a"), "Registry registry.example,StatefulSet a,StatefulSet b,StatefulSet c")
		b.shows(".findings", "registry.example/app:1")
		b.is("document.querySelectorAll('.tree a[href]').length", "3") // a registry is no object
	})

	tab.step("of a dead Node", home, func(b browser) {
		b.click("lost")
		b.shows(".findings", "no longer reports")
		b.is(textsOf(".diagnosis h3")+"[0].toLowerCase()", "the fault")
	})

	list := awaitJSON(t, vitals.API+"/api/v1/incidents?kind=Service", "items.#.subject.name", `["db"]`)
	page := home + "incidents/" + gjson.Get(list, "items.0.id").Str
	tab.step("while it is open, and once its objects have gone", page, func(b browser) {
		b.shows(".verdict", "Critical", "Degraded", "OOMKilled")
		b.shows(".findings", "64Mi", "resources.limits.memory")
		b.is(textsOf(".diagnosis h3")+"[0].toLowerCase()", "the setting")
		b.shows(".next-steps", "kubectl logs db-0 -n shop -c app --previous")
		b.is(textsOf(".tree a"), "StatefulSet db,Service db")
		b.click("Service db")
		b.click("See its incident")
		b.shows("h1", "db")

		// One Service stays, since a kind that leaves the files counts as no longer watched.
		rewrite(b.t, file, manifests(append(cannotPull, scene.Service("a", "a"))...))
		b.shows(".verdict", "Deleted", "OOMKilled")
		b.shows("main", "What was found at the time", "64Mi", "What it affected", "Service db")
	})
	tab.step("that there never was", home+"incidents/0123456789abcdef", func(b browser) {
		b.shows(".empty", "This incident is not here")
	})
}
