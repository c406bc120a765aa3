package builtin

import (
	"cmp"
	"hash/maphash"
	"regexp"
	"strings"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/clock"
	"github.com/vitals/vitals/internal/text"
)

// advice is in a Warning that is no error.
var advice = regexp.MustCompile(`(?i)deprecat|unmaintained|will be removed|experimental`)

// withWarning adds an unwell object's current Warning to its message, since many operators keep the
// real error out of the status. It reports whether that now comes first.
func withWarning(o *object, own assess.Health) (assess.Health, bool) {
	if own.Status.Rank() < assess.Progressing.Rank() || own.Waiting || len(o.env.Warnings()) == 0 {
		return own, false
	}
	// One from just before the status was written is of the same attempt.
	const statusLag = time.Minute
	from, began := o.LastEdit, assess.Began(o.Object, own)
	if !began.IsZero() {
		from = clock.Latest(from, began.Add(-statusLag))
	}
	isError := func(event assess.Event) bool { return !advice.MatchString(event.Reason + " " + event.Message) }
	event, found := o.warning(from, isError)
	if !found && own.Status == assess.Degraded && !began.IsZero() { // it need not be tried again for hours
		event, found = assess.LatestEvent(o.env.Warnings(), from, isError)
	}
	expires := event.Last.Add(eventTTL)
	if assess.LastTransition(o.Object).IsZero() && notThereYet.MatchString(event.Message) {
		// Nothing dates the present trouble, and this may be left from the moment when it was applied.
		expires = nextAttemptBy(event)
		found = found && o.env.Now.Before(expires)
	}
	const longest = 600
	said, _, _ := strings.Cut(tidy(event.Message), "\n\n") // a log may follow
	if !found || repeats(said, own.Message) {
		return own, false
	}
	// A reason, then what failed, then why: such a message has a cause of its own, and stays first.
	leads := strings.Count(own.Message, ": ") < 2
	if said = text.Shorten(said, longest); leads {
		own.Message = assess.Sentences(said, own.Message)
	} else {
		own.Message = assess.Sentences(own.Message, said)
	}
	own.Reason, own.Since = cmp.Or(own.Reason, event.Reason), began // which was found by the message as it was
	if o.env.Now.Before(expires) {
		own = own.RecheckBy(expires)
	}
	return own, leads
}

// repeats reports whether a message has the start or the end of an Event's. Operators wrap one error in other words for each.
func repeats(event, message string) bool {
	const start, end = 40, 20
	return strings.Contains(message, text.Cut(event, start)) || strings.Contains(message, event[max(len(event)-end, 0):])
}

// notThereYet is how operators say that an object which they need is missing or not ready.
var notThereYet = regexp.MustCompile(`(?i)["'}] (is |was )?not found|\bno \w+ found|[a-z]Not(Found|Ready)|(does not|doesn't) (yet )?exist|(is|are) not (yet )?ready|not yet`)

// awaitingDependency gives an object that is new or just edited time for what is applied along with it.
func awaitingDependency(o *object, own assess.Health) (assess.Health, bool) {
	if own.Status != assess.Degraded || own.Severity == assess.Critical {
		return own, false
	}
	edited := o.Created()
	if o.Generation() > 1 {
		edited = clock.Latest(edited, o.LastEdit)
	}
	end := edited.Add(assess.ShortGrace)
	if edited.IsZero() || !o.env.Now.Before(end) || !notThereYet.MatchString(own.Reason+": "+own.Message) || isFinishedTask(o.Object, own) {
		return own, false
	}
	own.Since = edited
	return own.DegradedAfter(assess.ShortGrace, o.env.Now), true
}

var specSeed = maphash.MakeSeed()

// withPastFailure makes a failure last until a success or a new spec, whatever the retries write between.
func withPastFailure(o *object, own assess.Health) assess.Health {
	if own.Status == assess.Healthy || own.Status == assess.Suspended || own.Waiting {
		return own
	}
	previous := o.env.Previous()
	past, spec := previous.Failure, maphash.String(specSeed, o.Spec.Raw)
	if past.Spec != spec || isNamedAsTask(o.Object) && saysRunning(o) {
		past = assess.Failure{}
	}
	isObstacle := own.Status == assess.Progressing && !own.DegradesAt.IsZero()
	switch {
	case isObstacle && past.Degraded:
		own.Status, own.Since = assess.Degraded, past.Since
	case isObstacle:
		first := firstSeen(o, own, previous.Exists, past)
		grace := own.DegradesAt.Sub(own.Since)
		own.Since = clock.Earliest(own.Since, first)
		own = own.DegradedAfter(grace, o.env.Now)
	case own.Status == assess.Degraded:
	case past.Degraded && (own.Status == assess.Progressing || past.Permanent):
		past.Retrying = own.Status == assess.Progressing
		return assess.Health{
			Status: assess.Degraded, Reason: past.Reason, Message: past.Message, Severity: past.Severity, DependsOn: past.DependsOn, Since: past.Since, Failure: new(past),
		}.RecheckBy(own.RecheckAt)
	case own.Status == assess.Progressing && past.Spec != 0:
		own.Failure = new(past) // the obstacle may come back
		return own
	default:
		return own
	}
	own.Failure = &assess.Failure{
		Spec: spec, Reason: own.Reason, Message: own.Message, Severity: own.Severity, Since: assess.Began(o.Object, own),
		Degraded: own.Status == assess.Degraded, Permanent: own.Permanent, DependsOn: own.DependsOn,
	}
	return own
}

// firstSeen is when an obstacle was first met, or zero. Events tell only where nothing is remembered,
// because they do not show a success between two failures.
func firstSeen(o *object, obstacle assess.Health, remembered bool, past assess.Failure) time.Time {
	const fewest = 3
	if remembered {
		if past.Reason == obstacle.Reason {
			return past.Since
		}
		return time.Time{}
	}
	if event, found := o.warning(o.LastEdit, hasReason(obstacle.Reason)); found && event.Count >= fewest {
		return event.First
	}
	return time.Time{}
}
