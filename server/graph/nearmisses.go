package graph

import (
	"slices"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/builtin"
)

// nearMissTraits are those that a near miss shows. Its status is left out, so that no verdict depends on itself.
const nearMissTraits = assess.Idle | assess.Finished | assess.Terminating | assess.Serving

// missedKey gives the key of the one requirement that a vertex does not meet, as [assess.NearMiss] has it.
func (s *selector) missedKey(v *Vertex) (key string, near bool) {
	selector, isPod := s.templates, v.kind() == podKind
	if isPod {
		selector = s.pods
	}
	requirements, _ := selector.Requirements()
	if !v.is(selectable) || isPod && len(requirements) < 2 {
		return "", false
	}
	for i := range requirements {
		if requirements[i].Matches(v.labels) {
			continue
		}
		if key != "" {
			return "", false
		}
		key = requirements[i].Key()
	}
	switch {
	case key == "":
		return "", !isPod && !s.vertex.owners.isEmpty()
	case len(requirements) == 1: // which everything misses by one label
		wanted, _ := selector.RequiresExactMatch(key)
		return key, builtin.IsLikelyMeant(s.vertex.name(), wanted, v.name(), v.labels.Get(key))
	}
	return key, true
}

// requeueNearSelectors requeues the Services that have a vertex among their near misses.
func (g *Graph) requeueNearSelectors(v *Vertex) {
	index := g.labels[v.bucket.namespace]
	if index == nil || !v.is(selectable) {
		return
	}
	for s := range index.empty {
		if !s.vertex.asked.has(askedNearMisses) {
			index.empty.Delete(s)
		} else if _, near := s.missedKey(v); near {
			g.requeue(s.vertex)
		}
	}
}

// NearMisses implements [assess.Related]. It reads the whole namespace, but only a Service with no pod asks.
func (a *Assessment) NearMisses() []assess.NearMiss {
	defer a.ask(askedNearMisses)()
	s := a.vertex.selector()
	if s == nil {
		return nil
	}
	a.graph.labels[a.vertex.bucket.namespace].empty.Insert(s)
	return a.graph.nearMisses(s, a.await)
}

// NearMisses is [Assessment.NearMisses] outside an assessment.
func (g *Graph) NearMisses(service assess.Ref) []assess.NearMiss {
	g.mu.Lock()
	defer g.mu.Unlock()
	if v := g.find(service); v != nil && v.selector() != nil {
		return g.nearMisses(v.selector(), func(*Vertex) {})
	}
	return nil
}

func (g *Graph) nearMisses(s *selector, unassessed func(*Vertex)) (misses []assess.NearMiss) {
	for v := range g.labels[s.vertex.bucket.namespace].all {
		switch key, near := s.missedKey(v); {
		case !near || v.bucket.cache.isForbidden():
		case v.verdict == nil:
			unassessed(v)
		default:
			value, hasKey := v.labels.Lookup(key)
			misses = append(misses, assess.NearMiss{
				Ref: v.Ref(), Traits: v.verdict.Traits & nearMissTraits, Key: key, Value: value, HasKey: hasKey,
				HasService: v.kind() != podKind && len(v.services()) > 0,
			})
		}
	}
	slices.SortFunc(misses, func(a, b assess.NearMiss) int { return compareRefs(a.Ref, b.Ref) })
	return misses
}
