package builtin

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/clock"
	"github.com/vitals/vitals/internal/text"
)

// unreadyPod names the earliest step of a pod's start that is not done.
func unreadyPod(o *object, conditions assess.Conditions, containers []container) assess.Health {
	scheduled, ready := conditions.Get("PodScheduled"), conditions.Get("Ready")
	if gates, gated := schedulingGates(o); gated {
		return namedWait("SchedulingGated", "%s", assess.Join("Held by a scheduling gate", strings.Join(gates, ", ")))
	}
	if health, found := resourceClaimTrouble(o); found {
		return health
	}
	if scheduled.IsFalse() {
		return unscheduledPod(o, scheduled)
	}
	if health, found := unansweredPod(o, scheduled); found {
		return health
	}
	if !slices.ContainsFunc(containers, func(c container) bool { return c.running.present() }) {
		if health, found := setupTrouble(o, conditions); found {
			return health
		}
	}
	if health, found := worstOf(containers, func(c container) (assess.Health, bool) { return c.unready(ready.Changed()) }); found {
		return health
	}
	if health, found := closedGate(o, conditions); found {
		return health
	}
	reason, step := nextStep(conditions, containers)
	return namedWait(reason, "%s", cmp.Or(podMessage(o), step))
}

// The reasons of a pod that has met no obstacle, and is only not ready yet.
const (
	reasonNoScheduler  = "NoScheduler"
	reasonInitializing = "PodInitializing"
	reasonStarting     = "Starting"
)

// namedWait is Progressing with a reason, so that owners repeat it.
func namedWait(reason, format string, args ...any) assess.Health {
	health := verdict(assess.Progressing, format, args...)
	health.Reason = reason
	return health
}

// namedOnceLate withholds the reason of an ordinary start for its first moments. A pod's owner repeats
// only a wait that has a reason, and should not change with each step of each pod.
func namedOnceLate(o *object, health assess.Health) assess.Health {
	const ordinaryStart = 30 * time.Second
	late := health.Since.Add(ordinaryStart)
	if slices.Contains([]string{reasonNoScheduler, reasonInitializing, reasonStarting}, health.Reason) && (health.Since.IsZero() || o.env.Now.Before(late)) {
		health.Reason = ""
		if !health.Since.IsZero() {
			return health.RecheckBy(late)
		}
	}
	return health
}

func nextStep(conditions assess.Conditions, containers []container) (reason, step string) {
	if initialized := conditions.Get("Initialized"); initialized.IsFalse() {
		if i := slices.IndexFunc(containers, func(c container) bool { return c.running.present() && !c.ready }); i >= 0 {
			return reasonInitializing, "Waiting for " + containers[i].title()
		}
		return reasonInitializing, initialized.Explain()
	}
	for _, c := range containers {
		if c.waiting != "" {
			return reasonStarting, assess.Join(c.waiting, c.title(), tidy(c.waitingMessage))
		}
	}
	if ready := conditions.Get("Ready"); ready.Status != "" && !ready.IsTrue() {
		return reasonStarting, ready.Explain()
	}
	return reasonStarting, "Waiting for the pod to start"
}

func unscheduledPod(o *object, scheduled assess.Condition) assess.Health {
	own := reported(scheduled).DegradedAfter(assess.LongGrace, o.env.Now)
	if cause, found := claimTrouble(o); found && cause.Status.Rank() >= own.Status.Rank() {
		return cause.RecheckBy(own.RecheckAt)
	} else if found {
		return explained(own, cause).RecheckBy(cause.RecheckAt)
	}
	return own
}

// unansweredPod is for one that a scheduler has neither placed nor refused.
func unansweredPod(o *object, scheduled assess.Condition) (assess.Health, bool) {
	if scheduled.Status != "" || o.spec.get("nodeName").text() != "" || o.status.get("phase").text() != "Pending" ||
		o.status.get("containerStatuses").present() || o.Created().IsZero() {
		return assess.Health{}, false
	}
	scheduler := cmp.Or(o.spec.get("schedulerName").text(), "default-scheduler")
	health := since(failure(reasonNoScheduler, "No scheduler has answered: it asks for %s", scheduler), o.Created())
	health.Culprits = assess.Culprit(assess.Controller, scheduler)
	if health = health.DegradedAfter(assess.LongGrace, o.env.Now); health.Status == assess.Progressing {
		health.Message = "Waiting for the scheduler " + scheduler
	}
	return health, true
}

// schedulingGates are the names of the gates by which a queue holds a pod back on purpose.
func schedulingGates(o *object) (names []string, gated bool) {
	for gate := range o.spec.get("schedulingGates").items {
		names = append(names, gate.get("name").text())
	}
	return names, len(names) > 0 || o.conditions().Get("PodScheduled").Reason == "SchedulingGated"
}

