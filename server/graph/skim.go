package graph

import (
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/labelset"
)

// skimLifetime lets the diagnoses of one storm or one reader share the skims, and then frees them.
const skimLifetime = time.Minute

// A NodeSkim is what scheduling reads of a Node. Taints are JSON. It is immutable.
type NodeSkim struct {
	Name, Taints        string
	Labels, Allocatable labelset.Set
	Unschedulable       bool
}

// SkimOf holds on to no other part of the Node's JSON.
func SkimOf(node *assess.Object) *NodeSkim {
	return &NodeSkim{
		Name: strings.Clone(node.Name), Labels: labelset.FromJSON(node.Metadata.Get("labels")), Allocatable: labelset.FromJSON(node.Status.Get("allocatable")),
		Taints: strings.Clone(node.Spec.Get("taints").Raw), Unschedulable: node.Spec.Get("unschedulable").Bool(),
	}
}

// skimCache is filled on request, so that a change of a Node costs nothing.
type skimCache struct {
	mu    sync.Mutex // taken before the graph's
	skims map[*Vertex]cachedSkim
	// size is how much of a Node's JSON held all that is needed. One Node is much like the next.
	size int
}

type cachedSkim struct {
	*NodeSkim
	of packed
}

// SkimNodes gives the Nodes by name, and whether there is no other.
func (g *Graph) SkimNodes() (nodes []*NodeSkim, complete bool) {
	c := &g.skimCache
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.skims == nil {
		c.skims = map[*Vertex]cachedSkim{}
		time.AfterFunc(skimLifetime, c.clear)
	}
	contents, complete := g.contents(nodeKind, "")
	nodes = make([]*NodeSkim, 0, len(c.skims))
	for v, stored := range contents {
		if cached := c.skims[v]; cached.NodeSkim == nil || cached.of != stored.packed {
			node, err := c.unpackStart(v, stored)
			if err != nil {
				continue
			}
			c.skims[v] = cachedSkim{SkimOf(node), stored.packed}
		}
		nodes = append(nodes, c.skims[v].NodeSkim)
	}
	return nodes, complete
}

func (c *skimCache) clear() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.skims, c.size = nil, 0
}

// unpackStart unpacks a Node as far as status.allocatable, since most of a Node is the images that come later.
func (c *skimCache) unpackStart(v *Vertex, stored content) (*assess.Object, error) {
	const step, most = 256, 8 << 10
	for c.size = max(c.size, step); c.size <= most; c.size += step {
		json := stored.packed.start(c.size, v.name(), v.uid())
		if node := parseStart(json); node != nil {
			node.Name = v.name()
			return node, nil
		} else if len(json) < c.size {
			break
		}
	}
	c.size = min(c.size, most)
	return v.object(stored)
}

// parseStart gives nil unless the start of a Node's JSON has all that a skim needs.
func parseStart(start string) *assess.Object {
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
