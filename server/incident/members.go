package incident

import (
	"cmp"
	"sync"
	"time"

	"github.com/tidwall/btree"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/clock"
	"github.com/vitals/vitals/internal/order"
	"github.com/vitals/vitals/server/store"
)

// isMember reports whether an object is in some incident.
func isMember(r *store.Record) bool {
	return r.Subject != (assess.Ref{}) && (r.Stuck || r.Status.Rank() >= assess.Missing.Rank())
}

// members are the objects that are in one impact now, in the order of compareMembers.
type members struct {
	entries *btree.BTreeG[*store.Entry]
	// withHosts are those of the entries that have hosts.
	withHosts *btree.BTreeG[*store.Entry]
	unmuted   int
	// movedFrom is the other incident from which a member last came, if any did.
	movedFrom impactKey
}

func newMembers(subject store.Key) *members {
	entries := btree.NewBTreeGOptions(func(a, b *store.Entry) bool {
		first, second := a.Record(), b.Record()
		return compareMembers(subject, &first, &second) < 0
	}, btree.Options{NoLocks: true})
	return &members{entries: entries, withHosts: entries.Copy()}
}

// compareMembers puts first the member that gives an incident its message. That is the subject if it
// fails, since the others fail because of it, and otherwise the most severe. So one of the first two
// has the highest severity of the unmuted.
func compareMembers(subject store.Key, a, b *store.Record) int {
	isFailingSubject := func(r *store.Record) bool {
		return r.Key == subject && r.Severity != assess.Info && (r.Status == assess.Degraded || r.Status == assess.Missing)
	}
	return cmp.Or(order.TrueFirst(!a.Muted, !b.Muted), order.TrueFirst(isFailingSubject(a), isFailingSubject(b)),
		cmp.Compare(severityOf(b).Rank(), severityOf(a).Rank()), cmp.Compare(b.Status.Rank(), a.Status.Rank()),
		order.TrueFirst(a.Key == subject, b.Key == subject), order.TrueFirst(a.Reason != "", b.Reason != ""), a.Compare(b.Key))
}

// severityOf takes a member that has no severity, as in an earlier release's state, for a warning.
func severityOf(r *store.Record) assess.Severity { return cmp.Or(r.Severity, assess.Warning) }

// A memberIndex observes the store, and groups its objects by impact. That is all that a write pays
// for incidents: [Tracker.Advance] does the rest, once for many writes.
type memberIndex struct {
	wake clock.Wakeup // asks for an advance

	mu      sync.Mutex // guards all below. The store holds its own lock when it takes this one
	members map[impactKey]*members
	roots   rootIndex
	// changed and watchChanged say what has happened since the last advance.
	changed      sets.Set[impactKey]
	watchChanged bool
}

func newMemberIndex() *memberIndex {
	return &memberIndex{wake: clock.NewWakeup(), members: map[impactKey]*members{}, roots: newRootIndex(), changed: sets.New[impactKey](), watchChanged: true}
}

// impactOf says where an object belongs. It reports false if that is in no incident.
func (x *memberIndex) impactOf(r *store.Record) (impactKey, bool) {
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.impactOfLocked(r), isMember(r)
}

func (x *memberIndex) impactOfLocked(r *store.Record) impactKey {
	return impactKey{x.roots.subjectOf(r), r.Namespace}
}

// EntryReplaced moves an object between impacts.
func (x *memberIndex) EntryReplaced(previous, next *store.Entry) {
	before, after := previous.Record(), next.Record()
	left, joined := isMember(&before), isMember(&after)
	if !left && !joined {
		return
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	var from impactKey
	if joined { // first, so that a root's only member does not take it away for a moment
		x.roots.add(next, &after)
	}
	if left {
		from = x.leaveLocked(previous, &before)
		x.roots.remove(previous, &before)
	}
	if joined {
		x.joinLocked(next, &after, from)
	}
	x.dropIfEmptyLocked(from)
	x.wake.Raise()
}

func (x *memberIndex) leaveLocked(e *store.Entry, r *store.Record) impactKey {
	from := x.impactOfLocked(r)
	m := x.touchLocked(from)
	m.entries.Delete(e)
	m.withHosts.Delete(e)
	if !r.Muted {
		m.unmuted--
	}
	return from
}

func (x *memberIndex) joinLocked(e *store.Entry, r *store.Record, from impactKey) {
	to := x.impactOfLocked(r)
	m := x.touchLocked(to)
	m.entries.Set(e)
	if r.Hosts != "" {
		m.withHosts.Set(e)
	}
	if !r.Muted {
		m.unmuted++
	}
	if from != (impactKey{}) && from != to {
		m.movedFrom = from
	}
}

func (x *memberIndex) dropIfEmptyLocked(key impactKey) {
	if m := x.members[key]; m != nil && m.entries.Len() == 0 {
		delete(x.members, key)
	}
}

// moveLocked gives the members of a root another subject.
func (x *memberIndex) moveLocked(group *rootGroup, subject assess.Ref) {
	previous := group.subject
	for e := range group.entries {
		r := e.Record()
		group.subject = previous
		from := x.leaveLocked(e, &r)
		group.subject = subject
		x.joinLocked(e, &r, from)
		x.dropIfEmptyLocked(from)
	}
}

// isLingering reports whether time alone will move some members.
func (x *memberIndex) isLingering() bool {
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.roots.isLingering()
}

// touchLocked gives an impact's members, and marks them as changed.
func (x *memberIndex) touchLocked(key impactKey) *members {
	if x.members[key] == nil {
		x.members[key] = newMembers(key.subject)
	}
	x.changed.Insert(key)
	return x.members[key]
}

// WatchChanged has the next advance look at every incident.
func (x *memberIndex) WatchChanged() {
	x.mu.Lock()
	defer x.mu.Unlock()
	x.watchChanged = true
	x.wake.Raise()
}

// takeChanges gives a copy-on-write snapshot of the members of each impact that has changed, or nil
// for one that has none left.
func (x *memberIndex) takeChanges(now time.Time) (changed map[impactKey]*members, watchChanged bool) {
	x.mu.Lock()
	defer x.mu.Unlock()
	x.roots.regroup(now, x.moveLocked)
	changed = make(map[impactKey]*members, len(x.changed))
	for key := range x.changed {
		changed[key] = nil
		if m := x.members[key]; m != nil {
			changed[key] = &members{m.entries.Copy(), m.withHosts.Copy(), m.unmuted, m.movedFrom}
		}
	}
	watchChanged = x.watchChanged
	x.changed, x.watchChanged = sets.New[impactKey](), false
	return changed, watchChanged
}
