package incident

import (
	"cmp"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/memory"
	"github.com/vitals/vitals/server/store"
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
	// downAt is when the root went down, if it is a Node. It stays once the Node has recovered ahead of the others.
	downAt time.Time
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
		if isNode(r.Key) && r.Key == key.key() {
			x.groups[key].downAt = r.Since
		}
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
