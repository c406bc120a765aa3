package builtin

import (
	"github.com/vitals/vitals/assess"
)

// replicas are the pod counts that Deployments, StatefulSets and ReplicaSets share.
type replicas struct {
	desired, existing, updated, ready, available int64
}

func readReplicas(o *object) replicas {
	return replicas{
		desired:   o.spec.get("replicas").count(1),
		existing:  o.status.get("replicas").count(0),
		updated:   o.status.get("updatedReplicas").count(0),
		ready:     o.status.get("readyReplicas").count(0),
		available: o.status.get("availableReplicas").count(0),
	}
}

func (r replicas) settled() assess.Health {
	if r.desired == 0 {
		return verdict(assess.Healthy, "Scaled to zero")
	}
	return verdict(assess.Healthy, "%d of %d replicas are available", r.desired, r.desired)
}

const reasonOverdue = "ProgressDeadlineExceeded"

func deployment(o *object) assess.Health {
	own := deploymentStatus(o)
	replicaSets := tallies(o.env.Owned(kindReplicaSet))
	// In files that lack its ReplicaSets, it owns their pods.
	if len(replicaSets) == 0 && len(o.env.Owned(kindReplicaSet, kindPod)) > 0 {
		if health := withReplicas(o, own, readReplicas(o).desired); own.Status != assess.Suspended || health.Status == assess.Degraded {
			return health
		}
	}
	current := replicaSets.without(assess.History | assess.Terminating)
	if own.Status == assess.Suspended {
		current = current.where(isDegraded)
	}
	switch cause, found := current.trouble(0); {
	case found && cause.Message != own.Message:
		pods := readReplicas(o)
		if pods.existing > pods.updated {
			cause = amongNewPods(cause)
		}
		health := explained(own, cause)
		// The deadline is shorter than the time that its pods' spec allows. For an init container, it is that time.
		if own.Reason == reasonOverdue && cause.Waiting && cause.Reason != reasonInitializing && (pods.existing == pods.updated || hasAvailablePod(o)) {
			health.Severity = assess.Info
		}
		return health
	case own.Status == assess.Healthy:
		return since(own, current.without(assess.Idle).newest().Since)
	case own.Status == assess.Progressing && o.conditions().Get("Progressing").Reason == "NewReplicaSetAvailable":
		return since(own, current.where(isProgressing).oldest().Since) // a scale-up touches no condition
	}
	return own
}

func deploymentStatus(o *object) assess.Health {
	pods, conditions := readReplicas(o), o.conditions()
	progressing, available := conditions.Get("Progressing"), conditions.Get("Available")

	waiting, unobserved := o.unobserved()
	overdue := progressing.IsFalse() || progressing.Reason == reasonOverdue
	switch refused := conditions.Get("ReplicaFailure"); {
	case o.spec.get("paused").flag():
		return since(verdict(assess.Suspended, "Deployment is paused"), progressing.Changed())
	case progressing.IsFalse() && progressing.Reason == "ReplicaSetCreateError": // which leaves observedGeneration behind
		return reported(progressing)
	case unobserved:
		return waiting
	case refused.IsTrue() && overdue:
		return reported(refused)
	case refused.IsTrue():
		return refusal(o, refused)
	case overdue:
		return progressing.As(assess.Degraded)
	}
	// Progressing stays True from one rollout to the next, so only its update time dates this one.
	health := since(pods.rollout(), progressing.Updated(), progressing.Changed(), available.Changed())
	if health.Status == assess.Progressing && progressing.Reason == "NewReplicaSetAvailable" && !available.IsFalse() {
		// No condition marks a few pods being added or lost after a rollout.
		return since(health, o.LastWrite)
	}
	return health
}

// rollout goes by counts, because Available can be True with no pod at all when maxUnavailable
// covers every replica.
func (r replicas) rollout() assess.Health {
	switch {
	case r.updated < r.desired:
		return verdict(assess.Progressing, "Rolling out: %d of %d replicas are updated", r.updated, r.desired)
	case r.existing > r.updated:
		return verdict(assess.Progressing, "Rolling out: %d of %d replicas are old", r.existing-r.updated, r.existing)
	case r.available < r.updated:
		return verdict(assess.Progressing, "%d of %d updated replicas are available", r.available, r.updated)
	}
	return r.settled()
}

