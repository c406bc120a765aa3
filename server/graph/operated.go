package graph

import (
	"cmp"
	"slices"

	"github.com/vitals/vitals/assess"
)

// Previous implements [assess.Related].
func (a *Assessment) Previous() assess.Previous {
	defer a.ask(0)()
	last := a.vertex.verdictOrZero()
	return assess.Previous{Exists: a.vertex.verdict != nil, Traits: last.Traits, Failure: last.Extras.Get().Failure}
}

// Maker implements [assess.Related].
func (a *Assessment) Maker(made assess.Ref) (assess.Relative, bool) {
	defer a.ask(0)()
	a.lookUp(made, readsVerdict)
	maker := a.graph.makerOf(made)
	if maker == nil || maker.bucket.cache.isForbidden() {
		return assess.Relative{}, false
	}
	a.addInput(maker.kind())
	return maker.relative(), true
}

// makerOf gives the one that is worst off, or nil.
func (g *Graph) makerOf(made assess.Ref) *Vertex {
	if len(g.makers[made]) == 0 {
		return nil
	}
	return slices.MinFunc(g.makers[made], func(a, b *Vertex) int {
		return cmp.Or(cmp.Compare(b.verdict.Status.Rank(), a.verdict.Status.Rank()), compareRefs(a.Ref(), b.Ref()))
	})
}

// setMakes is called when a vertex goes from one verdict to another, either of which may be nil. What
// it says that it makes in another namespace does not count.
func (g *Graph) setMakes(maker *Vertex, before, after *SharedVerdict) {
	each := func(verdict *SharedVerdict, visit func(assess.Ref)) {
		if verdict == nil || verdict.Extras.IsZero() {
			return
		}
		for ref := range verdict.Extras.Get().Makes.All {
			if ref.Namespace == maker.bucket.namespace {
				visit(ref)
			}
		}
	}
	changed := func(ref assess.Ref) {
		g.requeueReaders(ref, readsVerdict)
		g.updateAffected(ref)
	}
	each(before, func(ref assess.Ref) { removeFrom(g.makers, ref, maker) })
	each(after, func(ref assess.Ref) { g.makers[ref] = append(g.makers[ref], maker) })
	each(before, changed)
	each(after, changed)
}

func (g *Graph) extras(ref assess.Ref) Extras {
	g.mu.Lock()
	defer g.mu.Unlock()
	if v := g.find(ref); v != nil {
		return v.verdictOrZero().Extras.Get()
	}
	return Extras{}
}

// Applied names what an object's rule says that it applies. They may be in any namespace and of any
// kind, and a cluster-scoped one may be named with a namespace.
func (g *Graph) Applied(ref assess.Ref) []assess.Ref {
	return slices.Collect(g.extras(ref).Applies.All)
}

// DependsOn names what an unwell object's trouble points to, whether it exists or not.
func (g *Graph) DependsOn(ref assess.Ref) assess.Refs { return g.extras(ref).DependsOn }

// Retrying reports whether an object is Degraded only by the memory of a failure, while another attempt is under way.
func (g *Graph) Retrying(ref assess.Ref) bool { return g.extras(ref).Failure.Retrying }
