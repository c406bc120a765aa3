package diagnosis

import (
	"time"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/assess"
)

// A run is one life of a container, which has ended.
type run struct {
	code              int64
	reason, message   string
	started, finished time.Time
}

// readRun reads a container's terminated state.
func readRun(terminated gjson.Result) run {
	r := run{
		code: terminated.Get("exitCode").Int(), reason: terminated.Get("reason").Str, message: terminated.Get("message").Str,
		started: assess.ParseTime(terminated.Get("startedAt").Str), finished: assess.ParseTime(terminated.Get("finishedAt").Str),
	}
	if r.started.IsZero() { // it never ran
		r.started = r.finished
	}
	return r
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
	last := readRun(exit)
	policy := q.pod.Spec.Get("restartPolicy").Str
	completed := last.code == 0 && (c.runsOnce() || policy == "Never" || policy == "OnFailure")
	recovered := c.running() && (q.now.Sub(last.finished) > max(2*last.lasted(), steady) || c.ready() && c.restarts() < 2)
	stopped := q.pod.IsDeleting() && c.status.Get("state.terminated").Exists()
	return last, exit.Exists() && !completed && !recovered && !stopped
}

func (q *inquiry) hasFailed(c container) bool {
	_, failed := q.lastFailure(c)
	return failed
}
