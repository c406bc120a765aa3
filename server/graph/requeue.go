package graph

import (
	"reflect"
	"slices"

	"github.com/vitals/vitals/assess"
)

// questions are those that a vertex's verdict rests on, besides its references.
type questions uint8

const (
	askedOwned questions = 1 << iota
	askedSelected
	askedWarnings
	askedDefinition
	askedKindHasStatus
	askedFrontends
	askedNearMisses
	// selectionComplete says that the graph had every object that its selector could match.
	selectionComplete
)

func (q questions) has(some questions) bool { return q&some != 0 }

// requeueAfterMembers puts off a vertex's first assessment until its members have had theirs.
func (g *Graph) requeueAfterMembers(v *Vertex) {
	if !g.assessing {
		return
	}
	buffer := make([]stateSet, 0, 8) // on the stack, since each member's verdict comes through here
	if v.verdict == nil && (hasUnassessed(g.owned(v, buffer)) || hasUnassessed(g.selected(v, buffer))) {
		v.asked |= askedOwned | askedSelected
		return
	}
	g.requeue(v)
}

// readers are the vertices that have looked up each object of a kind, with what they read of it.
type readers = nested[assess.Ref, *Vertex, reading]

type reading uint8

const (
	readsObject reading = 1 << iota
	readsVerdict
)

func (g *Graph) addReader(ref assess.Ref, v *Vertex, reads reading) {
	if g.readers[kindOf(ref)] == nil {
		g.readers[kindOf(ref)] = readers{}
	}
	g.readers[kindOf(ref)].set(ref, v, reads|g.readers[kindOf(ref)][ref][v])
}

// requeueReaders requeues the vertices that read what has changed of an object.
func (g *Graph) requeueReaders(ref assess.Ref, changed reading) {
	for reader, reads := range g.readers[kindOf(ref)][ref] {
		if reads&changed != 0 {
			g.requeue(reader)
		}
	}
}

// requeueDependents requeues the vertices that read a vertex's verdict.
func (g *Graph) requeueDependents(v *Vertex) {
	for _, siblings := range v.owners.all() {
		g.requeueOwner(siblings)
	}
	for _, s := range v.selectedBy.all() {
		g.requeueSelector(s)
	}
	g.requeueReaders(v.Ref(), readsVerdict)
}

// keepReferences sets the references that a vertex's verdict rests on.
func (g *Graph) keepReferences(v *Vertex, kept map[assess.Ref]bool) {
	if v.extra == nil {
		return
	}
	for ref := range v.extra.references {
		if _, still := kept[ref]; still {
			continue
		}
		g.readers[kindOf(ref)].remove(ref, v)
		if len(g.readers[kindOf(ref)]) == 0 {
			delete(g.readers, kindOf(ref))
		}
	}
	v.extra.references = kept
	if len(kept) == 0 && v.extra.selector == nil && v.extra.definition == nil && v.extra.backends == nil {
		v.extra = nil
	}
}

// coverageChanged is called when a cache becomes complete, or stops being so. visibilityChanged says
// that it has also become forbidden or allowed.
func (g *Graph) coverageChanged(c *Cache, visibilityChanged bool) {
	if !g.assessing {
		return
	}
	for ref := range g.readers[c.kind] {
		if c.covers(ref.Namespace) {
			g.requeueReaders(ref, readsObject|readsVerdict)
		}
	}
	if slices.Contains(selectableKinds, c.kind) {
		for _, k := range selectorKinds {
			g.requeueAskers(k, askedSelected)
		}
	}
	for _, siblingSets := range g.siblingSets[c.kind] {
		for _, siblings := range siblingSets {
			if c.covers(siblings.owner.Namespace) && (visibilityChanged || g.ownerOf(siblings) == nil) {
				for v := range siblings.all {
					g.updateRollup(v)
				}
			}
		}
	}
	if visibilityChanged {
		for v := range c.vertices {
			g.requeueDependents(v)
			g.requeuePodsIfDown(v)
			g.requeueBackends(v)
			g.requeueNearSelectors(v)
		}
	}
}

func (g *Graph) requeueAskers(k kind, question questions) {
	for _, c := range g.caches[k] {
		for v := range c.vertices {
			if v.asked.has(question) {
				g.requeue(v)
			}
		}
	}
}

func (g *Graph) kindHasStatus(k kind) bool {
	for _, c := range g.caches[k] {
		if c.withStatus > 0 {
			return true
		}
	}
	return false
}

func (g *Graph) setHasStatus(v *Vertex, has bool) {
	if v.is(withStatus) == has {
		return
	}
	before := g.kindHasStatus(v.kind())
	v.mark(withStatus, has)
	if has {
		v.bucket.cache.withStatus++
	} else {
		v.bucket.cache.withStatus--
	}
	if g.kindHasStatus(v.kind()) != before {
		g.requeueAskers(v.kind(), askedKindHasStatus)
	}
}

// setDefinition records what a CRD says of its kind. Most writes to a CRD do not change that.
func (g *Graph) setDefinition(crd *Vertex, next *assess.Definition) {
	var previous *assess.Definition
	if crd.extra != nil {
		previous = crd.extra.definition
	}
	if reflect.DeepEqual(previous, next) {
		return
	}
	crd.ensureExtra().definition = next
	if previous != nil && g.definitions[kind{previous.Group, previous.Kind}] == crd {
		delete(g.definitions, kind{previous.Group, previous.Kind})
		g.requeueAskers(kind{previous.Group, previous.Kind}, askedDefinition)
	}
	if next != nil {
		g.definitions[kind{next.Group, next.Kind}] = crd
		g.requeueAskers(kind{next.Group, next.Kind}, askedDefinition)
	}
}
