package diagnosis

import (
	"context"
	"slices"
	"strings"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/builtin"
	"github.com/vitals/vitals/internal/text"
)

// scalers are the kinds that set a workload's replicas, each with where it names the workload.
var scalers = []struct{ group, kind, target string }{
	{"autoscaling", "HorizontalPodAutoscaler", "scaleTargetRef"},
	{"keda.sh", "ScaledObject", "scaleTargetRef"},
	{"http.keda.sh", "HTTPScaledObject", "scaleTargetRef"},
	{"flagger.app", "Canary", "targetRef"},
	{"argoproj.io", "Rollout", "workloadRef"},
}

// scalerMarks are in the keys of the labels and annotations that tools put on what they scale to zero.
var scalerMarks = []string{"scale", "scaling", "replica", "idle", "idling", "sleep", "hibernat", "uptime", "downtime", "keda", "knative", "sablier", "openfaas"}

// checkReplicas is for a Service that has no pod because its workloads want none.
func (q *inquiry) checkReplicas(service *assess.Object, selected []assess.Relative) {
	isWanted := func(r assess.Relative) bool { return !isPod(r.Ref) && !r.Traits.Has(assess.Idle) }
	if len(selected) == 0 || slices.ContainsFunc(selected, isWanted) || isMarkedAsScaled(service) || builtin.IsNamedAsFollower(service.Name) {
		return
	}
	var idle []*assess.Object
	for _, ref := range q.Graph.Edges(service.Ref()).Selected {
		workload := q.object(ref)
		if workload == nil || ref.Group != "apps" || workload.Spec.Get("replicas").Raw != "0" || isMarkedAsScaled(workload) || q.hasScaler(workload) {
			return
		}
		idle = append(idle, workload)
	}
	if len(idle) > 0 {
		workload := slices.MinFunc(idle, func(a, b *assess.Object) int { return strings.Compare(a.Name, b.Name) })
		q.report(workload.Ref(), "spec.replicas", "%s has replicas 0 and nothing scales it up, so Service %s has no pod", titleOf(workload.Ref()), service.Name)
	}
}

func isMarkedAsScaled(obj *assess.Object) bool {
	return len(obj.Owners()) > 0 || hasAny(obj.Metadata.Get("annotations.@keys").Raw+obj.Metadata.Get("labels.@keys").Raw, scalerMarks...)
}

func (q *inquiry) hasScaler(workload *assess.Object) bool {
	for _, scaler := range scalers {
		all, _ := q.Graph.List(scaler.group, scaler.kind, workload.Namespace)
		for obj := range all {
			if obj.Spec.Get(scaler.target+".name").Str == workload.Name {
				return true
			}
		}
	}
	return len(q.Graph.Names("kube-green.com", "SleepInfo", workload.Namespace)) > 0 // which is for a whole namespace
}

var missingRequest = text.LazyRegexp(`missing request for ([-\w]+)(?: in container (\S+))?`)

// findAutoscalerFaults is for an autoscaler whose target is not there, or lacks the request that it measures against.
func findAutoscalerFaults(_ context.Context, q *inquiry) {
	scaler := q.target
	if scaler.Group != "autoscaling" || !q.isUnwell(scaler.Ref()) {
		return
	}
	named := scaler.Spec.Get("scaleTargetRef")
	ref := assess.Ref{Group: assess.GroupOf(named.Get("apiVersion").Str), Kind: named.Get("kind").Str, Namespace: scaler.Namespace, Name: named.Get("name").Str}
	workload, presence := q.Graph.Find(ref)
	if presence == assess.Absent {
		q.report(scaler.Ref(), "spec.scaleTargetRef", "The scaleTargetRef of %s is %s, which does not exist%s", titleOf(scaler.Ref()), titleOf(ref), q.butThereIs(ref))
	}
	missing := missingRequest().FindStringSubmatch(conditionOf(scaler, "ScalingActive").Message)
	if missing == nil || workload == nil {
		return
	}
	const needs = "%s scales on the utilization of %s, but %s has no %[2]s request"
	containers := containersOf(workload)
	for _, c := range containers {
		// A limit stands in for a request.
		if !c.runsOnce() && !c.spec.Get("resources.*."+missing[1]).Exists() {
			q.report(ref, podSpecPath(workload)+"."+c.field("resources.requests."+missing[1]), needs, titleOf(scaler.Ref()), missing[1], c)
		}
	}
	if missing[2] != "" && !slices.ContainsFunc(containers, func(c container) bool { return c.name == missing[2] }) {
		q.report(scaler.Ref(), "spec.metrics", needs, titleOf(scaler.Ref()), missing[1], "the injected container "+missing[2])
	}
}
