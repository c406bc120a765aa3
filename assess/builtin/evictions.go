package builtin

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/clock"
)

const (
	reasonEvictionLoop = "EvictionLoop"
	// evictionMemory is how long an eviction counts towards a loop, and minEvictions how many make one.
	evictionMemory = time.Hour
	minEvictions   = 3
)

// isEviction is true of a reason for which a kubelet evicts or refuses a pod. A Node that shuts down gives others.
func isEviction(reason string) bool {
	return strings.HasPrefix(reason, "OutOf") || strings.HasSuffix(reason, "AffinityError") || strings.HasSuffix(reason, "AlignmentError") ||
		slices.Contains([]string{
			"Evicted", "UnexpectedAdmissionError", "NodeAffinity", "NodePorts", "TaintToleration", "SysctlForbidden", "AppArmor",
			"PodOSNotSupported", "PodOSSelectorNodeLabelDoesNotMatch", "InvalidNodeInfo", "VolumeAttachmentLimitExceeded",
		}, reason)
}

// evictionForgottenAt is zero for a pod that was neither evicted nor refused.
func evictionForgottenAt(pod *object, health assess.Health, traits assess.Traits) time.Time {
	if !traits.Has(assess.Finished) || !isEviction(health.Reason) && !isEviction(pod.status.get("reason").text()) {
		return time.Time{}
	}
	return failedAt(pod).Add(evictionMemory)
}

// gracefulEviction is for a server that has Succeeded. If it was evicted and stopped in good order, only an Event tells.
func gracefulEviction(pod *object) (assess.Health, bool) {
	if !pod.isOwned() || !isServer(pod) {
		return assess.Health{}, false
	}
	event, found := assess.LatestEvent(pod.env.Warnings(), time.Time{}, hasReason("Evicted"))
	return since(failure(event.Reason, "%s", assess.Join(event.Reason, tidy(event.Message))), failedAt(pod)), found
}

// evictions are those of one workload, or of one pod's name.
type evictions struct {
	count       int
	first, last time.Time
	// message is of the last, and cause is that pod if it is still there.
	message string
	cause   assess.Ref
	// unreplaced says that no pod has served in their place yet.
	unreplaced bool
}

// judge is Degraded until a replacement has lasted twice as long as the evicted pods did on average.
func (e evictions) judge(now time.Time) (assess.Health, bool) {
	if e.count < minEvictions {
		return assess.Health{}, false
	}
	health := failure(reasonEvictionLoop, "%s", assess.Sentences(e.message, fmt.Sprintf("%d pods were evicted or refused in the last hour", e.count)))
	end := e.last.Add(max(2*e.last.Sub(e.first)/time.Duration(e.count-1), minStableRun))
	if forgotten := e.first.Add(evictionMemory); now.Before(forgotten) {
		health = health.RecheckBy(forgotten)
	}
	if now.Before(end) {
		health = health.RecheckBy(end)
	}
	return since(health, e.first), now.Before(end) || e.unreplaced
}

// add counts an Event, if it is recent. They come newest first.
func (e *evictions) add(event assess.Event, now time.Time) {
	if now.Before(event.Last.Add(evictionMemory)) {
		if e.count == 0 {
			e.message = assess.Join(event.Reason, tidy(event.Message))
		}
		e.count, e.first, e.last = e.count+1, clock.Earliest(e.first, event.Last), clock.Latest(e.last, event.Last)
	}
}

// withEvictions replaces a health that is not Degraded already, if the evictions make a loop.
func withEvictions(o *object, own assess.Health, e evictions) assess.Health {
	loop, found := e.judge(o.env.Now)
	if !found || own.Status == assess.Degraded {
		return own
	}
	loop.Cause = e.cause
	return loop.RecheckBy(own.RecheckAt)
}

// evictedPods goes by the failed pods that a ReplicaSet or a Job leaves behind. It gives none for
// so few that one bad moment on a Node would explain them.
func evictedPods(o *object, desired int64) evictions {
	pods := tallies(o.env.Owned(kindPod)).without(assess.Terminating)
	evicted, serving := pods.with(assess.Evicted), pods.with(assess.Serving)
	newest := evicted.newest()
	e := evictions{count: evicted.count(), first: evicted.oldest().Since, last: newest.Since, message: newest.Message, cause: newest.Ref}
	if count := int64(e.count); desired == 0 || count <= desired && (2*count < desired || e.last.Sub(e.first) < assess.LongGrace) {
		return evictions{}
	}
	e.unreplaced = int64(serving.count()) < desired && serving.newest().Since.Before(e.last)
	return e
}

// evictedPredecessors is for a StatefulSet's pod. Those that failed before it are deleted, but their Events have its name.
func evictedPredecessors(pod *object) (e evictions) {
	if pod.env.Now.Sub(pod.Created()) < evictionMemory && pod.Label("statefulset.kubernetes.io/pod-name") != "" {
		for _, event := range pod.env.FormerWarnings() {
			if isEviction(event.Reason) {
				e.add(event, pod.env.Now)
			}
		}
	}
	return e
}

// evictedDaemons gives the latest loop on one Node. A DaemonSet deletes each failed pod, and says in an Event where it was.
func evictedDaemons(o *object) (latest evictions) {
	byNode := map[string]evictions{}
	for _, event := range o.env.Warnings() {
		if _, node, found := strings.Cut(event.Message, " on node "); found && event.Reason == "FailedDaemonPod" {
			e := byNode[node]
			e.add(event, o.env.Now)
			if byNode[node] = e; e.count >= minEvictions && !e.last.Before(latest.last) {
				latest = e
			}
		}
	}
	return latest
}
