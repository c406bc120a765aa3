package diagnosis

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/vitals/vitals/assess"
)

// maxNeighbours bounds how many other pods one question reads. Beyond it, the scheduler's word must do.
const maxNeighbours = 300

// readNeighbours gives the Nodes that are left their pods.
func (p *placement) readNeighbours() {
	pods, _ := p.Graph.PodsOn(namesOfNodes(p.left), maxNeighbours)
	for _, pod := range slices.DeleteFunc(pods, hasEnded) {
		if node := p.nodeOf(pod); node != nil {
			p.podsOn[node] = append(p.podsOn[node], pod)
		}
	}
}

func (p *placement) nodeOf(pod *assess.Object) *candidate {
	i, found := slices.BinarySearchFunc(p.nodes, pod.Spec.Get("nodeName").Str, func(node *candidate, name string) int { return cmp.Compare(node.Name, name) })
	if !found {
		return nil
	}
	return p.nodes[i]
}

// besidePods completes a constraint that rejects a Node for the pods that are in the way there.
func (p *placement) besidePods(c constraint, inTheWay func(*candidate) []*assess.Object) constraint {
	c.rejects = func(node *candidate) bool { return len(inTheWay(node)) > 0 }
	c.detail = func(nodes []*candidate) string {
		names := map[*assess.Object]string{}
		for _, node := range nodes {
			for _, pod := range inTheWay(node) {
				if names[pod] == "" && p.sees(pod.Namespace) {
					names[pod] = pod.Namespace + "/" + pod.Name
				}
			}
		}
		if len(names) == 0 {
			return ""
		}
		return "see pod " + someOf(slices.Collect(maps.Values(names)))
	}
	return c
}

func (p *placement) podsWhere(matches func(*assess.Object) bool) func(*candidate) []*assess.Object {
	return func(node *candidate) []*assess.Object {
		return slices.DeleteFunc(slices.Clone(p.podsOn[node]), func(pod *assess.Object) bool { return !matches(pod) })
	}
}

// A hostPort has no address if it takes them all.
type hostPort struct {
	field, protocol, address string
	number                   int64
}

func hostPortsOf(pod *assess.Object) (all []hostPort) {
	for _, c := range containersOf(pod) {
		for _, port := range c.spec.Get("ports").ForEach {
			if number := port.Get("hostPort").Int(); number > 0 && !c.runsOnce() {
				address := strings.TrimPrefix(port.Get("hostIP").Str, "0.0.0.0")
				all = append(all, hostPort{c.field("ports"), cmp.Or(port.Get("protocol").Str, "TCP"), address, number})
			}
		}
	}
	return all
}

func (a hostPort) clashesWith(b hostPort) bool {
	return a.number == b.number && a.protocol == b.protocol && (a.address == b.address || a.address == "" || b.address == "")
}

func (p *placement) hostPorts() (all []constraint) {
	for _, port := range hostPortsOf(p.pod) {
		c := constraint{field: port.field, ask: fmt.Sprintf("hostPort %d/%s", port.number, port.protocol), blame: "free ports", failure: "is already taken on"}
		if p.spec.HostNetwork {
			c.ask += " (from hostNetwork: true)"
		}
		all = append(all, p.besidePods(c, p.podsWhere(func(pod *assess.Object) bool { return slices.ContainsFunc(hostPortsOf(pod), port.clashesWith) })))
	}
	return all
}

func selectorFrom(given *metav1.LabelSelector) labels.Selector {
	if selector, err := metav1.LabelSelectorAsSelector(given); err == nil {
		return selector
	}
	return labels.Nothing()
}

// affinityTerms gives a pod's required terms of "podAffinity" or "podAntiAffinity".
func affinityTerms(pod *assess.Object, kind string) (terms []corev1.PodAffinityTerm) {
	if given := pod.Spec.Get("affinity." + kind + "." + requiredTerms); given.IsArray() && json.Unmarshal([]byte(given.Raw), &terms) != nil {
		return nil
	}
	for i := range terms {
		if len(terms[i].Namespaces) == 0 && terms[i].NamespaceSelector == nil {
			terms[i].Namespaces = []string{pod.Namespace}
		}
	}
	return terms
}

// termSelects is false where only a namespaceSelector could tell.
func termSelects(term corev1.PodAffinityTerm, pod *assess.Object) bool {
	return slices.Contains(term.Namespaces, pod.Namespace) && selectorFrom(term.LabelSelector).Matches(labelsOfObject(pod))
}

