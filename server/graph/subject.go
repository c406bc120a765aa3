package graph

import (
	"slices"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/intern"
)

func isNode(ref assess.Ref) bool { return kindOf(ref) == nodeKind }

// topOwner follows each object's first owner upwards. It names an owner that is gone or out of sight,
// and goes through what is left of a forbidden kind, so that neither changes an incident. A Node has
// no top owner, and is not that of its static pods.
func (g *Graph) topOwner(n *Node) assess.Ref {
	var climbed []*Node
	for len(climbed) <= maxAncestors {
		if at := slices.Index(climbed, n); at >= 0 { // every way into a cycle must lead to the same one
			return slices.MinFunc(climbed[at:], func(a, b *Node) int { return compareRefs(a.Ref(), b.Ref()) }).Ref()
		}
		first := slices.IndexFunc(n.owners.all(), func(f *family) bool { return !isNode(f.owner.Ref) })
		if first < 0 || n.kind() == nodeKind {
			break
		}
		f := n.owners.all()[first]
		if climbed, n = append(climbed, n), f.ownerAmong(g.find); n == nil {
			return g.nameOfOwner(f)
		}
	}
	return n.Ref()
}

func (g *Graph) nameOfOwner(f *family) assess.Ref {
	ref := f.owner.Ref
	if feed := g.feedOf(kindOf(ref), ""); feed != nil && !feed.watch.Namespaced {
		ref.Namespace = ""
	}
	return ref
}

// subjectOf names the incident that an unwell node would belong to.
func (g *Graph) subjectOf(n *Node, top intern.Value[assess.Ref]) intern.Value[assess.Ref] {
	if cause := n.standing.Cause; !cause.IsZero() {
		if found := g.find(cause.Get()); found != nil {
			return intern.Of(g.topOwner(found))
		}
		if last := n.place.marks().subject; !last.IsZero() { // the cause has just gone, and a new verdict is on its way
			return last
		}
	}
	if top.IsZero() {
		return intern.Of(n.Ref())
	}
	return top
}

// follow has a node placed again when its cause gets another top owner, or its subject another mute.
func (g *Graph) follow(n *Node, cause, subject assess.Ref) {
	var followed []assess.Ref
	if cause != (assess.Ref{}) {
		followed = []assess.Ref{cause, subject}
	}
	if slices.Equal(g.followed[n], followed) {
		return
	}
	for _, ref := range g.followed[n] {
		g.followers.remove(ref, n)
	}
	delete(g.followed, n)
	for _, ref := range followed {
		g.followers.set(ref, n, struct{}{})
		g.followed[n] = followed
	}
}
