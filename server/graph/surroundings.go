package graph

import (
	"slices"

	"github.com/vitals/vitals/assess"
)

// Surroundings are one object's edges, for people to follow. The lists are in no order.
type Surroundings struct {
	// Owners go up from its first owner to the top. A Node is not the owner of its static pods here.
	Owners []assess.Ref
	Owned  []assess.Ref
	// Selected are the top owners of what its selector matches, and SelectedBy the Services and
	// disruption budgets that match it or its pod template.
	Selected, SelectedBy []assess.Ref
	// References are what its verdict rests on, and Absent those of them that do not exist.
	References, Absent []assess.Ref
	// Affected have it as their cause.
	Affected []assess.Ref
	Warnings []assess.Event
}

// Surroundings gives none for an object that is not there.
func (g *Graph) Surroundings(ref assess.Ref) (around Surroundings) {
	g.mu.Lock()
	defer g.mu.Unlock()
	n := g.find(ref)
	if n == nil {
		return around
	}
	for _, owner := range g.lineage(n)[1:] {
		around.Owners = append(around.Owners, owner.Ref())
	}
	for _, f := range g.familiesOf(n) {
		for owned := range f.all {
			around.Owned = append(around.Owned, owned.Ref())
		}
	}
	if s := n.selector(); s != nil {
		tops := map[*Node]bool{}
		for member := range s.all {
			if line := g.lineage(member); !tops[line[len(line)-1]] {
				tops[line[len(line)-1]], around.Selected = true, append(around.Selected, line[len(line)-1].Ref())
			}
		}
	}
	for _, s := range n.selectedBy.all() {
		around.SelectedBy = append(around.SelectedBy, s.node.Ref())
	}
	if n.extra != nil {
		for other, absent := range n.extra.references {
			if around.References = append(around.References, other); absent {
				around.Absent = append(around.Absent, other)
			}
		}
	}
	for follower := range g.followers[ref] {
		if follower.standing.Cause.Get() == ref {
			around.Affected = append(around.Affected, follower.Ref())
		}
	}
	around.Warnings = g.warnings.about(n)
	return around
}

// lineage gives a node, and then each first owner that is there.
func (g *Graph) lineage(n *Node) []*Node {
	line := []*Node{n}
	for i := 0; i < len(line) && i < maxAncestors; i++ {
		for _, f := range line[i].owners.all() {
			if owner := f.ownerAmong(g.find); owner != nil && !isNode(owner.Ref()) && !slices.Contains(line, owner) {
				line = append(line, owner)
				break
			}
		}
	}
	return line
}
