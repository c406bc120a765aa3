package builtin

import (
	"cmp"
	"strings"
	"time"
	_ "time/tzdata" // a CronJob names its time zone, and the image has no files

	"github.com/robfig/cron/v3"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/clock"
)

// cronState is a CronJob with its runs.
type cronState struct {
	*object
	// schedule is nil if it cannot be read.
	schedule cron.Schedule
	// knowsZone is false for a schedule that the controller reads in its own time zone.
	knowsZone            bool
	scheduled, succeeded time.Time
	active               bool
	// last is the Job that finished last, of those that are still there.
	last assess.Relative
}

func cronJob(o *object) assess.Health {
	c := cronState{object: o, scheduled: o.status.get("lastScheduleTime").time(), succeeded: o.status.get("lastSuccessfulTime").time()}
	for range o.status.get("active").items {
		c.active = true
	}
	if o.spec.get("suspend").flag() {
		return verdict(assess.Suspended, "CronJob is suspended")
	}
	c.schedule, c.knowsZone = readSchedule(o)
	jobs := tallies(o.env.Owned(kindJob))
	c.last = jobs.where(func(job assess.Relative) bool { return job.Traits.Has(assess.Finished) }).newest()

	if cause, found := jobs.without(assess.Finished | assess.Terminating).where(isDegraded).trouble(0); found {
		return cause
	}
	late := c.lateRun()
	if late.Status == assess.Degraded {
		return late
	}
	hung := c.hungRuns(jobs.where(isProgressing))
	if hung.Status == assess.Degraded {
		return hung
	}
	return c.lastRun().RecheckBy(late.RecheckAt).RecheckBy(hung.RecheckAt)
}

// hungRuns is Degraded if runs pile up and none ends well, and otherwise says only when to look again.
// One long run is never stuck, so nothing else would tell.
func (c cronState) hungRuns(active tallies) assess.Health {
	const fewest, shortest = 3, time.Hour
	oldest := active.oldest()
	if active.count() < fewest || oldest.Since.IsZero() || c.succeeded.After(oldest.Since) {
		return assess.Health{}
	}
	health := since(failure("RunsPileUp", "%d runs are active, and none has succeeded since %s began", active.count(), oldest.Name), oldest.Since)
	return health.DegradedAfter(shortest, c.env.Now)
}

// readSchedule also takes a zone from the schedule itself, as the controller still does for a CronJob from before timeZone.
func readSchedule(o *object) (schedule cron.Schedule, knowsZone bool) {
	text, zone := o.spec.get("schedule").text(), o.spec.get("timeZone").text()
	if first, rest, _ := strings.Cut(text, " "); strings.Contains(first, "TZ=") {
		_, zone, _ = strings.Cut(first, "=")
		text = rest
	}
	schedule, _ = cron.ParseStandard("CRON_TZ=" + cmp.Or(zone, "UTC") + " " + text)
	_, periodic := schedule.(cron.ConstantDelaySchedule)
	return schedule, periodic || zone != ""
}

func stamp(t time.Time) string { return t.UTC().Format(time.RFC3339) }

// lastRun goes by the last Job that finished. Without one it infers the outcome, which the controller
// does not record: a run that is no longer active and has no later success did not succeed.
func (c cronState) lastRun() assess.Health {
	failed := c.succeeded.Before(c.scheduled)
	switch {
	case isDegraded(c.last) && !c.last.Since.Before(c.succeeded):
		health := causedBy(c.last)
		health.Message = assess.Sentences(health.Message, "The last run, "+c.last.Name+", failed")
		return health
	case c.active && c.lostARun():
		return since(failure("RunFailed", "No run has succeeded since %s", stamp(c.lastGood())), c.next(c.lastGood()))
	case c.active:
		return verdict(assess.Healthy, "A run is in progress")
	case c.scheduled.IsZero():
		return verdict(assess.Healthy, "No run has been scheduled yet")
	case failed && (c.last.Status != assess.Healthy || c.last.Since.Before(c.scheduled)):
		return since(failure("RunFailed", "The run scheduled for %s did not succeed", stamp(c.scheduled)), c.scheduled)
	}
	return since(verdict(assess.Healthy, "The last run succeeded"), c.succeeded)
}

