package store

import (
	"cmp"
	"iter"
	"slices"
)

// A place is an object's position in lists: worst first, then by key.
type place struct {
	rank rank
	key  Key
}

func (p place) compare(other place) int {
	return cmp.Or(cmp.Compare(other.rank, p.rank), p.key.Compare(other.key))
}

// A span is a frozen run of objects: a whole kind, or one of its buckets.
type span struct {
	kind   *kind
	bucket *bucket // nil for the whole kind
	trees  *[ranks]*tree
	counts Counts
	stale  Counts // of those, the stale ones
}

func (b *bucket) span(v view, trees *[ranks]*tree) span {
	s := span{kind: b.kind, bucket: b, trees: trees, counts: b.counts(v)}
	for _, g := range b.inputGroups {
		if g.stale.Load() {
			s.stale = s.stale.Plus(g.counts[v])
		}
	}
	return s
}

// A snapshot holds, in key order, the spans that a filter's indexed fields select. It needs no lock.
type snapshot []span

// snapshot needs the write lock. It gives a span for each bucket if asked to, if the filter names
// namespaces, or if some of the kind's are stale.
func (s *Store) snapshot(filter *Filter, byBucket bool) snapshot {
	v := filter.view()
	namespacesOf := filter.sortedNamespaces()
	var spans snapshot
	for _, k := range s.sortedKinds {
		if !filter.matchesKind(k.kindKey) {
			continue
		}
		first, trees := len(spans), new([ranks]*tree)
		switch namespaces, named := namespacesOf(k.kindKey); {
		case named:
			for _, namespace := range namespaces {
				if b := k.buckets[namespace]; b != nil {
					spans = append(spans, b.span(v, trees))
				}
			}
		case byBucket || k.staleInputGroups > 0:
			for _, b := range k.sortedBuckets {
				spans = append(spans, b.span(v, trees))
			}
		default:
			spans = append(spans, span{kind: k, trees: trees, counts: k.counts[v]})
		}
		for rank, live := range k.trees[v] {
			if len(spans) > first && k.counts[v][rank] > 0 {
				trees[rank] = live.Copy()
			}
		}
	}
	return spans
}

// sortedNamespaces gives a function that lists the namespaces to which the filter confines a kind, if it does.
func (f *Filter) sortedNamespaces() func(kindKey) (namespaces []string, named bool) {
	picked := map[kindKey][]string{} // those of the Objects, in any cluster
	for ref := range f.Objects {
		k := kindKey{group: ref.Group, name: ref.Kind}
		picked[k] = append(picked[k], ref.Namespace)
	}
	sorted := map[string][]string{} // each cluster's
	return func(k kindKey) ([]string, bool) {
		allowed := f.NamespacesIn(k.cluster)
		if f.Objects != nil {
			namespaces := slices.Compact(slices.Sorted(slices.Values(picked[kindKey{group: k.group, name: k.name}])))
			return slices.DeleteFunc(namespaces, func(namespace string) bool { return !allows(allowed, namespace) }), true
		}
		if sorted[k.cluster] == nil {
			sorted[k.cluster] = slices.Compact(slices.Sorted(slices.Values(allowed)))
		}
		return sorted[k.cluster], allowed != nil
	}
}

// entries gives the span's entries of one rank whose keys follow after.
func (s *span) entries(of rank, after Key) iter.Seq[*Entry] {
	return func(yield func(*Entry) bool) {
		if s.counts[of] == 0 {
			return
		}
		start := Key{Cluster: s.kind.cluster, Group: s.kind.group, Kind: s.kind.name}
		if s.bucket != nil {
			start.Namespace = s.bucket.namespace
		}
		if start.Compare(after) <= 0 {
			if start.kind() != after.kind() {
				return
			}
			start.Namespace, start.Name = after.Namespace, after.Name+"\x00"
		}
		pivot := &Entry{bucket: &bucket{namespace: start.Namespace}, name: start.Name}
		s.trees[of].Ascend(pivot, func(e *Entry) bool {
			return (s.bucket == nil || e.bucket == s.bucket) && yield(e)
		})
	}
}

// beginning comes before every place.
var beginning = place{rank: ranks - 1}

// entries gives, in list order, the entries that follow a place and match the filter.
func (s snapshot) entries(filter *Filter, after place) iter.Seq[*Entry] {
	return func(yield func(*Entry) bool) {
		for of := range worstFirst(after.rank, none) {
			for i := 0; i < len(s) && filter.matchesRank(of); i++ {
				for e := range s[i].entries(of, after.key) {
					if filter.matchesContent(e) && !yield(e) {
						return
					}
				}
			}
			after.key = Key{}
		}
	}
}

func worstFirst(worst, best rank) iter.Seq[rank] {
	return func(yield func(rank) bool) {
		for s := int(worst); s >= int(best); s-- {
			if !yield(rank(s)) {
				return
			}
		}
	}
}

// counts gives the number of matching objects with each status, whatever statuses the filter asks for.
func (s snapshot) counts(filter Filter) Counts {
	var counts Counts
	if !filter.needsScan() {
		for i := range s {
			counts = counts.Plus(s[i].counts)
		}
		return counts
	}
	filter.Statuses = nil
	for e := range s.entries(&filter, beginning) {
		counts[e.rank]++
	}
	return counts
}
