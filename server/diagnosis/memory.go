package diagnosis

import (
	"slices"
	"strings"

	"github.com/vitals/vitals/internal/text"
)

// tooLittleToStart is how runtimes say that a memory limit does not even hold their own first process.
var tooLittleToStart = []string{"oom-killed", "memory limit too low", "minimum memory limit", "memory limit could be too low", "unable to set memory limit"}

// findOutOfMemory gives the limit that a container hit.
func (q *inquiry) findOutOfMemory(c container) bool {
	const field = "resources.limits.memory"
	last, failed := q.lastFailure(c)
	_, message := c.waiting()
	limit, podLimit := c.spec.Get(field).String(), q.pod.Spec.Get(field).String()
	switch {
	case limit != "" && (hasAny(message, tooLittleToStart...) || failed && last.lasted() == 0 && hasAny(last.message, tooLittleToStart...)):
		return q.reportLimitTooLowToStart(c)
	case !failed || last.reason != "OOMKilled":
		return false
	case limit != "":
		return q.reportOfContainer(c, field, "The memory limit of %s is %s, and it was OOMKilled for using more%s", c, limit, q.memoryLimitNote(c))
	case podLimit != "":
		q.reportOfPod(field, "The memory limit of the pod is %s, and %s was OOMKilled under it", podLimit, c)
		return true
	}
	request := "no memory request"
	if given := c.spec.Get("resources.requests.memory"); given.Exists() {
		request = "a memory request of " + given.String()
	}
	return q.reportOfContainer(c, "resources.requests.memory", "The %s has no memory limit and %s, and was OOMKilled when its Node ran out of memory", c, request)
}

func (q *inquiry) reportLimitTooLowToStart(c container) bool {
	return q.reportOfContainer(c, "resources.limits.memory", "The memory limit of %s is %s, which is too low even to start: it was OOM-killed at init%s",
		c, c.spec.Get("resources.limits.memory"), q.memoryLimitNote(c))
}

// memoryLimitNote tells of a limit that is not what its author may think.
func (q *inquiry) memoryLimitNote(c container) string {
	if strings.HasSuffix(c.spec.Get("resources.limits.memory").Str, "m") {
		return ". The suffix m means thousandths of a byte; Mi means mebibytes"
	}
	for set := range strings.SplitSeq(q.pod.Annotation("kubernetes.io/limit-ranger"), ";") {
		if strings.Contains(set, "memory") && strings.HasSuffix(set, " limit for "+c.String()) {
			return ". That limit is the default of a LimitRange"
		}
	}
	return ""
}

// findSandboxOutOfMemory is for a pod whose limits add up to less than its sandbox needs.
func (q *inquiry) findSandboxOutOfMemory() {
	if events := q.podWarnings("FailedCreatePodSandBox"); len(events) == 0 || !hasAny(events[0].Message, tooLittleToStart...) || !q.awaitsSetup() {
		return
	}
	for _, c := range containersOf(q.pod) {
		if !c.runsOnce() && c.spec.Get("resources.limits.memory").Exists() {
			q.reportLimitTooLowToStart(c)
		}
	}
}

// awaitsSetup is true of a pod that is still without its volumes or its sandbox.
func (q *inquiry) awaitsSetup() bool {
	return !slices.ContainsFunc(containersOf(q.pod), func(c container) bool {
		reason, _ := c.waiting()
		return c.status.Exists() && reason != "ContainerCreating" && reason != "PodInitializing"
	})
}

// What the kubelet says when it evicts a pod.
var (
	overPodStorage       = text.LazyRegexp(`exceeds the total limit of containers (\w+)`)
	overContainerStorage = text.LazyRegexp(`Container (\S+) exceeded its local ephemeral storage limit "(\w+)"`)
	overEmptyDir         = text.LazyRegexp(`EmptyDir volume "([^"]+)" exceeds the limit "(\w+)"`)
	nodeWasLow           = text.LazyRegexp(`low on resource: ([-\w]+)`)
	overRequest          = text.LazyRegexp(`Container (\S+) was using (\w+), (?:request is|which exceeds its request of) (\w+)`)
)

// findEviction gives the limit or the request that an evicted pod went over. It reports whether the
// pod was evicted, since how its containers ended then means nothing.
func (q *inquiry) findEviction() bool {
	const storageLimit = "resources.limits.ephemeral-storage"
	message := q.evictionMessage()
	if message == "" {
		return false
	}
	if over := overEmptyDir().FindStringSubmatch(message); over != nil {
		q.reportOfPod("volumes["+over[1]+"].emptyDir.sizeLimit", "The sizeLimit of the emptyDir volume %s is %s, and the pod was evicted for using more", over[1], over[2])
	}
	total, single, low := overPodStorage().FindStringSubmatch(message), overContainerStorage().FindStringSubmatch(message), nodeWasLow().FindStringSubmatch(message)
	if total != nil {
		field := "containers"
		if all := containersOf(q.pod); len(all) == 1 {
			field = all[0].field(storageLimit)
		}
		q.reportOfPod(field, "The ephemeral-storage limit of the pod's containers is %s in all, and the pod was evicted for using more", total[1])
	}
	for _, c := range containersOf(q.pod) {
		if single != nil && single[1] == c.name {
			q.reportOfContainer(c, storageLimit, "The ephemeral-storage limit of %s is %s, and the pod was evicted when it used more", c, single[2])
		}
		for _, over := range overRequest().FindAllStringSubmatch(message, -1) {
			if low != nil && over[1] == c.name {
				q.reportOfContainer(c, "resources.requests."+low[1], "The %s request of %s is %s, and it was using %s when its Node ran low and evicted the pod", low[1], c, over[3], over[2])
			}
		}
	}
	return true
}

// evictionMessage is "" for a pod that its kubelet has not evicted. If it stopped in good order, only an Event tells.
func (q *inquiry) evictionMessage() string {
	if q.pod.Status.Get("reason").Str == "Evicted" {
		return q.pod.Status.Get("message").Str
	}
	if events := q.podWarnings("Evicted"); len(events) > 0 {
		return events[0].Message
	}
	return ""
}
