package builtin

import (
	"slices"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/clock"
)

// ReasonUnmanagedPods is that of a disruption budget which cannot count its pods.
const ReasonUnmanagedPods = "UnmanagedPods"

// disruptionBudget does not hold "no disruptions allowed" against a budget: with every wanted pod
// healthy, that is what its owner asked for.
func disruptionBudget(o *object) assess.Health {
	allowing := o.conditions().Get("DisruptionAllowed")
	healthy, desired := o.status.get("currentHealthy").count(0), o.status.get("desiredHealthy").count(0)
	expected, allowed := o.status.get("expectedPods"), o.status.get("disruptionsAllowed").count(0)
	expectsNone := expected.present() && expected.count(0) == 0

	// A sync that fails leaves observedGeneration behind, so its failure has to be read first.
	if allowing.IsFalse() && allowing.Reason == "SyncFailed" {
		return allowing.As(assess.Degraded)
	}
	if waiting, unobserved := o.unobserved(); unobserved {
		return waiting
	}
	// The controller counts a pod that is ready between two crashes.
	selected, complete := o.env.Selected()
	pods := tallies(selected).where(isPod).without(assess.Finished).ignoringInvalidProbes()
	if complete && pods.where(isDegraded).count() > 0 {
		healthy = min(healthy, int64(pods.count()-pods.where(isLacking).count()))
	}
	switch {
	case expectsNone && healthy > 0 && !o.isOwned() && !slices.ContainsFunc(selected, isWorkload):
		return failure(ReasonUnmanagedPods, "Every eviction is refused: its pods have no controller, so it needs minAvailable as a number")
	case expectsNone:
		return verdict(assess.Healthy, "No pod is selected")
	case healthy < desired:
		short := since(failure(ReasonInsufficientPods, "Only %d of the %d required pods are healthy", healthy, desired), allowing.Changed())
		return shortBudget(o, short, pods, len(selected) > 0 || !complete || o.isOwned())
	}
	return verdict(assess.Healthy, "Healthy pods: %d, required: %d, disruptions allowed: %d", healthy, desired, allowed)
}

func isLacking(pod assess.Relative) bool {
	return !pod.Traits.Has(assess.Serving) || pod.Traits.Has(assess.Terminating)
}

func isWorkload(t assess.Tally) bool { return !isPod(t.Relative) }

// shortBudget dates a shortage by the pods, because a budget with none to spare has allowed no
// disruption since it was made, and each rollout takes it below that for a moment.
func shortBudget(o *object, health assess.Health, pods tallies, mayHavePods bool) assess.Health {
	lacking := pods.where(isLacking)
	var began time.Time
	late := lacking.without(assess.Waiting)
	if len(late) == 0 {
		late = lacking
	}
	for _, pod := range late {
		began = clock.Earliest(began, pod.Since)
	}
	if began.IsZero() && mayHavePods {
		began = clock.Latest(pods.newest().Since, o.LastWrite)
	}
	// Each step of a long rollout starts the grace period again, so it is never stuck either.
	health = since(health, began).DegradedAfter(assess.LongGrace, o.env.Now)
	health.Waiting = true
	if lacking.allWait() {
		health.Status = assess.Progressing
	}
	if cause, found := lacking.trouble(pods.count()); found {
		health = withCause(health, cause)
	}
	return health
}
