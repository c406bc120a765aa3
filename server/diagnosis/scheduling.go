package diagnosis

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/text"
)

// Some of the scheduler's reasons.
const (
	selectorMismatch = "node affinity/selector"
	volumeConflict   = "volume node affinity"
	cordonBlame      = "were unschedulable"
	taintBlame       = "taint"
)

// A placement is the search for why the scheduler finds no Node for a pod.
type placement struct {
	*inquiry
	spec corev1.PodSpec
	// message is the scheduler's, without what it says of preemption.
	message string
	// nodes are all that there are, or nil if they are not known.
	nodes []*candidate
	// left are those that meet each constraint so far, but for the ones that were reported.
	left []*candidate
	// podsOn has those that run or will run on each Node, if they have been read.
	podsOn map[*candidate][]*assess.Object
	// narrowedBy are the constraints that some Nodes met and others did not.
	narrowedBy []string
	// reported are the constraints that have a finding.
	reported []constraint
}

// A constraint is one thing that a pod asks of a Node.
type constraint struct {
	// field is in the pod's spec, and ask says what it holds, as in "nodeSelector disk=ssd".
	field, ask string
	// blame is in the scheduler's reason for a Node that fails it, with $ for that reason's end. failure is our words for it.
	blame, failure string
	// rejects is true only of a Node that is known to fail it. It is nil if only the scheduler can tell.
	rejects func(*candidate) bool
	// detail says what those Nodes have instead. It may be nil.
	detail func(rejected []*candidate) string
	// namesPool is set if it asks for Nodes that an autoscaler may add.
	namesPool bool
}

// findUnplaced says why a pod has no Node, or none that will take it.
func findUnplaced(ctx context.Context, q *inquiry) {
	q.checkNodeName(ctx)
	if q.pod == nil || q.pod.Spec.Get("nodeName").Str != "" || q.pod.Status.Get("phase").Str != "Pending" {
		return
	}
	p := &placement{inquiry: q, podsOn: map[*candidate][]*assess.Object{}}
	if json.Unmarshal([]byte(q.pod.Spec.Raw), &p.spec) != nil {
		return
	}
	switch scheduled := conditionOf(q.pod, "PodScheduled"); {
	case len(p.spec.SchedulingGates) > 0: // a queue holds it on purpose
	case scheduled.Status == "":
		p.checkScheduler()
	case scheduled.IsFalse() && scheduled.Reason == "Unschedulable":
		p.message, _, _ = strings.Cut(scheduled.Message, "preemption:")
		p.message = strings.ReplaceAll(p.message, "PersistentVolume's node affinity", volumeConflict) // as before Kubernetes 1.33
		p.explain(ctx)
	}
}

// checkNodeName is for a template that places its pods itself.
func (q *inquiry) checkNodeName(ctx context.Context) {
	source := cmp.Or(q.workload, q.pod)
	if source == nil || !q.isUnwell(source.Ref()) {
		return
	}
	name := podSpecOf(source).Get("nodeName").Str
	if name == "" || q.workload == nil && q.pod.Status.Get("startTime").Exists() { // the scheduler wrote that one
		return
	}
	if _, presence := q.Reader.Get(ctx, assess.Ref{Kind: "Node", Name: name}); presence == assess.Absent {
		q.reportOfPod("nodeName", "nodeName is %s, and no Node has that name", name)
	} else if q.pod != nil {
		if reason := q.pod.Status.Get("reason").Str; strings.HasPrefix(reason, "OutOf") || slices.Contains([]string{"NodeAffinity", "NodePorts", "TaintToleration"}, reason) {
			q.reportOfPod("nodeName", "nodeName %s bypasses the scheduler, and that Node refuses the pod: %s", name, assess.Join(reason, q.pod.Status.Get("message").Str))
		}
	}
}

// noticedWithin is how soon Kubernetes' own controllers act on a new object.
const noticedWithin = 30 * time.Second

func (q *inquiry) isOlder(obj *assess.Object, age time.Duration) bool {
	created := obj.Created()
	return !created.IsZero() && q.now.Sub(created) >= age
}

// checkScheduler is for a pod of which no scheduler has said anything.
func (p *placement) checkScheduler() {
	switch name := cmp.Or(p.spec.SchedulerName, corev1.DefaultSchedulerName); {
	case !p.isOlder(p.pod, noticedWithin):
	case len(p.spec.ResourceClaims) > 0 || p.pod.Spec.Get("workloadRef").Exists() || p.pod.Spec.Get("schedulingGroup").Exists():
		// A scheduler says nothing while it waits for the pod's devices, or for the rest of its group.
	case name != corev1.DefaultSchedulerName:
		p.reportOfPod("schedulerName", "schedulerName is %s, and no scheduler of that name has placed or refused the pod", name)
	default:
		p.report(p.pod.Ref(), "spec.schedulerName", "The %s has neither placed nor refused the pod, so kube-scheduler is down or far behind", name)
		if p.sees("kube-system") {
			p.suggest("See whether the scheduler runs", "kubectl", "get", "pods", "-n", "kube-system", "-l", "component=kube-scheduler")
		}
	}
}

