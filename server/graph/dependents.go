package graph

import (
	"reflect"
	"slices"

	"github.com/vitals/vitals/assess"
)

// questions are those that a node's verdict rests on, besides its references.
type questions uint8

const (
	askedOwned questions = 1 << iota
	askedSelected
	askedWarnings
	askedDefinition
	askedKindHasStatus
	// provenSelected says that its selection was complete.
	provenSelected
)

func (q questions) has(some questions) bool { return q&some != 0 }

// selectableKinds must all be known for a selector to be sure that it matches nothing.
var selectableKinds = []kind{podKind, deploymentKind, statefulSetKind, daemonSetKind}

// outdateOnceHeard puts off a node's first assessment until its members have had theirs.
func (g *Graph) outdateOnceHeard(n *Node) {
	if !g.released {
		return
	}
	room := make([]class, 0, 8) // on the stack, since each member's verdict comes through here
	if n.standing == nil && (hasUnassessed(g.owned(n, room)) || hasUnassessed(g.selected(n, room))) {
		n.asked |= askedOwned | askedSelected
		return
	}
	g.outdate(n)
}

// readers are the nodes that have looked for each object of a kind. One is true if it reads the
// object, and not only its verdict.
type readers = nested[assess.Ref, *Node, bool]

func (g *Graph) addReader(ref assess.Ref, n *Node, readsObject bool) {
	if g.readers[kindOf(ref)] == nil {
		g.readers[kindOf(ref)] = readers{}
	}
	g.readers[kindOf(ref)].set(ref, n, readsObject)
}

// tellReaders outdates the nodes that read an object. Those that read only its verdict are left alone
// unless that may have changed, so that a Node's heartbeat does not reach its pods.
func (g *Graph) tellReaders(ref assess.Ref, verdictToo bool) {
	for reader, readsObject := range g.readers[kindOf(ref)][ref] {
		if readsObject || verdictToo {
			g.outdate(reader)
		}
	}
}

// tellDependents outdates all that go by a node's verdict.
func (g *Graph) tellDependents(n *Node) {
	for _, f := range n.owners.all() {
		g.tellOwner(f)
	}
	for _, s := range n.selectedBy.all() {
		g.tellSelector(s)
	}
	for reader, readsObject := range g.readers[n.kind()][n.Ref()] {
		if !readsObject {
			g.outdate(reader)
		}
	}
}

// keepReferences sets the references that a node's verdict rests on.
func (g *Graph) keepReferences(n *Node, kept map[assess.Ref]bool) {
	if n.extra == nil {
		return
	}
	for ref := range n.extra.references {
		if _, still := kept[ref]; still {
			continue
		}
		if g.readers[kindOf(ref)].remove(ref, n); len(g.readers[kindOf(ref)]) == 0 {
			delete(g.readers, kindOf(ref))
		}
	}
	if n.extra.references = kept; len(kept) == 0 && n.extra.selector == nil && n.extra.definition == nil {
		n.extra = nil
	}
}

// coverageChanged follows a feed that has come to prove absence or ceased to. If its objects have also
// come into view or gone out of it, visibility is set.
func (g *Graph) coverageChanged(f *Feed, visibility bool) {
	if !g.released {
		return
	}
	for ref := range g.readers[f.kind] {
		if f.covers(ref.Namespace) {
			g.tellReaders(ref, true)
		}
	}
	if slices.Contains(selectableKinds, f.kind) {
		g.outdateAskers(serviceKind, askedSelected)
		g.outdateAskers(budgetKind, askedSelected)
	}
	for _, families := range g.families[f.kind] {
		for _, family := range families {
			if f.covers(family.owner.Namespace) && (visibility || g.ownerOf(family) == nil) {
				for n := range family.all {
					g.relocate(n)
				}
			}
		}
	}
	if visibility {
		for n := range f.nodes {
			g.tellDependents(n)
		}
	}
}

func (g *Graph) outdateAskers(k kind, question questions) {
	for _, f := range g.feeds[k] {
		for n := range f.nodes {
			if n.asked.has(question) {
				g.outdate(n)
			}
		}
	}
}

func (g *Graph) kindHasStatus(k kind) bool {
	for _, f := range g.feeds[k] {
		if f.withStatus > 0 {
			return true
		}
	}
	return false
}

func (g *Graph) setHasStatus(n *Node, has bool) {
	if n.hasStatus == has {
		return
	}
	before := g.kindHasStatus(n.kind())
	if n.hasStatus = has; has {
		n.bucket.feed.withStatus++
	} else {
		n.bucket.feed.withStatus--
	}
	if g.kindHasStatus(n.kind()) != before {
		g.outdateAskers(n.kind(), askedKindHasStatus)
	}
}

// setDefinition follows a CRD. Most writes to one change nothing that it says of its kind.
func (g *Graph) setDefinition(crd *Node, next *assess.Definition) {
	var previous *assess.Definition
	if crd.extra != nil {
		previous = crd.extra.definition
	}
	if reflect.DeepEqual(previous, next) {
		return
	}
	crd.more().definition = next
	if previous != nil && g.definitions[kind{previous.Group, previous.Kind}] == crd {
		delete(g.definitions, kind{previous.Group, previous.Kind})
		g.outdateAskers(kind{previous.Group, previous.Kind}, askedDefinition)
	}
	if next != nil {
		g.definitions[kind{next.Group, next.Kind}] = crd
		g.outdateAskers(kind{next.Group, next.Kind}, askedDefinition)
	}
}
