package api

import (
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/server/incident"
	"github.com/vitals/vitals/server/store"
)

// onDeadNode stores an object that the Node n1 has taken down, or the Node, and lets the incident settle.
func onDeadNode(st *store.Store, path, message string) {
	st.Put(store.Record{Key: keyOf(path), Status: assess.Degraded, Message: message, Since: time.Now(), Subject: assess.Ref{Kind: "Node", Name: "n1"}})
	time.Sleep(2 * time.Second)
}

func trackedStore(t *testing.T) (*store.Store, *incident.Tracker) {
	st := store.New("")
	st.Watches.SetKindsKnown("", true)
	incidents := incident.NewTracker(st)
	go incidents.Run(t.Context(), time.Now, func([]*incident.Change) {})
	return st, incidents
}

func TestIncidentsAreListedAsEachCallerSeesThem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		st, tracker := trackedStore(t)
		c := serve(t, Options{Store: st, Incidents: tracker, Reviewer: newFakeCluster()})
		admin, shopper := c.as("admin"), c.as("shopper")
		onDeadNode(st, "/Node//n1", "the kernel panicked")
		onDeadNode(st, "/Pod/vault/vault-0", "Node n1 is down")
		onDeadNode(st, "/Pod/shop/web-0", "Node n1 is down")

		admin.get("incidents").is(http.StatusOK, "items.#.affectedTotal", "[3]", "items.0.message", `"the kernel panicked"`, "incomplete", "false")
		admin.get("incidents?kind=Service").is(http.StatusOK, "items", "[]")
		id := gjson.Get(admin.get("incidents").body, "items.0.id")
		for _, list := range []string{"incidents", "timeline"} {
			admin.get(list+"?withIds=true&offset=1").is(http.StatusOK, "items", "[]", "ids", "["+id.Raw+"]")
			admin.get(list+"?id=other,"+id.Str).is(http.StatusOK, "total", "1", "ids", "")
			admin.get(list+"?id=other").is(http.StatusOK, "total", "0")
		}
		admin.get("incidents?q=Pod/web-0+in+shop").is(http.StatusOK, "total", "1")
		shopper.get("incidents").is(http.StatusOK, "items.#.affectedTotal", "[1]", "items.0.message", `"Node n1 is down"`,
			"items.0.subject.name", `"n1"`, "items.0.since", `"2000-01-01T00:00:04Z"`)
		shopper.get("incidents?namespace=vault").is(http.StatusForbidden)
		c.as("nobody").get("incidents?since=7d").is(http.StatusOK, "items", "[]")
		for _, bad := range []string{"since=yesterday", "since=-1h", "since=12", "since=99999999d", "limit=0"} {
			admin.get("incidents?" + bad).is(http.StatusBadRequest)
		}

		// A team's history outlasts all that it had in the cluster.
		st.Delete(keyOf("/Pod/shop/web-0"))
		time.Sleep(10 * time.Second)
		shopper.get("incidents").is(http.StatusOK, "items", "[]")
		shopper.get("incidents?since=1h").is(http.StatusOK, "items.#.clearedAt", `["2000-01-01T00:00:06Z"]`, "items.#.endedAt", "[]")
		time.Sleep(time.Hour)
		shopper.get("incidents?since=2h").is(http.StatusOK, "items.#.endedAt", `["2000-01-01T00:00:06Z"]`)
		shopper.get("incidents?since=30m").is(http.StatusOK, "items", "[]")
	})
}

func TestOneIncidentIsFoundByItsIDAndATime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		st, tracker := trackedStore(t)
		c := serve(t, Options{Store: st, Incidents: tracker, Reviewer: newFakeCluster()})
		admin := c.as("admin")
		onDeadNode(st, "/Node//n1", "the kernel panicked")
		st.Delete(keyOf("/Node//n1"))
		time.Sleep(time.Hour)
		onDeadNode(st, "/Node//n1", "the disk is full")
		onDeadNode(st, "/Pod/shop/web-0", "Node n1 is down")

		id := gjson.Get(admin.get("incidents").body, "items.0.id")
		path := "incidents/" + id.Str + "?diagnosis=false"
		admin.get(path).is(http.StatusOK, "history.#.message", `["the disk is full","the kernel panicked"]`, "affected.#.name", `["n1","web-0"]`)
		admin.get(path+"&at=2000-01-01T00:30:00Z").is(http.StatusOK, "message", `"the kernel panicked"`, "endedAt", `"2000-01-01T00:00:02Z"`)
		admin.get(path + "&at=yesterday").is(http.StatusBadRequest)
		c.as("shopper").get(path).is(http.StatusOK, "history.#.message", `["Node n1 is down"]`, "affected.#.name", `["web-0"]`)
		c.as("nobody").get(path).is(http.StatusNotFound)
	})
}