func replicaSet(o *object) assess.Health {
	pods := readReplicas(o)
	own := replicaSetStatus(o, pods)
	if pods.desired == 0 && own.Status == assess.Healthy {
		return own // as most are, being kept only for a rollback
	}
	return withReplicas(o, own, pods.desired)
}

// withReplicas adds the trouble of a ReplicaSet's pods, and of those that were evicted before them.
func withReplicas(o *object, own assess.Health, desired int64) assess.Health {
	return withEvictions(o, withPods(o, own, desired), evictedPods(o, desired))
}

func replicaSetStatus(o *object, pods replicas) assess.Health {
	refused := o.conditions().Get("ReplicaFailure")
	if waiting, unobserved := o.unobserved(); unobserved {
		return waiting
	}
	switch {
	case refused.IsTrue():
		return refusal(o, refused)
	case pods.available < pods.desired:
		return verdict(assess.Progressing, "%d of %d replicas are available", pods.available, pods.desired)
	}
	return pods.settled()
}

func statefulSet(o *object) assess.Health {
	pods := readReplicas(o)
	return withRefusedPods(o, withPods(o, statefulSetStatus(o, pods), pods.desired), pods.existing, pods.desired)
}

func statefulSetStatus(o *object, pods replicas) assess.Health {
	strategy := o.spec.get("updateStrategy")
	onDelete := strategy.get("type").text() == "OnDelete"
	partition := strategy.get("rollingUpdate").get("partition")
	toUpdate := max(pods.desired-partition.count(0), 0)
	mustStayReady := o.spec.get("minReadySeconds").count(0) > 0
	revisionsDiffer := o.status.get("currentRevision").text() != o.status.get("updateRevision").text()

	if waiting, unobserved := o.unobserved(); unobserved {
		return waiting
	}
	switch {
	case pods.ready < pods.desired:
		return verdict(assess.Progressing, "%d of %d replicas are ready", pods.ready, pods.desired)
	case mustStayReady && pods.available < pods.desired:
		return verdict(assess.Progressing, "%d of %d replicas are available", pods.available, pods.desired)
	case pods.existing > pods.desired:
		return verdict(assess.Progressing, "Scaling down from %d to %d replicas", pods.existing, pods.desired)
	case onDelete || pods.desired == 0:
		return pods.settled()
	case (partition.present() || pods.updated > 0) && pods.updated < toUpdate, !partition.present() && revisionsDiffer:
		// During a rollback the two revisions are the same, and only the count shows the pods that are left.
		return verdict(assess.Progressing, "Rolling out: %d of %d replicas are updated", pods.updated, toUpdate)
	case revisionsDiffer && toUpdate < pods.desired:
		return verdict(assess.Healthy, "Rolled out up to the partition: %d of %d replicas are updated", pods.updated, pods.desired)
	}
	return pods.settled()
}

func daemonSet(o *object) assess.Health {
	desired, existing := o.status.get("desiredNumberScheduled").count(0), o.status.get("currentNumberScheduled").count(0)
	health := withRefusedPods(o, withPods(o, daemonSetStatus(o, desired), desired), existing, desired)
	return withEvictions(o, health, evictedDaemons(o))
}

func daemonSetStatus(o *object, desired int64) assess.Health {
	updated := o.status.get("updatedNumberScheduled").count(0)
	available := o.status.get("numberAvailable").count(0)
	onDelete := o.spec.get("updateStrategy").get("type").text() == "OnDelete"

	if waiting, unobserved := o.unobserved(); unobserved {
		return waiting
	}
	switch {
	case updated < desired && !onDelete:
		return verdict(assess.Progressing, "Rolling out: %d of %d pods are updated", updated, desired)
	case available < desired:
		return verdict(assess.Progressing, "%d of %d pods are available", available, desired)
	case desired == 0:
		return verdict(assess.Healthy, "No node is eligible to run a pod")
	}
	return verdict(assess.Healthy, "%d of %d pods are available", desired, desired)
}
