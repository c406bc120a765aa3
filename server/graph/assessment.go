package graph

import (
	"cmp"
	"slices"
	"strings"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/builtin"
	"github.com/vitals/vitals/internal/labelset"
	"github.com/vitals/vitals/internal/memory"
	"github.com/vitals/vitals/server/cluster/watch"
)

// An Assessment is one run of a check on a vertex. It answers the check's questions about related
// objects, and records each before it answers, so that no later change is missed.
type Assessment struct {
	graph   *Graph
	vertex  *Vertex
	content content
	labels  labelset.Set

	asked      questions
	references map[assess.Ref]bool
	inputs     watch.Kinds
	depth      uint8
	// premature is set when a vertex's first assessment reads a relative that has no verdict yet.
	premature bool
}

// Begin starts an assessment of a vertex, unless it is gone.
func (g *Graph) Begin(v *Vertex) (*Assessment, bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	return &Assessment{graph: g, vertex: v, content: v.content, labels: v.labels}, !v.is(gone)
}

// Target unpacks the object that is assessed.
func (a *Assessment) Target() (*assess.Object, error) { return a.vertex.object(a.content) }

// Labels gives the target's labels. A Pod's are shared with the graph.
func (a *Assessment) Labels(target *assess.Object) labelset.Set {
	if a.vertex.kind() == podKind {
		return a.labels
	}
	return labelset.FromJSON(target.Metadata.Get("labels"))
}

// Ref names the target, in strings that may be kept.
func (a *Assessment) Ref() assess.Ref { return a.vertex.Ref() }

// UID is the target's, in a string that may be kept.
func (a *Assessment) UID() string { return a.vertex.uid() }

// Inputs are the kinds that the check has asked about, and those that the verdicts it read rest on.
func (a *Assessment) Inputs() watch.Kinds { return watch.Kinds(memory.Intern(string(a.inputs))) }

func (a *Assessment) addInput(k kind) { a.inputs = a.inputs.With(k.group, k.name) }

// addInputsOf notes that the check is given a vertex's verdict.
func (a *Assessment) addInputsOf(v *Vertex) {
	a.addInput(v.kind())
	if v.verdict != nil {
		a.inputs, a.depth = a.inputs.Union(v.verdict.Inputs), max(a.depth, v.verdict.Depth)
	}
}

// Commit sets the vertex's verdict, and calls publish under the graph's lock. It does neither if the
// vertex is gone, or if the assessment was premature: the relative's verdict will requeue it.
func (a *Assessment) Commit(verdict Verdict, publish func(Rollup)) {
	g, v := a.graph, a.vertex
	g.mu.Lock()
	defer g.mu.Unlock()
	if v.is(gone) || a.premature {
		return
	}
	v.asked = a.asked
	g.keepReferences(v, a.references)
	g.setVerdict(v, verdict, publish)
}

// CommitInterim is Commit for a placeholder. It replaces an earlier verdict only if wanted says so.
func (a *Assessment) CommitInterim(verdict Verdict, wanted func() bool, publish func(Rollup)) {
	g, v := a.graph, a.vertex
	g.mu.Lock()
	defer g.mu.Unlock()
	if !v.is(gone) && (v.verdict == nil || wanted()) {
		g.setVerdict(v, verdict, publish)
	}
	v.bucket.cache.stopAwaiting(v)
}

func (g *Graph) setVerdict(v *Vertex, verdict Verdict, publish func(Rollup)) {
	before, rollupBefore := v.verdict, v.rollup
	changed := before == nil || verdict != Verdict{*before, v.since}
	if changed {
		v.memberships(func(m *members) { m.remove(v) })
		v.verdict, v.since = v.bucket.cache.verdicts.Share(verdict.SharedVerdict), verdict.Since
		v.memberships(func(m *members) { m.add(v) })
		g.setMakes(v, before, v.verdict)
	}
	g.computeRollup(v)
	publish(v.rollup)

	g.propagate(v, rollupBefore)
	switch {
	case before == nil:
		g.updateOwnedWorseThan(v, verdict.Status.Rank())
	case before.Status != verdict.Status:
		g.updateOwnedWorseThan(v, min(before.Status.Rank(), verdict.Status.Rank()))
	}
	if changed {
		g.requeueDependents(v)
		g.requeuePodsIfDown(v)
		g.updateAffected(v.Ref())
	}
	if before == nil || (before.Traits ^ verdict.Traits).Has(nearMissTraits) {
		g.requeueNearSelectors(v)
	}
	v.bucket.cache.stopAwaiting(v)
}

