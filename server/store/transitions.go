package store

import (
	"slices"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/clock"
)

const (
	maxTransitions = 10
	// maxPastBytes bounds an object's earlier messages. The oldest statuses go, so that those that stay are whole.
	maxPastBytes = 2 * assess.MaxMessageBytes
)

// Transition is a status that an object came into.
type Transition struct {
	Status assess.Status
	// Reason and Message are as they were at their worst, since the last are often of a recovery.
	Reason, Message string
	// LastMessage is the latest in this status, where that is another.
	LastMessage string
	At          time.Time

	// ended is in Unix time. It is set only if the next status is dated earlier than that.
	ended int64
}

// A past is what an entry keeps of the object's earlier verdicts. It is immutable.
type past struct {
	statuses []Transition // newest first
	// worst is the worst verdict in the present status, unless that is the entry's own.
	worst *explanation
}

// An explanation is what a verdict says is wrong.
type explanation struct {
	reason, message string
	cause           *assess.Ref
	podsAffected    int
}

// worseThan prefers the one with a message, then with a reason, then with a cause, and then with more pods.
func (e explanation) worseThan(other explanation) bool {
	switch {
	case (e.message == "") != (other.message == ""):
		return e.message != ""
	case (e.reason == "") != (other.reason == ""):
		return e.reason != ""
	case (e.cause == nil) != (other.cause == nil):
		return e.cause != nil
	}
	return e.podsAffected > other.podsAffected
}

func (e *Entry) worst() explanation {
	if e.past != nil && e.past.worst != nil {
		return *e.past.worst
	}
	return e.explanation
}

func (e *Entry) earlier() []Transition {
	if e.past == nil {
		return nil
	}
	return e.past.statuses
}

func (e *Entry) transitions() []Transition {
	worst := e.worst()
	present := Transition{Status: e.rank.status(), Reason: worst.reason, Message: worst.message, At: e.since()}
	if earlier := e.earlier(); len(earlier) > 0 && earlier[0].ended != 0 {
		present.At = time.Unix(earlier[0].ended, 0).UTC()
	}
	if e.message != worst.message {
		present.LastMessage = e.message
	}
	return append([]Transition{present}, e.earlier()...)
}

// pastOf gives the past of the entry that takes e's place. entered is as in [Record].
func (e *Entry) pastOf(next *Entry, entered time.Time) *past {
	switch {
	case next.rank != e.rank:
		statuses := e.transitions()
		if ended := clock.Latest(entered, statuses[0].At); ended.After(next.since()) {
			statuses[0].ended = ended.Unix()
		}
		return &past{statuses: latest(statuses)}
	case e.rank <= suspended || next.explanation == e.explanation:
		return e.past
	case next.worseThan(e.worst()):
		return &past{statuses: e.earlier()}
	}
	return &past{statuses: e.earlier(), worst: new(e.worst())}
}

// latest gives the transitions that there is room for beside the present one.
func latest(all []Transition) []Transition {
	kept, bytes := 0, 0
	for _, t := range all[:min(len(all), maxTransitions-1)] {
		bytes += len(t.Message) + len(t.LastMessage)
		if bytes > maxPastBytes {
			break
		}
		kept++
	}
	return slices.Clone(all[:kept])
}
