package builtin

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/text"
)

// An exit is the end of one run of a container.
type exit struct {
	code              int64
	reason, message   string
	started, finished time.Time
}

// latestExit gives the run that has just ended or, with none, the one before the present.
func (c container) latestExit() (exit, bool) {
	state := c.exit
	if !state.present() {
		state = c.lastExit
	}
	e := exit{
		code: state.get("exitCode").number(), reason: state.get("reason").text(), message: state.get("message").text(),
		started: state.get("startedAt").time(), finished: state.get("finishedAt").time(),
	}
	if e.started.Unix() <= 0 { // it never ran
		e.started = e.finished
	}
	return e, state.present()
}

// isClean is true of a run that may have ended by design, as a worker's does after its share of work.
func (e exit) isClean() bool { return e.code == 0 && e.ran() >= minStableRun }

func (e exit) ran() time.Duration { return e.finished.Sub(e.started) }

// describe says why a container exited. headline stands where nothing more exact is known.
func (c container) describe(last exit, headline string) assess.Health {
	var restarts string
	if c.restarts > 0 {
		restarts = ", " + text.Plural(c.restarts, "restart")
	}
	var code string
	if last != (exit{}) {
		code = fmt.Sprintf("exit code %d", last.code)
	}
	if last.reason == reasonOOMKilled {
		return c.failure(last.reason, last.reason, fmt.Sprintf("%s (%s, %s)", restarts, headline, code), "")
	}
	if event, killed := c.killedByHook(last); killed {
		return untilExpired(c.failure("PostStartHookError", "PostStart hook failed", restarts, hookFailure(event)), event)
	}
	if role, event, killed := c.killedByProbe(last); killed {
		return c.probeFailure(role, restarts, event)
	}
	return c.failure(headline, qualified(headline, code), restarts, terminationMessage(last.message))
}

// killedByHook finds the failure of a postStart hook, on which the kubelet stops a container.
func (c container) killedByHook(last exit) (assess.Event, bool) {
	if !c.spec().get("lifecycle").get("postStart").present() {
		return assess.Event{}, false
	}
	event, found := c.warning(last.explainedFrom(), "FailedPostStartHook", "")
	return event, found || c.waiting == "PostStartHookError"
}

// hookFailure is "" for a recent kubelet, whose Event leaves out the hook's output.
func hookFailure(event assess.Event) string {
	return strings.TrimPrefix(tidy(event.Message), "PostStartHook failed")
}

// explainedFrom is from when an Event may tell why a run ended. For a container that was told to stop
// that is any time, since the kubelet may have held back the latest.
func (e exit) explainedFrom() time.Time {
	const sigkill, sigterm = 137, 143
	if e.code == 0 || e.code == sigkill || e.code == sigterm {
		return time.Time{}
	}
	return e.started
}

// killedByProbe finds the probe whose failures made the kubelet stop a container.
func (c container) killedByProbe(last exit) (role string, event assess.Event, killed bool) {
	for _, role := range []string{"Liveness", "Startup"} {
		event, found := c.failingProbe(role, last.explainedFrom())
		// A probe also fails while a server starts or dies, but not for as long as it takes to be killed.
		probe := c.spec().get(strings.ToLower(role) + "Probe")
		if found && (!probe.present() || last.finished.IsZero() || last.ran() >= ProbePatience(probe.value)-time.Second) {
			return role, event, true
		}
	}
	return "", assess.Event{}, false
}

// ProbePatience is the soonest after a container's start that a probe can have failed often enough to kill it.
func ProbePatience(probe gjson.Result) time.Duration {
	period, failures := cmp.Or(probe.Get("periodSeconds").Int(), 10), cmp.Or(probe.Get("failureThreshold").Int(), 3)
	return time.Duration(min(probe.Get("initialDelaySeconds").Int()+period*(failures-1), math.MaxInt32)) * time.Second
}

// terminationMessage keeps the end of a termination message, which may be the tail of a log.
func terminationMessage(message string) string {
	const longest = 300
	message = tidy(message)
	if len(message) > longest {
		return "…" + strings.ToValidUTF8(message[len(message)-longest:], "")
	}
	return message
}
