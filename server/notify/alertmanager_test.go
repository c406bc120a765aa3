package notify

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/server/cluster/watch"
	"github.com/vitals/vitals/server/incident"
	"github.com/vitals/vitals/server/store"
)

// alerts lets time pass, and sorts what an Alertmanager accepted meanwhile.
func (w *world) alerts(host string, period time.Duration) (firing, resolved []gjson.Result) {
	w.pass(period)
	for _, body := range w.take(host) {
		for _, a := range body.Array() {
			if a.Get("endsAt").Time().After(time.Now()) {
				firing = append(firing, a)
			} else {
				resolved = append(resolved, a)
			}
		}
	}
	return firing, resolved
}

func TestAnAlertKeepsItsLabelsFromFiringToResolved(t *testing.T) {
	inWorld(t, func(w *world) {
		w.answer("down", answer{delay: time.Hour})
		w.start("http://down", "http://am")
		began := time.Now()
		w.fail("shop/web")
		w.fail("shop/quiet", muted)
		if firing, resolved := w.alerts("am", after-2*time.Second); len(firing)+len(resolved) > 0 {
			w.Fatalf("too early: %v %v", firing, resolved)
		}
		first, _ := w.alerts("am", 10*time.Second)
		if len(first) != 1 || !first[0].Get("startsAt").Time().Equal(began) ||
			first[0].Get("generatorURL").Str != "https://vitals.example/#/incidents/"+first[0].Get("labels.id").Str+"?at="+url.QueryEscape(began.UTC().Format(time.RFC3339)) {
			w.Fatalf("got %v", first)
		}

		w.fail("shop/web", unknown)
		changed, _ := w.alerts("am", 5*time.Second)
		if len(changed) != 1 || changed[0].Get("annotations.reason").Str != "RuleFailed" {
			w.Fatalf("after a change: %v", changed)
		}
		w.setWatch(watch.Failing)
		w.mend("shop/web")
		resent, resolved := w.alerts("am", alertLifetime-time.Minute)
		if len(resent) != 1 || len(resolved) > 0 {
			w.Fatalf("in an outage, %d fired and %d resolved", len(resent), len(resolved))
		}
		w.setWatch(watch.OK)
		if _, resolved = w.alerts("am", 10*time.Minute); len(resolved) != 1 {
			w.Fatalf("resolved %d times", len(resolved))
		}
		for _, a := range append(changed, resolved...) {
			if a.Get("labels").Raw != first[0].Get("labels").Raw {
				w.Errorf("the labels became %s", a.Get("labels"))
			}
		}
	})
}

func TestMutingResolvesAnAlertAndUnmutingFiresIt(t *testing.T) {
	inWorld(t, func(w *world) {
		w.start("http://am")
		w.fail("shop/web")
		w.alerts("am", after+10*time.Second)
		w.fail("shop/web", muted)
		if firing, resolved := w.alerts("am", 5*time.Second); len(firing) != 0 || len(resolved) != 1 ||
			resolved[0].Get("annotations.end_reason").Str != "Muted" || !strings.Contains(resolved[0].Get("annotations.summary").Str, "still broken") {
			w.Errorf("muted: %v %v", firing, resolved)
		}
		w.fail("shop/web")
		if firing, resolved := w.alerts("am", 3*time.Minute); len(firing) < 3 || len(resolved) != 0 {
			w.Errorf("unmuted: %v %v", firing, resolved)
		}
	})
}

func TestAnAlertmanagerThatWasDownHearsOfTheEnd(t *testing.T) {
	inWorld(t, func(w *world) {
		w.start("http://am")
		w.fail("shop/web")
		w.alerts("am", after+10*time.Second)
		w.answer("am", answer{code: http.StatusServiceUnavailable})
		w.mend("shop/web")
		w.pass(incident.FlapWindow + 8*time.Minute)
		w.answer("am", answer{})
		if firing, resolved := w.alerts("am", maxBackOff); len(firing) != 0 || len(resolved) == 0 {
			w.Errorf("got %v %v", firing, resolved)
		}
	})
}

func TestAlertsURL(t *testing.T) {
	for _, base := range []string{"http://u:p@am/x", "http://u:p@am/x/\n", "http://u:p@am/x/api/v2/alerts"} {
		if got, err := alertsURL(base); got != "http://u:p@am/x/api/v2/alerts" {
			t.Errorf("%q gives %q, %v", base, got, err)
		}
	}
}

// The tracker keeps 5,000 ended incidents. When more end at once, it drops some in the step that ends them.
func TestAnIncidentThatIsDroppedAsItEndsIsStillResolved(t *testing.T) {
	inWorld(t, func(w *world) {
		var crowd []string
		for i := range 5000 {
			crowd = append(crowd, fmt.Sprint("shop/job-", i))
		}
		w.start("http://am")
		w.fail("shop/web")
		w.alerts("am", after+10*time.Second)
		w.heard("a", "+web")

		for _, name := range crowd {
			w.fail(name, as(assess.Info))
		}
		w.pass(5 * time.Second)
		for _, name := range append(crowd, "shop/web") {
			w.mend(name)
		}
		_, resolved := w.alerts("am", 3*incident.FlapWindow)
		if _, kept := w.incidents.Latest(deployment("shop/web"), store.Filter{}); kept {
			w.Fatal("the tracker still has the incident")
		}
		if len(resolved) != 1 {
			w.Errorf("the alert was resolved %d times", len(resolved))
		}
		w.heard("a", "-web")

		w.fail("shop/web")
		w.pass(after + 10*time.Second)
		w.heard("a", "+web")
	})
}