// ask notes a question, and returns with the graph locked.
func (a *Assessment) ask(question questions) (unlock func()) {
	a.graph.mu.Lock()
	a.asked |= question
	a.vertex.asked |= question
	return a.graph.mu.Unlock
}

// lookUp finds an object, and records the reference whether it is found or not.
func (a *Assessment) lookUp(ref assess.Ref, reads reading) (*Vertex, assess.Presence) {
	g, v := a.graph, a.vertex
	// A team's verdicts rest on nothing in another namespace.
	if v.is(gone) || ref.Namespace != "" && ref.Namespace != v.bucket.namespace {
		return nil, assess.Unverified
	}
	ref = internRef(ref)
	a.addInput(kindOf(ref))
	found, presence := g.visible(ref), assess.Unverified
	if v.ensureExtra().references == nil {
		v.extra.references = map[assess.Ref]bool{}
	}
	single := g.request(ref, false)
	switch {
	case found != nil:
		presence = assess.Present
	case single != nil && !single.answered:
		a.premature = a.premature || v.verdict == nil
	case single != nil && single.absent:
		presence = assess.Absent
	case g.isComplete(kindOf(ref), ref.Namespace, v.extra.references[ref]):
		presence = assess.Absent
	}
	if a.references == nil {
		a.references = map[assess.Ref]bool{}
	}
	g.addReader(ref, v, reads)
	v.extra.references[ref], a.references[ref] = presence == assess.Absent, presence == assess.Absent
	return found, presence
}

// Object implements [assess.Related].
func (a *Assessment) Object(ref assess.Ref) (*assess.Object, assess.Presence) {
	unlock := a.ask(0)
	found, presence := a.lookUp(ref, readsObject)
	if found == nil {
		unlock()
		return nil, presence
	}
	stored := found.content
	unlock()
	obj, err := found.object(stored)
	if err != nil {
		return nil, assess.Unverified
	}
	return obj, presence
}

// Verdict implements [assess.Related].
func (a *Assessment) Verdict(ref assess.Ref) (assess.Relative, assess.Presence) {
	defer a.ask(0)()
	return a.verdictOf(a.lookUp(ref, readsVerdict))
}

func (a *Assessment) verdictOf(found *Vertex, presence assess.Presence) (assess.Relative, assess.Presence) {
	switch {
	case found == nil:
		return assess.Relative{}, presence
	case found.verdict == nil:
		a.await(found)
		return assess.Relative{}, assess.Unverified
	default:
		a.addInputsOf(found)
		return found.relative(), presence
	}
}

// await puts off a first verdict until another vertex has its own. An owner waits for what it owns,
// so an owned object may wait only for a verdict that rests on no owner's. Nor do two wait for each other.
func (a *Assessment) await(other *Vertex) {
	mayWait := a.vertex.owners.isEmpty() && other != a.vertex && !other.is(postponed) || other.bucket.cache.roles.Has(builtin.CauseOrigin)
	if a.vertex.verdict == nil && mayWait {
		a.premature = true
		a.vertex.mark(postponed, true)
	}
}

