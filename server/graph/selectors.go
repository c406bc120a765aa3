package graph

import (
	"encoding/json"
	"iter"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/labelset"
)

// A selector is that of one Service or disruption budget, with what it selects.
type selector struct {
	node *Node
	// pods matches a Pod, and templates a workload's pod template.
	pods, templates labels.Selector
	// anchor is one label that every member has. Both sides are indexed by it.
	anchor label
	members
}

// label is a key and its value. Everything has the zero label.
type label struct{ key, value string }

// A labelIndex joins one namespace's selectors and the nodes that they may select, so that neither
// side's change costs a scan of the other. A namespace with no selector has none.
type labelIndex struct {
	all       iter.Seq[*Node]
	selectors map[label][]*selector
	// anchors counts the selectors anchored on each key. Nodes are indexed by those keys alone, and
	// not under the zero label.
	anchors map[string]int
	nodes   nested[label, *Node, struct{}]
}

// addedLabels are put on a pod by its controller, so its template cannot be expected to have them.
var addedLabels = []string{
	"statefulset.kubernetes.io/pod-name", "apps.kubernetes.io/pod-index", "controller-revision-hash", "pod-template-hash",
}

// selectableLabels gives the labels by which an object can be selected, if it can be.
func selectableLabels(obj *assess.Object, owners []assess.Owner) (labelset.Set, bool) {
	if (kind{obj.Group, obj.Kind}) == podKind {
		return labelset.FromJSON(obj.Metadata.Get("labels")), true
	}
	// A Deployment speaks for its ReplicaSets, the older of which may have other labels.
	if slices.ContainsFunc(owners, func(owner assess.Owner) bool { return owner.Kind == deploymentKind.name }) {
		return labelset.Set{}, false
	}
	template := obj.Spec.Get("template.metadata.labels")
	return labelset.FromJSON(template), template.IsObject()
}

// Selector gives what a Service or a disruption budget selects pods by, or nil if it selects none.
func Selector(obj *assess.Object) labels.Selector {
	switch given := obj.Spec.Get("selector"); (kind{obj.Group, obj.Kind}) {
	case serviceKind:
		if set := labelset.FromJSON(given).Map(); len(set) > 0 && obj.Spec.Get("type").Str != "ExternalName" {
			return labels.SelectorFromSet(set)
		}
	case budgetKind:
		var spelled metav1.LabelSelector
		if given.IsObject() && json.Unmarshal([]byte(given.Raw), &spelled) == nil {
			if parsed, err := metav1.LabelSelectorAsSelector(&spelled); err == nil {
				return parsed
			}
		}
	}
	return nil
}

func (s *selector) matches(n *Node) bool {
	if n.kind() == podKind {
		return s.pods.Matches(n.labels)
	}
	return s.templates.Matches(n.labels)
}

// selectable ranges over the nodes of a namespace that a selector could match.
func (g *Graph) selectable(namespace string) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for n := range g.nodesIn(namespace) {
			if n.selectable && !yield(n) {
				return
			}
		}
	}
}

// anchorsOf calls visit with each label of a node by which it is indexed.
func (index *labelIndex) anchorsOf(n *Node, visit func(label)) {
	for key, value := range n.labels.All {
		if key != "" && index.anchors[key] > 0 {
			visit(label{key, value})
		}
	}
}

func (index *labelIndex) file(n *Node, under label)   { index.nodes.set(under, n, struct{}{}) }
func (index *labelIndex) unfile(n *Node, under label) { index.nodes.remove(under, n) }

// setLabels makes a node a member of the selectors that match it.
func (g *Graph) setLabels(n *Node, set labelset.Set, selectable bool) {
	if n.selectable == selectable && n.labels == set {
		return
	}
	index := g.labels[n.bucket.namespace]
	if index == nil {
		n.labels, n.selectable = set, selectable
		return
	}
	index.anchorsOf(n, func(l label) { index.unfile(n, l) })
	for _, s := range n.selectedBy.all() {
		s.remove(n)
		g.tellSelector(s)
	}
	if n.labels, n.selectable, n.selectedBy = set, selectable, (few[selector]{}); !selectable {
		return
	}
	join := func(l label) {
		for _, s := range index.selectors[l] {
			if s.matches(n) {
				s.admit(n)
				g.tellSelector(s)
			}
		}
	}
	join(label{})
	index.anchorsOf(n, func(l label) {
		index.file(n, l)
		join(l)
	})
}

func (s *selector) admit(n *Node) {
	s.add(n)
	n.selectedBy.add(s)
}

func (g *Graph) tellSelector(s *selector) {
	if s.node.asked.has(askedSelected) {
		g.outdateOnceHeard(s.node)
	}
}

