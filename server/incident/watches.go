package incident

import (
	"maps"
	"slices"
	"time"

	"github.com/vitals/vitals/server/cluster/watch"
	"github.com/vitals/vitals/server/store"
)

// A watchRef names a watch that a verdict comes from.
type watchRef struct {
	cluster, group, kind, namespace string
	// input says that the check only read objects of this kind. Neither the verdict's object nor its cause need be one.
	input bool
}

func watchOf(key store.Key) watchRef {
	return watchRef{cluster: key.Cluster, group: key.Group, kind: key.Kind, namespace: key.Namespace}
}

// areWatchesSynced reports whether those on a verdict's object and on its cause are. Its inputs do not count.
func areWatchesSynced(r *store.Record, board *watch.Board) bool {
	return !watchOf(r.Key).unsynced(board) && (r.Cause == nil || !watchOf(store.KeyOf(r.Cluster, *r.Cause)).unsynced(board))
}

// A watchSet is a slice, since it is small and each open incident has one.
type watchSet []watchRef

func (s *watchSet) add(ref watchRef) {
	if !slices.Contains(*s, ref) {
		*s = append(*s, ref)
	}
}

// addThoseOf adds the watches on a verdict's object, its cause and its inputs.
func (s *watchSet) addThoseOf(r *store.Record) {
	s.add(watchOf(r.Key))
	if r.Cause != nil {
		s.add(watchOf(store.KeyOf(r.Cluster, *r.Cause)))
	}
	for group, kind := range r.Inputs.All {
		s.add(watchRef{cluster: r.Cluster, group: group, kind: kind, namespace: r.Namespace, input: true})
	}
}

// unsynced reports whether the verdicts that come from the watch may be out of date.
func (ref watchRef) unsynced(board *watch.Board) bool {
	if ref.input {
		return board.Failing(ref.cluster, ref.group, ref.kind, ref.namespace)
	}
	if ref == watchOf(store.ClusterKey(ref.cluster)) {
		c, _ := board.Cluster(ref.cluster)
		return c.State == watch.Syncing
	}
	if w, watched := board.Of(ref.cluster, ref.group, ref.kind, ref.namespace); watched {
		return w.Stale() || w.State == watch.Syncing
	}
	return !board.KindsKnown(ref.cluster)
}

// forbiddenGrace is how long verdicts may take to change after a kind is forbidden.
const forbiddenGrace = 5 * time.Second

// forbiddenSince has each watch that has ever been OK, with the time at which it was forbidden, or zero.
//
// Checks ignore a forbidden kind, so an Ingress whose Service is missing turns Healthy once Services
// are forbidden. Nothing has recovered, and its incident must not end.
type forbiddenSince map[watchRef]time.Time

func (f forbiddenSince) update(watches []watch.Watch, now time.Time) {
	clusters := map[string]bool{}
	for _, w := range watches {
		ref := watchRef{cluster: w.Cluster, group: w.Group, kind: w.Kind, namespace: w.Namespace}
		clusters[w.Cluster] = true
		since, wasOK := f[ref]
		switch {
		case w.Purpose != watch.Verdicts:
		case w.State == watch.OK:
			f[ref] = time.Time{}
		case w.State == watch.Forbidden && wasOK && since.IsZero():
			f[ref] = now
		}
	}
	maps.DeleteFunc(f, func(ref watchRef, _ time.Time) bool { return !clusters[ref.cluster] })
}

// recent gives the watches that were forbidden within the forbiddenGrace.
func (f forbiddenSince) recent(now time.Time) (refs []watchRef) {
	for ref, since := range f {
		if now.Sub(since) <= forbiddenGrace {
			refs = append(refs, ref)
		}
	}
	return refs
}
