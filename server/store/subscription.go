package store

import (
	"cmp"
	"errors"
	"slices"
)

// readBatch is how many events a subscriber copies under the lock at one time.
const readBatch = 256

// ErrGap says that the log no longer holds, or never held, the events that a subscriber needs next.
var ErrGap = errors.New("changes were missed")

// Change is a new verdict, or the last one of a deleted object.
type Change struct {
	Record
	Deleted bool
	// Position is where to resume in order to miss nothing that follows this change.
	Position Position
}

// Subscription reads the changes of the objects that match a filter, before or after the change.
// It holds nothing in the store, so it need not be closed. It is for one goroutine.
type Subscription struct {
	// OnAnnouncement, if set, is passed each announcement, in order with the changes of objects.
	OnAnnouncement func(Announcement, Position) error

	store    *Store
	filter   Filter
	position Position
	batch    []event
}

// Position is the present end of the log.
func (s *Store) Position() Position {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.log.position()
}

// Changes is how many events the log has had.
func (s *Store) Changes() uint64 { return s.Position().Sequence }

// Subscribe follows the changes after a position.
func (s *Store) Subscribe(filter Filter, after Position) *Subscription {
	return &Subscription{store: s, filter: filter, position: after}
}

// Position is how far the subscription has read.
func (s *Subscription) Position() Position { return s.position }

// Ready gives a channel that is closed once there is something to read.
func (s *Subscription) Ready() <-chan struct{} {
	s.store.mu.Lock()
	defer s.store.mu.Unlock()
	log := &s.store.log
	if s.position != log.position() {
		ready := make(chan struct{})
		close(ready)
		return ready
	}
	if log.grown == nil {
		log.grown = make(chan struct{})
	}
	return log.grown
}

// Read passes some of the waiting changes to deliver, and stops at its first error. After ErrGap the
// subscription carries on from the present.
func (s *Subscription) Read(deliver func(Change) error) error {
	if !s.fetch() {
		return ErrGap
	}
	defer clear(s.batch)
	for _, e := range s.batch {
		if e.flipped != nil {
			if err := s.deliverFlip(e, deliver); err != nil {
				return err
			}
		}
		s.position.Sequence++
		if e.announcement != nil && s.OnAnnouncement != nil {
			if err := s.OnAnnouncement(e.announcement, s.position); err != nil {
				return err
			}
		}
		if change, wanted := s.changeOf(e); wanted {
			if err := deliver(change); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Subscription) fetch() bool {
	s.store.mu.RLock()
	defer s.store.mu.RUnlock()
	log := &s.store.log
	if !log.remembers(s.position) {
		s.position = log.position()
		return false
	}
	s.batch = s.batch[:0]
	for next := s.position.Sequence + 1; next <= log.last && len(s.batch) < readBatch; next++ {
		s.batch = append(s.batch, *log.at(next))
	}
	return true
}

func (s *Subscription) changeOf(e event) (Change, bool) {
	matched, matches := s.filter.matches(e.before), s.filter.matches(e.after)
	switch {
	case !matched && !matches, matched && matches && e.after.sameVerdict(e.before) && !e.staleChanged:
		return Change{}, false
	case e.after == nil:
		return Change{Record: e.before.Record(), Deleted: true, Position: s.position}, true
	}
	change := Change{Record: e.after.Record(), Position: s.position}
	change.Stale = e.stale
	return change, true
}

// deliverFlip spells out one event for each object of the input groups that turned stale or fresh. All but
// the last carry the position before the flip, so that a reader who breaks off hears all of them again.
func (s *Subscription) deliverFlip(flip event, deliver func(Change) error) error {
	narrowed := s.filter
	narrowed.Namespaces, narrowed.Restricted = []string{}, nil
	flipped := map[*inputGroup]bool{}
	for _, g := range flip.flipped {
		if s.filter.matchesBucket(g.bucket) {
			narrowed.Namespaces, flipped[g] = append(narrowed.Namespaces, g.bucket.namespace), true
		}
	}
	k := flip.flipped[0].bucket.kind
	narrowed.Clusters, narrowed.Groups, narrowed.Kinds = []string{k.cluster}, []string{k.group}, []string{k.name}
	s.store.mu.Lock()
	spans, earlier := s.store.snapshot(&narrowed, true), s.store.inputGroupsAt(s.position, k)
	s.store.mu.Unlock()
	spans = slices.DeleteFunc(spans, func(other span) bool { return compareKinds(other.kind, k) != 0 })

	var pending *Change // kept back, until it is known whether it is the last
	for e := range spans.entries(&narrowed, beginning) {
		if e.changed > s.position.Sequence {
			continue // its own event is yet to come, and says whether it is stale
		}
		if !flipped[cmp.Or(earlier[e.key()], e.inputGroup())] {
			continue
		}
		if pending != nil {
			if err := deliver(*pending); err != nil {
				return err
			}
		}
		pending = &Change{Record: e.Record(), Position: s.position}
		pending.Stale = flip.stale
	}
	if pending == nil {
		return nil
	}
	pending.Position.Sequence++
	return deliver(*pending)
}

// inputGroupsAt gives the input group that each object of a kind had at a position, if it has left that since.
func (s *Store) inputGroupsAt(position Position, k *kind) map[Key]*inputGroup {
	had := map[Key]*inputGroup{}
	// Newest first, so that the oldest is the one that stays.
	for sequence := s.log.last; sequence > max(position.Sequence, s.log.forgotten); sequence-- {
		if e := s.log.at(sequence); e.before != nil && e.after != nil && e.before.bucket.kind == k && e.before.inputGroup() != e.after.inputGroup() {
			had[e.before.key()] = e.before.inputGroup()
		}
	}
	return had
}
