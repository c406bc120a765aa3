package engine_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/server/cluster/watch"
	"github.com/vitals/vitals/server/engine"
	"github.com/vitals/vitals/server/graph"
	"github.com/vitals/vitals/server/incident"
	"github.com/vitals/vitals/server/store"
	"github.com/vitals/vitals/test/scene"
)

var (
	app        = scene.Workload("Deployment", "app", "app", 1, 0)
	appSet     = scene.Workload("ReplicaSet", "app-a", "app", 1, 0).OwnedBy(app)
	appPod     = scene.Pod("app-a-1", "app").OwnedBy(appSet)
	appService = scene.Service("app", "app")
	deadNode   = scene.Node("node-1", "Unknown")
	shop       = scene.New("v1", "Namespace", scene.Namespace).With(`metadata: {namespace: null}, status: {phase: Active}`)
)

// muted mutes an object until an hour after a bubble's clock starts.
func muted(o scene.Object) scene.Object {
	return o.With(`metadata: {annotations: {vitals.dev/mute-until: "2000-01-01T02:00:00+01:00", vitals.dev/mute-reason: known}}`)
}

func outline(incidents []client.Incident) string {
	var lines []string
	for _, incident := range incidents {
		line := incident.Subject.Kind + "/" + incident.Subject.Name + ":"
		for _, affected := range incident.Affected {
			line += " " + affected.Kind
		}
		for word, applies := range map[string]bool{" (muted)": incident.Muted, " (cleared)": !incident.ClearedAt.IsZero()} {
			if applies {
				line += word
			}
		}
		lines = append(lines, line)
	}
	slices.Sort(lines)
	return strings.Join(lines, "; ")
}

// expectIncidents lets them settle, and checks all that there have been.
func (b *bench) expectIncidents(want string) {
	b.t.Helper()
	time.Sleep(3 * time.Second)
	if got := outline(b.Incidents.List(incident.Filter{EndedSince: time.Unix(1, 0)})); got != want {
		b.t.Errorf("got %q, want %q", got, want)
	}
}

func TestOneIncidentForEachCause(t *testing.T) {
	crashing, operator := appPod.Crashing("Error", 1), scene.New("x.io/v1", "A", "a").With(`status: {phase: Ready}`)
	budget := scene.New("policy/v1", "PodDisruptionBudget", "app").With(`spec: {selector: {}}, status: {currentHealthy: 0, desiredHealthy: 1, expectedPods: 1}`)
	pressed := scene.Node("node-1", "True").With(`status: {conditions: [{type: Ready, status: "True"}, {type: MemoryPressure, status: "True"}]}`)
	other := scene.Pod("app-a-2", "app").OwnedBy(appSet).Crashing("Error", 1).With(`spec: {nodeName: node-2}`)
	for want, objects := range map[string][]scene.Object{
		"Deployment/app: Deployment Service PodDisruptionBudget": {app, appSet, crashing, appService, budget.With(`metadata: {creationTimestamp: 1h ago}`)},
		"Node/node-1: Node Service Deployment StatefulSet":       {deadNode, app, appSet, appPod.Unheard(), appService, db, dbPod.Unheard()},
		"A/a: A Service":                     {operator, app.OwnedBy(operator), appSet, crashing, appService, db.OwnedBy(operator), dbPod.Crashing("OOMKilled", 137)},
		"Pod/etcd: Pod":                      {scene.Node("node-1", "True"), scene.Pod("etcd", "etcd").OwnedBy(deadNode).Crashing("Error", 1)},
		"Node/node-1: Node; Pod/etcd: Pod":   {pressed, scene.Pod("etcd", "etcd").OwnedBy(deadNode).Crashing("Error", 1)},
		"A/a: Pod":                           {scene.Pod("worker", "x").OwnedBy(operator).Crashing("Error", 1)},
		"Deployment/app: Deployment (muted)": {shop, muted(app), appSet, crashing},

		"Deployment/app: Deployment Service (muted)":   {muted(shop), app, appSet, crashing, appService},
		"Deployment/app: Deployment Service":           {app, appSet, muted(crashing), appService},
		"Node/node-1: Node Service Deployment (muted)": {muted(deadNode), app, appSet, appPod.Unheard(), appService},
		"Node/node-1: Node StatefulSet":                {deadNode, muted(app), appSet, appPod.Unheard(), db, dbPod.Unheard()},
		// A muted Node hides no other fault of a workload that it has hit.
		"Deployment/app: Deployment; Node/node-1: Node (muted)": {
			muted(deadNode).With(`status: {conditions: [{type: Ready, status: Unknown, lastTransitionTime: 20h ago}]}`),
			app, appSet, appPod.Container("False", "20h", `state: {running: {startedAt: 23h ago}}`), other,
		},
	} {
		withCluster(t, func(t *testing.T, b *bench) {
			b.apply(objects...)
			b.expectIncidents(want)
			files := engine.Snapshot{Objects: scene.At(time.Now(), objects...), Now: time.Now(), Rule: b.rules.Resolve}
			if got := outline(incidentsOf(files.Evaluate())); got != want {
				t.Errorf("offline, got %q, want %q", got, want)
			}
		})
	}
}

