package api

import (
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/server/incident"
	"github.com/vitals/vitals/server/store"
)

// breakDown stores an object that is its own incident, and lets that settle.
func breakDown(st *store.Store, path string, severity assess.Severity, muted bool) {
	key := keyOf(path)
	st.Put(store.Record{Key: key, Status: assess.Degraded, Severity: severity, Since: time.Now(), Subject: key.Ref(), TopLevel: true, Mute: assess.Mute{Muted: muted}})
	time.Sleep(5 * time.Second)
}

func TestTheTimelinePagesBySubject(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		st, tracker := trackedStore(t)
		c := serve(t, Options{Store: st, Incidents: tracker, Reviewer: newFakeCluster()})
		admin, shopper := c.as("admin"), c.as("shopper")
		breakDown(st, "/Pod/vault/steady", assess.Warning, false)
		for range 3 {
			breakDown(st, "/Pod/shop/flapping", assess.Critical, false)
			st.Delete(keyOf("/Pod/shop/flapping"))
			time.Sleep(time.Hour + incident.FlapWindow)
		}
		breakDown(st, "/Pod/shop/debug", assess.Info, false)
		breakDown(st, "/Pod/shop/flapping", assess.Warning, false)

		const names, severities = "items.#.latest.subject.name", "items.0.bars.#.severity"
		admin.get("timeline").is(http.StatusOK, names, `["flapping","debug","steady"]`, "items.#.bars.#", "[4,1,1]", "items.0.bars.1.endReason", `"NotWatched"`)
		admin.get("timeline?offset=1&limit=1").is(http.StatusOK, names, `["debug"]`, "total", "3")
		admin.get("timeline?offset=9").is(http.StatusOK, "items", "[]")
		admin.get("timeline?since=90m").is(http.StatusOK, severities, `["warning","critical"]`)
		// It is still broken, though its critical occurrences are over.
		admin.get("timeline?severity=critical").is(http.StatusOK, names, `["flapping"]`, severities, `["warning","critical","critical","critical"]`,
			"counts", `{"critical":1,"info":1,"warning":2}`)
		admin.get("timeline?q=steady").is(http.StatusOK, names, `["steady"]`, "counts.critical", "0")
		admin.get("timeline?cluster=typo").is(http.StatusForbidden)
		admin.get("timeline?since=yesterday").is(http.StatusBadRequest)
		shopper.get("timeline").is(http.StatusOK, names, `["flapping","debug"]`, "counts.warning", "1")
		shopper.get("timeline?namespace=vault").is(http.StatusForbidden)

		// One that eased before it cleared has its worst severity at once.
		breakDown(st, "/Pod/vault/steady", assess.Info, false)
		st.Delete(keyOf("/Pod/vault/steady"))
		time.Sleep(5 * time.Second)
		admin.get("timeline?q=steady&severity=warning").is(http.StatusOK, severities, `["warning"]`, "items.0.latest.endedAt", "")
	})
}

func TestOneAnswerCountsWhatItLeavesOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		st, tracker := trackedStore(t)
		c := serve(t, Options{Store: st, Incidents: tracker, Reviewer: newFakeCluster()})
		breakDown(st, "/Pod/shop/mended", assess.Critical, false)
		st.Delete(keyOf("/Pod/shop/mended"))
		breakDown(st, "/Pod/shop/muted", assess.Critical, true)
		breakDown(st, "/Pod/shop/debug", assess.Info, false)
		breakDown(st, "/Pod/vault/down", assess.Critical, false)

		const onlyInfo = `{"critical":0,"info":1,"warning":0}`
		c.as("shopper").get("incidents?muted=false&severity=warning").is(http.StatusOK, "total", "0", "counts", onlyInfo, "mutedCounts", `{"critical":1,"info":0,"warning":0}`)
		c.as("shopper").get("clusters").is(http.StatusOK, "items.0.incidents", onlyInfo, "items.0.mutedIncidents", "1")
		c.as("admin").get("clusters").is(http.StatusOK, "items.0.incidents", `{"critical":1,"info":1,"warning":0}`)
	})
}
