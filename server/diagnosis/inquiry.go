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
	maxSteps     = 6
	maxTextBytes = 600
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
	// failedLog is the last of the pod's logs that was read in search of a line. It is not masked.
	failedLog struct {
		run  failedRun
		text string
	}
}

func (c Cluster) newInquiry(ref assess.Ref, access Access, now time.Time) *inquiry {
	q := &inquiry{Cluster: c, access: access, now: now, target: c.Graph.Object(ref)}
	q.Findings, q.Next = []client.Finding{}, []client.Step{}
	if q.target == nil {
		return q
	}
	q.cause = q.target
	if cause := c.Graph.Relative(ref).Cause; q.sees(cause.Namespace) {
		q.cause = cmp.Or(c.Graph.Object(cause), q.target)
	}
	q.pod = q.troubledPod()
	q.workload = q.workloadOf(cmp.Or(q.pod, q.cause))
	if q.workload == nil {
		q.workload = q.workloadOf(q.target)
	}
	return q
}

func isPod(ref assess.Ref) bool { return ref.Group == "" && ref.Kind == "Pod" }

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
	return q.Graph.Object(slices.MinFunc(pods, func(a, b assess.Relative) int {
		return cmp.Or(cmp.Compare(b.Status.Rank(), a.Status.Rank()), order.TrueFirst(b.Traits.Has(assess.Terminating), a.Traits.Has(assess.Terminating)),
			a.Since.Compare(b.Since), cmp.Compare(a.Name, b.Name))
	}).Ref)
}

// workloadOf gives the highest of an object and its owners that has a pod template. An Argo Rollout may borrow its own.
func (q *inquiry) workloadOf(obj *assess.Object) (workload *assess.Object) {
	for _, ref := range append([]assess.Ref{obj.Ref()}, q.Graph.Edges(obj.Ref()).Owners...) {
		if owner := q.Graph.Object(ref); owner != nil && q.sees(ref.Namespace) && (podSpecPath(owner) != "" && !isPod(ref) || builtin.IsWorkload(owner)) {
			workload = owner
		}
	}
	return workload
}

// podSpecPath is where an object has a pod's spec, or "".
func podSpecPath(obj *assess.Object) string {
	for _, path := range []string{"template.spec.", "jobTemplate.spec.template.spec.", ""} {
		if obj.Spec.Get(path + "containers").IsArray() {
			return strings.TrimSuffix("spec."+path, ".")
		}
	}
	return ""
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
	owner := q.pod
	if q.workload != nil && podSpecPath(q.workload) != "" {
		owner = q.workload
	}
	if owner != nil {
		q.report(owner.Ref(), strings.TrimSuffix(podSpecPath(owner)+"."+field, "."), format, args...)
	}
}

// contextFlags are how programs take a kubeconfig context. argocd has a server of its own.
var contextFlags = map[string]string{"kubectl": "--context", "flux": "--context", "helm": "--kube-context"}

// suggest adds a step. Each of the command's words stays one word in a shell.
func (q *inquiry) suggest(why string, command ...string) {
	if flag, known := contextFlags[command[0]]; known && q.Context != "" {
		command = append(slices.Clip(command), flag+"="+q.Context)
	}
	words := make([]string, len(command))
	for i, word := range command {
		words[i] = text.ShellWord(word)
	}
	q.addStep(client.Step{Why: clean(why), Command: strings.Join(words, " ")})
}

func (q *inquiry) addStep(step client.Step) {
	if len(q.Next) < maxSteps && !slices.ContainsFunc(q.Next, func(other client.Step) bool { return other.Command == step.Command }) {
		q.Next = append(q.Next, step)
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
