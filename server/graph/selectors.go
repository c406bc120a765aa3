package graph

import (
	"iter"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/builtin"
	"github.com/vitals/vitals/internal/labelset"
)

// A selector is that of one Service or disruption budget, with what it selects.
type selector struct {
	vertex *Vertex
	// pods matches a Pod, and templates a workload's pod template.
	pods, templates labels.Selector
	// anchor is one label that every member has. Selectors and vertices are both indexed by it.
	anchor label
	members
}

// label is a key and its value. Everything has the zero label.
type label struct{ key, value string }

// A labelIndex joins one namespace's selectors and the vertices that they may select, so that neither
// side's change costs a scan of the other. A namespace with no selector has none.
type labelIndex struct {
	all       iter.Seq[*Vertex]
	selectors map[label][]*selector
	// anchors counts the selectors anchored on each key. Vertices are indexed by those keys alone, and
	// not under the zero label.
	anchors  map[string]int
	vertices nested[label, *Vertex, struct{}]
	// empty are the selectors whose Service has asked for near misses.
	empty sets.Set[*selector]
}

func (s *selector) matches(v *Vertex) bool {
	if v.kind() == podKind {
		return s.pods.Matches(v.labels)
	}
	return s.templates.Matches(v.labels)
}

// selectable ranges over the vertices of a namespace that a selector could match.
func (g *Graph) selectable(namespace string) iter.Seq[*Vertex] {
	return func(yield func(*Vertex) bool) {
		for v := range g.verticesIn(namespace) {
			if v.is(selectable) && !yield(v) {
				return
			}
		}
	}
}

// anchorsOf calls visit with each label of a vertex by which it is indexed.
func (index *labelIndex) anchorsOf(v *Vertex, visit func(label)) {
	for key, value := range v.labels.All {
		if key != "" && index.anchors[key] > 0 {
			visit(label{key, value})
		}
	}
}

func (index *labelIndex) add(v *Vertex, under label)    { index.vertices.set(under, v, struct{}{}) }
func (index *labelIndex) remove(v *Vertex, under label) { index.vertices.remove(under, v) }

// setLabels makes a vertex a member of the selectors that match it.
func (g *Graph) setLabels(v *Vertex, set labelset.Set, isSelectable bool) {
	if v.is(selectable) == isSelectable && v.labels == set {
		return
	}
	index := g.labels[v.bucket.namespace]
	if index == nil {
		v.labels = set
		v.mark(selectable, isSelectable)
		return
	}
	g.requeueNearSelectors(v)
	defer g.requeueNearSelectors(v) // by its new labels
	index.anchorsOf(v, func(l label) { index.remove(v, l) })
	for _, s := range v.selectedBy.all() {
		s.remove(v)
		g.requeueSelector(s)
	}
	v.labels, v.selectedBy = set, smallList[selector]{}
	v.mark(selectable, isSelectable)
	if !isSelectable {
		return
	}
	join := func(l label) {
		for _, s := range index.selectors[l] {
			if s.matches(v) {
				s.admit(v)
				g.requeueSelector(s)
			}
		}
	}
	join(label{})
	index.anchorsOf(v, func(l label) {
		index.add(v, l)
		join(l)
	})
}

func (s *selector) admit(v *Vertex) {
	s.add(v)
	v.selectedBy.add(s)
}

func (g *Graph) requeueSelector(s *selector) {
	if s.vertex.asked.has(askedSelected) {
		g.requeueAfterMembers(s.vertex)
	}
}

// setSelector gives a vertex the members that its selector matches. pods may be nil.
func (g *Graph) setSelector(v *Vertex, pods labels.Selector) {
	old := v.selector()
	if old == nil && pods == nil || old != nil && pods != nil && old.pods.String() == pods.String() {
		return
	}
	namespace := v.bucket.namespace
	index := g.labels[namespace]
	if index == nil {
		index = &labelIndex{
			all: g.selectable(namespace), selectors: map[label][]*selector{}, anchors: map[string]int{"": 1}, vertices: nested[label, *Vertex, struct{}]{},
			empty: sets.New[*selector](),
		}
		g.labels[namespace] = index
	}
	if old != nil {
		index.removeSelector(old)
		g.frontendChanged(old)
		v.extra.selector = nil
	}
	if pods != nil {
		v.ensureExtra().selector = index.addSelector(v, pods)
		g.frontendChanged(v.extra.selector)
	}
	if len(index.selectors) == 0 {
		delete(g.labels, namespace)
	}
}

