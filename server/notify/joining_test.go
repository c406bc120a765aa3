package notify

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/memory"
	"github.com/vitals/vitals/server/incident"
	"github.com/vitals/vitals/server/store"
)

func needs(root string) func(*store.Record) {
	return func(r *store.Record) { r.Root = memory.Share(assess.Root{Ref: deployment(root).Ref()}) }
}

func cannotPull(r *store.Record) {
	r.Root = memory.Share(assess.Root{Ref: r.Subject, Culprits: assess.Culprit(assess.Registry, "registry.example")})
}

func since(at time.Time) func(*store.Record) { return func(r *store.Record) { r.Since = at } }

// endReasons lets time pass, and gives those of the alerts that were resolved meanwhile.
func (w *world) endReasons(period time.Duration) string {
	w.pass(period)
	var reasons []string
	for _, body := range w.take("am") {
		for _, reason := range body.Get("#.annotations.end_reason").Array() {
			reasons = append(reasons, reason.Str)
		}
	}
	return strings.Join(reasons, " ")
}

func TestAnIncidentThatJoinsAndSplitsLosesNothing(t *testing.T) {
	inWorld(t, func(w *world) {
		w.list("all", "shop, namespaces: shop", "bank, namespaces: bank")
		w.start("http://am")
		began := time.Now()
		w.fail("shop/web", needs("bank/store"))
		w.pass(after + time.Minute)
		w.heard("all", "+web")
		w.heard("shop", "+web")

		w.fail("bank/store")
		if resolved := w.endReasons(time.Hour); resolved != "" {
			w.Errorf("Alertmanager resolved %v", resolved)
		}
		if got := w.summaries("all"); got != "Warning, Closed" {
			w.Errorf("on joining, the administrator heard %q", got)
		}
		w.heard("bank", "+store")

		w.mend("bank/store")
		w.fail("shop/web", since(began))
		w.pass(after - time.Minute)
		if got := w.summaries("all"); got != "Resolved" {
			w.Errorf("while the dependant may yet follow, the administrator heard %q", got)
		}
		w.pass(2 * time.Minute)
		w.heard("all", "+web")
		w.heard("bank", "-store")
		w.heard("shop", "")

		w.take("am")
		w.mend("shop/web")
		if resolved := w.endReasons(2 * incident.FlapWindow); resolved != "Recovered" {
			w.Errorf("Alertmanager resolved %v", resolved)
		}
		w.heard("shop", "-web")
	})
}

func TestAnAlertThatJoinedIsResolvedOnceItsObjectIsWell(t *testing.T) {
	inWorld(t, func(w *world) {
		w.start("http://am")
		w.fail("shop/web")
		w.pass(after + time.Minute)
		w.fail("shop/web", onNode)
		early := w.endReasons(time.Hour)
		w.mend("shop/web")
		if late := w.endReasons(5 * time.Minute); early != "" || late != "Recovered Recovered" {
			w.Errorf("Alertmanager resolved %q, and then %q", early, late)
		}
	})
}

func TestATeamHearsOfACulpritOnlyByItsOwnObjects(t *testing.T) {
	inWorld(t, func(w *world) {
		w.list("all", "shop, namespaces: shop", "bank, namespaces: bank")
		w.start()
		w.fail("shop/web", cannotPull)
		w.pass(after + time.Minute)
		for i := range 3 {
			w.fail(fmt.Sprint("bank/app-", i), cannotPull)
		}
		w.pass(after + time.Minute)
		w.heard("all", "+web; +registry.example; -web")
		w.heard("bank", "+registry.example")
		w.mend("shop/web")
		w.pass(2 * incident.FlapWindow)
		w.heard("shop", "+web; -web")
	})
}

func TestADigestNamesEachCulprit(t *testing.T) {
	var n news
	for i := range 2 * maxInList {
		n.opened = append(n.opened, client.Incident{Subject: deployment(fmt.Sprint("team-", i, "/web")).Ref(), Severity: assess.Critical, Status: assess.Degraded})
	}
	registry := assess.Ref{Group: assess.OwnGroup, Kind: assess.Registry, Name: "registry.example"}
	n.opened = slices.Insert(n.opened, 3, client.Incident{Subject: registry, Severity: assess.Critical, Status: assess.Degraded, AffectedTotal: 500})
	n.opened = append(n.opened, client.Incident{Subject: assess.Ref{Group: assess.OwnGroup, Kind: assess.Controller, Name: "x.io"}, Severity: assess.Warning, Status: assess.Progressing})
	lines := n.sections("")[0].lines
	if lines[3] != "Critical: Registry registry.example is Degraded, and affects 500 objects" || lines[maxInList-1] != "Warning: Controller x.io is stuck" {
		t.Errorf("got %q", lines)
	}
}
