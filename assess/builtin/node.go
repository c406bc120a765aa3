package builtin

import (
	"slices"
	"strings"
	"time"

	"github.com/vitals/vitals/assess"
)

const reasonNodeNotReady = "NodeNotReady"

// Taints with which autoscalers and clouds mark a Node that they are taking away.
var removalTaints = []string{
	"ToBeDeletedByClusterAutoscaler", "karpenter.sh/disrupted", "karpenter.sh/disruption",
	"cloud.google.com/impending-node-termination", "aws-node-termination-handler/spot-itn",
}

func node(o *object) assess.Health {
	conditions, cordoned := o.conditions(), o.spec.get("unschedulable").flag()
	ready, leaving := conditions.Get("Ready"), cordoned
	var cordonedAt time.Time
	for taint := range o.spec.get("taints").items {
		if taint.get("key").text() == "node.kubernetes.io/unschedulable" {
			cordonedAt = taint.get("timeAdded").time()
		}
		leaving = leaving || slices.Contains(removalTaints, taint.get("key").text())
	}
	// A new Node is not ready until its network is, and a drained one may be rebooted.
	const registration = time.Minute
	expected := func(c assess.Condition, health assess.Health) assess.Health {
		if joining := c.Changed().Before(o.Created().Add(registration)) && c.Status != "Unknown"; joining || leaving {
			return health.DegradedAfter(assess.LongGrace, o.env.Now)
		}
		return health
	}

	if ready.Status == "" {
		return verdict(assess.Progressing, "Waiting for the kubelet to report")
	}
	if !ready.IsTrue() {
		health := since(failure(reasonNodeNotReady, "%s", assess.Join("NotReady", ready.Message)), ready.Changed())
		health.Culprits = groupsOf(o)
		return expected(ready, health)
	}
	if problems := slices.DeleteFunc(slices.Clone(conditions), func(c assess.Condition) bool { return !isProblem(c) }); len(problems) > 0 {
		c := slices.MinFunc(problems, func(a, b assess.Condition) int { return strings.Compare(a.Type, b.Type) })
		if c.IsFalse() {
			return expected(c, reported(c))
		}
		health := since(failure(c.Type, "%s", assess.Join(c.Type, c.Message)), c.Changed())
		if c.Type == "NetworkUnavailable" {
			return expected(c, health)
		}
		return health
	}
	if cordoned {
		return since(verdict(assess.Suspended, "Cordoned: it takes no new pods"), cordonedAt)
	}
	return since(verdict(assess.Healthy, "Ready"), ready.Changed())
}

// isProblem reads a condition that anyone may add to a Node or a Service, as the kubelet, node-problem-detector
// and load balancers' controllers do. One that it does not know may be good news, as k3s's EtcdIsVoter is.
func isProblem(c assess.Condition) bool {
	endsWith := func(suffixes ...string) bool {
		return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(c.Type, suffix) })
	}
	if c.IsFalse() {
		return endsWith("Ready", "Healthy", "Valid", "Configured", "Satisfied", "-satisfied", "Programmed")
	}
	return c.IsTrue() && (strings.HasPrefix(c.Type, "Frequent") || strings.Contains(c.Type, "Corrupt") ||
		strings.Contains(strings.ToLower(c.Type), "readonly") ||
		endsWith("Pressure", "Unavailable", "Unhealthy", "Deadlock", "Problem", "Shutdown", "Fatal", "Failure", "Failed", "Error", "Degraded"))
}

func namespace(o *object) assess.Health {
	return since(verdict(assess.Healthy, "Active"), o.Created())
}

func namespaceDeletion(o *object, pending assess.Health) assess.Health {
	blocker, blocked := o.conditions().FirstTrue("NamespaceDeletionDiscoveryFailure", "NamespaceDeletionGroupVersionParsingFailure",
		"NamespaceDeletionContentFailure", "NamespaceFinalizersRemaining", "NamespaceContentRemaining")
	if !blocked {
		return pending
	}
	health := reported(blocker)
	if blocker.Type == "NamespaceDeletionDiscoveryFailure" {
		health.DependsOn = undiscovered(blocker.Message)
	}
	health.Message, health.Since = assess.Sentences(health.Message, "The Namespace cannot be deleted until that is gone"), pending.Since
	return health.DegradedAfter(assess.LongGrace, o.env.Now)
}