// setSelector gives a node the members that its selector matches. pods may be nil.
func (g *Graph) setSelector(n *Node, pods labels.Selector) {
	old := n.selector()
	if old == nil && pods == nil || old != nil && pods != nil && old.pods.String() == pods.String() {
		return
	}
	namespace := n.bucket.namespace
	index := g.labels[namespace]
	if index == nil {
		index = &labelIndex{
			all: g.selectable(namespace), selectors: map[label][]*selector{}, anchors: map[string]int{"": 1}, nodes: nested[label, *Node, struct{}]{},
		}
		g.labels[namespace] = index
	}
	if old != nil {
		index.removeSelector(old)
		n.extra.selector = nil
	}
	if pods != nil {
		n.more().selector = index.addSelector(n, pods)
	}
	if len(index.selectors) == 0 {
		delete(g.labels, namespace)
	}
}

func (index *labelIndex) addSelector(n *Node, pods labels.Selector) *selector {
	s := &selector{node: n, pods: pods, templates: pods}
	all, _ := pods.Requirements()
	shared := slices.DeleteFunc(slices.Clone(all), func(r labels.Requirement) bool { return slices.Contains(addedLabels, r.Key()) })
	if len(shared) > 0 && len(shared) < len(all) {
		s.templates, all = labels.NewSelector().Add(shared...), shared
	}
	// The label that the fewest others have taken tells this selector's pods apart best.
	for _, r := range all {
		if r.Key() != "" && len(r.ValuesUnsorted()) == 1 && slices.Contains([]selection.Operator{selection.Equals, selection.DoubleEquals, selection.In}, r.Operator()) {
			l := label{r.Key(), r.ValuesUnsorted()[0]}
			if s.anchor == (label{}) || len(index.selectors[l]) < len(index.selectors[s.anchor]) {
				s.anchor = l
			}
		}
	}
	if index.anchors[s.anchor.key]++; index.anchors[s.anchor.key] == 1 {
		index.eachWith(s.anchor.key, index.file)
	}
	index.selectors[s.anchor] = append(index.selectors[s.anchor], s)
	candidates := index.all
	if s.anchor != (label{}) {
		candidates = maps.Keys(index.nodes[s.anchor])
	}
	for candidate := range candidates {
		if s.matches(candidate) {
			s.admit(candidate)
		}
	}
	return s
}

func (index *labelIndex) removeSelector(s *selector) {
	isThis := func(other *selector) bool { return other == s }
	for n := range s.all {
		n.selectedBy.remove(s)
	}
	if index.selectors[s.anchor] = slices.DeleteFunc(index.selectors[s.anchor], isThis); len(index.selectors[s.anchor]) == 0 {
		delete(index.selectors, s.anchor)
	}
	if index.anchors[s.anchor.key]--; index.anchors[s.anchor.key] == 0 {
		delete(index.anchors, s.anchor.key)
		index.eachWith(s.anchor.key, index.unfile)
	}
}

// eachWith visits the nodes that have a label with some key.
func (index *labelIndex) eachWith(key string, visit func(*Node, label)) {
	for n := range index.all {
		if value, has := n.labels.Lookup(key); has {
			visit(n, label{key, value})
		}
	}
}

// selected fills an empty list with the classes of what a node selects, as its check sees them. An
// owned one is not shown workloads, since one of those may own it.
func (g *Graph) selected(n *Node, room []class) []class {
	s := n.selector()
	if s == nil {
		return nil
	}
	return slices.DeleteFunc(s.visibleClasses(room), func(c class) bool { return !n.owners.isEmpty() && c.feed().kind != podKind })
}

// ServicesOf names the Services that select a pod.
func (g *Graph) ServicesOf(namespace, pod string) (names []string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if n := g.find(assess.Ref{Kind: podKind.name, Namespace: namespace, Name: pod}); n != nil {
		for _, s := range n.selectedBy.all() {
			if s.node.kind() == serviceKind {
				names = append(names, s.node.name)
			}
		}
	}
	return names
}

// PodsOf names the pods that a Service selects.
func (g *Graph) PodsOf(namespace, service string) (names []string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if n := g.find(assess.Ref{Kind: serviceKind.name, Namespace: namespace, Name: service}); n != nil && n.selector() != nil {
		for member := range n.selector().all {
			if member.kind() == podKind {
				names = append(names, member.name)
			}
		}
	}
	return names
}

// UnwellSelected names what a Service or a disruption budget selects and is worse than Healthy.
func (g *Graph) UnwellSelected(ref assess.Ref) (unwell []assess.Ref) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if n := g.find(ref); n != nil {
		for _, c := range g.selected(n, nil) {
			for i := 0; c.isWorseThan(assess.Healthy.Severity()) && i < len(c.nodes); i++ {
				unwell = append(unwell, c.nodes[i].Ref())
			}
		}
	}
	return unwell
}
