package builtin

import (
	"cmp"
	"strings"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/clock"
)

// Argo CD's annotations: the first marks a pod as a server whatever its restart policy, unless the
// second marks it as a sync hook.
const (
	ignoreRestartPolicy = "argocd.argoproj.io/ignore-restart-policy"
	syncHook            = "argocd.argoproj.io/hook"
)

// isServer is false for a pod that is meant to finish.
func isServer(o *object) bool {
	policy := o.spec.get("restartPolicy").text()
	return policy == "" || policy == "Always" || o.Annotation(ignoreRestartPolicy) == "true" && o.Annotation(syncHook) == ""
}

func pod(o *object) assess.Health { return withEvictions(o, podStatus(o), evictedPredecessors(o)) }

func podStatus(o *object) assess.Health {
	conditions, containers := o.conditions(), readContainers(o)
	phase, ready := o.status.get("phase").text(), conditions.Get("Ready")
	switch phase {
	case "Succeeded":
		if health, found := gracefulEviction(o); found {
			return health
		}
		return since(verdict(assess.Healthy, "Completed"), ready.Changed())
	case "Failed":
		return since(failedPod(o, containers), failedAt(o))
	}
	// What a dead Node last said of its containers is out of date.
	if health, found := nodeTrouble(o, ready); found {
		return health
	}
	if phase != "" && phase != "Pending" && phase != "Running" {
		return verdict(assess.Unknown, "%s", assess.Join("Phase is "+phase, podMessage(o)))
	}

	trouble, found := worstOf(containers, func(c container) (assess.Health, bool) {
		if health, failed := c.cannotStart(ready.Changed()); failed {
			return health, true
		}
		return c.restarting(ready)
	})
	switch {
	case found && (trouble.Status == assess.Degraded || !ready.IsTrue()):
		return trouble
	case phase != "Running" || !ready.IsTrue():
		health := unreadyPod(o, conditions, containers)
		health.Since = cmp.Or(health.Since, ready.Changed(), o.Created())
		return namedOnceLate(o, health)
	case !isServer(o):
		return since(verdict(assess.Progressing, "Running to completion"), o.status.get("startTime").time())
	}
	health := assess.Health{Status: assess.Healthy, Message: "Running and ready", Since: ready.Changed()}
	for _, c := range containers {
		if doubt, found := c.firstRetry(); found {
			return doubt
		}
		if end := clock.Latest(c.stableAt(), c.leakEndsAt()); !end.After(o.env.Now) {
			health = since(health, end)
		}
	}
	return health
}

func podMessage(o *object) string {
	return assess.Join(o.status.get("reason").text(), strings.TrimSpace(o.status.get("message").text()))
}

func podDeletion(o *object, pending assess.Health) assess.Health {
	if phase := o.status.get("phase").text(); phase != "Succeeded" && phase != "Failed" {
		if health, found := nodeTrouble(o, o.conditions().Get("Ready")); found {
			health.Message = assess.Sentences(health.Message, pending.Message)
			return health
		}
	}
	// Its owner repeats the message only once it is late, and then it must say what holds it.
	if late := lateToTerminateAt(o); o.env.Now.Before(late) {
		return pending.RecheckBy(late)
	}
	if event, found := o.warning(pending.Since, hasReason("FailedKillPod", "FailedPreStopHook")); found {
		pending.Message = assess.Sentences(pending.Message, assess.Join(event.Reason, tidy(event.Message)))
		return untilExpired(pending, event)
	}
	return pending
}

// lateToTerminateAt is when a pod that is being deleted should be gone.
func lateToTerminateAt(o *object) time.Time {
	return o.metadata.get("deletionTimestamp").time().Add(assess.ShortGrace)
}

// failedAt also dates a pod that its kubelet refused, which has no conditions.
func failedAt(o *object) time.Time {
	return cmp.Or(o.conditions().Get("Ready").Changed(), o.status.get("startTime").time(), o.Created())
}

// failedPod blames an ordinary container before an init container, because sidecars are killed when those end.
func failedPod(o *object, containers []container) assess.Health {
	health := failure("Failed", "Pod failed")
	for _, c := range containers {
		if last, _ := c.latestExit(); c.exit.present() && last.code != 0 {
			health = c.describe(last, "Failed")
			if !c.init {
				break
			}
		}
	}
	if message := podMessage(o); message != "" {
		health = failure(cmp.Or(o.status.get("reason").text(), "Failed"), "%s", message)
	}
	// An attempt is no failure while its Job goes on, or once another has succeeded.
	if job, found := o.owner("Job"); found {
		if _, failed := assess.ReadConditions(job.Status.Get("conditions")).FirstTrue("Failed", "FailureTarget"); !failed {
			health.Status, health.Message = assess.None, assess.Sentences(health.Message, "Its Job has not failed")
		}
	}
	return health
}

// nodeTrouble says no more of a Node than its name and that it is down, since the pod's team may not see Nodes.
func nodeTrouble(o *object, ready assess.Condition) (assess.Health, bool) {
	name := o.spec.get("nodeName").text()
	node, down := o.env.DownNode(name)
	// A kubelet that still reports knows best whether its pods are ready.
	if !down || !isTrouble(node) || ready.IsTrue() && !node.Traits.Has(assess.Unreachable) {
		return assess.Health{}, false
	}
	health := since(failure(reasonNodeNotReady, "Node %s is down", name), ready.Changed(), node.Since)
	health.Status, health.Cause = node.Status, node.Ref
	if !isDegraded(node) {
		health.Message = "Node " + name + " is not ready"
	}
	return health, true
}

// worstOf gives the first of the worst things that judge finds in a pod's containers.
func worstOf(containers []container, judge func(container) (assess.Health, bool)) (worst assess.Health, found bool) {
	for _, c := range containers {
		health, wrong := judge(c)
		if wrong && health.Status.Rank() > worst.Status.Rank() {
			worst, health = health, worst
		}
		worst, found = worst.RecheckBy(health.RecheckAt), found || wrong
	}
	return worst, found
}
