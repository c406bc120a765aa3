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

// Facts are what Vitals knows of an object besides its health, whichever rule gave it that.
type Facts struct {
	Traits assess.Traits
	// Severity and Ports are as in [assess.Relative].
	Severity assess.Severity
	Ports    string
	// DependsOn and Culprits are as in [assess.Health], with those that its message points to. Makes adds to its Makes.
	DependsOn, Culprits, Makes assess.Refs
	// Task is true of a Pod that is meant to finish.
	Task bool
	// AdvancedAt is when a Progressing object last made progress, or zero. It is not stuck for a while after.
	AdvancedAt time.Time
	// RecheckAt is when time alone may change the facts, or zero.
	RecheckAt time.Time
}

// Describe gives an object's facts.
func Describe(obj *assess.Object, health assess.Health, env assess.Env) (facts Facts) {
	o := newObject(obj, env)
	facts.Traits = traitsOf(o, health)
	if o.is(kindPod) {
		facts.Ports, facts.Task = namedPorts(o), !isServer(o)
		if end := evictionForgottenAt(o, health, facts.Traits); env.Now.Before(end) {
			facts.Traits, facts.RecheckAt = facts.Traits|assess.Evicted, end
		}
	}
	if health.Status == assess.Progressing {
		facts.addProgress(o, health)
	}
	if health.Status.Rank() >= assess.Progressing.Rank() {
		facts.Severity = severity(o, health, facts.Traits)
		facts.addDependencies(o, health)
		facts.Traits |= when(health.External || o.is(kindPod) && (health.Cause != assess.Ref{} || facts.DependsOn+facts.Culprits != ""), assess.External)
	}
	return facts
}

func traitsOf(o *object, health assess.Health) (traits assess.Traits) {
	obj := o.Object
	switch assess.GroupKind(obj.Group, obj.Kind) {
	case kindPod:
		traits = podTraits(o, health)
	case kindNode:
		ready := o.conditions().Get("Ready")
		traits = when(ready.IsTrue(), assess.Ready) | when(ready.Status == "Unknown", assess.Unreachable)
	case kindService:
		traits = when(hasHadPods(o), assess.HadPods)
	case kindClaim:
		traits = when(o.status.get("phase").text() == "Bound", assess.Ready)
	case kindJob:
		_, finished := o.conditions().FirstTrue("Complete", "Failed", "FailureTarget")
		traits = when(finished, assess.Finished|assess.Idle) | when(o.spec.get("suspend").flag() || hasNoParallelism(o), assess.Idle)
	case kindDaemonSet:
		traits = when(o.status.get("desiredNumberScheduled").count(1) == 0, assess.Idle)
	case kindReplicaSet:
		traits = when(isScaledToZero(obj), assess.Idle) | when(health.Status != assess.Healthy && isOldReplicaSet(o), assess.History)
	default:
		traits = when(isScaledToZero(obj), assess.Idle) | when(isFinishedTask(obj, health), assess.Finished) |
			when(health.Status != assess.Healthy && isInactiveRevision(obj), assess.History)
	}
	if IsWorkload(obj) {
		traits |= when(!traits.Has(assess.Idle) && (health.Status == assess.Healthy || hasAvailablePod(o)), assess.Serving)
	}
	// A task with no owner is not replaced by a later run, so its result still counts.
	return traits | when(traits.Has(assess.Finished) && o.isOwned(), assess.History) |
		when(obj.IsDeleting(), assess.Terminating)
}

func when(holds bool, traits assess.Traits) assess.Traits {
	if holds {
		return traits
	}
	return 0
}

func podTraits(o *object, health assess.Health) assess.Traits {
	phase, conditions := o.status.get("phase").text(), o.Status.Get("conditions")
	ready := assess.FindCondition(conditions, "Ready")
	switch {
	case phase == "Succeeded":
		return assess.Finished
	case phase == "Failed":
		evicted := o.status.get("reason").text() == "Evicted" || assess.FindCondition(conditions, "DisruptionTarget").IsTrue()
		return assess.Finished | when(evicted, assess.History)
	case ready.IsTrue():
		return assess.Ready | when(canServe(o, health), assess.Serving)
	}
	// The kubelet writes Ready=False as it takes a pod on, and only readiness moves that time.
	const firstReport = 5 * time.Second
	began := clock.Latest(o.status.get("startTime").time(), o.Created())
	neverReady := !ready.Changed().IsZero() && ready.Changed().Before(began.Add(firstReport))
	return when(neverReady || ready.Status == "" || phase != "Running", assess.Starting)
}

// canServe is asked of a pod that says it is ready.
func canServe(o *object, health assess.Health) bool {
	switch health.Reason {
	case reasonNodeNotReady:
		return false
	case reasonOOMKilled, reasonEvictionLoop: // it serves between failures, if they are far apart
		return !slices.ContainsFunc(readContainers(o), func(c container) bool { return o.env.Now.Before(c.stableAt()) })
	}
	return health.Status != assess.Degraded || health.Reason == assess.ReasonInvalidProbes
}

func isScaledToZero(obj *assess.Object) bool { return obj.Spec.Get("replicas").Raw == "0" }

// isOldReplicaSet reports whether a ReplicaSet's Deployment has moved on to another.
func isOldReplicaSet(o *object) bool {
	deployment, found := o.owner("Deployment")
	return found && IsSuperseded(o.Object, deployment)
}

// isInactiveRevision knows how Knative and Crossplane mark a revision that is only kept for a rollback.
func isInactiveRevision(obj *assess.Object) bool {
	return strings.HasSuffix(obj.Kind, "Revision") &&
		(obj.Label("serving.knative.dev/routingState") == "reserve" || obj.Spec.Get("desiredState").Str == "Inactive")
}

var (
	taskSuffixes = []string{
		"Job", "JobSet", "Run", "Task", "Workflow", "Build", "Backup", "Restore", "Snapshot", "Experiment", "Promotion",
		"CertificateRequest", "Order",
	}
	endFields = []string{"completionTime", "completionTimestamp", "completedAt", "finishedAt", "stoppedAt", "endTime", "terminationTime"}
)

// isFinishedTask recognises an operator's object that ran once and is over: it says when it ended,
// or it is named as a task and has failed.
func isFinishedTask(obj *assess.Object, health assess.Health) bool {
	if health.Status != assess.Degraded && health.Status != assess.Unknown {
		return false // only a bad result needs to be told apart
	}
	for key, value := range obj.Status.ForEach {
		if slices.Contains(endFields, key.Str) && !assess.ParseTime(value.Str).IsZero() {
			return true
		}
	}
	return health.Cause == assess.Ref{} && isNamedAsTask(obj)
}

// isNamedAsTask recognises an operator's object that runs once.
func isNamedAsTask(obj *assess.Object) bool {
	repeats := text.ContainsAny(obj.Kind, "Cron", "Scheduled", "Scaled")
	return !repeats && cmp.Or(obj.Spec.Get("schedule").Raw, obj.Spec.Get("replicas").Raw) == "" &&
		slices.ContainsFunc(taskSuffixes, func(suffix string) bool { return strings.HasSuffix(obj.Kind, suffix) })
}
