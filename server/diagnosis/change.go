package diagnosis

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/manifest"
	"github.com/vitals/vitals/internal/order"
)

const (
	maxChangedFields = 8
	// A change that was followed by provenAfter without trouble is not to blame.
	provenAfter = 15 * time.Minute
)

// findChange says what changed just before the trouble: the workload's template, or else its configuration.
func findChange(ctx context.Context, q *inquiry) {
	if q.workload == nil || !q.inTrouble() || q.nodeAtFault() {
		return
	}
	if q.Change = q.templateChange(ctx); q.Change == nil {
		q.Change = q.configChange(ctx)
	}
}

func (q *inquiry) templateChange(ctx context.Context) *client.Change {
	h := q.historyOf(ctx, q.workload)
	if len(h) < 2 || q.workload.Status.Get("observedGeneration").Int() < q.workload.Generation() && !isRollout(q.workload) {
		return nil
	}
	present, good := h.present(), h.lastGood(q.workload)
	pod, fails := q.failureOf(present)
	if !fails || good == nil || q.ranWell(h, good) {
		return nil
	}
	differences := q.differences(good, present)
	stage := q.stageOf(pod)
	if !slices.ContainsFunc(differences, stage.dependsOn) {
		return nil
	}
	slices.SortStableFunc(differences, func(a, b difference) int {
		return cmp.Or(order.TrueFirst(q.isAtFault(a), q.isAtFault(b)), order.TrueFirst(!a.isMasked(), !b.isMasked()), cmp.Compare(stage.rank(a), stage.rank(b)))
	})

	change := &client.Change{Object: cloneRef(q.workload.Ref()), Revision: clean(present.String()), LastGood: clean(good.String()), At: h.began(len(h) - 1)}
	change.More = max(0, len(differences)-maxChangedFields)
	mayGet := q.mayGet(q.workload.Ref())
	for _, d := range differences[:len(differences)-change.More] {
		change.Fields = append(change.Fields, d.show(mayGet))
	}
	change.By = writerAt(q.Reader.Writers(ctx, q.workload.Ref()), change.At)
	// A revision inherits the annotation, so one that has not changed is about an earlier edit.
	if cause := changeCause(present); mayGet && cause != "" && cause != changeCause(h[len(h)-2]) {
		change.By = assess.Join(change.By, cause)
	}
	change.By = clean(change.By)
	return change
}

// dotted writes a map's key after a dot, as findings do.
var dotted = strings.NewReplacer("[", ".", "]", "")

// isAtFault reports whether a finding names the field that differs.
func (q *inquiry) isAtFault(d difference) bool {
	return slices.ContainsFunc(q.Findings, func(finding client.Finding) bool {
		return finding.Object == q.workload.Ref() && !isSymptom(finding) && strings.HasPrefix(dotted.Replace(d.path)+".", dotted.Replace(finding.Field)+".")
	})
}

// failureOf reports whether the trouble is with a revision. The pod that shows it is nil if none could be made.
func (q *inquiry) failureOf(r *revision) (pod *assess.Object, fails bool) {
	if failing := r.failing.read(); len(failing) > 0 {
		return failing[max(0, slices.IndexFunc(failing, func(other *assess.Object) bool { return q.pod != nil && other.Name == q.pod.Name }))], true
	}
	anotherFails := q.pod != nil && !q.Graph.Relative(q.pod.Ref()).Traits.Has(assess.Terminating)
	return nil, !anotherFails && q.isUnwell(q.workload.Ref())
}

func changeCause(r *revision) string {
	if r.object == nil {
		return ""
	}
	return r.object.Annotation("kubernetes.io/change-cause")
}

// differences leaves out, where pods stand for their templates, what was added to them on the way.
func (q *inquiry) differences(good, present *revision) []difference {
	all := diffTemplates(good.template, present.template)
	if present.object != nil {
		return all
	}
	inTemplate := map[string]bool{}
	for _, d := range diffTemplates(good.template, specAlone(q.workload.Spec.Get("template.spec"))) {
		inTemplate[d.path] = d.to.Exists()
	}
	hasPod := !present.created.IsZero()
	return slices.DeleteFunc(all, func(d difference) bool {
		if d.to.Exists() {
			return !inTemplate[d.path] || !hasPod && d.under("tolerations", "affinity", "imagePullSecrets")
		}
		return !hasPod || d.under("nodeName")
	})
}

// ranWell reports whether the present revision had proved itself before the trouble.
func (q *inquiry) ranWell(h history, good *revision) bool {
	present, start := h.present(), q.now
	failing := present.failing.read()
	for _, pod := range failing {
		if began := troubleBegan(pod); began.Before(start) {
			start = began
		}
	}
	if len(failing) == 0 {
		start = q.Graph.Relative(q.workload.Ref()).Since
	}
	if len(present.ready) > 0 {
		if longest := present.ready[0](); longest != nil && start.Sub(readyChanged(longest)) >= provenAfter {
			return true
		}
	}
	progress := conditionOf(q.workload, "Progressing")
	if q.workload.Kind == "Deployment" && progress.Type != "" {
		if progress.Reason != "NewReplicaSetAvailable" {
			return false
		}
		// Its pods serve, and only one that came after the rollout does not.
		if len(present.ready) > 0 && !slices.ContainsFunc(failing, hasRun) {
			return true
		}
	}
	return len(good.ready) == 0 && start.Sub(h.began(len(h)-1)) >= provenAfter
}

func hasRun(pod *assess.Object) bool {
	return slices.ContainsFunc(containersOf(pod), func(c container) bool { return c.running() || c.lastExit().Exists() })
}

func readyChanged(pod *assess.Object) time.Time {
	return cmp.Or(conditionOf(pod, "Ready").Changed(), pod.Created())
}

// troubleBegan estimates when a pod began to fail. One that crashes may be ready during each run, and
// only its last run is on record, so the others are counted back by the kubelet's delays.
func troubleBegan(pod *assess.Object) time.Time {
	const firstDelay, longestDelay, delayResetAfter = 10 * time.Second, 330 * time.Second, 10 * time.Minute
	began, created := readyChanged(pod), pod.Created()
	for _, c := range containersOf(pod) {
		at := assess.ParseTime(c.lastExit().Get("finishedAt").Str)
		run := at.Sub(assess.ParseTime(c.lastExit().Get("startedAt").Str))
		if c.restarts() == 0 || at.IsZero() || run >= delayResetAfter || c.runsOnce() {
			continue
		}
		for n, delay := c.restarts(), firstDelay; n > 0 && at.After(created); n, delay = n-1, min(2*delay, longestDelay) {
			at = at.Add(-delay - max(run, 0))
		}
		if at.Before(began) {
			began = at
		}
	}
	if began.Before(created) {
		return created
	}
	return began
}

// writerAt names the field manager that wrote a template at about a time, or gives "". Only each one's last write is on record.
func writerAt(writers []manifest.Writer, at time.Time) string {
	const clockSkew = 5 * time.Second
	for _, w := range writers {
		if w.Time.After(at.Add(-handover)) && (w.Time.Before(at.Add(clockSkew)) || len(writers) == 1) {
			return w.Manager
		}
	}
	return ""
}
