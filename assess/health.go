package assess

import (
	"strings"
	"time"
	"unicode/utf8"

	"github.com/vitals/vitals/internal/clock"
	"github.com/vitals/vitals/internal/redact"
	"github.com/vitals/vitals/internal/text"
)

// MaxMessageBytes is where a message is cut.
const MaxMessageBytes = 32 << 10

// How long an obstacle that often clears by itself may last before it is a failure.
const (
	// LongGrace is for what waits on new capacity or a slow start, such as scheduling and readiness.
	LongGrace = 5 * time.Minute
	// ShortGrace is for the rest, such as a mount or a missing reference.
	ShortGrace = 2 * time.Minute
)

// Health is what a check says of an object.
type Health struct {
	Status Status
	// Reason is a short, stable word for what is amiss, such as CrashLoopBackOff.
	Reason  string
	Message string
	// Severity is set where the check itself knows how much the trouble would matter.
	Severity Severity
	// Hosts are the host names that an Ingress or a route fails to serve, separated by spaces.
	Hosts string
	// Cause is the object at the root of the trouble, where that is another one.
	Cause Ref
	// DependsOn are objects, in any namespace, whose trouble would explain this one's. It joins the incident
	// of the first that is unwell. A Secret or a ConfigMap stands for the object that makes it.
	DependsOn Refs
	// Culprits may be to blame though they look well, or are no object. Several that fail alike share one.
	Culprits Refs
	// External says that the trouble which it passes on has the trait of that name.
	External bool
	// Unanswered says that no controller has reported on the object when it should have.
	Unanswered bool
	// PodsAffected is how many pods the message says have the trouble, or 0 if it counts none.
	PodsAffected int
	// InsertAt is the offset in Message at which an owner says which pods are meant, or 0. In a Pod's
	// message it follows the container's name. In one that counts pods it precedes the noun.
	InsertAt int
	// Waiting says that a Progressing object waits on purpose, and so is not stuck.
	Waiting bool
	// Since is when the object came into this state, where the check knows better than [Began].
	Since time.Time
	// DegradesAt is the end of the grace period of an obstacle that is still within it, or zero.
	DegradesAt time.Time
	// Permanent says that only a new spec mends a Degraded object, even if the sign of its failure expires.
	Permanent bool
	// Failure is what the next assessment is to remember, or nil.
	Failure *Failure
	// Applies are the objects that it applies, and Makes the Secrets and ConfigMaps that it makes.
	Applies, Makes Refs
	// RecheckAt is set when the result depends on the time, and says when to assess again.
	RecheckAt time.Time
	// Err is set when the check itself failed. Status is then Unknown.
	Err error
}

// A Failure is remembered of an operator's object until it succeeds or gets a new spec, since many
// operators wipe the last error as they try again.
type Failure struct {
	// Spec is a digest of the spec that failed.
	Spec            uint64
	Reason, Message string
	Severity        Severity
	DependsOn       Refs
	Since           time.Time
	// Degraded is false while it is within its grace period.
	Degraded, Permanent bool
	// Retrying says that only this memory makes the object Degraded, while another attempt is under way.
	Retrying bool
}

const (
	// ReasonCheckFailed is the reason of an object whose rule gave no answer.
	ReasonCheckFailed = "CheckFailed"
	// ReasonReconcileOverdue is that of one which its controller has not come round to. It counts as Unanswered.
	ReasonReconcileOverdue = "ReconcileOverdue"
)

// Failed is the health of an object whose check could not give an answer.
func Failed(err error) Health {
	return Health{Status: Unknown, Reason: ReasonCheckFailed, Message: err.Error(), Err: err}
}

// DegradedAfter makes h an obstacle that began at h.Since: Progressing until it has lasted for
// grace, and Degraded from then on. With no Since, it is Degraded at once.
func (h Health) DegradedAfter(grace time.Duration, now time.Time) Health {
	h.Status, h.DegradesAt = Degraded, time.Time{}
	if end := h.Since.Add(grace); !h.Since.IsZero() && now.Before(end) {
		h.Status, h.DegradesAt = Progressing, end
		return h.RecheckBy(end)
	}
	return h
}

// RecheckBy brings RecheckAt forward to a time. The zero time changes nothing.
func (h Health) RecheckBy(at time.Time) Health {
	h.RecheckAt = clock.Earliest(h.RecheckAt, at)
	return h
}

// clipped passes the message and the failure's through [Clip], and keeps InsertAt at the same word.
func (h Health) clipped() Health {
	message := Clip(h.Message)
	if message != h.Message && h.InsertAt > 0 {
		head := Clip(h.Message[:min(h.InsertAt, len(h.Message))])
		h.InsertAt = 0
		if strings.HasPrefix(message, head) {
			h.InsertAt = len(head)
		}
	}
	if h.Failure != nil {
		h.Failure = h.Failure.clipped(h.Message, message)
	}
	h.Message = message
	return h
}

// clipped is told what [Clip] made of the verdict's message, since the failure mostly has the same one.
func (f *Failure) clipped(verdict, message string) *Failure {
	if f.Message != verdict {
		message = Clip(f.Message)
	}
	if message == f.Message {
		return f
	}
	changed := *f
	changed.Message = message
	return &changed
}

// Clip makes a message fit to show: valid UTF-8 of at most MaxMessageBytes, with whatever looks like a
// credential masked. Every verdict's message passes through it.
func Clip(message string) string {
	const ellipsis = "…"
	// A script can return megabytes, and masking is outside its time limit. Reading well past the cut is enough.
	const maxRead = 2 * MaxMessageBytes
	read := message[:min(len(message), maxRead)]
	if !utf8.ValidString(read) { // which is far quicker than to mend it
		read = strings.ToValidUTF8(read, "\uFFFD")
	}
	masked := redact.String(read)
	if len(masked) <= MaxMessageBytes && len(message) <= maxRead {
		return masked
	}
	return text.Cut(masked, MaxMessageBytes-len(ellipsis)) + ellipsis
}

// Sentences joins two messages, either of which may be empty.
func Sentences(first, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return strings.TrimSuffix(first, ".") + ". " + second
}

// Join puts ": " between the parts of a message, leaving out the empty ones.
func Join(parts ...string) string {
	var message string
	for _, part := range parts {
		if message != "" && part != "" {
			message += ": "
		}
		message += part
	}
	return message
}
