package graph

import (
	"iter"
	"strings"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/builtin"
	"github.com/vitals/vitals/server/cluster/watch"
)

// HasNoneInCompleteFiles is [Options.HasNone] for files that hold every watched object of their
// namespaces. They say nothing of a cluster-scoped kind that they lack, or of one that is not watched.
func HasNoneInCompleteFiles(group, kind string) bool {
	row := builtin.Lookup(group, kind)
	return row.Kind == "" || row.Namespaced && row.Watch != builtin.NotWatched
}

// A Loader fills a graph from whole sets of objects, as files give them. It is for one goroutine.
type Loader struct {
	graph    *Graph
	caches   map[kind]*Cache
	warnings *WarningCache
}

// NewLoader makes a loader for a graph that has no other caches.
func NewLoader(g *Graph) *Loader { return &Loader{graph: g, caches: map[kind]*Cache{}} }

// Load makes the graph hold just these objects. failure gives the error, if any, that makes a kind's verdicts stale.
func (l *Loader) Load(objects iter.Seq[*assess.Object], failure func(group, kind string) error) {
	if l.warnings != nil {
		l.warnings.BeginList()
	}
	listing := map[kind]bool{}
	for obj := range objects {
		k := kind{obj.Group, obj.Kind}
		c := l.caches[k]
		if c == nil {
			k = kind{strings.Clone(k.group), strings.Clone(k.name)}
			c = l.graph.Open(watch.Watch{Group: k.group, Kind: k.name, Namespaced: obj.Namespace != ""})
			l.caches[k] = c
		}
		if obj.Namespace != "" && !c.watch.Namespaced {
			c.Retarget(watch.Watch{Namespaced: true})
		}
		if !listing[k] {
			listing[k] = true
			c.BeginList()
		}
		c.Put(obj)
		if IsEvent(obj) {
			if l.warnings == nil {
				l.warnings = l.graph.OpenWarnings(watch.Watch{Kind: "Event", Namespaced: true})
			}
			l.warnings.Put(obj)
		}
	}
	if l.warnings != nil {
		l.warnings.EndList()
		l.warnings.Live()
	}
	for k, c := range l.caches {
		if !listing[k] {
			c.Close()
			delete(l.caches, k)
			continue
		}
		c.EndList()
		if err := failure(k.group, k.name); err != nil {
			c.Fail(watch.Failing, err.Error())
		} else {
			c.Live()
		}
	}
	l.graph.linkPodsToDeployments()
}

// Replace puts an object in place of the one of that name that was loaded.
func (l *Loader) Replace(obj *assess.Object) { l.caches[kind{obj.Group, obj.Kind}].Put(obj) }

// holdsFiles reports whether the objects are from files, and not from a live cluster.
func (g *Graph) holdsFiles() bool {
	return g.options.Partial || g.options.HasNone != nil || g.options.Listed != nil
}

// linkPodsToDeployments is for the end of a load, since files may hold a pod before its owners.
func (g *Graph) linkPodsToDeployments() {
	g.mu.Lock()
	defer g.mu.Unlock()
	if pods := g.cacheOf(podKind, ""); pods != nil {
		for pod := range pods.vertices {
			g.linkToDeployment(pod)
		}
	}
}

// linkToDeployment makes a Deployment a pod's first owner for as long as files lack the ReplicaSet
// between them, as those from "kubectl get deploy,pods" do.
func (g *Graph) linkToDeployment(pod *Vertex) {
	before := pod.owners.all()
	if len(before) == 0 {
		return
	}
	replicaSet := before[len(before)-1].owner
	ref, found := builtin.DeploymentByName(replicaSet.Ref, pod.labels.Get)
	if !found || len(before) > 2 || len(before) == 2 && before[0].owner.Ref != ref { // it has other owners
		return
	}
	owners := []assess.Owner{replicaSet}
	if deployment := g.find(ref); deployment != nil && g.find(replicaSet.Ref) == nil && !g.isComplete(kindOf(replicaSet.Ref), ref.Namespace, false) {
		owners = []assess.Owner{{Ref: ref, UID: deployment.uid()}, replicaSet}
	}
	if owners[0] != before[0].owner {
		g.setOwners(pod, owners)
		g.requeue(pod)
	}
}
