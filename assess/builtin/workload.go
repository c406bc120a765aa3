package builtin

import (
	"cmp"
	"regexp"
	"time"

	"github.com/vitals/vitals/assess"
)

// withPods adds its pods' trouble to a workload's own health. desired is how many pods it wants.
func withPods(o *object, own assess.Health, desired int64) assess.Health {
	pods := tallies(o.env.Owned(kindPod)).ignoringInvalidProbes().without(assess.History).where(func(pod assess.Relative) bool {
		return !pod.Traits.Has(assess.Finished) || pod.Traits.Has(assess.Terminating)
	})
	live := pods.without(assess.Terminating)
	// A pod that cannot finish terminating matters only until it is replaced.
	if int64(live.count()) >= desired {
		pods = live
	}
	// The controller's counts include a pod that is ready between two crashes, and can lag.
	lacksPods := int64(live.count()-live.where(isUnreliable).count()) < desired
	settled := own.Status == assess.Healthy
	if settled {
		pods = pods.where(func(pod assess.Relative) bool {
			return lacksPods && (isUnreliable(pod) || pod.Traits.Has(assess.Ready))
		})
	}
	if cause, found := pods.trouble(max(live.count(), int(desired))); found {
		if cause.Status == assess.Progressing && desired > 0 && haveAllTurnedUnready(live) {
			cause = since(cause, live.newest().Since).DegradedAfter(minOutage, o.env.Now)
		}
		return explained(own, cause)
	}
	if settled {
		return since(own, live.newest().Since)
	}
	if own.Status == assess.Progressing && own.Since.IsZero() { // only its pods say how long it has waited for them
		return since(own, live.where(isProgressing).oldest().Since)
	}
	return own
}

// minOutage is how long a workload that has served may have no ready pod. One pod's own grace is longer.
const minOutage = time.Minute

func haveAllTurnedUnready(live tallies) bool {
	return len(live) > 0 && len(live.with(assess.Ready|assess.Starting|assess.Waiting)) == 0 &&
		len(live.where(isUnreliable)) == 0
}

// hasAvailablePod goes by a workload's pods where it can, since its counts include one that is ready
// between two crashes or on a dead Node.
func hasAvailablePod(o *object) bool {
	owned := tallies(o.env.Owned(kindPod, kindReplicaSet)).without(assess.Terminating | assess.Finished | assess.Idle)
	if len(owned.with(assess.Serving)) > 0 {
		return true
	}
	counted := cmp.Or(o.Status.Get("availableReplicas").Int(), o.Status.Get("numberAvailable").Int(), o.Status.Get("readyReplicas").Int())
	if pods := owned.where(isPod); len(pods) > 0 {
		return counted > int64(pods.count()) // files may hold only some of them
	}
	return len(owned) == 0 && counted > 0
}

// forbiddenPods finds a refusal that waiting does not mend, unlike a full quota or a service account that is yet to be made.
var forbiddenPods = regexp.MustCompile(`violates PodSecurity|is invalid|denied (?:the )?request`)

// refusal judges a ReplicaFailure condition.
func refusal(o *object, refused assess.Condition) assess.Health {
	if forbiddenPods.MatchString(refused.Message) {
		return reported(refused)
	}
	return reported(refused).DegradedAfter(assess.ShortGrace, o.env.Now)
}

// isUnreliable is true of a pod that is failing or restarting, even if it is ready just now.
func isUnreliable(pod assess.Relative) bool {
	return isDegraded(pod) || pod.Reason == reasonRestarting || pod.Reason == reasonOOMKilled
}

// withRefusedPods explains a workload that has too few pods, and no condition in which to say why.
func withRefusedPods(o *object, own assess.Health, existing, desired int64) assess.Health {
	if existing >= desired || own.Status != assess.Progressing {
		return own
	}
	// Each change to a pod brings another try, so an Event from before the last is out of date.
	pods := tallies(o.env.Owned(kindPod)).without(assess.Terminating)
	event, refused := o.warning(o.Created(), hasReason("FailedCreate"))
	if !refused || !event.Last.IsZero() && event.Last.Before(pods.newest().Since) {
		return own
	}
	return o.obstacle(event).RecheckBy(own.RecheckAt)
}
