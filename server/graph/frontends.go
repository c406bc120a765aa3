package graph

import (
	"slices"

	"github.com/vitals/vitals/assess"
)

// setBackends records the Services that a vertex names.
func (g *Graph) setBackends(v *Vertex, services []assess.Ref) {
	if v.extra == nil && len(services) == 0 {
		return
	}
	g.requeueBackends(v) // also if they stay the same, since a port may have changed
	if slices.Equal(v.ensureExtra().backends, services) {
		return
	}
	previous := v.extra.backends
	for _, service := range previous {
		removeFrom(g.frontends, service, v)
	}
	v.extra.backends = nil
	for _, service := range services {
		service = internRef(service)
		v.extra.backends, g.frontends[service] = append(v.extra.backends, service), append(g.frontends[service], v)
	}
	g.requeueBackends(v)
	for _, service := range slices.Concat(previous, v.extra.backends) {
		g.updateAffected(service)
	}
}

func (g *Graph) requeueBackends(frontend *Vertex) {
	if frontend.extra == nil {
		return
	}
	for _, ref := range frontend.extra.backends {
		if service := g.find(ref); service != nil && service.asked.has(askedFrontends) {
			g.requeue(service)
		}
	}
}

// frontendChanged is called when a selector comes or goes.
func (g *Graph) frontendChanged(s *selector) {
	if s.vertex.kind() != serviceKind {
		return
	}
	for member := range s.all {
		if member.asked.has(askedFrontends) {
			g.requeue(member)
		}
		if member.kind() != podKind {
			g.requeueNearSelectors(member)
		}
	}
}

// services are those that select a Pod or a pod template.
func (v *Vertex) services() (found []*Vertex) {
	for _, s := range v.selectedBy.all() {
		if s.vertex.kind() == serviceKind {
			found = append(found, s.vertex)
		}
	}
	return found
}

// Frontends implements [assess.Related].
func (a *Assessment) Frontends() (refs []assess.Ref) {
	defer a.ask(askedFrontends)()
	for _, frontend := range append(a.vertex.services(), a.graph.frontends[a.vertex.Ref()]...) {
		if !frontend.bucket.cache.isForbidden() || frontend.kind() == serviceKind {
			a.addInput(frontend.kind())
			refs = append(refs, frontend.Ref())
		}
	}
	slices.SortFunc(refs, compareRefs)
	return refs
}
