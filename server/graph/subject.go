package graph

import (
	"maps"
	"slices"

	"github.com/vitals/vitals/assess"
)

func isNode(ref assess.Ref) bool { return kindOf(ref) == nodeKind }

func withoutNamespace(ref assess.Ref) assess.Ref {
	ref.Namespace = ""
	return ref
}

// topOwner follows each object's first trusted owner upwards. It names an owner even if that is gone,
// not watched or forbidden, so that none of these changes an incident. It never goes to or from a Node.
func (g *Graph) topOwner(v *Vertex) assess.Ref {
	var climbed []*Vertex
	for len(climbed) <= maxAncestors {
		if at := slices.Index(climbed, v); at >= 0 { // every way into a cycle must lead to the same one
			return slices.MinFunc(climbed[at:], func(a, b *Vertex) int { return compareRefs(a.Ref(), b.Ref()) }).Ref()
		}
		siblings, owner := g.trustedOwner(v)
		if siblings == nil {
			break
		}
		if owner == nil {
			return siblings.owner.Ref
		}
		climbed, v = append(climbed, v), owner
	}
	return v.Ref()
}

// trustedOwner gives the first owner that may decide a vertex's incident. The owner is nil if the graph lacks it.
func (g *Graph) trustedOwner(v *Vertex) (*siblingSet, *Vertex) {
	for _, siblings := range v.owners.all() {
		if isNode(siblings.owner.Ref) || v.kind() == nodeKind {
			continue
		}
		owner := siblings.ownerAmong(g.find)
		if owner == nil {
			g.orphans.set(withoutNamespace(siblings.owner.Ref), siblings, struct{}{})
			g.request(withoutNamespace(siblings.owner.Ref), true) // it may be cluster-scoped
		}
		if owner != nil && siblings.inheritsFrom(owner) || owner == nil && g.mayNameOwner(siblings) {
			return siblings, owner
		}
	}
	return nil, nil
}

// mayNameOwner reports whether a missing owner can be a subject: its name must not mean another object.
func (g *Graph) mayNameOwner(siblings *siblingSet) bool {
	if namesake := g.find(siblings.owner.Ref); namesake != nil {
		return namesake.uid() == "" || siblings.owner.UID == "" // as only manifests that were written by hand have
	}
	if siblings.owner.Namespace == "" {
		return true
	}
	cache := g.cacheOf(kindOf(siblings.owner.Ref), "")
	return cache == nil || cache.watch.Namespaced && g.find(withoutNamespace(siblings.owner.Ref)) == nil
}

// updateOrphans is called when a vertex comes or goes. It updates the objects whose missing owner has that name.
func (g *Graph) updateOrphans(namesake *Vertex) {
	name := withoutNamespace(namesake.Ref())
	for _, siblings := range slices.Collect(maps.Keys(g.orphans[name])) {
		if siblings.isOwnedBy(namesake) && !namesake.is(gone) {
			g.orphans.remove(name, siblings)
		} else if siblings.inSameNamespace(namesake) || namesake.bucket.namespace == "" {
			for v := range siblings.all {
				g.updateRollup(v)
				g.updateOwned(v) // a vertex with no verdict yet does not propagate
			}
		}
	}
}

// trackCauses records the objects that a vertex's rollup rests on, so that it is recomputed when they change.
func (g *Graph) trackCauses(v *Vertex, tracked []assess.Ref) {
	if slices.Equal(g.causes[v], tracked) {
		return
	}
	for _, ref := range g.causes[v] {
		g.affected.remove(ref, v)
	}
	delete(g.causes, v)
	for _, ref := range tracked {
		g.affected.set(ref, v, struct{}{})
		g.causes[v] = tracked
	}
}
