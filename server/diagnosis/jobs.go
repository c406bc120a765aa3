package diagnosis

import (
	"cmp"
	"context"
	"strings"

	"github.com/vitals/vitals/assess"
)

// findJobLimits gives the limit at which a Job gave up. It comes last, since why the pods failed tells more.
func findJobLimits(_ context.Context, q *inquiry) {
	for _, ref := range append([]assess.Ref{q.target.Ref(), q.cause.Ref()}, q.Graph.Edges(q.cause.Ref()).Owners...) {
		job := q.Graph.Object(ref)
		if job == nil || ref.Group != "batch" || ref.Kind != "Job" || !q.isUnwell(q.target.Ref()) || q.Graph.Relative(q.target.Ref()).Severity == assess.Info {
			continue
		}
		owner, spec := job, "spec."
		if workload := q.workloadOf(job); workload != nil && strings.HasPrefix(podSpecPath(workload), "spec.jobTemplate.") {
			owner, spec = workload, "spec.jobTemplate.spec."
		}
		switch end, _ := assess.ReadConditions(job.Status.Get("conditions")).FirstTrue("Failed", "FailureTarget"); end.Reason {
		case "DeadlineExceeded":
			q.report(owner.Ref(), spec+"activeDeadlineSeconds", "Job %s was stopped at its activeDeadlineSeconds of %s, before it had finished", job.Name, job.Spec.Get("activeDeadlineSeconds"))
		case "BackoffLimitExceeded":
			q.report(owner.Ref(), spec+"backoffLimit", "Job %s has used up its backoffLimit of %s, and will not try again", job.Name, cmp.Or(job.Spec.Get("backoffLimit").Raw, "6"))
		}
		return
	}
}