// Owned implements [assess.Related].
func (a *Assessment) Owned(kinds ...string) []assess.Tally {
	defer a.ask(askedOwned)()
	// Every operator's object asks for many kinds, so only the kinds that it owns are its inputs.
	if len(kinds) == 1 {
		slash := strings.IndexByte(kinds[0], '/')
		a.addInput(kind{kinds[0][:max(slash, 0)], kinds[0][slash+1:]})
	}
	return a.tally(slices.DeleteFunc(a.graph.owned(a.vertex, nil), func(set stateSet) bool {
		return len(kinds) > 0 && !slices.Contains(kinds, assess.GroupKind(set.cache().kind.group, set.cache().kind.name))
	}))
}

// Selected implements [assess.Related].
func (a *Assessment) Selected() (tallies []assess.Tally, complete bool) {
	defer a.ask(askedSelected)()
	g, v := a.graph, a.vertex
	stateSets := g.selected(v, nil)
	complete = !hasUnassessed(stateSets) && !slices.ContainsFunc(selectableKinds, func(k kind) bool {
		return !g.isComplete(k, v.bucket.namespace, v.asked.has(selectionComplete))
	})
	if complete {
		a.asked |= selectionComplete
	}
	a.addInput(podKind)
	if len(stateSets) == 0 {
		for _, k := range selectableKinds {
			a.addInput(k)
		}
	}
	return a.tally(stateSets), complete
}

func (a *Assessment) tally(stateSets []stateSet) (tallies []assess.Tally) {
	tallies = slices.Grow(tallies, len(stateSets))
	for _, set := range stateSets {
		a.addInputsOf(set.vertices[0])
		if !set.assessed() {
			a.premature = a.premature || a.vertex.verdict == nil
			continue
		}
		tallies = append(tallies, assess.Tally{
			Relative: set.vertices[0].relative(), Newest: set.vertices[len(set.vertices)-1].relative(), Count: len(set.vertices),
		})
	}
	slices.SortFunc(tallies, func(a, b assess.Tally) int { return compareRefs(a.Ref, b.Ref) })
	return tallies
}

// EachOwned implements [assess.Related].
func (a *Assessment) EachOwned() (all []assess.Relative) {
	unlock := a.ask(askedOwned)
	for _, set := range a.graph.owned(a.vertex, nil) {
		a.addInputsOf(set.vertices[0])
		a.premature = a.premature || !set.assessed() && a.vertex.verdict == nil
		for i := 0; set.assessed() && i < len(set.vertices); i++ {
			all = append(all, set.vertices[i].relative())
		}
	}
	unlock()
	slices.SortFunc(all, func(a, b assess.Relative) int { return compareRefs(a.Ref, b.Ref) })
	return all
}

func compareRefs(a, b assess.Ref) int {
	return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
}

// Warnings implements [assess.Related].
func (a *Assessment) Warnings() []assess.Event {
	defer a.ask(askedWarnings)()
	a.addInput(kind{name: "Event"})
	return a.graph.warnings.about(a.vertex)
}

// FormerWarnings implements [assess.Related].
func (a *Assessment) FormerWarnings() (events []assess.Event) {
	defer a.ask(askedWarnings)()
	for _, w := range a.graph.warnings.byObject[a.vertex.Ref()] {
		if !w.isAbout(a.vertex) {
			events = append(events, w.Event)
		}
	}
	return events
}

// Definition implements [assess.Related].
func (a *Assessment) Definition() *assess.Definition {
	defer a.ask(askedDefinition)()
	if c := a.graph.cacheOf(definitionKind, ""); c != nil && c.singles != nil {
		own := a.vertex.bucket.cache.watch
		if strings.Contains(own.Group, ".") { // as that of every CRD has
			a.lookUp(assess.Ref{Group: definitionKind.group, Kind: definitionKind.name, Name: own.Resource + "." + own.Group}, readsVerdict)
		}
	}
	if crd := a.graph.definitions[a.vertex.kind()]; crd != nil {
		a.addInput(definitionKind)
		return crd.extra.definition
	}
	return nil
}

// KindHasStatus implements [assess.Related].
func (a *Assessment) KindHasStatus() bool {
	defer a.ask(askedKindHasStatus)()
	return a.graph.kindHasStatus(a.vertex.kind())
}
