package store

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/labelset"
	"github.com/vitals/vitals/server/cluster/watch"
)

// A world changes a store at random, and answers the same questions by a plain scan.
type world struct {
	*rand.Rand
	store   *Store
	records map[Key]Record
	states  map[string]watch.State // by kind
}

var (
	someKinds      = []Key{{Kind: "Pod"}, {Group: "apps", Kind: "Deployment"}, {Cluster: "east", Group: "example.com", Kind: "Widget"}}
	someNamespaces = []string{"", "a", "ab", "b"}
	someStatuses   = append([]assess.Status{assess.None}, assess.Statuses...)
)

func newWorld(seed uint64) *world {
	return &world{rand.New(rand.NewPCG(seed, 0)), New(""), map[Key]Record{}, map[string]watch.State{}}
}

func pick[T any](w *world, from ...T) T { return from[w.IntN(len(from))] }

// subset is nil half of the time.
func subset[T any](w *world, from ...T) []T {
	if w.IntN(2) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(from), func(T) bool { return w.IntN(3) == 0 })
}

func (w *world) key() Key {
	key := pick(w, someKinds...)
	key.Namespace, key.Name = pick(w, someNamespaces...), fmt.Sprint("n", w.IntN(15))
	return key
}

func (w *world) step() {
	key := w.key()
	switch w.IntN(20) {
	case 0, 1, 2, 3:
		delete(w.records, key)
		w.store.Delete(key)
	case 4:
		state := pick(w, watch.States...)
		w.states[key.Kind] = state
		w.store.Watches.Set(watch.Watch{Cluster: key.Cluster, Group: key.Group, Kind: key.Kind, State: state})
		if whole := ClusterKey(key.Cluster); key.Cluster != "" { // its one kind is all that it has
			if w.records[whole], _ = w.store.Get(whole); !state.Broken() {
				delete(w.records, whole)
			}
		}
	default:
		record := Record{
			Key: key, UID: fmt.Sprint(key.Kind, key.Namespace, key.Name, pick(w, "", "", "again")),
			Status: pick(w, someStatuses...), Message: pick(w, "", "Out of memory", "ok"),
		}
		if old, found := w.records[key]; found && w.IntN(3) == 0 {
			record = old
		}
		record.Labels = labelset.New(pick(w, nil, map[string]string{"team": "x"}, map[string]string{"team": "y", "tier": "1"}))
		if key.Cluster == "" {
			pods, deployments := watch.Kinds("").With("", "Pod"), watch.Kinds("").With("apps", "Deployment")
			record.Inputs = pick(w, "", pods, deployments, pods.Union(deployments))
		}
		record.TopLevel = record.Status != assess.None && w.IntN(3) > 0
		w.records[key] = record
		w.store.Put(record)
	}
}

func (w *world) run(steps int) {
	for range steps {
		w.step()
	}
}

func (w *world) filter() Filter {
	selector, _ := labels.Parse(pick(w, "team=x", "!tier", "team in (x,y),tier!=1"))
	return Filter{
		Clusters: subset(w, "", "east"), Groups: subset(w, "", "apps", "example.com"), Kinds: subset(w, "pod", "Deployment", "Widget"),
		Namespaces: subset(w, "b", "", "ab", "a", "b"), Statuses: subset(w, someStatuses...), TopLevel: w.IntN(4) == 0,
		Restricted: pick(w, nil, nil, map[string][]string{"": {}}, map[string][]string{"": {"a", "b"}}),
		Selector:   pick(w, nil, nil, selector), Words: pick(w, nil, nil, nil, []string{"n1", "out of"}),
	}
}

