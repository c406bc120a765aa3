package incident

import (
	"cmp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/memory"
	"github.com/vitals/vitals/server/store"
)

const (
	// minAlike is how many roots must fail alike, for their culprit to be the subject.
	minAlike = 3
	// lingerTime is how long a culprit keeps the last of them, which recover a little after the rest.
	lingerTime = time.Minute
	// maxNodeGap is how far apart Nodes may go down, and have gone down together.
	maxNodeGap = 10 * time.Minute
)

// A rootIndex decides the subject of the members whose trouble may start beyond their own: in another
// namespace, or with a culprit. The [memberIndex]'s lock guards it.
type rootIndex struct {
	groups map[rootKey]*rootGroup
	// anchors counts, for each root, the members that make it an incident. Others only join one, so no
	// team opens or prolongs another's.
	anchors map[store.Key]int
	// culprits are those that are a subject. One that has too few roots has the time at which it ends.
	culprits map[store.Key]time.Time
	changed  bool
}

type rootKey struct {
	cluster string
	root    memory.Shared[assess.Root]
}

// A rootGroup is the members that have one [assess.Root].
type rootGroup struct {
	entries sets.Set[*store.Entry]
	// subject is zero while each keeps its own.
	subject assess.Ref
}

func newRootIndex() rootIndex {
	return rootIndex{groups: map[rootKey]*rootGroup{}, anchors: map[store.Key]int{}, culprits: map[store.Key]time.Time{}}
}

func (k rootKey) key() store.Key { return store.KeyOf(k.cluster, k.root.Get().Ref) }

// subjectOf gives the subject that a member has now.
func (x *rootIndex) subjectOf(r *store.Record) store.Key {
	if group := x.groups[rootKey{r.Cluster, r.Root}]; group != nil {
		return store.KeyOf(r.Cluster, cmp.Or(group.subject, r.Subject))
	}
	return store.KeyOf(r.Cluster, r.Subject)
}

func (x *rootIndex) add(e *store.Entry, r *store.Record) {
	x.countAnchor(r, 1)
	if key := (rootKey{r.Cluster, r.Root}); !r.Root.IsZero() {
		if x.groups[key] == nil {
			x.groups[key], x.changed = &rootGroup{entries: sets.New[*store.Entry]()}, true
		}
		x.groups[key].entries.Insert(e)
	}
}

func (x *rootIndex) remove(e *store.Entry, r *store.Record) {
	x.countAnchor(r, -1)
	key := rootKey{r.Cluster, r.Root}
	if group := x.groups[key]; group != nil && group.entries.Delete(e).Len() == 0 {
		delete(x.groups, key)
		x.changed = true
	}
}

func (x *rootIndex) countAnchor(r *store.Record, change int) {
	root := store.KeyOf(r.Cluster, cmp.Or(r.Root.Get().Ref, r.Subject))
	if root.Ref() != r.Subject && root.Namespace != r.Namespace {
		return
	}
	before := x.anchors[root]
	if x.anchors[root] += change; x.anchors[root] == 0 {
		delete(x.anchors, root)
	}
	x.changed = x.changed || before == 0 || before+change == 0 || root.Ref() == r.Ref() && isNode(root) // whose time counts
}

func (x *rootIndex) isLingering() bool {
	for _, end := range x.culprits {
		if !end.IsZero() {
			return true
		}
	}
	return false
}

// regroup calls move for each group whose subject is to change.
func (x *rootIndex) regroup(now time.Time, move func(*rootGroup, assess.Ref)) {
	if !x.changed && !x.isLingering() {
		return
	}
	x.changed = false
	blamed := x.blame(now)
	for key, group := range x.groups {
		subject, found := blamed[key]
		if !found && x.anchors[key.key()] > 0 {
			subject = key.root.Get().Ref
		}
		if subject != group.subject {
			move(group, subject)
		}
	}
}

// blame gives culprits their groups. The culprit with most goes first, so a dead zone is not told as
// several pools, nor a dead pool as several zones.
func (x *rootIndex) blame(now time.Time) map[rootKey]assess.Ref {
	type suspect struct {
		store.Key
		groups []rootKey
		// roots is how many they have, and place the earliest that one of them names the culprit in.
		roots, place int
	}
	byKey := map[store.Key]*suspect{}
	var suspects []*suspect
	for key := range x.groups {
		if x.anchors[key.key()] == 0 {
			continue
		}
		for place, ref := range slices.Collect(key.root.Get().Culprits.All) {
			culprit := store.KeyOf(key.cluster, ref)
			if byKey[culprit] == nil {
				byKey[culprit] = &suspect{Key: culprit, place: place}
				suspects = append(suspects, byKey[culprit])
			}
			s := byKey[culprit]
			s.groups, s.place = append(s.groups, key), min(s.place, place)
		}
	}
	for _, s := range suspects {
		s.roots = countRoots(x.alike(s.Key, s.groups))
	}
	slices.SortFunc(suspects, func(a, b *suspect) int {
		return cmp.Or(cmp.Compare(b.roots, a.roots), cmp.Compare(a.place, b.place), a.Compare(b.Key))
	})

	blamed, previous := map[rootKey]assess.Ref{}, x.culprits
	x.culprits = map[store.Key]time.Time{}
	for _, s := range suspects {
		groups := x.alike(s.Key, slices.DeleteFunc(s.groups, func(key rootKey) bool { return blamed[key] != assess.Ref{} }))
		var end time.Time
		if countRoots(groups) < minAlike {
			last, was := previous[s.Key]
			if end = cmp.Or(last, now.Add(lingerTime)); !was || !now.Before(end) {
				continue
			}
		}
		x.culprits[s.Key] = end
		for _, key := range groups {
			blamed[key] = s.Ref()
		}
	}
	return blamed
}

func countRoots(groups []rootKey) int {
	roots := make(sets.Set[assess.Ref], len(groups))
	for _, key := range groups {
		roots.Insert(key.root.Get().Ref)
	}
	return len(roots)
}

// alike gives the groups that a culprit may take. Of a NodeGroup's, those are the most that went down together.
func (x *rootIndex) alike(culprit store.Key, groups []rootKey) (most []rootKey) {
	if !isNodeGroup(culprit) {
		return groups
	}
	downAt := make(map[rootKey]time.Time, len(groups))
	for _, key := range groups {
		for e := range x.groups[key].entries {
			if e.Name() == key.root.Get().Name && isNode(e.Record().Key) {
				downAt[key] = e.Record().Since
			}
		}
	}
	slices.SortFunc(groups, func(a, b rootKey) int { return downAt[a].Compare(downAt[b]) })
	start := 0
	for i := range groups {
		if i > 0 && downAt[groups[i]].Sub(downAt[groups[i-1]]) > maxNodeGap {
			start = i
		}
		if i+1-start >= len(most) {
			most = groups[start : i+1]
		}
	}
	return most
}
