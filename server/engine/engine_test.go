package engine_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/customizations"
	"github.com/vitals/vitals/server/cluster/watch"
	"github.com/vitals/vitals/server/engine"
	"github.com/vitals/vitals/server/graph"
	"github.com/vitals/vitals/server/graph/graphtest"
	"github.com/vitals/vitals/server/incident"
	"github.com/vitals/vitals/server/probe"
	"github.com/vitals/vitals/server/store"
)

// bench is an engine in a bubble, whose clock starts on 2000-01-01 and moves only when the test sleeps.
type bench struct {
	*engine.Engine
	Incidents *incident.Tracker
	t         *testing.T
	objects   *graphtest.Graph
	warnings  *graph.WarningCache
	rules     *customizations.Set

	mu       sync.Mutex
	assessed []string // the key of each assessment's rule
}

func (b *bench) Assessed(rule *customizations.Rule, _ time.Duration, _ error) {
	if rule.Key == "x.io/Slow" {
		time.Sleep(time.Second) // no time passes in a bubble while a script runs
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.assessed = append(b.assessed, rule.Key)
}

const stuckAfter = 15 * time.Minute

func withEngine(t *testing.T, test func(*testing.T, *bench)) {
	beforeStart(t, func(t *testing.T, b *bench) {
		b.Graph.Started()
		test(t, b)
	})
}

func beforeStart(t *testing.T, test func(*testing.T, *bench)) {
	synctest.Test(t, func(t *testing.T) {
		b := &bench{t: t, rules: customizations.NewSet()}
		verdicts := store.New("")
		b.Incidents = incident.NewTracker(verdicts)
		b.objects = graphtest.New(graph.Options{Watches: verdicts.Watches})
		fleet := probe.NewFleet(probe.Options{Graph: b.objects, Changed: b.objects.Requeue})
		b.objects.Observe(fleet)
		b.Engine = engine.New(engine.Options{Graph: b.objects.Graph, Store: verdicts, Probes: fleet, Metrics: b, StuckAfter: stuckAfter})
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		go func() { _ = b.Run(ctx) }()
		go func() {
			select {
			case <-ctx.Done():
			case <-b.Synced():
				b.Incidents.Run(ctx, time.Now, func([]*incident.Change) {})
			}
		}()
		test(t, b)
	})
}

// setRules takes kinds of the group x.io and their scripts, in turn.
func (b *bench) setRules(kindsAndScripts ...string) {
	var rules []*customizations.Rule
	for i := 0; i < len(kindsAndScripts); i += 2 {
		origin := customizations.Origin{Source: customizations.SourceConfigMap, Ref: "vitals/rules", Key: "x.io/" + kindsAndScripts[i]}
		rules = append(rules, &customizations.Rule{Origin: origin, Script: kindsAndScripts[i+1]})
	}
	b.rules = b.rules.Succeed(rules...)
	b.SetRules(b.rules)
}

func (b *bench) open(kind string) *graph.Cache {
	return b.Graph.Open(watch.Watch{Group: "x.io", Kind: kind})
}

func (b *bench) object(kind, name, status string) *assess.Object {
	obj, err := assess.Parse(fmt.Sprintf(`{"apiVersion":"x.io/v1","kind":%q,"metadata":{"name":%q},"status":%s}`, kind, name, status))
	if err != nil {
		b.t.Fatal(err)
	}
	return obj
}

func (b *bench) get(kind, name string) store.Record {
	synctest.Wait()
	record, _ := b.Store.Get(store.Key{Group: "x.io", Kind: kind, Name: name})
	return record
}

// takeAssessed gives the assessments since it was last called.
func (b *bench) takeAssessed() []string {
	synctest.Wait()
	b.mu.Lock()
	defer b.mu.Unlock()
	defer func() { b.assessed = nil }()
	return b.assessed
}

const echo = `return {status = obj.status.say}`

func TestOnlyWhatChangedIsReassessed(t *testing.T) {
	withEngine(t, func(t *testing.T, b *bench) {
		b.setRules("A", echo, "B", echo)
		feedA, feedB := b.open("A"), b.open("B")
		feedA.Put(b.object("A", "a", `{"say":"Healthy"}`))
		feedB.Put(b.object("B", "b", `{"say":"Healthy"}`))
		b.takeAssessed()

		b.setRules("A", `return {status = "Degraded"}`, "B", echo, "C", echo)
		feedB.BeginList()
		feedB.Put(b.object("B", "b", `{"say":"Healthy"}`))
		feedB.EndList()
		if got := b.takeAssessed(); fmt.Sprint(got) != "[x.io/A]" || b.get("A", "a").Status != assess.Degraded || b.get("B", "b").Status != assess.Healthy {
			t.Errorf("assessed %v", got)
		}
	})
}

func TestAFailedFeedIsStaleUntilItHasCaughtUp(t *testing.T) {
	beforeStart(t, func(t *testing.T, b *bench) {
		b.setRules("A", echo)
		feed := b.open("A")
		feed.Put(b.object("A", "kept", `{"say":"Healthy"}`))
		feed.Put(b.object("A", "deleted", `{"say":"Healthy"}`))
		b.Graph.Started()
		if synctest.Wait(); b.synced() {
			t.Error("synced before the feed was live")
		}
		feed.Live()
		feed.Fail(watch.Failing, "away")
		if got := b.get("A", "kept"); !got.Stale || got.Status != assess.Healthy || !b.synced() {
			t.Errorf("in the outage: %+v", got)
		}
		feed.BeginList()
		feed.Put(b.object("A", "kept", `{"say":"Degraded"}`))
		feed.EndList()
		feed.Live()
		if got := b.get("A", "kept"); got.Stale || got.Status != assess.Degraded || b.get("A", "deleted").Name != "" {
			t.Errorf("after the outage: %+v", got)
		}
	})
}

func TestTimers(t *testing.T) {
	withEngine(t, func(t *testing.T, b *bench) {
		b.setRules("A", `return {status = os.time() < obj.status.expires and "Healthy" or "Degraded"}`, "B", echo)
		b.open("A").Put(b.object("A", "a", fmt.Sprintf(`{"expires":%d}`, time.Now().Add(5*time.Minute).Unix())))
		b.open("B").Put(b.object("B", "b", `{"say":"Progressing"}`))
		for _, want := range []string{"Healthy false", "Degraded false", "Degraded false", "Degraded true"} {
			if got := fmt.Sprint(b.get("A", "a").Status, " ", b.get("B", "b").Stuck); got != want {
				t.Errorf("at %v: got %s, want %s", time.Now(), got, want)
			}
			time.Sleep(6 * time.Minute)
		}
	})
}

func TestSince(t *testing.T) {
	withEngine(t, func(t *testing.T, b *bench) {
		b.setRules("A", echo)
		feed := b.open("A")
		for _, step := range []struct{ why, say, transition, want string }{
			{"at a start, the object tells", "Healthy", "1999-01-01T00:00:00Z", "1999-01-01T00:00:00Z"},
			{"the status is the same", "Healthy", "1999-06-01T00:00:00Z", "1999-01-01T00:00:00Z"},
			{"a change with no new timestamp is new", "Progressing", "1999-06-01T00:00:00Z", "2000-01-01T00:02:00Z"},
			{"a change with its timestamp", "Degraded", "2000-01-01T00:02:30Z", "2000-01-01T00:02:30Z"},
			{"a clock that runs ahead", "Healthy", "2001-01-01T00:00:00Z", "2000-01-01T00:04:00Z"},
		} {
			feed.Put(b.object("A", "a", fmt.Sprintf(`{"say":%q,"conditions":[{"lastTransitionTime":%q}]}`, step.say, step.transition)))
			if got := b.get("A", "a"); got.Since.Format(time.RFC3339) != step.want || got.Stuck {
				t.Errorf("%s: got %+v, want %s", step.why, got, step.want)
			}
			time.Sleep(time.Minute)
		}
	})
}

func TestHistoryKeepsAGracePeriodThatSinceGoesBackOver(t *testing.T) {
	withCluster(t, func(t *testing.T, b *bench) {
		pod := dbPod.Unschedulable("0s")
		b.apply(pod)
		b.expect(pod, assess.Progressing)
		time.Sleep(time.Hour)
		b.expect(pod, assess.Degraded)
		record, history, _ := b.Store.Transitions(b.verdict(pod).Key)
		if began := history[1].At; !record.Since.Equal(began) || history[0].At.Sub(began) < assess.ShortGrace {
			t.Errorf("Degraded since %s, after %+v", record.Since, history)
		}
	})
}

func TestARunawayRuleIsHeldBack(t *testing.T) {
	const script = `for i = 1, obj.status.work do end
		if obj.status.hoard then string.rep("x", 1e9) end
		return {status = "Healthy"}`
	withEngine(t, func(t *testing.T, b *bench) {
		b.setRules("A", script)
		feed := b.open("A")
		feed.Put(b.object("A", "heavy", `{"work":50000}`))
		synctest.Wait()
		for i := range 50 {
			feed.Put(b.object("A", fmt.Sprint(i), `{"work":1,"hoard":true}`))
		}
		synctest.Wait()
		feed.Put(b.object("A", "light", `{"work":1}`))
		feed.Put(b.object("A", "heavy", `{"work":50001}`))
		feed.Put(b.object("A", "newcomer", `{"work":50000}`))

		fullRuns := 0
		for i := range 50 {
			got := b.get("A", fmt.Sprint(i))
			if got.Status != assess.Unknown || !strings.Contains(got.Message, "memory limit") {
				t.Fatalf("got %+v", got)
			}
			if !strings.Contains(got.Message, "held back") {
				fullRuns++
			}
		}
		if fullRuns != 3 || b.get("A", "light").Status != assess.Healthy || b.get("A", "heavy").Status != assess.Healthy {
			t.Errorf("%d full runs; %+v; %+v", fullRuns, b.get("A", "light"), b.get("A", "heavy"))
		}
		for i := range 50 {
			feed.Delete("", fmt.Sprint(i))
		}
		time.Sleep(time.Minute)
		if got := b.get("A", "newcomer"); got.Status != assess.Healthy {
			t.Errorf("once the hold is over: %+v", got)
		}
	})
}

func TestOneObjectDoesNotHoldBackItsRule(t *testing.T) {
	withEngine(t, func(t *testing.T, b *bench) {
		b.setRules("A", `if obj.status.hoard then string.rep("x", 1e9) end for i = 1, 50000 do end return {status = "Healthy"}`)
		feed := b.open("A")
		feed.Put(b.object("A", "odd", `{"hoard":true}`))
		time.Sleep(10*time.Minute + time.Second) // it is tried again each minute
		feed.Put(b.object("A", "other", `{}`))
		if got := b.get("A", "other"); got.Status != assess.Healthy {
			t.Errorf("got %+v", got)
		}
	})
}

func TestASlowRuleDoesNotHoldUpReadiness(t *testing.T) {
	beforeStart(t, func(t *testing.T, b *bench) {
		b.setRules("Slow", `for i = 1, 20000 do end `+echo)
		feed := b.open("Slow")
		for i := range 100 {
			feed.Put(b.object("Slow", fmt.Sprint(i), `{"say":"Healthy"}`))
		}
		feed.Live()
		b.Graph.Started()
		time.Sleep(20 * time.Second)
		page, _ := b.Store.List(store.Filter{}, "", 1) // they are taken in no set order
		if worst := page.Records[0]; !b.synced() || page.Total != 100 || worst.Status != assess.Unknown || !strings.Contains(worst.Message, "slow") {
			t.Errorf("synced is %v, and the worst of %d objects is %+v", b.synced(), page.Total, worst)
		}
		time.Sleep(2 * time.Minute)
		if page, _ = b.Store.List(store.Filter{}, "", 1); page.Counts.Of(assess.Healthy) != 100 {
			t.Errorf("in the end: %v", page.Counts)
		}
	})
}

// Compression, skipped updates, shared assessments and the two queues must all come to the plain result.
func TestAnyChurnEndsInThePlainVerdicts(t *testing.T) {
	scripts := []string{echo, `for i = 1, 20000 do end ` + echo, `return {status = "Suspended", message = obj.status.pad}`, `error("x")`, `if`}
	for seed := range uint64(10) {
		withEngine(t, func(t *testing.T, b *bench) {
			random, feed, present := rand.New(rand.NewPCG(seed, 0)), b.open("A"), map[string]*assess.Object{}
			for range 600 {
				switch name := fmt.Sprint(random.IntN(20)); random.IntN(12) {
				case 0:
					b.setRules([]string{"A", "*", "B"}[random.IntN(3)], scripts[random.IntN(len(scripts))])
				case 1:
					feed.Delete("", name)
					delete(present, name)
				default:
					status := fmt.Sprintf(`{"say":%q,"pad":%q}`, assess.Statuses[random.IntN(3)], strings.Repeat(name, random.IntN(3)*400))
					present[name] = b.object("A", name, status)
					feed.Put(present[name])
				}
			}
			for i := range 20 {
				var want assess.Health
				if obj := present[fmt.Sprint(i)]; obj != nil {
					want = assess.Run(obj, b.rules.Resolve("x.io", "A", "").Check, time.Now())
				}
				if got := b.get("A", fmt.Sprint(i)); got.Status != want.Status || got.Message != want.Message {
					t.Fatalf("seed %d: got %+v, want %+v", seed, got, want)
				}
			}
		})
	}
}

func (b *bench) synced() bool {
	select {
	case <-b.Synced():
		return true
	default:
		return false
	}
}

func TestAnObjectWhoseNameIsReusedIsLetGo(t *testing.T) {
	withEngine(t, func(t *testing.T, b *bench) {
		const script = `for i = 1, obj.status.steps do end return {status = "Progressing"}`
		b.setRules("A", script)
		feed := b.open("A")
		for uid := range 3 {
			obj, _ := assess.Parse(fmt.Sprintf(`{"apiVersion":"x.io/v1","kind":"A","metadata":{"name":"a","uid":"%d"},"status":{"steps":1000000}}`, uid))
			feed.Put(obj)
			synctest.Wait()
		}
		if heavy, timers := b.Held(); heavy != 1 || timers != 1 {
			t.Errorf("one object has %d entries among the heavy, and %d timers", heavy, timers)
		}
	})
}
