package incident

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/vitals/vitals/internal/clock"
	"github.com/vitals/vitals/server/store"
)

const (
	// advancePeriod bounds how often an incident is worked out and announced, however fast its members change.
	advancePeriod = 250 * time.Millisecond
	// expiryPeriod is how often old incidents are dropped while nothing happens.
	expiryPeriod = 10 * time.Minute
)

// A Tracker opens and ends incidents as a store's verdicts change. It is safe for concurrent use.
type Tracker struct {
	store    *store.Store
	index    *memberIndex
	snapshot atomic.Pointer[snapshot]

	mu         sync.Mutex // guards all below, and is taken before the store's and the index's
	lifecycles map[impactKey]*lifecycle
	// queue holds the lifecycles that the next advance looks at.
	queue     sets.Set[*lifecycle]
	impacts   impactTree
	history   history
	forbidden forbiddenSince
	// revision counts the advances.
	revision uint64
}

// NewTracker follows a store's verdicts, those that it has already too. There are no incidents until the first advance.
func NewTracker(verdicts *store.Store) *Tracker {
	t := &Tracker{store: verdicts, index: newMemberIndex(), forbidden: forbiddenSince{}}
	t.resetLocked()
	t.snapshot.Store(newSnapshot(newImpactTree(), 0))
	verdicts.Observe(t.index)
	return t
}

func (t *Tracker) resetLocked() {
	t.lifecycles, t.queue, t.impacts, t.history = map[impactKey]*lifecycle{}, sets.New[*lifecycle](), newImpactTree(), nil
}

// Run advances the incidents until ctx ends, and passes each advance's changes, even if there are none,
// to advanced. Call it once the own cluster's first verdicts are all in.
func (t *Tracker) Run(ctx context.Context, now func() time.Time, advanced func([]*Change)) {
	advanced(t.Advance(now()))
	for clock.Sleep(ctx, advancePeriod) {
		if t.isIdle() {
			select {
			case <-ctx.Done():
				return
			case <-t.index.wake:
			case <-time.After(expiryPeriod):
			}
		}
		advanced(t.Advance(now()))
	}
}

func (t *Tracker) isIdle() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return len(t.queue) == 0 && !t.index.isLingering()
}

// Advance brings the incidents up to date with the verdicts and the time, and adds the changes to the
// store's log. The first call takes the verdicts as settled.
func (t *Tracker) Advance(now time.Time) []*Change {
	t.mu.Lock()
	defer t.mu.Unlock()
	changes := t.advanceLocked(now)
	// The snapshot is published first, so a client that takes the log's position and then lists misses nothing.
	for _, change := range changes {
		t.store.Announce(change)
	}
	return changes
}

func (t *Tracker) advanceLocked(now time.Time) []*Change {
	changed, watchChanged := t.index.takeChanges(now)
	if watchChanged {
		t.forbidden.update(t.store.Watches.All(), now)
		for key := range t.lifecycles {
			t.enqueueLocked(key)
		}
	}
	t.setMembersLocked(changed, now)
	t.revision++

	first := !t.Synced()
	r := reconciler{Tracker: t, now: now, first: first, failing: map[string]bool{}, changed: sets.New[occurrenceKey]()}
	changes := r.run(changed)
	trimmed := t.history.trim(t.impacts, now)
	if first || trimmed || len(changes) > 0 {
		outdated := t.snapshot.Swap(newSnapshot(impactTree{t.impacts.Copy()}, t.revision))
		close(outdated.replaced)
	}
	return changes
}

// enqueueLocked finds or starts a lifecycle, and has the next advance look at it.
func (t *Tracker) enqueueLocked(key impactKey) *lifecycle {
	l := t.lifecycles[key]
	if l == nil {
		l = &lifecycle{impactKey: key}
		t.lifecycles[key] = l
	}
	t.queue.Insert(l)
	l.dueAt = time.Time{}
	return l
}

func (t *Tracker) setMembersLocked(changed map[impactKey]*members, now time.Time) {
	justForbidden := t.forbidden.recent(now)
	for key, m := range changed {
		l := t.enqueueLocked(key)
		if (l.members == nil) != (m == nil) {
			l.transitionAt = now
		}
		l.members, l.current = m, affected{}
		if m != nil {
			l.current = m.affected()
		}
		// A kind that has just been forbidden may be why the last member looks healthy.
		for _, ref := range justForbidden {
			if m == nil && ref.cluster == key.subject.Cluster && (ref.namespace == "" || ref.namespace == key.namespace) {
				l.watches.add(ref)
			}
		}
	}
}
