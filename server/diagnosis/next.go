package diagnosis

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/builtin"
	"github.com/vitals/vitals/client"
)

// findNextSteps puts the steps in order: what ends the trouble, what other finders suggested, and then where to look.
func findNextSteps(_ context.Context, q *inquiry) {
	suggested := q.Next
	q.Next = []client.Step{}
	if !q.inTrouble() {
		return
	}
	q.suggestUnwedging()
	// A rollout that is still within the time that it may take needs no undoing.
	if q.Change != nil && q.Change.LastGood != "" && !q.Graph.Relative(q.workload.Ref()).Traits.Has(assess.Waiting) {
		q.suggestRollback()
	}
	mended := len(q.Next) > 0
	if q.Change != nil && q.Change.LastGood == "" {
		q.kubectl("Check "+titleOf(q.Change.Object)+", which changed shortly before the trouble", "describe", q.Change.Object)
	}
	for _, step := range suggested {
		q.addStep(step)
	}
	if !mended {
		q.suggestEdit()
	}
	q.suggestLogs()
	q.suggestForManager(q.cause)
	if len(q.Next) == 0 {
		described := q.cause
		if q.pod != nil && !q.nodeAtFault() && q.cause.Kind != kindClaim {
			described = q.pod
		}
		q.kubectl("See the state and the Events of "+assess.NameOf(described.Ref()), "describe", described.Ref())
	}
}

// waitsForItsPod reports whether the workload is a StatefulSet that will not replace the pod in trouble by itself.
func (q *inquiry) waitsForItsPod() bool {
	if q.pod == nil || q.workload == nil || q.workload.Group != "apps" || q.workload.Kind != "StatefulSet" || q.nodeAtFault() {
		return false
	}
	spec := q.workload.Spec
	ordinal, _ := strconv.ParseInt(strings.TrimPrefix(q.pod.Name, q.workload.Name+"-"), 10, 64)
	pod := q.Graph.Relative(q.pod.Ref())
	return isUnwell(pod) && !pod.Traits.Has(assess.Terminating|assess.Waiting) && ordinal >= spec.Get("updateStrategy.rollingUpdate.partition").Int() &&
		(spec.Get("podManagementPolicy").Str != "Parallel" || spec.Get("updateStrategy.type").Str == "OnDelete")
}

func (q *inquiry) suggestUnwedging() {
	if !q.waitsForItsPod() || q.Change != nil && q.Change.LastGood != "" {
		return
	}
	if own, wanted := q.pod.Label(revisionHashLabel), q.workload.Status.Get("updateRevision").Str; own != "" && wanted != "" && own != wanted {
		q.kubectl("The pod is of an earlier revision, and its StatefulSet will not replace it while it is not ready. Delete it to get the present one", "delete", q.pod.Ref())
	}
}

// operatorOf names the object whose controller writes this one, and would undo an edit.
func (q *inquiry) operatorOf(obj *assess.Object) (operator assess.Ref, found bool) {
	top := q.topOwnerOf(obj)
	if owners := top.Owners(); len(owners) > 0 { // its kind is not watched, or it has no namespace. kubectl then ignores -n
		return owners[0].Ref, true
	}
	return top.Ref(), top.Ref() != obj.Ref()
}

func (q *inquiry) suggestRollback() {
	workload, good := q.workload.Ref(), q.Change.LastGood
	_, err := strconv.Atoi(good)
	operator, owned := q.operatorOf(q.workload)
	manager := q.managerOf(q.workload)
	if isRollout(q.workload) && !q.workload.Status.Get("abort").Bool() && q.workload.Status.Get("stableRS").Str != q.workload.Status.Get("currentPodHash").Str {
		q.suggestAbout("Send all traffic back to the stable revision", "kubectl argo rollouts abort", workload.Name, workload.Namespace)
	}
	switch why := "Go back to revision " + good + ", the last that worked"; {
	case manager != nil:
		q.suggestRevert(manager, operator)
	case owned:
		q.kubectl("Undo the change in "+titleOf(operator)+", whose operator would overwrite an edit of the "+workload.Kind, "edit", operator)
	case isRollout(q.workload):
		q.suggestAbout(why, "kubectl argo rollouts undo", workload.Name, workload.Namespace, "--to-revision="+good)
	case err != nil:
		q.kubectl("Find the number of the revision that worked, for kubectl rollout undo --to-revision", "rollout history", workload)
	case q.workload.Spec.Get("paused").Bool():
		q.kubectl("Undo the change by hand, since a paused Deployment cannot be rolled back", "edit", workload)
	default:
		q.kubectl(why, "rollout undo", workload, "--to-revision="+good)
	}
	if len(q.Next) > 0 && !owned && q.waitsForItsPod() {
		q.kubectl("Once the change is undone, delete the pod: a StatefulSet does not replace one that is not ready", "delete", q.pod.Ref())
	}
}

// suggestEdit says where to mend the first finding, if that is in an object of the caller's that can be edited.
func (q *inquiry) suggestEdit() {
	if len(q.Findings) == 0 || isSymptom(q.Findings[0]) || q.faultIsOutside {
		return
	}
	finding := q.Findings[0]
	obj := q.object(finding.Object)
	if obj == nil || finding.Field == "" || obj.Namespace == "" || !q.sees(obj.Namespace) || builtin.IsTransient(obj.Ref()) || obj.Kind == kindClaim {
		return
	}
	fix := "Fix " + strings.TrimPrefix(finding.Field, "spec.template.spec.")
	operator, owned := q.operatorOf(obj)
	switch manager := q.managerOf(obj); {
	case manager != nil:
		q.suggestSource(fix, manager, operator)
	case owned:
		q.kubectl(fix+" through "+titleOf(operator)+", whose operator would overwrite an edit of the "+obj.Kind, "edit", operator)
	default:
		q.kubectl(fix, "edit", obj.Ref())
	}
}

// suggestLogs is for a container that fails and has run, so that there is a log.
func (q *inquiry) suggestLogs() {
	if q.pod == nil || q.nodeAtFault() || q.Graph.Relative(q.pod.Ref()).Traits.Has(assess.Terminating|assess.Evicted) {
		return
	}
	var run client.Log
	if q.Diagnosis.Log != nil {
		run = *q.Diagnosis.Log
	} else if c, found := failedContainerOf(q.pod); found && c.lastExit().Get("reason").Str != "StartError" {
		// While a container waits, --previous gives its last run. Once it has ended, that would give the one before.
		run = client.Log{Pod: q.pod.Name, Container: c.name, Previous: !c.status.Get("state.terminated").Exists() && c.lastExit().Exists()}
	} else {
		return
	}
	why, flags := "Read the log of container "+run.Container, []string{"-c", run.Container}
	if run.Previous {
		why, flags = why+", from the run that failed", append(flags, "--previous")
	}
	if !strings.HasPrefix(run.Container, "-") {
		q.suggestAbout(why, "kubectl logs", run.Pod, q.pod.Namespace, flags...)
	}
}

// failedContainerOf prefers one that has crashed to one that is only not ready.
func failedContainerOf(pod *assess.Object) (container, bool) {
	all := containersOf(pod)
	crashed := func(c container) bool {
		return c.lastExit().Get("exitCode").Int() != 0 || !c.runsOnce() && c.restarts() > 0
	}
	for _, fails := range []func(container) bool{
		func(c container) bool { return !c.ready() && crashed(c) },
		func(c container) bool { return !c.ready() && c.running() },
		func(c container) bool { return c.running() && crashed(c) },
	} {
		if i := slices.IndexFunc(all, fails); i >= 0 {
			return all[i], true
		}
	}
	return container{}, false
}