func (index *labelIndex) addSelector(v *Vertex, pods labels.Selector) *selector {
	s := &selector{vertex: v, pods: pods, templates: pods}
	all, _ := pods.Requirements()
	shared := slices.DeleteFunc(slices.Clone(all), func(r labels.Requirement) bool { return builtin.IsControllerLabel(r.Key()) })
	if len(shared) > 0 && len(shared) < len(all) {
		s.templates, all = labels.NewSelector().Add(shared...), shared
	}
	// Anchor on the label that the fewest other selectors use, which is likely to match the fewest pods.
	for _, r := range all {
		if r.Key() != "" && len(r.ValuesUnsorted()) == 1 && slices.Contains([]selection.Operator{selection.Equals, selection.DoubleEquals, selection.In}, r.Operator()) {
			l := label{r.Key(), r.ValuesUnsorted()[0]}
			if s.anchor == (label{}) || len(index.selectors[l]) < len(index.selectors[s.anchor]) {
				s.anchor = l
			}
		}
	}
	index.anchors[s.anchor.key]++
	if index.anchors[s.anchor.key] == 1 {
		index.eachWith(s.anchor.key, index.add)
	}
	index.selectors[s.anchor] = append(index.selectors[s.anchor], s)
	candidates := index.all
	if s.anchor != (label{}) {
		candidates = maps.Keys(index.vertices[s.anchor])
	}
	for candidate := range candidates {
		if s.matches(candidate) {
			s.admit(candidate)
		}
	}
	return s
}

func (index *labelIndex) removeSelector(s *selector) {
	index.empty.Delete(s)
	isThis := func(other *selector) bool { return other == s }
	for v := range s.all {
		v.selectedBy.remove(s)
	}
	index.selectors[s.anchor] = slices.DeleteFunc(index.selectors[s.anchor], isThis)
	if len(index.selectors[s.anchor]) == 0 {
		delete(index.selectors, s.anchor)
	}
	index.anchors[s.anchor.key]--
	if index.anchors[s.anchor.key] == 0 {
		delete(index.anchors, s.anchor.key)
		index.eachWith(s.anchor.key, index.remove)
	}
}

// eachWith visits the vertices that have a label with some key.
func (index *labelIndex) eachWith(key string, visit func(*Vertex, label)) {
	for v := range index.all {
		if value, has := v.labels.Lookup(key); has {
			visit(v, label{key, value})
		}
	}
}

// selected appends the state sets of what a vertex selects to an empty list. A Service with an owner
// sees only pods, to avoid a cycle.
func (g *Graph) selected(v *Vertex, buffer []stateSet) []stateSet {
	s := v.selector()
	if s == nil {
		return nil
	}
	return slices.DeleteFunc(s.visibleStateSets(buffer), func(set stateSet) bool { return !v.owners.isEmpty() && set.cache().kind != podKind })
}

// ServicesOf names the Services that select a pod.
func (g *Graph) ServicesOf(namespace, pod string) (names []string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if v := g.find(assess.Ref{Kind: podKind.name, Namespace: namespace, Name: pod}); v != nil {
		for _, service := range v.services() {
			names = append(names, service.name())
		}
	}
	return names
}

// PodsOf names the pods that a Service selects.
func (g *Graph) PodsOf(namespace, service string) (names []string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if v := g.find(assess.Ref{Kind: serviceKind.name, Namespace: namespace, Name: service}); v != nil && v.selector() != nil {
		for member := range v.selector().all {
			if member.kind() == podKind {
				names = append(names, member.name())
			}
		}
	}
	return names
}

// SampleSelected gives the oldest in each state of the pods and templates that a Service selects, by
// kind and name. Its cost does not grow with their number.
func (g *Graph) SampleSelected(service assess.Ref) (samples []assess.Relative) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if v := g.find(service); v != nil {
		for _, set := range g.selected(v, nil) {
			if set.assessed() {
				samples = append(samples, set.vertices[0].relative())
			}
		}
	}
	slices.SortFunc(samples, func(a, b assess.Relative) int { return compareRefs(a.Ref, b.Ref) })
	return samples
}

// UnwellSelected names what a Service or a disruption budget selects and is worse than Healthy.
func (g *Graph) UnwellSelected(ref assess.Ref) (unwell []assess.Ref) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if v := g.find(ref); v != nil {
		for _, set := range g.selected(v, nil) {
			for i := 0; set.isWorseThan(assess.Healthy.Rank()) && i < len(set.vertices); i++ {
				unwell = append(unwell, set.vertices[i].Ref())
			}
		}
	}
	return unwell
}
