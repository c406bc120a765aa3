package diagnosis

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/text"
)

// findContainerFaults goes through every container of an unwell pod, since its verdict tells of only one.
func findContainerFaults(_ context.Context, q *inquiry) {
	if !q.podIsUnwell() || q.findEviction() {
		return
	}
	q.findMountFaults()
	q.findSandboxOutOfMemory()
	for _, c := range containersOf(q.pod) {
		_ = q.findImageFault(c) || q.findMissingReference(c) || q.findOutOfMemory(c) || q.findStartFault(c) || q.findHookFault(c) || q.findProbeFaults(c)
	}
}

func (q *inquiry) podIsUnwell() bool { return q.pod != nil && q.isUnwell(q.pod.Ref()) }

func (q *inquiry) isUnwell(ref assess.Ref) bool {
	return q.Graph.Relative(ref).Status.Rank() >= assess.Progressing.Rank()
}

// reportOfContainer adds a finding about a field of one of the pod's containers. It gives true, for a finder to return.
func (q *inquiry) reportOfContainer(c container, field, format string, args ...any) bool {
	q.reportOfPod(c.field(field), format, args...)
	return true
}

// mayGetPod allows the pod's env values, commands and arguments.
func (q *inquiry) mayGetPod() bool { return q.mayGet(q.pod.Ref()) }

// podWarnings gives the pod's Warning Events that have one of some reasons, newest first.
func (q *inquiry) podWarnings(reasons ...string) []assess.Event {
	return slices.DeleteFunc(q.Graph.Edges(q.pod.Ref()).Warnings, func(event assess.Event) bool { return !slices.Contains(reasons, event.Reason) })
}

// A run is one that has ended.
type run struct {
	code              int64
	reason, message   string
	started, finished time.Time
}

func (r run) lasted() time.Duration { return r.finished.Sub(r.started) }

// exitOfGo is how a Go program that is a container's first process ends at once, if it does not handle SIGTERM.
const exitOfGo = 2

func (r run) wasSignalled() bool {
	const sigkill, sigterm = 128 + 9, 128 + 15
	return r.code == sigkill || r.code == sigterm
}

// lastFailure gives a container's last run, unless that ended as it should, or the present one has long outlasted it.
func (q *inquiry) lastFailure(c container) (run, bool) {
	const steady = 10 * time.Minute
	exit := c.lastExit()
	last := run{
		code: exit.Get("exitCode").Int(), reason: exit.Get("reason").Str, message: exit.Get("message").Str,
		started: assess.ParseTime(exit.Get("startedAt").Str), finished: assess.ParseTime(exit.Get("finishedAt").Str),
	}
	if last.started.Unix() <= 0 { // it never ran
		last.started = last.finished
	}
	policy := q.pod.Spec.Get("restartPolicy").Str
	completed := last.code == 0 && (c.runsOnce() || policy == "Never" || policy == "OnFailure")
	recovered := c.running() && (q.now.Sub(last.finished) > max(2*last.lasted(), steady) || c.ready() && c.restarts() < 2)
	stopped := q.pod.IsDeleting() && c.status.Get("state.terminated").Exists()
	return last, exit.Exists() && !completed && !recovered && !stopped
}

// hasAny reports whether a message has any of some signs, which are in lower case.
func hasAny(message string, signs ...string) bool {
	return text.ContainsAny(strings.ToLower(message), signs...)
}

// pathWhere gives the path of the first value below a root that matches, or "". It names a list's
// items by their name, or else by their index. matches is given the path so far.
func pathWhere(root gjson.Result, path string, matches func(path string, value gjson.Result) bool) string {
	if matches(path, root) {
		return path
	}
	if root.Type != gjson.JSON {
		return ""
	}
	for key, value := range root.ForEach {
		step := "." + key.Str
		if name := value.Get("name").Str; root.IsArray() && name != "" {
			step = "[" + name + "]"
		} else if root.IsArray() {
			step = "[" + key.String() + "]"
		}
		if found := pathWhere(value, path+step, matches); found != "" {
			return found
		}
	}
	return ""
}
