package graph

import (
	"cmp"
	"maps"
	"slices"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/memory"
)

// Rollup is what an object's owners, Namespace and cause add to its verdict.
type Rollup struct {
	// top is zero for an object that is its own top owner.
	top    memory.Shared[assess.Ref]
	detail memory.Shared[details]
}

// Overrides are what annotations ask for. They pass from an owner to what it owns.
type Overrides struct {
	Mute     assess.Mute
	Severity assess.Severity
}

// details are the parts of a rollup that are equal for most objects.
type details struct {
	// uncovered says that the object is top-level, or would be if it were not muted.
	uncovered, history bool
	// These are zero for an object that is well, and all but subject for most that are not.
	subject, cause, dependency memory.Shared[assess.Ref]
	root                       memory.Shared[assess.Root]
	// inherited comes from the object or its owners, and its mute also from its Namespace. final may also be its cause's.
	inherited, final memory.Shared[Overrides]
}

func (r Rollup) details() details { return r.detail.Get() }

// TopLevel reports whether summaries count the object: it is not muted, and no owner covers it.
func (r Rollup) TopLevel() bool { return r.details().uncovered && !r.Mute().Muted }

// History reports whether the object, or an owner, has the trait of that name.
func (r Rollup) History() bool { return r.details().history }

// Subject names the object's incident, as far as its own namespace and cluster-scoped objects tell: the top
// owner of its cause. It is zero for an object that is healthy, or that an owner covers.
func (r Rollup) Subject() assess.Ref {
	if !r.details().uncovered {
		return assess.Ref{}
	}
	return r.details().subject.Get()
}

// Root is zero unless the trouble may start beyond the subject: in another namespace, or with a culprit.
func (r Rollup) Root() memory.Shared[assess.Root] { return r.details().root }

// Cause is the dependency if that is in the object's own namespace, and otherwise the verdict's cause.
func (r Rollup) Cause() assess.Ref { return r.details().cause.Get() }

// Dependency is the unwell object that explains this one's trouble, in any namespace, or zero.
func (r Rollup) Dependency() assess.Ref { return r.details().dependency.Get() }

// Mute is the longest of those on the object, its owners, its Namespace, its subject and the subjects on the way there.
func (r Rollup) Mute() assess.Mute { return r.details().final.Get().Mute }

// Severity is what the nearest annotation asks for: that of the object or an owner, of its cause or
// an owner of that, or of its Namespace. With none, it is that of the verdict.
func (r Rollup) Severity() assess.Severity { return r.details().final.Get().Severity }

// computeRollup sets a vertex's rollup from its verdict and its owners' rollups.
func (g *Graph) computeRollup(v *Vertex) {
	s := v.verdict
	rollup, detail := Rollup{}, details{history: s.Traits.Has(assess.History), cause: s.Cause}
	owners := v.owners.all()
	if g.cycleThrough(v) != nil { // or every member of the cycle would be covered by the next
		owners = nil
	}
	asked, ofNamespace := s.Overrides.Get(), g.namespaceOverrides(v)
	asked.Mute = asked.Mute.Or(ofNamespace.Mute)
	for _, siblings := range owners {
		if owner := g.ownerOf(siblings); owner != nil && siblings.inheritsFrom(owner) {
			ofOwner := owner.passedTo(v)
			asked = Overrides{asked.Mute.Or(ofOwner.Mute), cmp.Or(asked.Severity, ofOwner.Severity)}
			detail.history = detail.history || owner.rollup.History()
		}
	}
	detail.inherited = memory.Share(asked)

	if top := g.topOwner(v); top != v.Ref() {
		rollup.top = memory.Share(top)
	}
	var found trail
	if s.Status.Rank() >= assess.Progressing.Rank() {
		found = g.follow(v, cmp.Or(rollup.top.Get(), v.Ref()))
		detail.subject, detail.dependency, detail.root = memory.Share(found.subject), memory.Share(found.dependency), memory.Share(found.root)
		if !detail.dependency.IsZero() && found.dependency.Namespace == v.bucket.namespace && !isLimit(found.dependency) {
			detail.cause = detail.dependency
		}
		asked.Mute = asked.Mute.Or(found.mute)
		// A Node's annotation says how much the Node matters, and not how much a team's outage does.
		if cause := g.find(s.Cause.Get()); cause != nil && cause.bucket.namespace == v.bucket.namespace {
			asked.Severity = cmp.Or(asked.Severity, cause.passedTo(v).Severity)
		}
		asked.Severity = cmp.Or(asked.Severity, ofNamespace.Severity, s.Severity.Get())
	}
	detail.final = memory.Share(asked)
	detail.uncovered = s.Status != assess.None && (!detail.history || v.owners.isEmpty()) &&
		!slices.ContainsFunc(owners, func(siblings *siblingSet) bool { return g.isCoveredByOwner(v, siblings, asked.Mute.Muted) })
	rollup.detail = memory.Share(detail)
	v.rollup = rollup
	g.trackCauses(v, found.read)
}