// explain takes the constraints in turn. One that no Node meets is reported and then passed over, as
// though it were mended, so that it hides no other.
func (p *placement) explain(ctx context.Context) {
	if strings.Contains(p.message, "no nodes available") {
		p.report(p.pod.Ref(), "", "The scheduler finds no Node in the cluster")
		return
	}
	p.readNodes(ctx)
	selection, sizes := slices.Concat(p.nodeSelection(), p.volumeSelection(ctx), p.topologyKeys()), p.sizes()
	for _, c := range selection {
		if !p.narrow(c) && c.namesPool {
			return // the Nodes that there are say nothing of that pool's
		}
	}
	closed := p.narrowToOpen()
	for _, c := range sizes {
		p.narrow(c)
	}
	p.readNeighbours()
	crowding := slices.Concat(p.hostPorts(), p.room(), p.podAffinity(), p.spread())
	slices.SortStableFunc(crowding, func(a, b constraint) int { return cmp.Compare(p.blamed(b.blame), p.blamed(a.blame)) })
	for _, c := range crowding {
		if rejected := rejectedBy(c, p.left); len(rejected) > 0 && (len(rejected) == len(p.left) || p.blamed(c.blame) > 0) && !p.hasReported(c) {
			p.reportUnmet(c, rejected)
		}
	}
	p.repeatBlame(crowding)
	if p.nodes == nil {
		// A Node that fails a later filter has met the pod's selector, which is then not the fault.
		met := p.blamed("") > p.blamed(selectorMismatch)+p.blamed(cordonBlame)+p.blamed(taintBlame)
		p.repeatBlame(slices.DeleteFunc(selection, func(c constraint) bool { return met && c.blame == selectorMismatch }))
		p.repeatClosed()
	}
	if len(p.reported) > 0 {
		p.reportClosed(nodesWhere(closed, func(node *candidate) bool { return isWorker(node) && p.wouldFit(node, sizes) }), false)
	}
}

// wouldFit is true of a closed Node that is not known to fail what the open ones did.
func (p *placement) wouldFit(node *candidate, sizes []constraint) bool {
	return !slices.ContainsFunc(slices.Concat(sizes, p.reported), func(c constraint) bool { return c.rejects != nil && c.rejects(node) })
}

// hasReported is true of a request that is already known to exceed the Nodes' size.
func (p *placement) hasReported(c constraint) bool {
	return slices.ContainsFunc(p.reported, func(other constraint) bool { return other.ask == c.ask })
}

// blamed gives the number of Nodes for which the scheduler gives a reason.
func (p *placement) blamed(reason string) (count int) {
	_, reasons, _ := strings.Cut(p.message, "available: ")
	for part := range strings.SplitSeq(strings.ReplaceAll(reasons, ". ", ", "), ", ") {
		if number, words, _ := strings.Cut(strings.TrimRight(part, ". "), " "); strings.Contains(words+"$", reason) {
			n, _ := strconv.Atoi(number)
			count += n
		}
	}
	return count
}

func rejectedBy(c constraint, nodes []*candidate) []*candidate {
	return nodesWhere(nodes, func(node *candidate) bool { return c.rejects != nil && c.rejects(node) })
}

// narrow keeps the Nodes that meet a constraint. If none does, it reports that and gives false.
func (p *placement) narrow(c constraint) bool {
	if p.nodes == nil || c.rejects == nil {
		return true
	}
	meeting := nodesWhere(p.left, func(node *candidate) bool { return !c.rejects(node) })
	switch len(meeting) {
	case len(p.left):
	case 0:
		if len(rejectedBy(c, p.nodes)) == len(p.nodes) {
			p.reportUnmet(c, p.nodes)
		} else {
			p.reportUnmet(c, p.left)
		}
		return false
	default:
		p.left, p.narrowedBy = meeting, append(p.narrowedBy, "meet "+c.ask)
	}
	return true
}

// which says what Nodes a finding is about.
func (p *placement) which(nodes []*candidate) string {
	switch {
	case len(nodes) == len(p.nodes):
		return "every Node"
	case len(nodes) == len(p.left):
		return "all Nodes that " + strings.Join(p.narrowedBy, " and ")
	}
	return text.Plural(len(nodes), "Node")
}

func (p *placement) reportUnmet(c constraint, rejected []*candidate) {
	words := fmt.Sprintf("The pod's %s %s %s", c.ask, c.failure, p.which(rejected))
	if c.detail != nil {
		words = assess.Join(words, c.detail(rejected))
	}
	if c.namesPool {
		words += ". If that pool is scaled to zero, its autoscaler has yet to add a Node"
	}
	p.reportOfPod(c.field, "%s", words)
	p.reported = append(p.reported, c)
}

// repeatBlame says what the pod asks for where the scheduler blames that, and Vitals cannot see why.
func (p *placement) repeatBlame(constraints []constraint) {
	for _, c := range constraints {
		count := p.blamed(c.blame)
		if count == 0 || slices.ContainsFunc(p.reported, func(other constraint) bool { return other.blame == c.blame }) {
			continue
		}
		var asks []string
		for _, other := range constraints {
			if other.blame == c.blame {
				asks = append(asks, other.ask)
			}
		}
		p.reportOfPod(c.field, "The pod's %s %s %s, by the scheduler's count", strings.Join(asks, " or "), c.failure, text.Plural(count, "Node"))
		p.reported = append(p.reported, constraint{blame: c.blame})
	}
}
