package diagnosis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/builtin"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/order"
	"github.com/vitals/vitals/internal/redact"
	"github.com/vitals/vitals/internal/text"
)

const (
	maxFindings  = 10
	maxTextBytes = 600
	maxUnpacked  = 16
)

// An inquiry is one diagnosis under way.
type inquiry struct {
	Cluster
	client.Diagnosis
	access Access
	now    time.Time

	// target is the object that was asked about, and cause the one where its verdict says that the trouble
	// starts, which may be the same. Both are nil if it is not there.
	target, cause *assess.Object
	// pod is the one that shows the trouble, or nil.
	pod *assess.Object
	// workload is the object whose template makes that pod or would, such as a Deployment or a CronJob, or nil.
	workload *assess.Object
	// faultIsOutside says that a finding's field may well be right, so that no step is to edit it.
	faultIsOutside bool
	// unpacked are the first objects that it read, which one finder after another asks for.
	unpacked []*assess.Object
	// failedLog is the last of the pod's logs that was read in search of a line. It is not masked.
	failedLog struct {
		run  failedRun
		text string
	}
}

func (c Cluster) newInquiry(ref assess.Ref, access Access, now time.Time) *inquiry {
	q := &inquiry{Cluster: c, access: access, now: now}
	q.target = q.object(ref)
	q.Findings, q.Next = []client.Finding{}, []client.Step{}
	if q.target == nil {
		return q
	}
	q.cause = q.target
	if cause := c.Graph.Relative(ref).Cause; q.sees(cause.Namespace) {
		q.cause = cmp.Or(q.object(cause), q.target)
	}
	q.pod = q.troubledPod()
	q.workload = q.workloadOf(cmp.Or(q.pod, q.cause))
	if q.workload == nil {
		q.workload = q.workloadOf(q.target)
	}
	return q
}

// object gives one of the graph's, or nil.
func (q *inquiry) object(ref assess.Ref) *assess.Object {
	if i := slices.IndexFunc(q.unpacked, func(obj *assess.Object) bool { return obj.Ref() == ref }); i >= 0 {
		return q.unpacked[i]
	}
	obj := q.Graph.Object(ref)
	if obj != nil && len(q.unpacked) < maxUnpacked {
		q.unpacked = append(q.unpacked, obj)
	}
	return obj
}

// troubledPod is the cause if that is a pod, and otherwise the worst that the target owns or selects.
func (q *inquiry) troubledPod() *assess.Object {
	for _, obj := range []*assess.Object{q.target, q.cause} {
		if isPod(obj.Ref()) {
			return obj
		}
	}
	if builtin.Lookup(q.target.Group, q.target.Kind).Is(builtin.CauseOrigin) { // a Node's static pods are not its trouble
		return nil
	}
	var pods []assess.Relative
	for _, ref := range append(q.Graph.Descendants(q.target.Ref()), q.Graph.UnwellSelected(q.target.Ref())...) {
		if pod := q.Graph.Relative(ref); isPod(ref) && q.sees(ref.Namespace) && !pod.Traits.Has(assess.History) {
			pods = append(pods, pod)
		}
	}
	if len(pods) == 0 {
		return nil
	}
	return q.object(slices.MinFunc(pods, func(a, b assess.Relative) int {
		return cmp.Or(cmp.Compare(b.Status.Rank(), a.Status.Rank()), order.TrueFirst(b.Traits.Has(assess.Terminating), a.Traits.Has(assess.Terminating)),
			a.Since.Compare(b.Since), cmp.Compare(a.Name, b.Name))
	}).Ref)
}

// workloadOf gives the highest of an object and its owners that has a pod template. An Argo Rollout may borrow its own.
func (q *inquiry) workloadOf(obj *assess.Object) (workload *assess.Object) {
	for _, ref := range append([]assess.Ref{obj.Ref()}, q.Graph.Edges(obj.Ref()).Owners...) {
		if owner := q.object(ref); owner != nil && q.sees(ref.Namespace) && (podSpecPath(owner) != "" && !isPod(ref) || builtin.IsWorkload(owner)) {
			workload = owner
		}
	}
	return workload
}

// editable is [editableOf] for any pod.
func (q *inquiry) editable(pod *assess.Object) *assess.Object {
	return editableOf(pod, q.workloadOf(pod))
}

func isUnwell(verdict assess.Relative) bool { return verdict.Status.Rank() > assess.Suspended.Rank() }

func (q *inquiry) isUnwell(ref assess.Ref) bool { return isUnwell(q.Graph.Relative(ref)) }

func (q *inquiry) podIsUnwell() bool { return q.pod != nil && q.isUnwell(q.pod.Ref()) }

func (q *inquiry) inTrouble() bool {
	return q.isUnwell(q.target.Ref()) || q.podIsUnwell()
}

func (q *inquiry) nodeAtFault() bool {
	return q.Graph.Relative(q.target.Ref()).Cause.Kind == "Node" || q.pod != nil && q.Graph.Relative(q.pod.Ref()).Cause.Kind == "Node"
}

func (q *inquiry) sees(namespace string) bool {
	return namespace == q.target.Namespace || q.access.Sees != nil && q.access.Sees(namespace)
}

func (q *inquiry) mayGet(ref assess.Ref) bool { return q.access.MayGet != nil && q.access.MayGet(ref) }

// report adds a finding about a field of an object, unless it rests on a value that is not known.
func (q *inquiry) report(object assess.Ref, field, format string, args ...any) {
	words := fmt.Sprintf(format, args...)
	finding := client.Finding{Text: clean(words), Object: cloneRef(object), Field: clean(field)}
	if len(q.Findings) < maxFindings && !isRedacted(words) && !slices.Contains(q.Findings, finding) {
		q.Findings = append(q.Findings, finding)
	}
}

// reportOfPod adds a finding about a field of the pod's spec, such as "containers[app].image", where a
// person would edit that: in the workload's template if there is one.
func (q *inquiry) reportOfPod(field, format string, args ...any) {
	if owner := editableOf(q.pod, q.workload); owner != nil {
		q.report(owner.Ref(), strings.TrimSuffix(podSpecPath(owner)+"."+field, "."), format, args...)
	}
}

// clean makes text from a cluster fit to show and to keep. It masks before it cuts.
func clean(words string) string {
	return strings.Clone(text.Shorten(redact.String(strings.ToValidUTF8(words, "\uFFFD")), maxTextBytes))
}

// cloneRef copies a ref's strings out of the JSON that holds them.
func cloneRef(ref assess.Ref) assess.Ref {
	return assess.Ref{Group: strings.Clone(ref.Group), Kind: strings.Clone(ref.Kind), Namespace: strings.Clone(ref.Namespace), Name: strings.Clone(ref.Name)}
}