func TestAnIncidentOutlastsItsPods(t *testing.T) {
	withCluster(t, func(_ *testing.T, b *bench) {
		b.apply(app, appSet, appService)
		for i := range 5 {
			b.apply(scene.Pod(fmt.Sprint("pod-", i), "app").OwnedBy(appSet).Crashing("Error", 1))
			b.objects.Delete(assess.Ref{Kind: "Pod", Namespace: scene.Namespace, Name: fmt.Sprint("pod-", i-1)})
			b.expectIncidents("Deployment/app: Deployment Service")
		}
	})
}

func TestAKindThatTurnsForbiddenOpensAndEndsNothing(t *testing.T) {
	for _, kind := range [][2]string{{"", "Node"}, {"", "Pod"}, {"", "Service"}, {"apps", "ReplicaSet"}, {"apps", "Deployment"}} {
		withCluster(t, func(t *testing.T, b *bench) {
			spells := func() (all []string) {
				time.Sleep(10 * time.Minute)
				for _, i := range b.Incidents.List(incident.Filter{EndedSince: time.Unix(1, 0)}) {
					all = append(all, fmt.Sprint(i.Subject, i.Since, i.ClearedAt))
				}
				return slices.Sorted(slices.Values(all))
			}
			b.apply(app, appSet, appPod.Crashing("Error", 1).With(`spec: {nodeName: node-2}`), appService,
				deadNode, db, dbPod.Unheard(), scene.Service("db", "db"), scene.Ingress("lost", "gone", "number: 80"), scene.Service("empty", "none"))
			before := spells()
			b.objects.Cache(kind[0], kind[1]).Fail(watch.Forbidden, "no")
			during := spells()
			b.objects.Cache(kind[0], kind[1]).Live()
			if after := spells(); len(before) != 4 || !slices.Equal(before, during) || !slices.Equal(before, after) {
				t.Errorf("with %s forbidden:\n%q\n%q\n%q", kind[1], before, during, after)
			}
		})
	}
}

func TestAMuteEndsByItself(t *testing.T) {
	for _, mute := range []scene.Object{muted(app), muted(shop)} {
		withCluster(t, func(t *testing.T, b *bench) {
			b.apply(app, appSet, appPod.Crashing("Error", 1), appService)
			b.apply(mute)
			want := assess.Mute{Muted: true, MutedUntil: time.Date(2000, 1, 1, 1, 0, 0, 0, time.UTC), MuteReason: "known"}
			for _, o := range []scene.Object{app, appPod, appService} {
				if got := b.verdict(o); got.Mute != want || got.Status != assess.Degraded {
					t.Errorf("%+v", got)
				}
			}
			degraded := func() int {
				synctest.Wait()
				return b.Store.Summarize(store.Filter{}, store.Grouping{}).Counts.Of(assess.Degraded)
			}
			if b.expectIncidents("Deployment/app: Deployment Service (muted)"); degraded() != 0 {
				t.Error("a muted object counts")
			}
			time.Sleep(time.Hour)
			if b.expectIncidents("Deployment/app: Deployment Service"); degraded() != 2 {
				t.Error("it does not count again")
			}
		})
	}
}

