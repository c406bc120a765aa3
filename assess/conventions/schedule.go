package conventions

import (
	"slices"
	"strings"
	"time"

	"github.com/vitals/vitals/assess"
)

// How late a controller may be before it is taken to be gone.
const (
	requestSlack = 10 * time.Minute
	runSlack     = time.Hour
	// busySlack is for a run that is under way, since many controllers set the next time only at its end.
	busySlack = 24 * time.Hour
)

// isRunTime recognises nextSyncTime, lastScheduledRun and the like. Other times, such as that of a
// maintenance window or a retry, may pass with nothing to do.
func isRunTime(name words, which string) bool {
	return name.startsWith(which) && !name.has("retry", "window", "maintenance", "upgrade", "update", "transition") &&
		name.has("run", "sync", "schedule", "scheduled", "reconcile", "reconciliation", "execution", "backup", "snapshot", "scan",
			"refresh", "rotation", "renewal", "poll")
}

// nextRun is the earliest time at which the status says that the object will run, and the name of its field.
func (s *section) nextRun() (next time.Time, key string) {
	for _, f := range s.fields {
		if !isRunTime(f.name, "next") {
			continue
		}
		if at := assess.ParseTime(f.value.Str); !at.IsZero() && (key == "" || at.Before(next) || at.Equal(next) && f.key < key) {
			next, key = at, f.key
		}
	}
	return next, key
}

func (s *section) hasRunSince(since time.Time) bool {
	return slices.ContainsFunc(s.fields, func(f field) bool {
		return isRunTime(f.name, "last") && !assess.ParseTime(f.value.Str).Before(since)
	})
}

// repeats reports whether the status tells of runs that come one after another.
func (s *section) repeats() bool {
	return slices.ContainsFunc(s.fields, func(f field) bool {
		return isRunTime(f.name, "next") || isRunTime(f.name, "last") && f.name.has("start", "started")
	})
}

// overdue replaces a verdict that a controller has left standing for too long.
func (r *reader) overdue(status *section, found signal) signal {
	spec := r.obj.Spec
	isOff := isFalse(spec.Get("enabled")) || isTrue(spec.Get("disabled")) || isTrue(spec.Get("disable"))
	if found.rank >= rankSuspended || isOff || r.task && !spec.Get("schedule").Exists() {
		return found
	}
	due, fact := r.dueAt(status, found.Status == assess.Progressing)
	switch {
	case due.IsZero():
	case r.now.Before(due):
		found.Health = found.RecheckBy(due)
	default:
		late := newSignal(rankFailed, assess.Degraded, assess.ReasonReconcileOverdue, fact+". Is its controller running?")
		late.Since, late.RecheckAt = due, found.RecheckAt
		return late
	}
	return found
}

// dueAt is the time by which the controller must have come round, or zero, and what it will have missed.
func (r *reader) dueAt(status *section, busy bool) (due time.Time, fact string) {
	if next, key := status.nextRun(); key != "" && busy {
		return next.Add(busySlack), "The run that was due at " + timestamp(next) + " has not finished (status." + key + ")"
	} else if key != "" && !status.hasRunSince(next) {
		due, fact = next.Add(runSlack), "The run that was due at "+timestamp(next)+" has not started (status."+key+")"
	}
	// A controller that takes requests by annotation copies each one to this field.
	handled := status.get("lastHandledReconcileAt").Str
	if handled == "" || busy {
		return due, fact
	}
	for key, value := range r.obj.Metadata.Get("annotations").ForEach {
		if !strings.HasSuffix(key.Str, "/requestedAt") || !strings.Contains(key.Str, "reconcile") || value.Str == handled {
			continue
		}
		if asked := assess.ParseTime(value.Str); asked.After(r.lastTransition) && (due.IsZero() || asked.Add(requestSlack).Before(due)) {
			due, fact = asked.Add(requestSlack), "Nothing has answered the request to reconcile it at "+timestamp(asked)
		}
	}
	return due, fact
}

func timestamp(t time.Time) string { return t.UTC().Format(time.RFC3339) }
