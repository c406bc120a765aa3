package graph

import (
	"slices"

	"github.com/vitals/vitals/assess"
)

// members are the nodes that one node owns or selects. They are kept in classes as they change, so
// that judging a DaemonSet costs the same with five pods as with 5,000.
type members struct{ classes []class }

// A class is the members that are in one state, oldest first. It is never empty.
type class struct {
	classKey
	nodes []*Node
}

type classKey struct {
	feed     *Feed
	assessed bool
	traits   assess.Traits
	status   assess.Status
	reason   string
}

func classOf(n *Node) classKey {
	if n.standing == nil {
		return classKey{feed: n.bucket.feed}
	}
	return classKey{n.bucket.feed, true, n.standing.Traits, n.standing.Status, n.standing.Reason}
}

func (m *members) index(key classKey) int {
	return slices.IndexFunc(m.classes, func(c class) bool { return c.classKey == key })
}

func (m *members) add(n *Node) {
	i := m.index(classOf(n))
	if i < 0 {
		i, m.classes = len(m.classes), append(m.classes, class{classKey: classOf(n)})
	}
	c := &m.classes[i]
	at, _ := slices.BinarySearchFunc(c.nodes, n, byAge)
	c.nodes = slices.Insert(c.nodes, at, n)
}

// remove needs the node to have the standing with which it was added.
func (m *members) remove(n *Node) {
	i := m.index(classOf(n))
	c := &m.classes[i]
	at, _ := slices.BinarySearchFunc(c.nodes, n, byAge)
	if c.nodes = slices.Delete(c.nodes, at, at+1); len(c.nodes) == 0 {
		m.classes = slices.Concat(m.classes[:i], m.classes[i+1:]) // with no room to spare
	}
}

func (m *members) all(yield func(*Node) bool) {
	for _, c := range m.classes {
		for _, n := range c.nodes {
			if !yield(n) {
				return
			}
		}
	}
}

// memberships calls visit with each set of members that a node is in.
func (n *Node) memberships(visit func(*members)) {
	for _, f := range n.owners.all() {
		visit(&f.members)
	}
	for _, s := range n.selectedBy.all() {
		visit(&s.members)
	}
}

// visibleClasses appends the classes that a check may go by.
func (m *members) visibleClasses(classes []class) []class {
	for _, c := range m.classes {
		if !c.feed.isForbidden() {
			classes = append(classes, c)
		}
	}
	return classes
}

func hasUnassessed(classes []class) bool {
	return slices.ContainsFunc(classes, func(c class) bool { return !c.assessed })
}
