package diagnosis

import (
	"context"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/klog/v2"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/text"
	"github.com/vitals/vitals/server/graph"
)

// maxNamed is how many names or values a finding lists.
const maxNamed = 3

// someOf lists the first few of some names, in order and each once.
func someOf(names []string) string {
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	return text.Some(names[:min(len(names), maxNamed)], len(names))
}

// A candidate is a Node that might take the pod. There may be thousands, so nothing is kept for each.
type candidate = graph.NodeSkim

// taintsOf gives those that keep pods off a Node, a cordon among them.
func taintsOf(node *candidate) (taints []corev1.Taint) {
	if node.Unschedulable {
		taints = append(taints, corev1.Taint{Key: corev1.TaintNodeUnschedulable, Effect: corev1.TaintEffectNoSchedule})
	}
	for _, taint := range gjson.Parse(node.Taints).ForEach {
		if effect := corev1.TaintEffect(taint.Get("effect").Str); effect != corev1.TaintEffectPreferNoSchedule {
			taints = append(taints, corev1.Taint{Key: taint.Get("key").Str, Value: taint.Get("value").Str, Effect: effect})
		}
	}
	return taints
}

func isControlPlaneTaint(taint corev1.Taint) bool {
	return taint.Key == "node-role.kubernetes.io/control-plane" || taint.Key == "node-role.kubernetes.io/master"
}

func isWorker(node *candidate) bool { return !slices.ContainsFunc(taintsOf(node), isControlPlaneTaint) }

// nodesWhere copies nothing if all match, so the caller must not change what it gives.
func nodesWhere(nodes []*candidate, matches func(*candidate) bool) []*candidate {
	first := slices.IndexFunc(nodes, func(node *candidate) bool { return !matches(node) })
	if first < 0 {
		return nodes
	}
	kept := slices.Clip(nodes[:first])
	for _, node := range nodes[first+1:] {
		if matches(node) {
			kept = append(kept, node)
		}
	}
	return kept
}

func namesOfNodes(nodes []*candidate) []string {
	names := make([]string, 0, len(nodes))
	for _, node := range nodes {
		names = append(names, node.Name)
	}
	return names
}

// someNodes names the first few, which are in order already.
func someNodes(nodes []*candidate) string {
	return text.Some(namesOfNodes(nodes[:min(len(nodes), maxNamed)]), len(nodes))
}

// readNodes leaves them unknown unless the list is complete, or has as many as the scheduler counted.
func (p *placement) readNodes(ctx context.Context) {
	skims, complete := p.Graph.SkimNodes()
	if !complete {
		var nodes iter.Seq[*assess.Object]
		nodes, complete = p.Reader.List(ctx, "", "Node", "")
		skims = nil
		for node := range nodes {
			skims = append(skims, graph.SkimOf(node))
		}
	}
	if len(skims) > 0 && (complete || strings.HasPrefix(p.message, fmt.Sprintf("0/%d ", len(skims)))) {
		p.nodes = skims
	}
	p.left = p.nodes
}

// untolerated gives the taints that keep the pod off a Node.
func (p *placement) untolerated(node *candidate) []corev1.Taint {
	return slices.DeleteFunc(taintsOf(node), func(taint corev1.Taint) bool {
		return slices.ContainsFunc(p.spec.Tolerations, func(t corev1.Toleration) bool { return t.ToleratesTaint(klog.Logger{}, &taint, true) })
	})
}

// narrowToOpen keeps the Nodes that are not cordoned or tainted, and gives the rest. If none is open, it reports why.
func (p *placement) narrowToOpen() (closed []*candidate) {
	closed = nodesWhere(p.left, func(node *candidate) bool { return len(p.untolerated(node)) > 0 })
	if len(closed) == 0 {
		return nil
	}
	if len(closed) < len(p.left) {
		open := nodesWhere(p.left, func(node *candidate) bool { return len(p.untolerated(node)) == 0 })
		p.left, p.narrowedBy = open, append(p.narrowedBy, "are open to it")
		return closed
	}
	// The control plane is closed on purpose, so it is the fault only of a pod that can go nowhere else.
	if workers := nodesWhere(closed, isWorker); len(workers) > 0 && len(workers) < len(closed) {
		p.left, p.narrowedBy = workers, append(p.narrowedBy, "are outside the control plane")
	}
	p.reportClosed(p.left, true)
	return nil
}