// lostARun reports whether a run came between the last success and the active one, where a failed
// Job would not be there to say so.
func (c cronState) lostARun() bool {
	overlaps := cmp.Or(c.spec.get("concurrencyPolicy").text(), "Allow") == "Allow"
	if c.schedule == nil || c.lastGood().IsZero() || overlaps && c.status.value.Get("active.#").Int() > 1 { // that run may be going still
		return false
	}
	from := c.lastGood()
	if c.Generation() > 1 { // no run starts while it is suspended
		from = clock.Latest(from, c.LastEdit)
	}
	ranAfter := func(t time.Time) bool { return c.next(t).Before(c.scheduled) }
	if c.spec.get("failedJobsHistoryLimit").count(1) == 0 || c.spec.get("concurrencyPolicy").text() == "Replace" {
		return ranAfter(from)
	}
	// A failed Job from within its time to live would still be there.
	ttl := c.spec.get("jobTemplate").get("spec").get("ttlSecondsAfterFinished")
	return ttl.present() && ranAfter(from) && !ranAfter(c.scheduled.Add(-ttl.seconds(0)))
}

// lastGood is the last success or, with none, when the CronJob was made. An edited one may have been
// suspended for all that time, so it gives zero.
func (c cronState) lastGood() time.Time {
	if c.succeeded.IsZero() && c.metadata.get("generation").number() <= 1 {
		return c.Created()
	}
	return c.succeeded
}

// lateRun is Degraded if a run that was due has not started, and otherwise says only when to look again.
func (c cronState) lateRun() assess.Health {
	from := cmp.Or(c.scheduled, c.Created())
	if c.schedule == nil || from.IsZero() {
		return assess.Health{}
	}
	// Runs that fell due while it was suspended, had another schedule or was busy may rightly be passed over.
	if c.metadata.get("generation").number() > 1 {
		from = clock.Latest(from, c.LastWrite)
	}
	forbidsOverlap := c.spec.get("concurrencyPolicy").text() == "Forbid"
	if forbidsOverlap {
		from = clock.Latest(from, c.succeeded, c.last.Since)
	}
	due := c.next(from)
	if due.IsZero() { // such as on 31 February
		return assess.Health{}
	}
	health, deadline := failure("RunMissed", "The run due at %s has not started", stamp(due)), due
	switch event, refused := c.warning(from, hasReason("FailedCreate")); {
	case refused: // which shows that it is due, in whatever zone
		due = clock.Earliest(due, event.First)
		health, deadline = explained(failure("RunMissed", "A run has not started"), c.obstacle(event)), due
	case forbidsOverlap && c.active:
		// To skip a run or two is what Forbid is for.
		health.Message += ", because the one before is still active"
		deadline = clock.Latest(c.next(c.next(due)), due.Add(time.Hour))
	}
	deadline = deadline.Add(assess.ShortGrace)
	if c.env.Now.Before(deadline) {
		return assess.Health{RecheckAt: deadline}
	}
	return since(health, due)
}

// next is when a run is first due after a time. If the zone is not known, that is the latest of those
// in which the last run was on schedule.
func (c cronState) next(after time.Time) time.Time {
	if c.knowsZone {
		return c.schedule.Next(after)
	}
	inZone := func(after time.Time, offset time.Duration) time.Time {
		if due := c.schedule.Next(after.Add(offset)); !due.IsZero() {
			return due.Add(-offset)
		}
		return time.Time{}
	}
	const west, east = -12 * time.Hour, 14 * time.Hour
	var inAny, inFitting time.Time
	for offset := west; offset <= east; offset += 15 * time.Minute {
		due := inZone(after, offset)
		inAny = clock.Latest(inAny, due)
		if c.scheduled.IsZero() || !inZone(c.scheduled.Add(-time.Second), offset).Equal(c.scheduled) {
			continue
		}
		inFitting = clock.Latest(inFitting, due)
		if offset != 0 { // summer time may have ended since
			inFitting = clock.Latest(inFitting, inZone(after, offset-time.Hour))
		}
	}
	return cmp.Or(inFitting, inAny)
}
