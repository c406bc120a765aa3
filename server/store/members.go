package store

import (
	"cmp"

	"github.com/tidwall/btree"

	"github.com/vitals/vitals/assess"
)

// A partKey names what one namespace holds of a subject's incident.
type partKey struct {
	subject   Key
	namespace string
}

// partOf reports false for an entry that is in no incident.
func partOf(e *entry) (partKey, bool) {
	if e == nil || e.subject.IsZero() || !e.stuck && e.severity < severityOf(assess.Missing) {
		return partKey{}, false
	}
	return partKey{KeyOf(e.bucket.kind.cluster, e.subject.Get()), e.bucket.namespace}, true
}

// members are the objects that are in one part just now, with the one that speaks for it first.
type members struct {
	entries *tree
	unmuted int
	// left is the part of another incident from which a member came, if one did.
	left partKey
}

// compareMembers puts first the unmuted, then the worst, and among those the one that tells most: the
// subject itself, and then one with a reason.
func compareMembers(subject Key, a, b *Record) int {
	return cmp.Or(trueFirst(!a.Muted, !b.Muted), cmp.Compare(b.Status.Severity(), a.Status.Severity()),
		trueFirst(a.Key == subject, b.Key == subject), trueFirst(a.Reason != "", b.Reason != ""), a.compare(b.Key))
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

func newMembers(subject Key) *members {
	return &members{entries: btree.NewBTreeGOptions(func(a, b *entry) bool {
		first, second := a.record(), b.record()
		return compareMembers(subject, &first, &second) < 0
	}, btree.Options{NoLocks: true})}
}

// regroup moves an object between the parts of incidents. That is all that a write pays for them:
// [Store.Advance] does the rest, once for many changes.
func (s *Store) regroup(previous, next *entry) {
	from, left := partOf(previous)
	to, joined := partOf(next)
	if left || joined {
		s.tracker.wake.Raise()
	}
	if left {
		m := s.members[from]
		m.entries.Delete(previous)
		m.count(previous, -1)
		s.regrouped[from] = struct{}{}
	}
	if joined {
		if s.members[to] == nil {
			s.members[to] = newMembers(to.subject)
		}
		m := s.members[to]
		m.entries.Set(next)
		m.count(next, +1)
		if left && from != to {
			m.left = from
		}
		s.regrouped[to] = struct{}{}
	}
	if left && s.members[from].entries.Len() == 0 {
		delete(s.members, from)
	}
}

func (m *members) count(e *entry, delta int) {
	if e.mute.IsZero() {
		m.unmuted += delta
	}
}

func (k Key) isNode() bool { return k.Group == "" && k.Kind == "Node" }

// takeRegrouped gives a frozen copy of each part that has changed, or nil for one that is now empty,
// and whether any watch has changed.
func (s *Store) takeRegrouped() (changed map[partKey]*members, watches bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if watches, s.watchChanged = s.watchChanged, false; len(s.regrouped) == 0 {
		return nil, watches
	}
	changed = make(map[partKey]*members, len(s.regrouped))
	for key := range s.regrouped {
		if changed[key] = nil; s.members[key] != nil {
			frozen := *s.members[key]
			frozen.entries = frozen.entries.Copy()
			changed[key] = &frozen
		}
	}
	s.regrouped = map[partKey]struct{}{}
	return changed, watches
}
