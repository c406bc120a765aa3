package diagnosis

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
)

// Review gives the settings that look wrong in a Healthy Service, and in what it selects. It is
// asked of every Service in turn, so it reads one pod, and more only once that looks wrong.
func (c Cluster) Review(ctx context.Context, ref assess.Ref, access Access, now time.Time) []client.Finding {
	q := &inquiry{Cluster: c, access: access, now: now, target: c.Graph.Object(ref)}
	if q.target != nil && isService(ref) {
		if pod, containers := q.reviewService(q.target); pod != nil {
			q.checkAddresses(ctx, pod, containers)
		}
	}
	return q.Findings
}

// findServiceFaults is for the Service in question, or those that select the workload or the pod.
func findServiceFaults(_ context.Context, q *inquiry) {
	selecting := q.Graph.Edges(q.target.Ref()).SelectedBy
	slices.SortFunc(selecting, func(a, b assess.Ref) int { return strings.Compare(a.Name, b.Name) })
	for _, ref := range slices.Compact(append([]assess.Ref{q.cause.Ref(), q.target.Ref()}, selecting...)) {
		if service := q.object(ref); service != nil && isService(ref) {
			q.reviewService(service)
		}
	}
}

// reviewService checks a Service against what it selects. It gives the pod that it read, or nil, and the
// containers that this declares.
func (q *inquiry) reviewService(service *assess.Object) (*assess.Object, []container) {
	selected := q.Graph.SampleSelected(service.Ref())
	pod := q.livePod(selected)
	if pod == nil {
		q.checkSelector(service)
		q.checkReplicas(service, selected)
		return nil, nil
	}
	containers := declaredContainers(pod)
	q.checkTargetPorts(service, pod, containers)
	return pod, containers
}

// livePod gives one that serves, or else one that has not ended, or nil.
func (q *inquiry) livePod(among []assess.Relative) *assess.Object {
	var live assess.Ref
	for _, r := range among {
		if isPod(r.Ref) && !r.Traits.Has(assess.Finished|assess.Terminating) {
			if live = r.Ref; r.Traits.Has(assess.Serving) {
				break
			}
		}
	}
	return q.object(live)
}
