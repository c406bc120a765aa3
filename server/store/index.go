package store

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/btree"

	"github.com/vitals/vitals/internal/memory"
	"github.com/vitals/vitals/server/cluster/watch"
)

// A view is a set of objects that has its own indexes and counts.
type view int

const (
	everything view = iota
	topLevel
	views
)

func (e *Entry) in(v view) bool { return e != nil && (v == everything || e.topLevel) }

// A tree orders entries of one kind by namespace and name.
type tree = btree.BTreeG[*Entry]

func entryLess(a, b *Entry) bool {
	if a.bucket.namespace != b.bucket.namespace {
		return a.bucket.namespace < b.bucket.namespace
	}
	return a.name < b.name
}

type kindKey struct{ cluster, group, name string }

func (k Key) kind() kindKey { return kindKey{k.Cluster, k.Group, k.Kind} }

// A kind holds the objects of one kind in one cluster.
type kind struct {
	kindKey
	trees            [views][ranks]*tree // each is nil until it is needed
	counts           [views]Counts
	buckets          map[string]*bucket
	sortedBuckets    []*bucket
	staleInputGroups int
	inputs           watch.Kinds // all that its entries have had
	outcomes         memory.Recent[outcome]
}

// A bucket holds the objects of one kind in one namespace. With no lock held, only its kind's names
// and its namespace may be read.
type bucket struct {
	kind        *kind
	namespace   string
	inputGroups []*inputGroup
	plain       *inputGroup // the one with no inputs, which stays when it is empty
	size        int
}

// find searches the tree of each rank. A map by name would cost 50 bytes more for every object.
func (b *bucket) find(name string) *Entry {
	wanted := &Entry{bucket: b, name: name}
	for _, t := range b.kind.trees[everything] {
		if t == nil {
			continue
		}
		if e, found := t.Get(wanted); found {
			return e
		}
	}
	return nil
}

func (b *bucket) key(name string) Key {
	return Key{b.kind.cluster, b.kind.group, b.kind.name, b.namespace, name}
}

func (b *bucket) counts(v view) (counts Counts) {
	for _, g := range b.inputGroups {
		counts = counts.Plus(g.counts[v])
	}
	return counts
}

func compareKinds(a, b *kind) int {
	return cmp.Or(strings.Compare(a.cluster, b.cluster), strings.Compare(a.group, b.group), strings.Compare(a.name, b.name))
}

func compareBuckets(a, b *bucket) int { return strings.Compare(a.namespace, b.namespace) }

func insertSorted[T any](list []T, item T, compare func(a, b T) int) []T {
	at, _ := slices.BinarySearchFunc(list, item, compare)
	return slices.Insert(list, at, item)
}

func deleteSorted[T any](list []T, item T, compare func(a, b T) int) []T {
	at, _ := slices.BinarySearchFunc(list, item, compare)
	return slices.Delete(list, at, at+1)
}

func (s *Store) find(key Key) *Entry {
	if k := s.kinds[key.kind()]; k != nil {
		if b := k.buckets[key.Namespace]; b != nil {
			return b.find(key.Name)
		}
	}
	return nil
}

// bucketFor gives the bucket that a key belongs in, and makes it if need be.
func (s *Store) bucketFor(key Key) *bucket {
	k := s.kinds[key.kind()]
	if k == nil {
		k = &kind{kindKey: key.kind(), buckets: map[string]*bucket{}}
		s.kinds[k.kindKey] = k
		s.sortedKinds = insertSorted(s.sortedKinds, k, compareKinds)
	}
	b := k.buckets[key.Namespace]
	if b == nil {
		b = &bucket{kind: k, namespace: key.Namespace}
		b.plain = s.addInputGroup(b, "")
		k.buckets[b.namespace] = b
		k.sortedBuckets = insertSorted(k.sortedBuckets, b, compareBuckets)
	}
	return b
}

func (s *Store) dropIfEmpty(b *bucket) {
	if b.size > 0 {
		return
	}
	k := b.kind
	b.plain.drop()
	delete(k.buckets, b.namespace)
	k.sortedBuckets = deleteSorted(k.sortedBuckets, b, compareBuckets)
	if len(k.buckets) == 0 {
		delete(s.kinds, k.kindKey)
		s.sortedKinds = deleteSorted(s.sortedKinds, k, compareKinds)
	}
}

// replace puts next in the place of previous in every index and count. Either may be nil.
func (s *Store) replace(previous, next *Entry) {
	b := cmp.Or(next, previous).bucket
	if next == nil {
		b.size--
	} else if previous == nil {
		b.size++
	}
	for _, observer := range s.observers {
		observer.EntryReplaced(previous, next)
	}
	for v := range views {
		if previous.in(v) {
			s.count(previous, v, -1)
			if !next.in(v) || next.rank != previous.rank { // or Set takes its place
				b.kind.trees[v][previous.rank].Delete(previous)
			}
		}
		if next.in(v) {
			s.count(next, v, +1)
			if b.kind.trees[v][next.rank] == nil {
				b.kind.trees[v][next.rank] = btree.NewBTreeGOptions(entryLess, btree.Options{NoLocks: true})
			}
			b.kind.trees[v][next.rank].Set(next)
		}
	}
	if previous != nil && previous.withInputs != nil && previous.withInputs.counts[everything].Total() == 0 {
		previous.withInputs.drop()
	}
}

func (s *Store) count(e *Entry, v view, delta int) {
	e.inputGroup().counts[v][e.rank] += delta
	e.bucket.kind.counts[v][e.rank] += delta
	if v == topLevel {
		for key, counter := range s.labelCounts {
			counter.counts.add(key, e, delta)
		}
	}
}

// Tally counts the objects of one kind in one namespace.
type Tally struct {
	Group, Kind, Namespace string
	Counts                 Counts
}

// Tallies counts a cluster's objects of each kind in each namespace, in that order.
func (s *Store) Tallies(cluster string) []Tally {
	s.mu.RLock()
	defer s.mu.RUnlock()
	size := 0
	for _, k := range s.sortedKinds {
		if k.cluster == cluster {
			size += len(k.sortedBuckets)
		}
	}
	tallies := make([]Tally, 0, size)
	for _, k := range s.sortedKinds {
		if k.cluster != cluster {
			continue
		}
		for _, b := range k.sortedBuckets {
			tallies = append(tallies, Tally{k.group, k.name, b.namespace, b.counts(everything)})
		}
	}
	return tallies
}
