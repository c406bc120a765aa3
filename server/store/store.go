// Package store holds the current verdicts, their indexes and the log of their changes.
//
// Indexes and counts are kept as things change, so a page or a summary costs the same however many
// objects there are. Readers take copy-on-write snapshots and scan them with no lock held.
package store

import (
	"sync"
	"time"

	"github.com/vitals/vitals/server/cluster/watch"
)

// Store is safe for concurrent use. No write waits for a reader's scan or for a subscriber.
type Store struct {
	// Watches tells the store which verdicts are stale, and which answers incomplete.
	Watches *watch.Board
	rules   sync.Map // each cluster's *customizations.Set, by its name

	mu          sync.RWMutex // guards all below. Taking a snapshot of a tree is a write
	kinds       map[kindKey]*kind
	sortedKinds []*kind
	labelCounts map[string]*labelCounter // by label key, for the keys that summaries have asked for
	log         changeLog
	observers   []Observer
}

// New gives an empty store. own is the name of Vitals' own cluster, or "".
func New(own string) *Store {
	s := &Store{kinds: map[kindKey]*kind{}, labelCounts: map[string]*labelCounter{}, log: newChangeLog()}
	s.Watches = watch.NewBoard(own, s.refreshStale)
	return s
}

// Put adds or replaces a record, and keeps its strings. A change of the resourceVersion alone is no event.
func (s *Store) Put(record Record) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.putLocked(record)
}

func (s *Store) putLocked(record Record) {
	next := s.pack(&record)
	previous := next.bucket.find(record.Name)
	next.inherit(previous, record.Entered)
	change := event{before: previous, after: next, stale: next.isStale()}
	change.staleChanged = previous != nil && previous.isStale() != change.stale
	switch {
	case previous == nil || !next.sameVerdict(previous) || change.staleChanged:
		next.changed = s.log.publish(change)
	case next.labels != previous.labels || next.topLevel != previous.topLevel || next.inputGroup() != previous.inputGroup():
		s.log.publish(change) // delivered only if it enters or leaves a filter; inputGroupsAt needs it too
	}
	s.replace(previous, next)
}

// inherit carries over what outlives one verdict. An object that only reuses the name gets no history.
func (e *Entry) inherit(previous *Entry, entered time.Time) {
	if previous == nil || previous.uid != e.uid {
		return
	}
	e.changed, e.past = previous.changed, previous.pastOf(e, entered)
}

// Delete removes a record, if there is one.
func (s *Store) Delete(key Key) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.deleteLocked(key)
}

func (s *Store) deleteLocked(key Key) {
	previous := s.find(key)
	if previous == nil {
		return
	}
	s.log.publish(event{before: previous})
	s.replace(previous, nil)
	s.dropIfEmpty(previous.bucket)
}

// Get gives an object's record.
func (s *Store) Get(key Key) (Record, bool) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if found := s.find(key); found != nil {
		return found.Record(), true
	}
	return Record{}, false
}

// Transitions gives an object's record and its latest statuses, newest first, so that the first is the current one.
func (s *Store) Transitions(key Key) (Record, []Transition, bool) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if found := s.find(key); found != nil {
		return found.Record(), found.transitions(), true
	}
	return Record{}, nil, false
}

// WorstFirst orders records as lists do.
func WorstFirst(a, b Record) int {
	return place{rankOf(a.Status), a.Key}.compare(place{rankOf(b.Status), b.Key})
}
