package store

import (
	"slices"

	"github.com/vitals/vitals/server/cluster/watch"
)

// WatchOf gives the watch from which a key's verdict would come.
func (s *Store) WatchOf(key Key) (watch.Watch, bool) {
	return s.Watches.Of(key.Cluster, key.Group, key.Kind, key.Namespace)
}

// isStale reports whether the objects' own watch is broken, or an input's is failing. A forbidden input
// does not count: checks ignore such a kind, and it may stay forbidden for good.
func (s *Store) isStale(g *inputGroup) bool {
	key := g.bucket.key("")
	for group, kind := range g.inputs.All {
		if s.Watches.Failing(key.Cluster, group, kind, key.Namespace) {
			return true
		}
	}
	w, _ := s.WatchOf(key)
	return w.Stale()
}

// refreshStale flips the input groups that depend on a watch that broke or recovered. A flip is one event for each
// kind however many objects it covers, so that an outage neither holds the lock nor floods the log.
func (s *Store) refreshStale(changed watch.Watch) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.judgeClusterLocked(changed.Cluster)
	own := kindKey{changed.Cluster, changed.Group, changed.Kind}
	for _, k := range s.sortedKinds {
		if k.kindKey == own || k.cluster == changed.Cluster && k.inputs.Has(changed.Group, changed.Kind) {
			s.flipLocked(k, changed.Namespace)
		}
	}
	for _, observer := range s.observers {
		observer.WatchChanged()
	}
}

// flipLocked looks at a kind's input groups in one namespace, or with "" in all.
func (s *Store) flipLocked(k *kind, namespace string) {
	flipped := map[bool][]*inputGroup{}
	for _, b := range k.sortedBuckets {
		if namespace != "" && b.namespace != namespace {
			continue
		}
		for _, g := range b.inputGroups {
			stale := s.isStale(g)
			if g.setStale(stale) {
				flipped[stale] = append(flipped[stale], g)
			}
		}
	}
	for stale, inputGroups := range flipped {
		s.log.publish(event{flipped: inputGroups, stale: stale})
	}
}

// Incomplete reports whether a watch that the filter covers is not OK, or may be yet to start. Call it
// before reading the records: a watch turns OK only once its verdicts are in.
func (s *Store) Incomplete(filter *Filter) bool {
	return slices.ContainsFunc(s.Watches.Clusters(), func(c watch.Cluster) bool {
		return allows(filter.Clusters, c.Name) && s.IncompleteIn(c.Name, filter)
	})
}

// IncompleteIn is Incomplete for one cluster.
func (s *Store) IncompleteIn(cluster string, filter *Filter) bool {
	known, covered := s.Watches.KindsKnown(cluster), false
	return s.Watches.Any(cluster, func(w watch.Watch) bool {
		if w.Purpose != watch.Verdicts || !filter.Covers(w) {
			return false
		}
		covered = true
		return !w.State.Complete()
	}) || !known && (len(filter.Kinds) != 1 || !covered)
}
