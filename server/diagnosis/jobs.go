package diagnosis

import (
	"context"
	"strings"

	"github.com/vitals/vitals/assess"
)

// findJobDeadline is for a Job that ran out of time. A backoffLimit is no fault: the pods' failures are.
func findJobDeadline(_ context.Context, q *inquiry) {
	for _, ref := range append([]assess.Ref{q.target.Ref(), q.cause.Ref()}, q.Graph.Edges(q.cause.Ref()).Owners...) {
		job := q.object(ref)
		if job == nil || ref.Group != "batch" || ref.Kind != "Job" || !q.isUnwell(q.target.Ref()) || q.Graph.Relative(q.target.Ref()).Severity == assess.Info {
			continue
		}
		owner, spec := job, "spec."
		if workload := q.workloadOf(job); workload != nil && strings.HasPrefix(podSpecPath(workload), "spec.jobTemplate.") {
			owner, spec = workload, "spec.jobTemplate.spec."
		}
		if end, _ := assess.ReadConditions(job.Status.Get("conditions")).FirstTrue("Failed", "FailureTarget"); end.Reason == "DeadlineExceeded" {
			q.report(owner.Ref(), spec+"activeDeadlineSeconds", "Job %s was stopped at its activeDeadlineSeconds of %s, before it had finished", job.Name, job.Spec.Get("activeDeadlineSeconds"))
		}
		return
	}
}
