package store

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/labelset"
	"github.com/vitals/vitals/internal/memory"
	"github.com/vitals/vitals/server/cluster/watch"
)

// object is a record in the namespace shop, whose UID is its name.
func object(kind, name string, status assess.Status) Record {
	return Record{Key: Key{Kind: kind, Namespace: "shop", Name: name}, UID: name, Status: status, TopLevel: status != assess.None}
}

func filled(records ...Record) *Store {
	s := New("")
	for _, record := range records {
		s.Put(record)
	}
	return s
}

func names(records []Record) []string {
	var names []string
	for _, record := range records {
		names = append(names, record.Name)
	}
	return names
}

func TestGetGivesWhatWasPut(t *testing.T) {
	want := Record{
		Key: Key{"east", "apps", "Deployment", "shop", "web"}, UID: "u1", ResourceVersion: "7",
		Status: assess.Progressing, Message: "1 of 2 updated", Since: time.Unix(1e9, 0), Stuck: true,
		Labels: labelset.New(map[string]string{"app": "web"}), Reason: "Slow", Cause: &assess.Ref{Kind: "Pod"}, Generation: 3, Evidence: 5,
		Exposed: true, TopLevel: true, PodsAffected: 2, Root: memory.Share(assess.Root{Culprits: assess.Culprit(assess.Registry, "registry.example")}),
	}
	s := filled(want)
	got, _ := s.Get(want.Key)
	if diff := cmp.Diff(want, got, cmpopts.EquateComparable(labelset.Set{}, want.Root)); diff != "" {
		t.Error(diff)
	}
	s.Delete(want.Key)
	if _, found := s.Get(want.Key); found || len(s.kinds) > 0 {
		t.Error("a deleted record left something behind")
	}
}

func TestHistoryIsBoundedAndEndsWithItsObject(t *testing.T) {
	s, record := New(""), object("Pod", "web", assess.Healthy)
	for i := range 25 {
		record.Status = []assess.Status{assess.Progressing, assess.Degraded}[i%2]
		record.Since, record.Message = time.Unix(int64(i), 0), "first"
		s.Put(record)
		record.Message = strings.Repeat("é", 1000) // a new message is no transition
		s.Put(record)
	}
	_, transitions, _ := s.Transitions(record.Key)
	if len(transitions) != maxTransitions {
		t.Fatalf("%d transitions", len(transitions))
	}
	for i, transition := range transitions {
		if transition.At.Unix() != int64(24-i) || transition.Message != "first" || transition.LastMessage != record.Message {
			t.Errorf("transition %d is at %d with %d bytes", i, transition.At.Unix(), len(transition.Message))
		}
	}
	record.UID = "reborn"
	s.Put(record)
	if _, transitions, _ = s.Transitions(record.Key); len(transitions) != 1 {
		t.Errorf("a new object inherited %v", transitions[1:])
	}
}

func TestRollup(t *testing.T) {
	owned := object("Pod", "a", assess.Degraded)
	owned.TopLevel = false
	for name, test := range map[string]struct {
		members []Record
		want    assess.Status
		causes  []string
	}{
		"nothing":        {nil, assess.None, nil},
		"no health":      {[]Record{object("Thing", "a", assess.None)}, assess.None, nil},
		"some suspended": {[]Record{object("Job", "a", assess.Suspended), object("Job", "b", assess.Healthy)}, assess.Healthy, nil},
		"all suspended":  {[]Record{object("Job", "a", assess.Suspended), object("Thing", "b", assess.None)}, assess.Suspended, nil},
		"worst wins": {
			[]Record{object("Job", "a", assess.Progressing), object("Job", "b", assess.Degraded), object("Job", "c", assess.Suspended)},
			assess.Degraded,
			[]string{"b", "a"},
		},
		"answered for": {[]Record{owned, object("Job", "b", assess.Healthy)}, assess.Healthy, nil},
	} {
		summary := filled(test.members...).Summarize(Filter{}, Grouping{})
		if summary.Status() != test.want || !slices.Equal(names(summary.Causes), test.causes) {
			t.Errorf("%s: got %q because of %v, want %q because of %v", name, summary.Status(), names(summary.Causes), test.want, test.causes)
		}
	}
}

