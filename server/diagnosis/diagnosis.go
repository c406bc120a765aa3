// Package diagnosis says what to mend: the setting at fault, the change that brought it, the log line
// and the next step. It works on request, and keeps nothing.
//
// It rests on facts alone, and says nothing rather than guess. The same objects and logs give the same answer.
package diagnosis

import (
	"context"
	"iter"
	"slices"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/manifest"
	"github.com/vitals/vitals/internal/order"
	"github.com/vitals/vitals/server/graph"
)

// A Reader reads a cluster or a dump. *cluster.Cluster is one.
type Reader interface {
	// Get gives an object, also of one of Kubernetes' own kinds that is not watched. It never gives a Secret.
	Get(ctx context.Context, ref assess.Ref) (*assess.Object, assess.Presence)
	// List gives a kind's objects in a namespace, by name. It is complete if there is no other.
	List(ctx context.Context, group, kind, namespace string) (objects iter.Seq[*assess.Object], complete bool)
	// Log gives the end of a container's log, or of its previous run's.
	Log(ctx context.Context, pod assess.Ref, container string, previous bool) (string, error)
	// Writers says who has written a workload's template, or a ConfigMap's or a Secret's data. The latest comes first.
	Writers(ctx context.Context, ref assess.Ref) []manifest.Writer
}

// A Cluster is what a diagnosis reads.
type Cluster struct {
	Graph  *graph.Graph
	Reader Reader
	// Context, if set, is the kubeconfig context that steps name, so that none is run against another cluster.
	Context string
}

// Access is what the one who asks may learn, beyond the object's own namespace and its verdicts. The zero value allows none of it.
type Access struct {
	// Sees allows the names and messages of objects in another namespace, or with "" of cluster-scoped ones.
	Sees func(namespace string) bool
	// Nodes allows their names, labels and taints.
	Nodes bool
	// MayGet allows an object's env values, commands, arguments and annotations.
	MayGet func(ref assess.Ref) bool
	// MayReadLog allows a pod's log.
	MayReadLog func(pod assess.Ref) bool
}

// FullAccess is for a user who reads the cluster with their own rights, or reads files.
func FullAccess() Access {
	always := func(assess.Ref) bool { return true }
	return Access{Sees: func(string) bool { return true }, Nodes: true, MayGet: always, MayReadLog: always}
}

// finders each look for one kind of fault, or fill in another part of the diagnosis. Findings are listed in this order.
var finders = []func(context.Context, *inquiry){
	findLog, // first, since others read its line
	findRefusals,
	findClaimFaults,
	findUnplaced,
	findNodeFaults,
	findContainerFaults,
	findServiceFaults,
	findBrokenBackends,
	findAutoscalerFaults,
	findBudgetFaults,
	findWrongAddresses,
	findExits,
	findJobDeadline,
	putSymptomsLast,
	findChange,
	findManager,
	findNextSteps,
}

func putSymptomsLast(_ context.Context, q *inquiry) {
	slices.SortStableFunc(q.Findings, func(a, b client.Finding) int { return order.TrueFirst(!isSymptom(a), !isSymptom(b)) })
}

// Diagnose says what to mend in an object. It is empty for one that is not there.
func (c Cluster) Diagnose(ctx context.Context, ref assess.Ref, access Access, now time.Time) client.Diagnosis {
	q := c.newInquiry(ref, access, now)
	if q.target != nil {
		for _, find := range finders {
			find(ctx, q)
		}
	}
	return q.Diagnosis
}
