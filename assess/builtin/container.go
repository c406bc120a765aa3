package builtin

import (
	"fmt"
	"strings"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/text"
)

// container is the status of an init, sidecar or ordinary container.
type container struct {
	pod                     *object
	name                    string
	init, ready             bool
	status                  field
	restarts                int64
	waiting, waitingMessage string
	running                 field
	exit, lastExit          field
}

// readContainers leaves out ephemeral containers: a debugger that fails does the pod no harm.
func readContainers(o *object) (list []container) {
	for _, key := range []string{"initContainerStatuses", "containerStatuses"} {
		for item := range o.status.get(key).items {
			state := item.get("state")
			waiting := state.get("waiting")
			list = append(list, container{
				pod:            o,
				name:           item.get("name").text(),
				init:           key == "initContainerStatuses",
				ready:          item.get("ready").flag(),
				status:         item,
				restarts:       item.get("restartCount").count(0),
				waiting:        waiting.get("reason").text(),
				waitingMessage: waiting.get("message").text(),
				running:        state.get("running"),
				exit:           state.get("terminated"),
				lastExit:       item.get("lastState").get("terminated"),
			})
		}
	}
	return list
}

func (c container) title() string {
	if c.init {
		return "init container " + c.name
	}
	return "container " + c.name
}

// failure reads "headline: container app", then detail, then ": cause".
func (c container) failure(reason, headline, detail, cause string) assess.Health {
	named := assess.Join(headline, c.title())
	health := failure(reason, "%s", assess.Join(named+detail, cause))
	health.InsertAt = len(named)
	return health
}

func (c container) spec() field {
	key := "containers"
	if c.init {
		key = "initContainers"
	}
	for spec := range c.pod.spec.get(key).items {
		if spec.get("name").text() == c.name {
			return spec
		}
	}
	return field{object: c.pod}
}

func (c container) started() time.Time { return c.running.get("startedAt").time() }

// wasReady reports whether the pod has been ready during the container's present run, by when its Ready condition last changed.
func (c container) wasReady(changed time.Time) bool {
	return !c.started().IsZero() && changed.After(c.started())
}

// runsOnce is true of an init container that is no sidecar.
func (c container) runsOnce() bool { return c.init && c.spec().get("restartPolicy").text() != "Always" }

// mustNotFail is false for a container whose retries are how a task makes progress. Its Job decides
// when it has failed.
func (c container) mustNotFail() bool {
	if policy := c.spec().get("restartPolicy").text(); policy != "" && !c.runsOnce() {
		return policy == "Always"
	}
	return isServer(c.pod)
}

// overloadSigns are in the messages of a kubelet or runtime that is only busy, and will try again.
var overloadSigns = []string{"failed to sync", "QPS exceeded", "context deadline exceeded", "is reserved for"}

// cannotStart judges a container that has failed to be pulled or created since a time.
func (c container) cannotStart(began time.Time) (assess.Health, bool) {
	health, failed := c.startFailure()
	health.Since = began
	if !failed {
		return health, false
	}
	overloaded := text.ContainsAny(c.waitingMessage, overloadSigns...)
	if overloaded {
		health = health.DegradedAfter(assess.ShortGrace, c.pod.env.Now)
	}
	if health.Culprits == "" && (overloaded || nodeFault.MatchString(c.waitingMessage)) {
		health = blamingNode(c.pod, health)
	}
	return awaitingMaker(c.pod, health, c.waitingMessage), true
}

// awaitingMaker gives a pod time if what it lacks is about to be made by an operator's object.
func awaitingMaker(pod *object, health assess.Health, message string) assess.Health {
	lacked, found := Lacked(pod.Namespace, message)
	if !found {
		return health
	}
	maker, found := pod.env.Maker(lacked)
	if !found || isDegraded(maker) {
		return health
	}
	if isProgressing(maker) {
		health = since(health, maker.Since)
	}
	return health.DegradedAfter(assess.ShortGrace, pod.env.Now)
}

func (c container) startFailure() (assess.Health, bool) {
	switch {
	case c.waiting == "CrashLoopBackOff", (c.waiting == "RunContainerError" || c.waiting == "PostStartHookError") && c.lastExit.present():
		return assess.Health{}, false // its last exit says more
	case text.ContainsAny(c.waiting, "Image", "Registry", "Signature"):
		image := c.spec().get("image").text()
		if image == "" {
			image = c.status.get("image").text()
		}
		health := c.failure(c.waiting, qualified(c.waiting, image), "", tidy(c.waitingMessage))
		if c.waiting == "ErrImagePull" {
			health.Reason = "ImagePullBackOff" // the kubelet goes back and forth between the two
		}
		return c.blamingPull(health, image), true
	case text.ContainsAny(c.waiting, "Err", "Invalid", "BackOff", "Failed", "Rejected", "Unavailable"):
		health := failure(c.waiting, "%s, in %s", assess.Join(c.waiting, tidy(c.waitingMessage)), c.title())
		health.InsertAt = len(health.Message)
		return health, true
	}
	return assess.Health{}, false
}

func qualified(headline, detail string) string {
	if detail == "" {
		return headline
	}
	return fmt.Sprintf("%s (%s)", headline, detail)
}

// warning finds an Event about the container that has a reason, and a message that starts in some way.
func (c container) warning(after time.Time, reason, prefix string) (assess.Event, bool) {
	return c.pod.warning(after, func(event assess.Event) bool {
		return event.Reason == reason && strings.HasPrefix(event.Message, prefix) &&
			(event.FieldPath == "" || strings.HasSuffix(event.FieldPath, "{"+c.name+"}"))
	})
}

// failingProbe finds the Event that tells of a failed probe of one role, such as Liveness.
func (c container) failingProbe(role string, after time.Time) (assess.Event, bool) {
	return c.warning(after, "Unhealthy", role+" probe")
}

// probeFailure words an Event of a failed probe.
func (c container) probeFailure(role, detail string, event assess.Event) assess.Health {
	_, cause, _ := strings.Cut(tidy(event.Message), ": ")
	return untilExpired(c.failure(role+"ProbeFailed", role+" probe failed", detail, cause), event)
}

// unready explains a container that runs and is not ready.
func (c container) unready(podUnreadySince time.Time) (assess.Health, bool) {
	if c.ready || !c.running.present() || c.runsOnce() {
		return assess.Health{}, false
	}
	// A startup probe has a deadline of its own, at which the kubelet restarts the container.
	if c.awaitsStartup() {
		return namedWait(reasonStarting, "Waiting for the startup probe of %s", c.title()), true
	}
	event, told := c.failingProbe("Readiness", c.started())
	if !told && !c.spec().get("readinessProbe").present() {
		return assess.Health{}, false
	}
	due := c.readinessDue(podUnreadySince)
	health := since(c.probeFailure("Readiness", "", event), due, podUnreadySince).DegradedAfter(assess.LongGrace, c.pod.env.Now)
	if !told && health.Status == assess.Progressing && !c.wasReady(podUnreadySince) {
		return namedWait(reasonStarting, "Waiting for the readiness probe of %s", c.title()).RecheckBy(health.RecheckAt), true
	}
	return health, true
}
