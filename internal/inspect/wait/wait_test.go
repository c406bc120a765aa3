package wait

import (
	"context"
	"errors"
	"io"
	"iter"
	"testing"
	"testing/synctest"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/clock"
	"github.com/vitals/vitals/internal/inspect"
	"github.com/vitals/vitals/internal/terminal"
)

// moments are what a source may say of an object, each for one second.
var moments = map[byte]client.Resource{
	'H': {Verdict: client.Verdict{Status: assess.Healthy}},
	'P': {Verdict: client.Verdict{Status: assess.Progressing}},
	'D': {Verdict: client.Verdict{Status: assess.Degraded}},
	'S': {Verdict: client.Verdict{Status: assess.Suspended}},
	'U': {Verdict: client.Verdict{Status: assess.Unknown}},
	'M': {Verdict: client.Verdict{Status: assess.Missing}},
	'-': {},
	'm': {Verdict: client.Verdict{Status: assess.Degraded, Muted: true}},
	's': {Verdict: client.Verdict{Status: assess.Healthy, Stale: true}},
	'g': {Verdict: client.Verdict{Status: assess.Healthy, Generation: 2}},
	'h': {Verdict: client.Verdict{Status: assess.Healthy}, Awaiting: "its controller"},
	'r': {Verdict: client.Verdict{Status: assess.Degraded}, Awaiting: "another attempt", Retrying: true},
	'd': {Verdict: client.Verdict{Status: assess.Degraded}, Awaiting: "new pods"},
}

// A script plays moments, the last of them for ever. An object's name is its script. In it, "!" is an
// outage and "f" a refusal.
type script struct {
	inspect.Source
	inspect.View
	second, resolved int
}

func (s *script) Resolve(context.Context, string) ([]inspect.Kind, error) {
	s.resolved++
	return []inspect.Kind{{Group: "apps", Kind: "Deployment"}}, nil
}

func (s *script) Follow(ctx context.Context, _ inspect.Scope) iter.Seq2[inspect.View, error] {
	return func(yield func(inspect.View, error) bool) {
		for yield(s, nil) && clock.Sleep(ctx, time.Second) {
			s.second++
		}
	}
}

func (*script) Coverage(context.Context) (inspect.Coverage, error) { return inspect.Coverage{}, nil }

func (*script) Resources(context.Context, inspect.Filter) (client.ResourceList, error) {
	return client.ResourceList{}, nil
}

func (*script) Diagnosis(context.Context, assess.Ref) *client.Diagnosis {
	return client.EmptyDiagnosis()
}

func (s *script) Resource(_ context.Context, ref assess.Ref) (client.Resource, error) {
	moment := ref.Name[min(s.second, len(ref.Name)-1)]
	resource := moments[moment]
	resource.Ref = ref
	return resource, map[byte]error{'!': errors.New("down"), 'f': apierrors.NewForbidden(schema.GroupResource{}, "", io.EOF)}[moment]
}

func TestPolicy(t *testing.T) {
	const refused State = ""
	for name, c := range map[string]struct {
		scripts []string
		want    State
		second  int
	}{
		"a pass must hold":                 {[]string{"PPH"}, Passed, 5},
		"a short pass is none":             {[]string{"HHHPD"}, Failed, 7},
		"a short failure is none":          {[]string{"DDDH"}, Passed, 6},
		"all must pass at once":            {[]string{"HHHHHPH", "PPPH"}, Passed, 9},
		"one failure is enough":            {[]string{"P", "D"}, Failed, 3},
		"no health and Suspended pass":     {[]string{"-", "S"}, Passed, 3},
		"a mute saves nothing":             {[]string{"m"}, Failed, 3},
		"the last rollout does not pass":   {[]string{"hhhhhhPD"}, Failed, 10},
		"the last rollout does not fail":   {[]string{"ddddddH"}, Passed, 9},
		"a retry may be the fix":           {[]string{"DrrrrrH"}, Passed, 9},
		"or fail again":                    {[]string{"DrrrrrDr"}, Failed, 6},
		"a new generation settles anew":    {[]string{"HHg"}, Passed, 5},
		"an object may come late":          {[]string{"MMMMMH"}, Passed, 8},
		"or never":                         {[]string{"M", "H"}, TimedOut, 30},
		"Unknown neither passes nor fails": {[]string{"U"}, TimedOut, 30},
		"a stale verdict does not pass":    {[]string{"HHs"}, TimedOut, 30},
		"an outage is ridden out":          {[]string{"HH!!fffffH"}, Passed, 12},
		"a lack of rights is not":          {[]string{"f"}, refused, 3},
		"a selector that matches nothing":  {nil, TimedOut, 30},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				source := &script{}
				w := Waiter{Source: source, Timeout: 30500 * time.Millisecond, Settle: 3 * time.Second, Listener: &Printer{Screen: terminal.Screen{Out: io.Discard}}}
				for _, script := range c.scripts {
					w.Names = append(w.Names, inspect.Name{Name: script})
				}
				if w.Names == nil {
					w.Selector = labels.SelectorFromSet(labels.Set{"app": "web"})
				}
				result, err := w.Run(t.Context())
				if result.State != c.want || source.second != c.second || (err != nil) != (c.want == refused) {
					t.Errorf("got %q at second %d, with error %v; want %q at %d", result.State, source.second, err, c.want, c.second)
				}
			})
		})
	}
}

func TestATimeoutHasTheDiagnosisOfWhatIsStillAwaited(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := Waiter{Source: &script{}, Names: []inspect.Name{{Name: "H"}, {Name: "P"}}, Timeout: time.Minute, Listener: &Printer{Screen: terminal.Screen{Out: io.Discard}}}
		result, err := w.Run(t.Context())
		if err != nil || result.State != TimedOut || result.Items[0].Diagnosis != nil || result.Items[1].Diagnosis == nil {
			t.Errorf("got %+v, with error %v", result, err)
		}
	})
}

func TestAKindIsResolvedOnceForAllItsObjects(t *testing.T) {
	source := &script{}
	w := Waiter{Source: source, Timeout: time.Minute, Listener: &Printer{Screen: terminal.Screen{Out: io.Discard}}}
	for _, name := range []string{"H", "HH", "HHH"} {
		w.Names = append(w.Names, inspect.Name{Kind: "deploy", Name: name})
	}
	if result, err := w.Run(t.Context()); err != nil || len(result.Items) != 3 || source.resolved != 1 {
		t.Errorf("resolved %d times for %d objects, with error %v", source.resolved, len(result.Items), err)
	}
}

func TestAWaitThatHasEndedAsksForNoMoreObjects(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if got, err := resourcesOf(ctx, &script{}, []assess.Ref{{Name: "H"}}); !errors.Is(err, context.Canceled) || got[0].Status != assess.None {
		t.Errorf("got %v, %v", got, err)
	}
}
