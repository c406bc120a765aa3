// Package graph holds a cluster's objects, and the owner, selector and reference edges between them.
// It answers what checks ask about related objects, and requeues an object when an answer changes.
package graph

import (
	"iter"
	"maps"
	"slices"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/builtin"
	"github.com/vitals/vitals/server/cluster/watch"
)

// The kinds that are part of the graph's own model. Of any other, it asks [builtin.Lookup] for its roles.
var (
	podKind        = kind{"", "Pod"}
	serviceKind    = kind{"", "Service"}
	nodeKind       = kind{"", "Node"}
	namespaceKind  = kind{"", "Namespace"}
	definitionKind = kind{"apiextensions.k8s.io", "CustomResourceDefinition"}
)

var selectableKinds, selectorKinds = kindsWith(builtin.Selectable), kindsWith(builtin.SelectsPods)

func kindsWith(role builtin.Role) (kinds []kind) {
	for _, row := range builtin.KindsWith(role) {
		kinds = append(kinds, kind{row.Group, row.Kind})
	}
	return kinds
}

type kind struct{ group, name string }

func kindOf(ref assess.Ref) kind { return kind{ref.Group, ref.Kind} }

// A Listener is told what the graph needs done. It is called with the graph locked, so it must be
// quick, and must not call back.
type Listener interface {
	// Enqueue asks for a vertex to be assessed.
	Enqueue(v *Vertex)
	// RollupChanged says that a vertex's rollup has changed, and its verdict has not.
	RollupChanged(v *Vertex, rollup Rollup)
	// Removed says that a vertex is gone.
	Removed(v *Vertex)
	// WatchChanged says that a cache has opened, closed or changed its state.
	WatchChanged()
}

// noListener is the listener of a graph that nothing assesses.
type noListener struct{}

func (noListener) Enqueue(*Vertex)               {}
func (noListener) RollupChanged(*Vertex, Rollup) {}
func (noListener) Removed(*Vertex)               {}
func (noListener) WatchChanged()                 {}

// An Observer follows Pods and Services. It hears of a change, with no lock held, once the graph
// shows it and before the object is assessed.
type Observer interface {
	Observe(obj *assess.Object)
	Forget(ref assess.Ref)
}

// Options are a graph's settings. Any may be left out.
type Options struct {
	Cluster string
	// Watches is told each cache's state.
	Watches *watch.Board
	// Partial is for files that may hold only some of the objects, so that no absence proves anything.
	Partial bool
	// HasNone says that a kind with no cache has no objects, as in files that are complete.
	HasNone func(group, kind string) bool
	// Listed says that a dump holds a kind whole in a namespace, whatever Partial and HasNone say.
	Listed func(group, kind, namespace string) bool
	// Failed is told each time that a cache fails.
	Failed func(watch.Watch)
}

// Graph keeps every object compressed, so that a change of rule or of time needs nothing from the
// API server. It is safe for concurrent use.
type Graph struct {
	options  Options
	listener Listener
	observer Observer

	skimCache skimCache

	mu            mutex                        // guards all below, and all that is reached through it. No check runs under it
	caches        nested[kind, string, *Cache] // by namespace
	warningCaches map[*WarningCache]struct{}
	siblingSets   nested[kind, string, []*siblingSet] // by their owner's kind and identity
	// orphans are the sibling sets whose owner was not found, by the owner's name without its namespace.
	orphans nested[assess.Ref, *siblingSet, struct{}]
	labels  map[string]*labelIndex
	readers map[kind]readers
	// frontends are the vertices that name each Service, which may be missing.
	frontends   map[assess.Ref][]*Vertex
	podsByNode  map[nodeHash][]*Vertex
	warnings    warnings
	definitions map[kind]*Vertex
	// makers are the vertices that make each Secret and ConfigMap.
	makers map[assess.Ref][]*Vertex
	// causes holds the other objects that each vertex's rollup rests on. affected is the reverse index.
	causes   map[*Vertex][]assess.Ref
	affected nested[assess.Ref, *Vertex, struct{}]

	// assessing is set once the first lists are in, since a verdict on half a cluster would be wrong.
	started, listTimedOut, assessing bool
}

