package graph

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/vitals/vitals/assess"
)

// PodsOn gives the pods of some Nodes. If there are more than limit, it reads none and gives false.
func (g *Graph) PodsOn(nodes []string, limit int) ([]*assess.Object, bool) {
	pods, read := g.readPods(limit, func(add func(*Vertex) bool) {
		for _, name := range nodes {
			for _, v := range g.podsByNode[hashNode(name)] {
				if !add(v) {
					return
				}
			}
		}
	})
	return slices.DeleteFunc(pods, func(pod *assess.Object) bool { return !slices.Contains(nodes, pod.Spec.Get("nodeName").Str) }), read
}

// PlacedPods gives a namespace's pods that match a selector and have a Node, with the limit of [Graph.PodsOn].
// It is complete if there is no other.
func (g *Graph) PlacedPods(namespace string, selector labels.Selector, limit int) (pods []*assess.Object, complete bool) {
	pods, read := g.readPods(limit, func(add func(*Vertex) bool) {
		complete = g.isComplete(podKind, namespace, false)
		if c := g.cacheOf(podKind, namespace); c != nil && c.buckets[namespace] != nil {
			for _, v := range c.buckets[namespace].vertices {
				if v.node != 0 && selector.Matches(v.labels) && !add(v) {
					return
				}
			}
		}
	})
	return pods, complete && read
}

// readPods calls find with the graph locked, and unpacks what it found, in order, with no lock held.
func (g *Graph) readPods(limit int, find func(add func(*Vertex) bool)) (pods []*assess.Object, read bool) {
	found := map[*Vertex]content{}
	g.mu.Lock()
	find(func(v *Vertex) bool {
		if !v.bucket.cache.isForbidden() {
			found[v] = v.content
		}
		return len(found) <= limit
	})
	g.mu.Unlock()
	if len(found) > limit {
		return nil, false
	}
	for v, stored := range found {
		if pod, err := v.object(stored); err == nil {
			pods = append(pods, pod)
		}
	}
	slices.SortFunc(pods, func(a, b *assess.Object) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	return pods, true
}