func TestWatchOfPrefersTheNamespaceAndSkipsRules(t *testing.T) {
	s := filled(object("ConfigMap", "a", assess.None))
	key := Key{Kind: "ConfigMap", Namespace: "shop", Name: "a"}
	s.Watches.Set(watch.Watch{Kind: "ConfigMap", Namespaced: true, State: watch.Failing, Purpose: watch.Rules})
	if w, found := s.WatchOf(key); found {
		t.Errorf("found %+v", w)
	}
	s.Watches.Set(watch.Watch{Kind: "ConfigMap", Namespaced: true, State: watch.OK})
	s.Watches.Set(watch.Watch{Kind: "ConfigMap", Namespaced: true, Namespace: "shop", State: watch.Forbidden})
	if record, _ := s.Get(key); !record.Stale {
		t.Error("fresh under a forbidden watch")
	}
	s.Watches.Delete(watch.Watch{Kind: "ConfigMap", Namespace: "shop"})
	if record, _ := s.Get(key); record.Stale || len(s.Watches.All()) != 2 {
		t.Errorf("stale is %v with the watches %v", record.Stale, s.Watches.All())
	}
}

func TestAStoreThatHasYetToLookIsIncomplete(t *testing.T) {
	s := New("")
	if page, _ := s.List(Filter{}, "", 1); !page.Incomplete || !s.Summarize(Filter{}, Grouping{}).Incomplete {
		t.Error("it passes for an empty cluster")
	}
	s.Watches.SetKindsKnown("", true)
	if page, _ := s.List(Filter{}, "", 1); page.Incomplete {
		t.Error("an empty cluster is incomplete")
	}
}

// The scan for a new label holds no lock, so records change under it.
func TestChangesDuringAScanByLabelAreCounted(t *testing.T) {
	s := widgets(70)
	counter := &labelCounter{counts: newLabelCounts(), before: s.snapshot(&Filter{TopLevel: true}, false)}
	s.labelCounts["tier"] = counter
	s.Delete(widget(0).Key)
	s.Put(widget(71))
	got := map[string]int{}
	for _, group := range s.Summarize(Filter{}, Grouping{Label: "tier"}).Groups {
		got[group.Key] = group.Counts.Total()
	}
	if got["tier-0"] != 9 || got["tier-1"] != 11 || got["tier-2"] != 10 {
		t.Errorf("the changes made during the scan were lost: %v", got)
	}
}

func widget(i int) Record {
	status, message := assess.Healthy, "Widget is ready"
	if i%10 == 0 {
		status, message = assess.Degraded, fmt.Sprintf("widget-%d has no backend", i)
	}
	return Record{
		Key: Key{"", "example.com", "Widget", fmt.Sprint("team-", i%20), fmt.Sprintf("widget-%06d", i)},
		UID: fmt.Sprintf("%036d", i), ResourceVersion: fmt.Sprint(1000000 + i), Status: status, Message: message, TopLevel: true,
		Labels: labelset.New(map[string]string{"tier": fmt.Sprint("tier-", i%7)}),
	}
}

func widgets(n int) *Store {
	s := New("")
	for i := range n {
		s.Put(widget(i))
	}
	return s
}

func TestARecordIsSmall(t *testing.T) {
	heap := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	const n = 50000
	before := heap()
	s := widgets(n)
	each := (heap() - before) / n
	runtime.KeepAlive(s)
	if t.Logf("%d bytes for each record", each); each > 420 {
		t.Fail()
	}
}

func BenchmarkPut(b *testing.B) {
	s, records := widgets(50000), make([]Record, 50000)
	for i := range records {
		records[i] = widget(i * 7919 % len(records))
	}
	for i := 0; b.Loop(); i++ {
		record := records[i%len(records)]
		record.Status = assess.Statuses[i/len(records)%2+1]
		s.Put(record)
	}
}

func BenchmarkQueries(b *testing.B) {
	for _, n := range []int{5000, 50000} {
		s := widgets(n)
		for name, filter := range map[string]Filter{
			"kind": {Kinds: []string{"Widget"}}, "namespace": {Namespaces: []string{"team-7"}},
			"status": {Statuses: []assess.Status{assess.Degraded}}, "search": {Words: []string{"backend"}},
		} {
			b.Run(fmt.Sprint("list-", name, "/", n), func(b *testing.B) {
				for b.Loop() {
					_, _ = s.List(filter, "", 100)
				}
			})
		}
		for name, by := range map[string]Grouping{"namespace": {Namespace: true}, "kind": {Kind: true}, "label": {Label: "tier"}} {
			b.Run(fmt.Sprint("summary-", name, "/", n), func(b *testing.B) {
				for b.Loop() {
					s.Summarize(Filter{}, by)
				}
			})
		}
	}
}