// New makes an empty graph.
func New(options Options) *Graph {
	if options.Watches == nil {
		options.Watches = watch.NewBoard(options.Cluster, func(watch.Watch) {})
	}
	return &Graph{
		options: options, listener: noListener{}, caches: nested[kind, string, *Cache]{}, warningCaches: map[*WarningCache]struct{}{},
		siblingSets: nested[kind, string, []*siblingSet]{}, labels: map[string]*labelIndex{}, readers: map[kind]readers{},
		orphans: nested[assess.Ref, *siblingSet, struct{}]{}, warnings: newWarnings(), definitions: map[kind]*Vertex{},
		frontends: map[assess.Ref][]*Vertex{}, podsByNode: map[nodeHash][]*Vertex{}, makers: map[assess.Ref][]*Vertex{},
		causes: map[*Vertex][]assess.Ref{}, affected: nested[assess.Ref, *Vertex, struct{}]{},
	}
}

// Listen sets the graph's one listener, before its first cache.
func (g *Graph) Listen(listener Listener) { g.listener = listener }

// Close returns once the listener will hear no more.
func (g *Graph) Close() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.listener = noListener{}
}

// Observe sets the graph's one observer, before its first cache.
func (g *Graph) Observe(observer Observer) { g.observer = observer }

// Cluster is the name of the cluster that the graph holds.
func (g *Graph) Cluster() string { return g.options.Cluster }

func (g *Graph) allCaches(yield func(*Cache) bool) {
	for _, byNamespace := range g.caches {
		for _, c := range byNamespace {
			if !yield(c) {
				return
			}
		}
	}
}

func (g *Graph) verticesIn(namespace string) iter.Seq[*Vertex] {
	return func(yield func(*Vertex) bool) {
		for k := range g.caches {
			if c := g.cacheOf(k, namespace); c != nil && c.buckets[namespace] != nil {
				for _, v := range c.buckets[namespace].vertices {
					if !yield(v) {
						return
					}
				}
			}
		}
	}
}

func (g *Graph) cacheOf(k kind, namespace string) *Cache {
	if c := g.caches[k][namespace]; c != nil {
		return c
	}
	return g.caches[k][""]
}

func (g *Graph) find(ref assess.Ref) *Vertex {
	if c := g.cacheOf(kindOf(ref), ref.Namespace); c != nil {
		return c.find(ref.Namespace, ref.Name)
	}
	return nil
}

// visible is find for checks. It hides the objects of a kind that is now forbidden, which will never be updated.
func (g *Graph) visible(ref assess.Ref) *Vertex {
	if v := g.find(ref); v != nil && !v.bucket.cache.isForbidden() {
		return v
	}
	return nil
}

// isComplete reports whether the graph has every object of a kind in a namespace. During an outage
// it keeps the previous answer, which is wasComplete.
func (g *Graph) isComplete(k kind, namespace string, wasComplete bool) bool {
	switch c := g.cacheOf(k, namespace); {
	case g.options.Listed != nil && g.options.Listed(k.group, k.name, namespace):
		return c == nil || c.live
	case g.options.Partial:
		return false
	case c == nil:
		return g.options.HasNone != nil && g.options.HasNone(k.group, k.name)
	default:
		return c.live || wasComplete && !c.isForbidden()
	}
}

func (g *Graph) requeue(v *Vertex) {
	if g.assessing {
		g.listener.Enqueue(v)
	}
}

// Requeue asks for an object to be assessed again, if it is there.
func (g *Graph) Requeue(ref assess.Ref) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if v := g.find(ref); v != nil {
		g.requeue(v)
	}
}

// RequeueWhere asks for the objects of some kinds in a namespace, or with "" anywhere, to be assessed
// again. It calls matches with no lock held.
func (g *Graph) RequeueWhere(namespace string, matches func(group, kind, namespace string) bool) {
	var buckets []*bucket
	g.mu.Lock()
	for c := range g.allCaches {
		if namespace == "" {
			buckets = slices.AppendSeq(buckets, maps.Values(c.buckets))
		} else if b := c.buckets[namespace]; b != nil {
			buckets = append(buckets, b)
		}
	}
	g.mu.Unlock()
	for _, b := range buckets {
		if matches(b.cache.kind.group, b.cache.kind.name, b.namespace) {
			g.mu.Lock()
			for _, v := range b.vertices {
				g.requeue(v)
			}
			g.mu.Unlock()
		}
	}
}

// Has reports whether an object is there.
func (g *Graph) Has(ref assess.Ref) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.find(ref) != nil
}

// Object gives an object, or nil if it is not there.
func (g *Graph) Object(ref assess.Ref) *assess.Object {
	g.mu.Lock()
	v := g.find(ref)
	if v == nil {
		g.mu.Unlock()
		return nil
	}
	stored := v.content
	g.mu.Unlock()
	obj, _ := v.object(stored)
	return obj
}
