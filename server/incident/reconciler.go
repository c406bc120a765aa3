package incident

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/vitals/vitals/internal/order"
	"github.com/vitals/vitals/server/cluster/watch"
	"github.com/vitals/vitals/server/store"
)

// A reconciler works through the tracker's queue in one advance, under the tracker's lock.
type reconciler struct {
	*Tracker
	now     time.Time
	first   bool
	failing map[string]bool // caches isFailing
	changes []*Change
	changed sets.Set[occurrenceKey]
}

type occurrenceKey struct {
	subject store.Key
	began   int64
}

func (r *reconciler) run(changedMembers map[impactKey]*members) []*Change {
	for _, l := range r.due() {
		_, membersChanged := changedMembers[l.impactKey]
		requeue := r.reconcile(l, membersChanged)
		if !requeue {
			delete(r.queue, l)
		}
		if l.impact == nil && l.members == nil {
			delete(r.lifecycles, l.impactKey)
		}
	}
	for _, change := range r.changes {
		change.after = r.impacts.occurrenceOf(change.after[0])
	}
	return r.changes
}

// due gives the queued lifecycles whose time has come. Those with members come first, so that one that clears
// finds the impact that replaces it open. The first impact to open gives its occurrence the start time and
// first reason, so the subject's own comes next, and then the oldest.
func (r *reconciler) due() []*lifecycle {
	since := map[*lifecycle]time.Time{}
	for l := range r.queue {
		switch {
		case r.now.Before(l.dueAt):
		case l.impact == nil && l.members != nil:
			since[l] = l.current.since()
		default:
			since[l] = r.now
		}
	}
	return slices.SortedFunc(maps.Keys(since), func(a, b *lifecycle) int {
		return cmp.Or(order.TrueFirst(a.members != nil, b.members != nil),
			order.TrueFirst(a.namespace == a.subject.Namespace, b.namespace == b.subject.Namespace),
			since[a].Compare(since[b]), cmp.Compare(a.namespace, b.namespace))
	})
}

// put replaces a lifecycle's impact. The change gets the rest of its after once all are reconciled.
func (r *reconciler) put(l *lifecycle, p *impact) {
	key := occurrenceKey{l.subject, p.Began.Unix()}
	if !r.changed.Has(key) {
		r.changed.Insert(key)
		r.changes = append(r.changes, &Change{before: r.impacts.occurrenceOf(p), after: occurrence{p}})
	}
	l.impact, p.revision = p, r.revision
	r.impacts.Set(p)
}

// isFailing reports whether some watch of a cluster is failing, so that its outage may not be over.
func (r *reconciler) isFailing(cluster string) bool {
	if _, cached := r.failing[cluster]; !cached {
		r.failing[cluster] = r.store.Watches.Any(cluster, func(w watch.Watch) bool { return w.State == watch.Failing })
	}
	return r.failing[cluster]
}