func (w *world) scan(f Filter) []Record {
	var found []Record
	for _, r := range w.records {
		text := strings.ToLower(r.Name + " " + r.Message)
		if f.matchesKind(r.kind()) && allows(f.NamespacesIn(r.Cluster), r.Namespace) && allows(f.Statuses, r.Status) &&
			(f.Selector == nil || f.Selector.Matches(labels.Set(r.Labels.Map()))) &&
			!slices.ContainsFunc(f.Words, func(word string) bool { return !strings.Contains(text, word) }) &&
			(!f.TopLevel || r.TopLevel) {
			r.Stale = w.states[r.Kind].Broken()
			for _, kind := range r.Inputs.All {
				r.Stale = r.Stale || w.states[kind] == watch.Failing
			}
			found = append(found, r)
		}
	}
	slices.SortFunc(found, func(a, b Record) int {
		return place{rankOf(a.Status), a.Key}.compare(place{rankOf(b.Status), b.Key})
	})
	return found
}

func describe(records ...Record) []string {
	var lines []string
	for _, r := range records {
		lines = append(lines, fmt.Sprint(r.Key, r.Status, r.Message, r.UID, r.Stale))
	}
	return lines
}

// pages reads a whole list, and calls between after each page.
func (w *world) pages(t *testing.T, filter Filter, between func(Page)) []Record {
	t.Helper()
	var all []Record
	for after, limit := "", 1+w.IntN(20); ; {
		page, err := w.store.List(filter, after, limit)
		if err != nil || len(page.Records) > limit {
			t.Fatalf("%d records for a limit of %d: %v", len(page.Records), limit, err)
		}
		between(page)
		if all, after = append(all, page.Records...), page.Next; after == "" {
			return all
		}
	}
}

func TestListsEqualAPlainScan(t *testing.T) {
	w := newWorld(1)
	for range 400 {
		w.run(20)
		filter := w.filter()
		want := w.scan(filter)
		got := w.pages(t, filter, func(page Page) {
			if page.Total != len(want) {
				t.Fatalf("%+v: total %d, want %d", filter, page.Total, len(want))
			}
		})
		if diff := cmp.Diff(describe(want...), describe(got...)); diff != "" {
			t.Fatalf("%+v: %s", filter, diff)
		}
	}
	tallied := 0
	for _, tally := range slices.Concat(w.store.Tallies(""), w.store.Tallies("east")) {
		for _, status := range someStatuses {
			want := w.scan(Filter{Kinds: []string{tally.Kind}, Namespaces: []string{tally.Namespace}, Statuses: []assess.Status{status}})
			if tallied += len(want); tally.Counts.Of(status) != len(want) {
				t.Errorf("%+v: want %d %s", tally, len(want), status)
			}
		}
	}
	if tallied != len(w.records) {
		t.Errorf("tallied %d of %d", tallied, len(w.records))
	}
}

func TestPagingUnderChurnGivesEachLastingObjectOnce(t *testing.T) {
	w := newWorld(2)
	for range 100 {
		w.run(50)
		lasting, seen := maps.Clone(w.records), map[Key]int{}
		for _, record := range w.pages(t, Filter{}, func(Page) {
			for range 10 {
				w.step()
				maps.DeleteFunc(lasting, func(key Key, _ Record) bool { return w.records[key].UID == "" })
			}
		}) {
			if seen[record.Key]++; seen[record.Key] > 1 {
				t.Fatalf("%v came twice", record.Key)
			}
		}
		for key := range lasting {
			if seen[key] == 0 {
				t.Fatalf("%v was missed", key)
			}
		}
	}
}

func TestMovesEqualAComparisonOfTwoScans(t *testing.T) {
	w := newWorld(6)
	for range 200 {
		filter := w.filter()
		filter.Selector, filter.Words, filter.TopLevel = nil, nil, false // only a new status is a move
		earlier, listed, position := maps.Clone(w.records), map[Key]bool{}, w.store.Position()
		for _, r := range w.scan(filter) {
			listed[r.Key] = true
		}
		w.run(30)
		var want Moves
		for _, r := range w.scan(filter) {
			had := earlier[r.Key].Status
			if !listed[r.Key] || had != r.Status {
				want.Total++
			}
			if r.Status.Rank() >= assess.Missing.Rank() && r.Status.Rank() > had.Rank() {
				want.Broken++
			}
			delete(listed, r.Key)
		}
		want.Total += len(listed)
		if got, known := w.store.MovesSince(filter, position); got != want || !known {
			t.Fatalf("%+v: got %+v, want %+v", filter, got, want)
		}
	}
	if _, known := w.store.MovesSince(Filter{}, New("").Position()); known {
		t.Error("it knows what has moved since another store's position")
	}
}