// namespaceOverrides ignores Argo CD's annotation, which applies only to the Namespace itself.
func (g *Graph) namespaceOverrides(v *Vertex) (asked Overrides) {
	if ns := g.find(assess.Ref{Kind: namespaceKind.name, Name: v.bucket.namespace}); ns != nil && ns != v && ns.verdict != nil {
		asked = ns.verdict.Overrides.Get()
	}
	if asked.Mute.MutedUntil.IsZero() {
		asked.Mute = assess.Mute{}
	}
	return asked
}

// passedTo drops the reason of a mute on a cluster-scoped object, which a namespace's team may not see.
func (v *Vertex) passedTo(other *Vertex) Overrides {
	asked := v.rollup.details().inherited.Get()
	if v.bucket.namespace != other.bucket.namespace {
		asked.Mute.MuteReason = ""
	}
	return asked
}

// isCoveredByOwner reports whether one owner, which may be missing, is counted in summaries in place of a vertex.
func (g *Graph) isCoveredByOwner(v *Vertex, siblings *siblingSet, muted bool) bool {
	rank := v.verdict.Status.Rank()
	switch owner := g.ownerOf(siblings); {
	case owner != nil && owner.rollup.Mute().Muted && !muted && rank >= assess.Missing.Rank():
		return false // the owner is muted for another fault than this one
	case owner != nil && !siblings.inSameNamespace(owner) && rank >= assess.Progressing.Rank():
		return false // a Node or other cluster-scoped owner counts in no namespace's summary
	case owner != nil:
		return owner.verdict == nil || owner.verdict.Status.Rank() >= rank
	case v.kind() != podKind:
		return false
	default:
		// A pod whose owner is gone is about to be collected. If the owner's kind is only not watched,
		// the pod is the only sign of the trouble.
		return rank <= assess.Healthy.Rank() || g.isComplete(kindOf(siblings.owner.Ref), siblings.owner.Namespace, false)
	}
}

// updateRollup recomputes a vertex's rollup, and propagates any change.
func (g *Graph) updateRollup(v *Vertex) {
	if v.verdict == nil || v.is(gone) {
		return
	}
	before := v.rollup
	g.computeRollup(v)
	if v.rollup != before {
		g.listener.RollupChanged(v, v.rollup)
		g.propagate(v, before)
	}
}

// propagate updates the rollups that depend on what has changed in this one.
func (g *Graph) propagate(v *Vertex, before Rollup) {
	inheritedChanged := v.rollup.top != before.top || v.rollup.details().inherited != before.details().inherited
	if inheritedChanged || v.rollup.History() != before.History() || v.rollup.Mute().Muted != before.Mute().Muted {
		g.updateOwned(v)
	}
	if inheritedChanged || v.is(gone) || v.rollup.details().dependency != before.details().dependency {
		g.updateAffected(v.Ref())
	}
	if v.kind() == namespaceKind && v.rollup.details().inherited != before.details().inherited {
		for inside := range g.verticesIn(v.name()) {
			g.updateRollup(inside)
		}
	}
}

// clearRollup takes away the rollup of a vertex that is gone.
func (g *Graph) clearRollup(v *Vertex) {
	before := v.rollup
	v.rollup = Rollup{}
	g.trackCauses(v, nil)
	g.updateOwned(v)
	g.updateOrphans(v)
	g.propagate(v, before)
}

func (g *Graph) updateAffected(ref assess.Ref) {
	if len(g.affected[ref]) == 0 {
		return
	}
	for _, other := range slices.Collect(maps.Keys(g.affected[ref])) {
		g.updateRollup(other)
	}
}

func (g *Graph) updateOwned(v *Vertex) { g.updateOwnedWorseThan(v, -1) }

// updateOwnedWorseThan updates the rollups of the owned objects that are worse than a rank.
func (g *Graph) updateOwnedWorseThan(v *Vertex, rank int) {
	for _, siblings := range g.ownedSets(v) {
		for _, set := range siblings.stateSets {
			for i := 0; set.isWorseThan(rank) && i < len(set.vertices); i++ {
				g.updateRollup(set.vertices[i])
			}
		}
	}
}