func TestANodesMuteReasonStaysWithTheNode(t *testing.T) {
	withCluster(t, func(t *testing.T, b *bench) {
		b.apply(muted(deadNode), db, dbPod.Unheard())
		if got := b.verdict(db); !got.Muted || got.MuteReason != "" || b.verdict(deadNode).MuteReason != "known" {
			t.Errorf("%+v", got)
		}
	})
}

func TestLiveIncidentsEqualThoseComputedAfresh(t *testing.T) {
	var choices [][]*assess.Object
	for _, versions := range append(variants(), []scene.Object{shop, rated(shop, "critical"), shop}) {
		versions = append(versions, muted(versions[len(versions)-1]))
		choices = append(choices, scene.At(time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC), versions...))
	}
	describe := func(incidents []client.Incident) (lines []string) {
		for _, i := range incidents {
			if i.ClearedAt.IsZero() {
				lines = append(lines, fmt.Sprintln(i.ID, outline([]client.Incident{i}), i.Status, i.Severity, i.Reason, i.Message, i.Cause, i.AffectedTotal, i.MutedUntil, i.MuteReason))
			}
		}
		return slices.Sorted(slices.Values(lines))
	}
	for seed := range uint64(30) {
		withCluster(t, func(t *testing.T, b *bench) {
			random := rand.New(rand.NewPCG(seed, 1))
			// Afresh, a cluster-scoped kind counts as listed only if one is there.
			present := map[int]*assess.Object{-1: scene.StorageClass("lazy", "WaitForFirstConsumer").At(time.Now()), -2: scene.Node("spare", "True").At(time.Now())}
			b.objects.Put(present[-1], present[-2])
			b.objects.Cache("batch", "Job")
			for round := range 8 {
				for range 25 {
					switch i := random.IntN(len(choices)); {
					case graph.IsEvent(choices[i][0]):
						time.Sleep(time.Duration(random.IntN(3)) * time.Second)
					case random.IntN(5) == 0:
						b.objects.Delete(choices[i][0].Ref())
						delete(present, i)
					default:
						present[i] = choices[i][random.IntN(len(choices[i]))]
						b.put(present[i])
					}
				}
				// Obstacles turn Degraded on whole minutes and ten seconds before, and mutes end in the last rounds.
				time.Sleep(time.Until(time.Now().Truncate(time.Minute).Add(time.Duration(round+2)*2*time.Minute + 30*time.Second)))
				fresh := engine.Snapshot{Objects: slices.Collect(maps.Values(present)), Complete: true, Now: time.Now(), Rule: b.rules.Resolve}
				results := fresh.Evaluate()
				for i := range results {
					live, _ := b.Store.Get(results[i].Key)
					if restsOnThePast(live) {
						results[i].Stuck, results[i].Severity = live.Stuck, live.Severity
					}
					if live.Mute != results[i].Mute || live.Subject != results[i].Subject {
						t.Fatalf("seed %d, round %d: live\n%+v\nand afresh\n%+v", seed, round, live, results[i].Record)
					}
				}
				if got, want := describe(b.Incidents.List(incident.Filter{})), describe(incidentsOf(results)); !slices.Equal(got, want) {
					t.Fatalf("seed %d, round %d: live\n%s\nand afresh\n%s", seed, round, got, want)
				}
			}
		})
	}
}

// incidentsOf gives those of a server that has just started on a snapshot's verdicts.
func incidentsOf(results []engine.Result) []client.Incident {
	verdicts := store.New("")
	verdicts.Watches.SetKindsKnown("", true)
	incidents := incident.NewTracker(verdicts)
	for _, result := range results {
		verdicts.Put(result.Record)
	}
	incidents.Advance(time.Now())
	return incidents.List(incident.Filter{})
}