func TestSummariesEqualAPlainScan(t *testing.T) {
	type rollup struct {
		Counts Counts
		Causes []string
		Stale  bool
	}
	const whole = "*"
	w := newWorld(3)
	for range 600 {
		w.run(20)
		filter := w.filter()
		by := pick(w, Grouping{Namespace: true}, Grouping{Kind: true}, Grouping{Label: "team"}, Grouping{Label: fmt.Sprint("other", w.IntN(20))})
		summary := w.store.Summarize(filter, by)
		got := map[string]rollup{whole: {summary.Counts, describe(summary.Causes...), summary.Stale}}
		for _, group := range summary.Groups {
			got[group.Key] = rollup{group.Counts, describe(group.Causes...), group.Stale}
		}

		filter.TopLevel = true
		want := map[string]rollup{whole: {}}
		for _, r := range w.scan(filter) {
			for _, key := range []string{whole, by.keyOf(&kind{kindKey: r.kind()}, &bucket{namespace: r.Namespace}, r.Labels)} {
				group := want[key]
				group.Counts[r.Status.Rank()]++
				group.Stale = group.Stale || r.Stale
				if r.Status.Rank() > assess.Suspended.Rank() && len(group.Causes) < maxCauses {
					group.Causes = append(group.Causes, describe(r)...)
				}
				want[key] = group
			}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("%+v by %+v: %s", filter, by, diff)
		}
	}
}

// A client that lists once and then applies the changes must know the verdict of every matching object.
func TestAListAndItsChangesEqualAPlainScan(t *testing.T) {
	w := newWorld(4)
	for range 150 {
		filter, mirror := w.filter(), map[Key]Record{}
		page, _ := w.store.List(filter, "", 1000)
		for _, record := range page.Records {
			mirror[record.Key] = record
		}
		subscription := w.store.Subscribe(filter, page.Position)
		for range 5 {
			w.run(w.IntN(40))
			for _, change := range drain(t, subscription) {
				if mirror[change.Key] = change.Record; change.Deleted {
					delete(mirror, change.Key)
				}
			}
			for _, want := range w.scan(filter) {
				if diff := cmp.Diff(describe(want), describe(mirror[want.Key])); diff != "" {
					t.Fatalf("%+v: %s", filter, diff)
				}
			}
			for key := range mirror {
				if _, exists := w.records[key]; !exists && filter.Statuses == nil && !filter.needsScan() && !filter.TopLevel {
					t.Fatalf("%+v: the deletion of %v was not told", filter, key)
				}
			}
		}
	}
}

func TestReadersSeeWholeListsWhileAWriterWorks(t *testing.T) {
	w := newWorld(5)
	var group sync.WaitGroup
	group.Go(func() { w.run(10000) })
	for seed := range uint64(2) {
		group.Go(func() {
			reader, subscription := newWorld(seed), w.store.Subscribe(Filter{}, w.store.Position())
			for range 500 {
				filter := reader.filter()
				if page, _ := w.store.List(filter, "", 1000); page.Total != len(page.Records) {
					t.Errorf("total %d with %d records", page.Total, len(page.Records))
				}
				w.store.Summarize(filter, Grouping{Label: "team"})
				w.store.Transitions(reader.key())
				_ = subscription.Read(func(Change) error { return nil })
			}
		})
	}
	group.Wait()
}