// nodeStates are what Kubernetes' own taints stand for.
var nodeStates = map[string]string{
	corev1.TaintNodeUnschedulable: "cordoned (spec.unschedulable is true)", corev1.TaintNodeNotReady: "not ready", corev1.TaintNodeUnreachable: "not ready and unreachable",
	corev1.TaintNodeDiskPressure: "under disk pressure", corev1.TaintNodeMemoryPressure: "under memory pressure", corev1.TaintNodePIDPressure: "under PID pressure",
	corev1.TaintNodeNetworkUnavailable: "without a network",
}

// reportClosed has a finding for each taint that closes some Nodes. all says that no other Node is left.
func (p *placement) reportClosed(nodes []*candidate, all bool) {
	byTaint := map[corev1.Taint][]*candidate{}
	for _, node := range nodes {
		for _, taint := range p.untolerated(node) {
			switch {
			case nodeStates[taint.Key] != "":
				taint = corev1.Taint{Key: taint.Key}
			case !p.access.Nodes:
				taint = corev1.Taint{}
			}
			if group := byTaint[taint]; len(group) == 0 || group[len(group)-1] != node {
				byTaint[taint] = append(group, node)
			}
		}
	}
	taints := slices.SortedFunc(maps.Keys(byTaint), func(a, b corev1.Taint) int {
		if more := len(byTaint[b]) - len(byTaint[a]); more != 0 {
			return more
		}
		return strings.Compare(a.ToString(), b.ToString())
	})
	for _, taint := range taints[:min(len(taints), maxNamed)] {
		group := byTaint[taint]
		which := text.Plural(len(group), "Node") + " that the pod could use"
		if all && len(group) == len(nodes) {
			which = p.which(group)
		}
		p.reportTaint(taint, group, which)
	}
}

func (p *placement) reportTaint(taint corev1.Taint, nodes []*candidate, which string) {
	state, first := nodeStates[taint.Key], assess.Ref{Kind: "Node", Name: nodes[0].Name}
	cordoned := taint.Key == corev1.TaintNodeUnschedulable
	switch {
	case !p.access.Nodes && state == "":
		p.reportOfPod("tolerations", "The pod has no toleration for a taint that is on %s", which)
	case !p.access.Nodes && cordoned:
		p.report(p.pod.Ref(), "", "A cordon keeps the pod off %s", which)
	case !p.access.Nodes:
		p.report(p.pod.Ref(), "", "A Node's own trouble keeps the pod off %s", which)
	case state == "":
		p.reportOfPod("tolerations", "The pod has no toleration for the taint %s, which is on %s (%s)%s", taint.ToString(), which, someNodes(nodes), p.nearToleration(taint))
	default:
		field, verb := "status.conditions", "are"
		if len(nodes) == 1 {
			verb = "is"
		}
		if cordoned {
			field = "spec.unschedulable"
			p.suggest("Let the Node take pods again, unless it was cordoned for work that is under way", "kubectl", "uncordon", first.Name)
		}
		p.report(first, field, "The pod is kept off %s: %s %s %s", which, someNodes(nodes), verb, state)
	}
}

// nearToleration tells of one that has a taint's key, and another value or effect.
func (p *placement) nearToleration(taint corev1.Taint) string {
	for _, t := range p.spec.Tolerations {
		if t.Key == taint.Key {
			return ". It tolerates " + (&corev1.Taint{Key: t.Key, Value: t.Value, Effect: t.Effect}).ToString()
		}
	}
	return ""
}

// repeatClosed is for Nodes that are not known. Most clusters have some that are closed on purpose, so it
// blames a taint only if the scheduler blames nothing else.
func (p *placement) repeatClosed() {
	cordoned, tainted := p.blamed(cordonBlame), p.blamed(taintBlame)
	if cordoned > 0 {
		p.report(p.pod.Ref(), "", "A cordon keeps the pod off %s, by the scheduler's count", text.Plural(cordoned, "Node"))
	} else if tainted > 0 && tainted == p.blamed("") {
		p.reportOfPod("tolerations", "The pod has no toleration for a taint that is on %s, by the scheduler's count", text.Plural(tainted, "Node"))
	}
}
