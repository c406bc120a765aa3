package diagnosis

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/server/diagnosis/logline"
)

const (
	// logTimeout bounds all of a diagnosis' requests for logs, since a kubelet that is out of reach hangs them.
	logTimeout = 2 * time.Second
	// A container that runs again is still explained by a run that failed within recentFailure.
	recentFailure = 15 * time.Minute
	// A line explains failing probes only if it was logged at most probeDelay before they took effect.
	probeDelay = 5 * time.Minute
)

// Log gives only the log of an object's diagnosis, or nil. The caller answers for who may see it.
func (c Cluster) Log(ctx context.Context, ref assess.Ref, now time.Time) *client.Log {
	q := c.newInquiry(ref, Access{MayReadLog: FullAccess().MayReadLog}, now)
	if q.target != nil {
		findLog(ctx, q)
	}
	return q.Diagnosis.Log
}

// findLog gives the line that tells most, from the run that failed.
func findLog(ctx context.Context, q *inquiry) {
	pod := q.podToRead()
	if pod == nil || q.access.MayReadLog == nil {
		return
	}
	runs := failedRuns(pod, q.now)
	if len(runs) == 0 || !q.access.MayReadLog(pod.Ref()) {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, logTimeout)
	defer cancel()
	for _, run := range runs {
		log, err := q.Reader.Log(ctx, pod.Ref(), run.name, run.previous)
		if err != nil {
			continue
		}
		if q.pod != nil && pod.Name == q.pod.Name {
			q.failedLog.run, q.failedLog.text = run, log
		}
		if q.showLog(pod, run, log, run.Run) {
			return
		}
	}
}

// showLog gives the diagnosis the line of a log that tells most, if any tells something.
func (q *inquiry) showLog(pod *assess.Object, run failedRun, log string, as logline.Run) bool {
	excerpt, found := logline.Find(log, as)
	if found {
		q.Diagnosis.Log = &client.Log{Pod: strings.Clone(pod.Name), Container: strings.Clone(run.name), Previous: run.previous, Line: excerpt.Line, Lines: excerpt.Lines}
	}
	return found
}

// logLineOf gives the line that was found, if it is of one of the pod's containers, or "".
func (q *inquiry) logLineOf(c container) string {
	if log := q.Diagnosis.Log; log != nil && log.Pod == q.pod.Name && log.Container == c.name {
		return log.Line
	}
	return ""
}

// podToRead is the troubled pod, or a failed Job's last attempt, or nil.
func (q *inquiry) podToRead() *assess.Object {
	if attempt := q.lastFailedAttempt(); attempt != nil {
		return attempt
	}
	if q.pod == nil || q.Graph.Relative(q.pod.Ref()).Status == assess.Healthy {
		return nil
	}
	return q.pod
}

func (q *inquiry) lastFailedAttempt() (last *assess.Object) {
	job := q.cause.Ref()
	if owners := q.Graph.Edges(job).Owners; isPod(job) && !isPod(q.target.Ref()) && len(owners) > 0 {
		job = owners[0]
	}
	if job.Group != "batch" || job.Kind != "Job" || q.Graph.Relative(job).Status != assess.Degraded || q.pod != nil && q.pod.Status.Get("phase").Str != "Failed" {
		return nil
	}
	for _, ref := range q.Graph.Descendants(job) {
		if pod := q.object(ref); pod != nil && isPod(ref) && pod.Status.Get("phase").Str == "Failed" && (last == nil || cmp.Or(byCreation(pod, last), cmp.Compare(pod.Name, last.Name)) > 0) {
			last = pod
		}
	}
	return last
}

// A failedRun is a log that may say why a container fails.
type failedRun struct {
	logline.Run
	container
	previous bool
}

// failedRuns gives the logs to try, in order. They are all of the container that is worst off.
func failedRuns(pod *assess.Object, now time.Time) []failedRun {
	var containers [][]failedRun
	for _, c := range containersOf(pod) {
		if runs := failedRunsOf(pod, c, now); len(runs) > 0 {
			containers = append(containers, runs)
		}
	}
	if len(containers) == 0 {
		return nil
	}
	// One that is down comes before one that has crashed and runs again, and that before one that is only not ready.
	distance := func(run failedRun) int {
		return slices.Index([]bool{!run.running() && run.Ending != logline.Unresponsive, !run.running(), run.previous && !run.ready(), !run.ready(), true}, true)
	}
	return slices.MinFunc(containers, func(a, b []failedRun) int { return cmp.Compare(distance(a[0]), distance(b[0])) })
}

func failedRunsOf(pod *assess.Object, c container, now time.Time) (runs []failedRun) {
	state, last := c.status.Get("state"), c.status.Get("lastState.terminated")
	mustStayUp := !c.runsOnce() && cmp.Or(c.spec.Get("restartPolicy").Str, pod.Spec.Get("restartPolicy").Str, "Always") == "Always"
	failed := func(ended gjson.Result) bool {
		return ended.Exists() && (mustStayUp || ended.Get("exitCode").Int() != 0)
	}
	add := func(run logline.Run, previous bool) {
		runs = append(runs, failedRun{run, c, previous})
	}
	switch ended := state.Get("terminated"); {
	case failed(ended):
		add(endedRun(c.spec, ended), false)
	case state.Get("waiting").Exists() && failed(last):
		// Both are the same run, unless it has just started again. Some dumps hold only the second.
		add(endedRun(c.spec, last), true)
		add(endedRun(c.spec, last), false)
	case c.running():
		if failed(last) && now.Sub(assess.ParseTime(last.Get("finishedAt").Str)) < recentFailure {
			add(endedRun(c.spec, last), true)
		}
		if !c.ready() {
			unready := conditionOf(pod, "Ready").Changed()
			add(logline.Run{Ending: logline.Unresponsive, Since: unready.Add(-probeDelay)}, false)
		}
	}
	return runs
}

// endedRun tells a program that gave up from one that was stopped.
func endedRun(spec, ended gjson.Result) logline.Run {
	r := readRun(ended)
	// A program that handles the signal exits with 0, though not before its probes have had time to fail.
	mayBeStopped := r.wasSignalled() || r.code == 0 && r.lasted() >= 3*time.Second
	switch {
	case r.reason != "OOMKilled" && mayBeStopped && (spec.Get("livenessProbe").Exists() || spec.Get("startupProbe").Exists()):
		return logline.Run{Ending: logline.Unresponsive, Since: r.finished.Add(-probeDelay)}
	case r.reason == "OOMKilled", r.reason == "Unknown", r.wasSignalled(): // Unknown is what a Node's restart leaves
		return logline.Run{Ending: logline.Killed, Since: r.finished.Add(-probeDelay)}
	}
	return logline.Run{Ending: logline.Exited}
}
