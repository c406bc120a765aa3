package api

import (
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/gin-gonic/gin"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/builtin"
	"github.com/vitals/vitals/assess/rollout"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/clock"
	"github.com/vitals/vitals/server/cluster"
	"github.com/vitals/vitals/server/cluster/watch"
	"github.com/vitals/vitals/server/store"
)

func (s *server) listApplied(c *gin.Context) error {
	root, err := s.visibleRecord(c)
	if err != nil {
		return err
	}
	visible, err := s.visibleNamespaces(c, root.Cluster)
	if err != nil {
		return err
	}
	w := appliedWalk{
		server: s, cluster: root.Cluster, graph: s.Graph(root.Cluster), rollouts: s.rolloutsIn(c.Request.Context(), root.Cluster), visible: visible,
		seen: sets.New(root.Ref()), list: client.AppliedList{Items: []client.Applied{}},
	}
	if awaiting, _ := w.rollouts.awaiting(root); awaiting == "" {
		w.queue = []applier{{Record: root}}
	}
	for ; len(w.queue) > 0; w.queue = w.queue[1:] {
		w.follow(w.queue[0])
	}
	c.JSON(http.StatusOK, w.list)
	return nil
}

// An appliedWalk gathers what one object applies, as one caller may see it. It does not go on through what is hidden.
type appliedWalk struct {
	*server
	cluster  string
	graph    Graph
	rollouts rollouts
	visible  []string // nil is all

	queue []applier
	seen  sets.Set[assess.Ref]
	list  client.AppliedList
}

type applier struct {
	store.Record
	// began is when it, or an object above it, started work that is still under way.
	began time.Time
}

// appliesAny is cheap, and says nothing of what another namespace holds.
func appliesAny(g Graph, ref assess.Ref) bool {
	obj := g.Object(ref)
	return obj != nil && len(g.Applied(ref))+len(rollout.ApplySetOf(obj).Kinds)+len(ownedParts(g, ref)) > 0
}

// isOperated reports whether a kind is an operator's, and not one of Kubernetes' own.
func isOperated(ref assess.Ref) bool {
	return builtin.Lookup(ref.Group, ref.Kind).Kind == "" && !cluster.HasNoHealth(ref)
}

// ownedParts gives the workloads and operators' objects that an operator's object owns, but not its runs and old revisions.
func ownedParts(g Graph, owner assess.Ref) []assess.Ref {
	if !isOperated(owner) {
		return nil
	}
	return slices.DeleteFunc(g.Edges(owner).Owned, func(ref assess.Ref) bool {
		isPart := isOperated(ref) || builtin.Lookup(ref.Group, ref.Kind).Is(builtin.Workload)
		return !isPart || builtin.IsTransient(ref) || g.Relative(ref).Traits.Has(assess.History)
	})
}

func (w *appliedWalk) follow(by applier) {
	if !isOperated(by.Ref()) && len(w.graph.Applied(by.Ref())) == 0 { // which spares unpacking most objects
		return
	}
	obj := w.graph.Object(by.Ref())
	if obj == nil {
		return
	}
	began, current := rollout.Applying(obj, by.Status, by.Since)
	if !current {
		return
	}
	by.began = clock.Latest(by.began, began)
	refs := slices.Concat(w.graph.Applied(by.Ref()), w.members(rollout.ApplySetOf(obj)), ownedParts(w.graph, by.Ref()))
	slices.SortFunc(refs, func(a, b assess.Ref) int { return store.KeyOf("", a).Compare(store.KeyOf("", b)) })
	for _, ref := range refs {
		w.add(ref, by)
	}
}

// locate drops the namespace that a list of applied objects may give to a cluster-scoped one.
func (w *appliedWalk) locate(ref assess.Ref) (store.Key, watch.Watch) {
	watched, found := w.Store.WatchOf(store.KeyOf(w.cluster, ref))
	if row := builtin.Lookup(ref.Group, ref.Kind); row.Kind != "" && !row.Namespaced || found && !watched.Namespaced {
		ref.Namespace = ""
	}
	return store.KeyOf(w.cluster, ref), watched
}

// members gives an ApplySet's objects. For a kind and namespace that it cannot list, it gives one ref with no name.
func (w *appliedWalk) members(set rollout.ApplySet) (refs []assess.Ref) {
	if len(set.Namespaces) == 0 {
		set.Namespaces = []string{""}
	}
	for _, kind := range set.Kinds {
		for _, namespace := range set.Namespaces {
			key, watched := w.locate(assess.Ref{Group: kind.Group, Kind: kind.Kind, Namespace: namespace})
			if watched.State != watch.OK || watched.Singles || !includes(w.visible, key.Namespace) {
				refs = append(refs, key.Ref())
				continue
			}
			filter := store.Filter{
				Clusters: []string{w.cluster}, Groups: []string{key.Group}, Kinds: []string{key.Kind}, Namespaces: []string{key.Namespace}, Selector: set.Members,
			}
			for record := range w.Store.Each(filter) {
				refs = append(refs, record.Ref())
			}
		}
	}
	return refs
}

func (w *appliedWalk) add(ref assess.Ref, by applier) {
	key, watched := w.locate(ref)
	if ref = key.Ref(); w.seen.Has(ref) {
		return
	}
	w.seen.Insert(ref)
	if cluster.HasNoHealth(ref) && (watched.State == "" || builtin.Lookup(ref.Group, ref.Kind).Watch == builtin.Watched) {
		return
	}
	if !includes(w.visible, ref.Namespace) {
		w.list.Hidden = true
		return
	}
	var item client.Applied
	if record, found := w.Store.Get(key); found && (watched.State != watch.Forbidden || watched.Singles) {
		item = w.judged(record, by)
	} else {
		item = w.unjudged(key, watched)
	}
	item.By = by.Ref()
	w.list.Items = append(w.list.Items, item)
}

func (w *appliedWalk) judged(record store.Record, by applier) client.Applied {
	ref, item := record.Ref(), client.Applied{Verdict: record.Verdict()}
	item.Awaiting, item.Retrying = w.rollouts.awaiting(record)
	if item.Awaiting != "" {
		return item
	}
	// An annotation that lowers a severity does not make a deploy good, and a task that was applied is meant to succeed.
	if w.graph.Relative(ref).Severity == assess.Info && !builtin.IsTransient(ref) {
		item.Exempt = client.Leftover
		return item
	}
	if record.Status == assess.Degraded {
		if obj := w.graph.Object(ref); obj != nil && rollout.FailedBefore(obj, record.Since, by.began) {
			item.Awaiting = fmt.Sprintf("It failed before the change that %s/%s may still be applying", by.Kind, by.Name)
			return item
		}
	}
	w.queue = append(w.queue, applier{record, by.began})
	return item
}

func (w *appliedWalk) unjudged(key store.Key, watched watch.Watch) client.Applied {
	item := client.Applied{Verdict: client.Verdict{Cluster: key.Cluster, Ref: key.Ref()}}
	switch state := watched.State; {
	case state == watch.Forbidden:
		item.Exempt = client.Forbidden
	case state == watch.Syncing || state == watch.Failing || state == "" && !w.Store.Watches.KindsKnown(key.Cluster):
		item.Awaiting = "Its kind cannot be listed just now"
	case state != watch.OK || key.Name == "":
		item.Exempt = client.NotWatched
	case builtin.IsTransient(key.Ref()) && !w.graph.Has(key.Ref()):
		item.Exempt = client.Gone
	default:
		item.Verdict = missing(key, doesNotExist)
	}
	return item
}
