package graph

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"github.com/vitals/vitals/assess"
)

// Find is [Graph.Object], which also says whether an object that is not there is known not to exist.
func (g *Graph) Find(ref assess.Ref) (*assess.Object, assess.Presence) {
	if obj := g.Object(ref); obj != nil {
		return obj, assess.Present
	}
	if g.HasAll(ref.Group, ref.Kind, ref.Namespace) {
		return nil, assess.Absent
	}
	return nil, assess.Unverified
}

// HasAll reports whether the graph has every object of a kind in a namespace.
func (g *Graph) HasAll(group, name, namespace string) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.isComplete(kind{group, name}, namespace, false)
}

// Names gives those of a kind's objects in a namespace, in order, and unpacks none.
func (g *Graph) Names(group, name, namespace string) (names []string) {
	g.mu.Lock()
	if c := g.cacheOf(kind{group, name}, namespace); c != nil && !c.isForbidden() && c.buckets[namespace] != nil {
		for _, v := range c.buckets[namespace].vertices {
			names = append(names, v.name())
		}
	}
	g.mu.Unlock()
	slices.Sort(names)
	return names
}

// List gives a kind's objects in a namespace, by name, and whether there is no other. It unpacks each as it is reached.
func (g *Graph) List(group, name, namespace string) (objects iter.Seq[*assess.Object], complete bool) {
	contents, complete := g.contents(kind{group, name}, namespace)
	return func(yield func(*assess.Object) bool) {
		for v, stored := range contents {
			if obj, err := v.object(stored); err == nil && !yield(obj) {
				return
			}
		}
	}, complete
}

// contents gives a kind's vertices in a namespace, by name. It holds no lock while the caller unpacks one.
func (g *Graph) contents(k kind, namespace string) (all iter.Seq2[*Vertex, content], complete bool) {
	var vertices []*Vertex
	g.mu.Lock()
	if c := g.cacheOf(k, namespace); c != nil && !c.isForbidden() && c.buckets[namespace] != nil {
		held := c.buckets[namespace].vertices
		vertices = slices.AppendSeq(make([]*Vertex, 0, len(held)), maps.Values(held))
	}
	complete = g.isComplete(k, namespace, false)
	g.mu.Unlock()
	slices.SortFunc(vertices, func(a, b *Vertex) int { return cmp.Compare(a.name(), b.name()) })
	return func(yield func(*Vertex, content) bool) {
		for _, v := range vertices {
			g.mu.Lock()
			stored, isGone := v.content, v.is(gone)
			g.mu.Unlock()
			if !isGone && !yield(v, stored) {
				return
			}
		}
	}, complete
}