// podsByDomain gives the pods that a term selects, by their Nodes' value for its topologyKey. It is complete if there is no other.
func (p *placement) podsByDomain(term corev1.PodAffinityTerm) (domains map[string][]*assess.Object, complete bool) {
	domains, complete = map[string][]*assess.Object{}, term.NamespaceSelector == nil && len(term.Namespaces) <= maxNamed
	for _, namespace := range term.Namespaces[:min(len(term.Namespaces), maxNamed)] {
		if !p.sees(namespace) {
			complete = false
			continue
		}
		pods, all := p.Graph.PlacedPods(namespace, selectorFrom(term.LabelSelector), maxNeighbours)
		complete = complete && all
		for _, pod := range slices.DeleteFunc(pods, hasEnded) {
			if node := p.nodeOf(pod); node != nil && node.Labels.Has(term.TopologyKey) {
				domain := node.Labels.Get(term.TopologyKey)
				domains[domain] = append(domains[domain], pod)
			}
		}
	}
	return domains, complete
}

func (p *placement) podAffinity() (all []constraint) {
	describe := func(kind string, i int, term corev1.PodAffinityTerm) constraint {
		return constraint{
			field: fmt.Sprintf("affinity.%s.%s[%d]", kind, requiredTerms, i), failure: "rules out",
			ask: fmt.Sprintf("required %s for pods labelled %s (topologyKey %s)", kind, metav1.FormatLabelSelector(term.LabelSelector), term.TopologyKey),
		}
	}
	for i, term := range affinityTerms(p.pod, "podAntiAffinity") {
		c := describe("podAntiAffinity", i, term)
		c.blame = "match pod anti-affinity"
		domains, _ := p.podsByDomain(term)
		all = append(all, p.besidePods(c, func(node *candidate) []*assess.Object {
			if domain, found := node.Labels.Lookup(term.TopologyKey); found {
				return domains[domain]
			}
			return nil
		}))
	}
	for i, term := range affinityTerms(p.pod, "podAffinity") {
		c := describe("podAffinity", i, term)
		c.blame = "match pod affinity"
		domains, complete := p.podsByDomain(term)
		first := len(domains) == 0 && termSelects(term, p.pod) // the first of a group may go anywhere
		c.rejects = func(node *candidate) bool {
			domain, found := node.Labels.Lookup(term.TopologyKey)
			return !found || complete && !first && len(domains[domain]) == 0
		}
		c.detail = func(nodes []*candidate) string {
			if !slices.ContainsFunc(nodes, func(node *candidate) bool { return node.Labels.Has(term.TopologyKey) }) {
				return p.valuesOf(term.TopologyKey, nodes)
			}
			return "no such pod runs there"
		}
		all = append(all, c)
	}
	c := constraint{ask: "set of labels", blame: "existing pods anti-affinity", failure: "is refused by the required podAntiAffinity of other pods on"}
	if own := labelsOfObject(p.pod); len(own) > 0 {
		c.ask += " (" + own.String() + ")"
	}
	if p.blamed(c.blame) == 0 { // replicas refuse each other both ways, which is one fault
		return all
	}
	return append(all, p.besidePods(c, func(node *candidate) []*assess.Object {
		return p.podsWhere(func(pod *assess.Object) bool {
			return slices.ContainsFunc(affinityTerms(pod, "podAntiAffinity"), func(term corev1.PodAffinityTerm) bool {
				return node.Labels.Has(term.TopologyKey) && termSelects(term, p.pod)
			})
		})(node)
	}))
}

// spread leaves the skew to the scheduler, whose count depends on its own settings.
func (p *placement) spread() (all []constraint) {
	for i, rule := range p.spec.TopologySpreadConstraints {
		if rule.WhenUnsatisfiable != corev1.DoNotSchedule {
			continue
		}
		limits := fmt.Sprintf("maxSkew %d", rule.MaxSkew)
		if rule.MinDomains != nil {
			limits += fmt.Sprintf(", minDomains %d", *rule.MinDomains)
		}
		all = append(all, constraint{
			field: fmt.Sprintf("topologySpreadConstraints[%d]", i), blame: "topology spread constraints$", failure: "rules out",
			ask: fmt.Sprintf("topologySpreadConstraints rule over %s (%s, DoNotSchedule, for pods labelled %s)", rule.TopologyKey, limits, metav1.FormatLabelSelector(rule.LabelSelector)),
		})
	}
	return all
}
