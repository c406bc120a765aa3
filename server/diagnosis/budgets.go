package diagnosis

import (
	"context"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/assess/builtin"
	"github.com/vitals/vitals/internal/text"
)

// findBudgetFaults is for a disruption budget that is not met even when all of its pods are well.
func findBudgetFaults(_ context.Context, q *inquiry) {
	budget := q.target
	if budget.Group != "policy" || budget.Kind != "PodDisruptionBudget" || !q.isUnwell(budget.Ref()) {
		return
	}
	setting := "minAvailable"
	if budget.Spec.Get("maxUnavailable").Exists() {
		setting = "maxUnavailable"
	}
	value := budget.Spec.Get(setting)
	if q.Graph.Relative(budget.Ref()).Reason == builtin.ReasonUnmanagedPods {
		q.report(budget.Ref(), "spec."+setting, "%s has %s %s, which needs a number of replicas, and its pods have no controller to give one", titleOf(budget.Ref()), setting, value)
		return
	}
	// Its expectedPods are only those that exist, which may be fewer than are wanted.
	var wanted int64
	for _, ref := range q.Graph.Edges(budget.Ref()).Selected {
		workload := q.object(ref)
		if workload == nil || !workload.Spec.Get("replicas").Exists() {
			return
		}
		wanted += workload.Spec.Get("replicas").Int()
	}
	if wanted > 0 && setting == "minAvailable" && value.Type == gjson.Number && value.Int() > wanted {
		q.report(budget.Ref(), "spec.minAvailable", "%s has minAvailable %s, but its workloads want only %s, so it can never be met and refuses every eviction",
			titleOf(budget.Ref()), value, text.Plural(wanted, "replica"))
	}
}
