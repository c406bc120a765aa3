package graph

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/assess"
)

// Find is [Graph.Object], which also says whether an object that is not there is known not to exist.
func (g *Graph) Find(ref assess.Ref) (*assess.Object, assess.Presence) {
	if obj := g.Object(ref); obj != nil {
		return obj, assess.Present
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.isComplete(kindOf(ref), ref.Namespace, false) {
		return nil, assess.Absent
	}
	return nil, assess.Unverified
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
	return g.list(kind{group, name}, namespace, (*Vertex).object)
}

// SkimNodes is [Graph.List] for what scheduling reads of Nodes: Name, Metadata, Spec, and Status as far as allocatable.
// It is several times as fast, since most of a Node is the images that come later.
func (g *Graph) SkimNodes() (nodes iter.Seq[*assess.Object], complete bool) {
	const step, most = 256, 8 << 10
	size := step
	return g.list(nodeKind, "", func(v *Vertex, stored content) (*assess.Object, error) {
		for ; size <= most; size += step { // one Node is much like the next
			json := stored.packed.start(size, v.name(), v.uid())
			if node := skimNode(json); node != nil {
				node.Name = v.name()
				return node, nil
			} else if len(json) < size {
				break
			}
		}
		size = min(size, most)
		return v.object(stored)
	})
}

// skimNode gives nil unless the start of a Node's JSON has all that is needed.
func skimNode(start string) *assess.Object {
	node := &assess.Object{Kind: nodeKind.name}
	for key, value := range gjson.Parse(start).ForEach {
		switch key.Str {
		case "metadata":
			node.Metadata = value
		case "spec":
			node.Spec = value
		case "status":
			if node.Status = value; node.Metadata.Exists() && node.Spec.Exists() && strings.HasSuffix(value.Get("allocatable").Raw, "}") {
				return node
			}
			return nil
		}
	}
	return nil
}

func (g *Graph) list(k kind, namespace string, unpack func(*Vertex, content) (*assess.Object, error)) (objects iter.Seq[*assess.Object], complete bool) {
	var vertices []*Vertex
	g.mu.Lock()
	if c := g.cacheOf(k, namespace); c != nil && !c.isForbidden() && c.buckets[namespace] != nil {
		vertices = slices.Collect(maps.Values(c.buckets[namespace].vertices))
	}
	complete = g.isComplete(k, namespace, false)
	g.mu.Unlock()
	slices.SortFunc(vertices, func(a, b *Vertex) int { return cmp.Compare(a.name(), b.name()) })
	return func(yield func(*assess.Object) bool) {
		for _, v := range vertices {
			g.mu.Lock()
			stored, gone := v.content, v.gone
			g.mu.Unlock()
			if gone {
				continue
			}
			if obj, err := unpack(v, stored); err == nil && !yield(obj) {
				return
			}
		}
	}, complete
}
