package notify

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/server/store"
)

var fullDiagnosis = client.Diagnosis{
	Findings: []client.Finding{{Text: "first finding"}, {Text: "second finding"}},
	Change: &client.Change{Revision: "3", LastGood: "2", By: "helm", Fields: []client.FieldChange{
		{Path: "spec.template.spec.containers[app].image", From: "app:1", To: "app:2"}, {Path: "b", Hidden: true}, {Path: "c", To: "1"}, {Path: "d", To: "1"},
	}},
	Next: []client.Step{{Why: "Go back", Command: "helm rollback web"}, {Why: "second step", Command: "true"}},
}

// keep has each incident diagnosed, which takes a while.
func (w *world) keep(takes time.Duration) {
	go w.incidents.KeepDiagnoses(w.Context(), func(ctx context.Context, _ store.Key) client.Diagnosis {
		select {
		case <-ctx.Done():
		case <-time.After(takes):
		}
		return fullDiagnosis
	})
}

func TestANotificationHasTheFirstFindingTheChangeAndTheFirstStep(t *testing.T) {
	inWorld(t, func(w *world) {
		w.log = func(context.Context, store.Key) *client.Log {
			return &client.Log{Line: "panic: boom", Lines: []string{"before", "panic: boom"}}
		}
		w.list("plain", "trusted, logs: true")
		w.keep(time.Second)
		w.start("http://am")
		w.fail("shop/web")
		firing, _ := w.alerts("am", after+time.Minute)
		plain, trusted := w.take("plain"), w.take("trusted")
		if len(firing) == 0 || len(plain) != 1 || len(trusted) != 1 {
			w.Fatalf("got %v, %v and %v", firing, plain, trusted)
		}
		const want = `["first finding","Revision 3 replaced 2, by helm. containers[app].image: app:1 → app:2; b changed; c: (none) → 1; and 1 more field","Go back: helm rollback web"]`
		if got := firing[0].Get("annotations.[finding,change,next]").Raw; got != want {
			w.Errorf("the alert has %s", got)
		}
		if all := plain[0].Raw + firing[0].Raw; strings.Contains(all, "second") || strings.Contains(all, "boom") || !strings.Contains(plain[0].Raw, "helm rollback") {
			w.Errorf("got %s", all)
		}
		if log := trusted[0].Get("opened.0.diagnosis.log"); log.Get("line").Str != "panic: boom" || strings.Contains(log.Raw, "before") {
			w.Errorf("with logs, got %s", log.Raw)
		}
	})
}

func TestANotificationWaitsForNoSlowDiagnosis(t *testing.T) {
	inWorld(t, func(w *world) {
		w.log = func(ctx context.Context, _ store.Key) *client.Log {
			<-ctx.Done()
			return nil
		}
		w.list("a, logs: true")
		w.keep(time.Hour)
		w.start()
		w.fail("shop/web")
		w.pass(after + 10*time.Second)
		w.heard("a", "+web")
	})
}

func TestPeopleGetTheDiagnosisInWords(t *testing.T) {
	lines := details(&client.Incident{Diagnosis: brief(&fullDiagnosis)})
	if len(lines) != 3 || lines[0] != "Finding: first finding" || !strings.HasPrefix(lines[1], "Change: Revision 3") || lines[2] != "Next: Go back: helm rollback web" {
		t.Errorf("got %q", lines)
	}
}