func TestIncidentsArePagedAndSortedAndTheMutedSetApart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		st, tracker := trackedStore(t)
		c := serve(t, Options{Store: st, Incidents: tracker})
		for _, name := range []string{"mended", "old", "muted", "new"} {
			key := keyOf("/Pod/shop/" + name)
			st.Put(store.Record{Key: key, Status: assess.Degraded, Since: time.Now(), Subject: key.Ref(), Mute: assess.Mute{Muted: name == "muted"}})
			time.Sleep(5 * time.Second)
		}
		st.Delete(keyOf("/Pod/shop/mended"))
		time.Sleep(5 * time.Second)
		for query, want := range map[string]string{
			"muted=false":           `["new","old"]`,
			"muted=true":            `["muted"]`,
			"offset=1&limit=1":      `["old"]`,
			"offset=9":              `[]`,
			"since=1h&order=latest": `["mended","new","muted","old"]`,
		} {
			c.get("incidents?"+query).is(http.StatusOK, "items.#.subject.name", want)
		}
	})
}

func TestListsAndStreamsTakeASeverity(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		st, tracker := trackedStore(t)
		c := serve(t, Options{Store: st, Incidents: tracker})
		fail := func(name string, severity assess.Severity) {
			key := keyOf("/Pod/shop/" + name)
			st.Put(store.Record{Key: key, Status: assess.Degraded, Severity: severity, Since: time.Now(), Subject: key.Ref(), TopLevel: true})
			time.Sleep(5 * time.Second)
		}
		put(st, "/Pod/shop/fine", assess.Healthy, "")
		critical := c.listen("events?severity=critical")
		fail("down", assess.Critical)
		fail("old", assess.Warning)
		fail("new", assess.Warning)
		fail("debug", assess.Info)
		critical.hears("down Degraded", "incident")

		const counts = `{"critical":1,"info":1,"warning":2}`
		for query, want := range map[string]string{
			"":                                `["down","new","old","debug"]`,
			"severity=info":                   `["debug"]`,
			"severity=Warning,critical":       `["down","new","old"]`,
			"severity=info&severity=critical": `["down","debug"]`,
		} {
			c.get("incidents?"+query).is(http.StatusOK, "items.#.subject.name", want, "counts", counts)
		}
		c.get("resources?severity=warning&limit=1").is(http.StatusOK, "items.#.name", `["new"]`, "total", "2", "counts.Degraded", "2", "counts.Healthy", "0")
		c.get("summary").is(http.StatusOK, "counts.Degraded", "4")
		c.get("summary?severity=critical&by=namespace").is(http.StatusOK, "counts.Degraded", "1", "items.0.causes.#.name", `["down"]`)
		for _, path := range []string{"incidents", "resources", "events"} {
			c.get(path + "?severity=high").is(http.StatusBadRequest).says("use info, warning or critical")
		}

		fail("old", assess.Critical)
		fail("down", assess.Warning)
		critical.hears("old Degraded", "incident", "down Degraded", "incident")
	})
}

func TestStreamTellsOfIncidentsAsEachCallerSeesThem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		st, tracker := trackedStore(t)
		put(st, "/Pod/shop/fine", assess.Healthy, "")
		c := serve(t, Options{Store: st, Incidents: tracker, Reviewer: newFakeCluster()})
		admin, shopper, services := c.as("admin").listen("events"), c.as("shopper").listen("events"), c.as("admin").listen("events?kind=Service")
		onDeadNode(st, "/Node//n1", "the kernel panicked")
		onDeadNode(st, "/Pod/shop/web-0", "Node n1 is down")
		onDeadNode(st, "/Pod/vault/vault-0", "Node n1 is down")
		admin.hears("n1 Degraded", "incident", "web-0 Degraded", "incident", "vault-0 Degraded", "incident")
		services.hears()

		st.Delete(keyOf("/Pod/shop/web-0"))
		time.Sleep(2 * incident.FlapWindow)
		var stages []string
		for synctest.Wait(); len(shopper.events) > 0; {
			if event := <-shopper.events; event.name == "incident" {
				conformTo(t, document().Components.Schemas["Incident"].Value, []byte(event.data))
				stages = append(stages, gjson.Get(event.data, "[message,affectedTotal,endedAt]").Raw)
			}
		}
		const down = `["Node n1 is down",1`
		if got := strings.Join(stages, " "); got != down+"] "+down+"] "+down+`,"2000-01-01T00:00:06Z"]` {
			t.Errorf("the team heard %s", got)
		}
	})
}
