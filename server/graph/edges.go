package graph

import (
	"slices"

	"github.com/vitals/vitals/assess"
)

// Edges are one object's edges, for people to follow. The lists are in no order.
type Edges struct {
	// Owners go up from its first owner to the top. A Node is not the owner of its static pods here.
	Owners []assess.Ref
	Owned  []assess.Ref
	// Selected are the top owners of what its selector matches, and SelectedBy the Services and
	// disruption budgets that match it or its pod template.
	Selected, SelectedBy []assess.Ref
	// References are what its verdict rests on, and Absent those of them that do not exist.
	References, Absent []assess.Ref
	// Affected have it as their cause or their dependency. They may be in any namespace.
	Affected []assess.Ref
	Warnings []assess.Event
}

// Edges gives none for an object that is not there.
func (g *Graph) Edges(ref assess.Ref) (edges Edges) {
	g.mu.Lock()
	defer g.mu.Unlock()
	v := g.find(ref)
	if v == nil {
		return edges
	}
	for _, owner := range g.ownerChain(v)[1:] {
		edges.Owners = append(edges.Owners, owner.Ref())
	}
	for _, siblings := range g.ownedSets(v) {
		for owned := range siblings.all {
			edges.Owned = append(edges.Owned, owned.Ref())
		}
	}
	if s := v.selector(); s != nil {
		tops := map[*Vertex]bool{}
		for member := range s.all {
			chain := g.ownerChain(member)
			top := chain[len(chain)-1]
			if !tops[top] {
				tops[top], edges.Selected = true, append(edges.Selected, top.Ref())
			}
		}
	}
	for _, s := range v.selectedBy.all() {
		edges.SelectedBy = append(edges.SelectedBy, s.vertex.Ref())
	}
	if v.extra != nil {
		for other, absent := range v.extra.references {
			if c := g.cacheOf(kindOf(other), other.Namespace); absent && c != nil && c.watch.Namespaced != (other.Namespace != "") {
				continue // a script's ref is looked for both with and without its namespace
			}
			edges.References = append(edges.References, other)
			if absent {
				edges.Absent = append(edges.Absent, other)
			}
		}
	}
	for other := range g.affected[ref] {
		if other.verdict.Cause.Get() == ref || other.rollup.Dependency() == ref {
			edges.Affected = append(edges.Affected, other.Ref())
		}
	}
	edges.Warnings = g.warnings.about(v)
	return edges
}

// ownerChain gives a vertex, and then each first owner that is there.
func (g *Graph) ownerChain(v *Vertex) []*Vertex {
	chain := []*Vertex{v}
	for i := 0; i < len(chain) && i < maxAncestors; i++ {
		for _, siblings := range chain[i].owners.all() {
			if owner := siblings.ownerAmong(g.find); owner != nil && !isNode(owner.Ref()) && !slices.Contains(chain, owner) {
				chain = append(chain, owner)
				break
			}
		}
	}
	return chain
}
