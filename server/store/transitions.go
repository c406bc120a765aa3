package store

import (
	"slices"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/clock"
	"github.com/vitals/vitals/internal/memory"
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
}

// A packedTransition is small, since an outage adds two to the past of every object that it touches.
type packedTransition struct {
	said memory.Shared[said]
	// These are in Unix time. ended is set only if the next status is dated earlier than that.
	at, ended uint32
}

// said is the part of a transition that many objects have in common.
type said struct {
	rank                         rank
	reason, message, lastMessage string
}

func (p packedTransition) unpack() Transition {
	s := p.said.Get()
	return Transition{Status: s.rank.status(), Reason: s.reason, Message: s.message, LastMessage: s.lastMessage, At: clock.FromUnix32(p.at)}
}

// A past is what an entry keeps of the object's earlier verdicts. It is immutable.
type past struct {
	statuses []packedTransition // newest first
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

func (e *Entry) earlier() []packedTransition {
	if e.past == nil {
		return nil
	}
	return e.past.statuses
}

// present gives the transition into the entry's own status.
func (e *Entry) present() packedTransition {
	worst := e.worst()
	s, at := said{rank: e.rank, reason: worst.reason, message: worst.message}, e.since
	if e.message != worst.message {
		s.lastMessage = e.message
	}
	if earlier := e.earlier(); len(earlier) > 0 && earlier[0].ended != 0 {
		at = earlier[0].ended
	}
	return packedTransition{said: memory.Share(s), at: at}
}

func (e *Entry) transitions() []Transition {
	all := []Transition{e.present().unpack()}
	for _, earlier := range e.earlier() {
		all = append(all, earlier.unpack())
	}
	return all
}

// pastOf gives the past of the entry that takes e's place. entered is as in [Record].
func (e *Entry) pastOf(next *Entry, entered time.Time) *past {
	switch {
	case next.rank != e.rank:
		last := e.present()
		if ended := max(clock.Unix32(entered), last.at); ended > next.since {
			last.ended = ended
		}
		return &past{statuses: latest(append([]packedTransition{last}, e.earlier()...))}
	case e.rank <= suspended || next.explanation == e.explanation:
		return e.past
	case next.worseThan(e.worst()):
		return &past{statuses: e.earlier()}
	}
	return &past{statuses: e.earlier(), worst: new(e.worst())}
}

// latest gives the transitions that there is room for beside the present one.
func latest(all []packedTransition) []packedTransition {
	kept, bytes := 0, 0
	for _, t := range all[:min(len(all), maxTransitions-1)] {
		bytes += len(t.said.Get().message) + len(t.said.Get().lastMessage)
		if bytes > maxPastBytes {
			break
		}
		kept++
	}
	return slices.Clone(all[:kept])
}