// resourceClaimTrouble explains a pod whose ResourceClaim cannot be made, which no condition tells.
func resourceClaimTrouble(o *object) (assess.Health, bool) {
	if !o.spec.get("resourceClaims").present() || o.spec.get("nodeName").text() != "" {
		return assess.Health{}, false
	}
	// Once each has been made, the status lists it.
	if o.Status.Get("resourceClaimStatuses.#").Int() >= int64(len(o.Spec.Get("resourceClaims.#.resourceClaimTemplateName").Array())) {
		return assess.Health{}, false
	}
	event, found := o.warning(o.Created(), hasReason("FailedResourceClaimCreation"))
	return o.obstacle(event), found
}

// claimTrouble finds a claim that the pod waits for, and that is missing or unwell.
func claimTrouble(o *object) (assess.Health, bool) {
	for volume := range o.spec.get("volumes").items {
		name, generated := volume.get("persistentVolumeClaim").get("claimName").text(), volume.get("ephemeral").present()
		if generated {
			name = o.Name + "-" + volume.get("name").text()
		}
		if name == "" {
			continue
		}
		switch claim, presence := o.env.Verdict(o.sibling("", kindClaim, name)); {
		case presence == assess.Absent && !generated:
			health := since(failure("ClaimNotFound", "PersistentVolumeClaim %s does not exist", name), o.Created())
			return health.DegradedAfter(assess.ShortGrace, o.env.Now), true
		case presence == assess.Present && !claim.Traits.Has(assess.Ready) && isTrouble(claim):
			health := since(causedBy(claim), o.Created())
			health.Message += ", for the claim " + name
			return health, true
		}
	}
	return assess.Health{}, false
}

// setupTrouble explains a pod that has a Node and no running container.
func setupTrouble(o *object, conditions assess.Conditions) (assess.Health, bool) {
	if health, found := claimTrouble(o); found {
		return health, true
	}
	if conditions.Get("PodReadyToStartContainers").IsTrue() {
		return assess.Health{}, false // its volumes and network are there, whatever went before
	}
	scheduled := conditions.Get("PodScheduled").Changed()
	// A volume that is not attached also fails to mount, and the first says why.
	event, found := o.warning(scheduled, hasReason("FailedAttachVolume"))
	if !found {
		event, found = o.warning(scheduled, hasReason("FailedMount", "FailedMapVolume", reasonSandbox, "NetworkNotReady", "FailedPrepareDynamicResources"))
	}
	if !found {
		return assess.Health{}, false
	}
	health := o.obstacle(event)
	if (event.Reason == reasonSandbox || event.Reason == "NetworkNotReady") && !podFault.MatchString(event.Message) {
		health = blamingNode(o, health)
	}
	if until := sandboxHangsUntil(o, scheduled); event.Reason == reasonSandbox && o.env.Now.Before(until) {
		health.Status, health.Since = assess.Degraded, clock.Latest(scheduled, health.Since.Add(-sandboxTimeout))
		return health.RecheckBy(until), true
	}
	// The kubelet says again at each retry what still fails, and says nothing of what has cleared. So
	// without a late Event, the pod may only be pulling a large image.
	const retriesInGrace = 4
	quiet := event.Last.Before(event.First.Add(assess.ShortGrace-15*time.Second)) &&
		(event.Last.After(event.First) || event.Count > 0 && event.Count < retriesInGrace)
	if quiet && event.Reason != "FailedAttachVolume" {
		health.Status = assess.Progressing
	}
	return health, true
}

const (
	reasonSandbox = "FailedCreatePodSandBox"
	// sandboxTimeout is how long a kubelet waits for its runtime to make a sandbox.
	sandboxTimeout = 4 * time.Minute
)

// sandboxHangsUntil is for a runtime that does not answer. Its first Event comes only once the grace period
// is over, and no other for as long again, so it counts until the next is overdue.
func sandboxHangsUntil(o *object, scheduled time.Time) time.Time {
	event, found := o.warning(scheduled.Add(assess.ShortGrace), func(event assess.Event) bool {
		return event.Reason == reasonSandbox && text.ContainsAny(event.Message, "DeadlineExceeded", "deadline exceeded")
	})
	if !found {
		return time.Time{}
	}
	return event.Last.Add(sandboxTimeout + time.Minute)
}

// closedGate explains a pod whose containers are ready while it is not.
func closedGate(o *object, conditions assess.Conditions) (assess.Health, bool) {
	containersReady := conditions.Get("ContainersReady")
	for gate := range o.spec.get("readinessGates").items {
		name := gate.get("conditionType").text()
		if c := conditions.Get(name); containersReady.IsTrue() && !c.IsTrue() {
			health := failure("ReadinessGateClosed", "%s", assess.Join("Readiness gate "+name+" is not open", c.Message))
			if probes := o.env.Probes().Finding; probes.Reason == assess.ReasonProbeFailed {
				health.Reason, health.Message = probes.Reason, assess.Sentences(probes.Message, "Readiness gate "+name+" is not open")
			}
			return since(health, containersReady.Changed(), c.Changed()).DegradedAfter(assess.LongGrace, o.env.Now), true
		}
	}
	return assess.Health{}, false
}
