package graph

import (
	"slices"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/builtin"
)

// maxTrail is how many objects trouble is followed through.
const maxTrail = 64

// A trail leads from an unwell vertex to where its trouble starts. Its fields are as in [Rollup].
type trail struct {
	dependency, subject assess.Ref
	root                assess.Root
	mute                assess.Mute
	// read are the objects whose change may change it.
	read []assess.Ref
}

// A step is an object on a trail. Only a [builtin.Limit] has no vertex.
type step struct {
	assess.Ref
	vertex *Vertex
	// isDependency is false for a step to a verdict's cause.
	isDependency bool
}

// follow reads only verdicts, owners and each vertex's own dependency, so the order of updates does not
// matter, even in a ring. top is the vertex's top owner.
func (g *Graph) follow(v *Vertex, top assess.Ref) trail {
	t := trail{subject: top}
	if v.verdict.Cause.IsZero() && v.verdict.Extras.IsZero() {
		return t
	}
	if cause := v.verdict.Cause; !cause.IsZero() { // for its severity, also if the trail goes another way
		t.addRead(cause.Get())
	}
	t.dependency = g.chooseDependency(v, &t)
	steps := g.walk(v, &t, make([]step, 0, 4)) // on the stack
	if last := v.rollup.details(); !last.subject.IsZero() && g.isOutdated(steps) {
		t.subject, t.root = last.subject.Get(), last.root.Get()
		t.addMute(g, v, t.subject)
		return t
	}

	steps = withoutLateRoot(steps)
	home, isLocal := v.bucket.namespace, true
	t.root.Ref = top
	for _, s := range steps[1:] {
		if t.root.Ref = s.Ref; s.vertex != nil {
			t.root.Ref = g.topOwner(s.vertex)
		}
		isLocal = isLocal && (!s.isDependency || s.Namespace == home || s.Namespace == "")
		// A team opens no incident of a cluster-scoped object by naming it.
		if isLocal && (!s.isDependency || s.Namespace == home || isFailing(s.vertex)) {
			t.subject = t.root.Ref
			t.addMute(g, v, t.subject)
		}
	}
	if last := steps[len(steps)-1].vertex; last != nil {
		t.root.Culprits = last.verdictOrZero().Extras.Get().Culprits
	}
	for culprit := range t.root.Culprits.All {
		if isLocal && isNode(culprit) {
			t.addMute(g, v, culprit)
		}
	}
	if t.root == (assess.Root{Ref: t.subject}) {
		t.root = assess.Root{}
	}
	return t
}

// isOutdated reports whether a trail follows a verdict that is about to be replaced: its cause has just gone,
// or is a Node that has just recovered. Until then, an object stays in the incident that it is in.
func (g *Graph) isOutdated(steps []step) bool {
	last := steps[len(steps)-1]
	if len(steps) == 1 {
		cause := last.vertex.verdict.Cause
		return !cause.IsZero() && g.find(cause.Get()) == nil
	}
	return !last.isDependency && isNode(last.Ref) && last.vertex.verdictOrZero().Status == assess.Healthy
}

// withoutLateRoot ends a trail at a step that has a culprit, if it would end in another namespace at an
// object that is only Progressing. That may have no incident to join.
func withoutLateRoot(steps []step) []step {
	if last := steps[len(steps)-1]; last.vertex == nil || isFailing(last.vertex) || last.Namespace == steps[0].Namespace {
		return steps
	}
	for i, s := range slices.Backward(steps) {
		if s.vertex.verdictOrZero().Extras.Get().Culprits != "" {
			return steps[:i+1]
		}
	}
	return steps
}

func (t *trail) addRead(ref assess.Ref) {
	if !slices.Contains(t.read, ref) {
		t.read = append(t.read, ref)
	}
}

func (t *trail) addMute(g *Graph, v *Vertex, subject assess.Ref) {
	t.addRead(subject)
	if other := g.find(subject); other != nil && other != v {
		t.mute = t.mute.Or(other.passedTo(v).Mute)
	}
}

// walk goes from a vertex to its dependency, or else to its cause, and on from there. Every way into a
// ring ends at the same object. It appends the steps to an empty list.
func (g *Graph) walk(v *Vertex, t *trail, steps []step) []step {
	steps = append(steps, step{Ref: v.Ref(), vertex: v})
	dependency := t.dependency
	for v != nil && len(steps) < maxTrail {
		next := step{Ref: dependency, isDependency: true}
		if dependency == (assess.Ref{}) {
			next = step{Ref: v.verdictOrZero().Cause.Get()}
		}
		if next.Ref == (assess.Ref{}) {
			break
		}
		if at := slices.IndexFunc(steps, func(s step) bool { return s.Ref == next.Ref }); at >= 0 {
			first := slices.MinFunc(steps[at:], func(a, b step) int { return compareRefs(a.Ref, b.Ref) })
			return steps[:slices.Index(steps, first)+1]
		}
		t.addRead(next.Ref)
		next.vertex = g.find(next.Ref)
		if next.vertex == nil && !isLimit(next.Ref) {
			break
		}
		if steps, v = append(steps, next), next.vertex; v != nil {
			dependency = v.rollup.Dependency()
		}
	}
	return steps
}

// chooseDependency gives the first of those that a verdict names that is failing, or else the first that is late.
func (g *Graph) chooseDependency(v *Vertex, t *trail) (chosen assess.Ref) {
	for ref := range v.verdict.Extras.Get().DependsOn.All {
		if isLimit(ref) && ref.Namespace == v.bucket.namespace {
			return ref
		}
		switch other := g.resolve(ref, t); {
		case other == nil || other == v || !mayExplain(other.verdictOrZero()) || g.isPrivateService(other, v):
		case isFailing(other):
			return other.Ref()
		case chosen == assess.Ref{}:
			chosen = other.Ref()
		}
	}
	return chosen
}

// resolve finds a dependency. A script need not know that a kind is cluster-scoped.
func (g *Graph) resolve(ref assess.Ref, t *trail) *Vertex {
	t.addRead(ref)
	if maker := g.makerOf(ref); maker != nil {
		t.addRead(maker.Ref())
		return maker
	}
	if found := g.find(ref); found != nil {
		return found
	}
	ref = withoutNamespace(ref)
	t.addRead(ref)
	g.request(ref, true)
	return g.find(ref)
}

// isPrivateService is true of a Service that a namespaced object elsewhere cannot depend on, since no
// webhook or APIService names it. Only a message says that it does, and a team can word one.
func (g *Graph) isPrivateService(service, dependant *Vertex) bool {
	home := dependant.bucket.namespace
	if service.kind() != serviceKind || home == "" || home == service.bucket.namespace {
		return false
	}
	return !g.holdsFiles() && // files seldom hold the webhooks
		!slices.ContainsFunc(g.frontends[service.Ref()], func(frontend *Vertex) bool { return frontend.bucket.namespace == "" })
}

func isLimit(ref assess.Ref) bool { return builtin.Lookup(ref.Group, ref.Kind).Is(builtin.Limit) }

func isFailing(v *Vertex) bool {
	return v != nil && v.verdictOrZero().Status.Rank() >= assess.Missing.Rank()
}

// mayExplain is false for an object that is well, that waits on purpose, or that nothing depends on. A broken
// rule says nothing of its object.
func mayExplain(verdict *SharedVerdict) bool {
	return verdict.Status.Rank() >= assess.Progressing.Rank() && !verdict.Traits.Has(assess.Waiting|assess.History) &&
		verdict.Severity.Get() != assess.Info && verdict.Reason != assess.ReasonCheckFailed
}
