package lua

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/robfig/cron/v3"
	glua "github.com/yuin/gopher-lua"
	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/clock"
)

// maxSpan keeps a script's seconds, such as math.huge, within what a Duration can hold.
const maxSpan = 200 * 365 * 24 * time.Hour

// scriptTime is the time of a run, and the earliest moment at which an answer given in it changes.
type scriptTime struct {
	now, recheckAt time.Time
}

// clockOf gives the run's clock. A state that is no sandbox goes by its own os.time.
func clockOf(l *glua.LState) *scriptTime {
	if s, ok := l.Context().(*sandbox); ok {
		return &s.clock
	}
	l.Push(l.GetField(l.GetGlobal("os"), "time"))
	l.Call(0, 1)
	defer l.Pop(1)
	return &scriptTime{now: time.Unix(l.ToInt64(-1), 0)}
}

func (c *scriptTime) recheckBy(at time.Time) {
	c.recheckAt = clock.Earliest(c.recheckAt, at)
}

// read gives the time to a script that may do anything with it, and so has to be run again soon.
func (c *scriptTime) read() time.Time {
	c.recheckBy(c.now.Add(RecheckInterval))
	return c.now
}

// moment reads an RFC 3339 timestamp, or a condition's lastTransitionTime. It is zero for anything else.
func moment(l *glua.LState, value glua.LValue) time.Time {
	if value.Type() == glua.LTTable {
		value = field(l, value, "lastTransitionTime")
	}
	text := glua.LVAsString(value)
	account(l, len(text))
	return assess.ParseTime(text)
}

// optSeconds reads an argument that is a number of seconds.
func optSeconds(l *glua.LState, n int, absent time.Duration) time.Duration {
	seconds := float64(l.OptNumber(n, glua.LNumber(absent.Seconds())))
	if math.IsNaN(seconds) {
		l.ArgError(n, "number of seconds expected, got nan")
	}
	return time.Duration(max(-maxSpan.Seconds(), min(seconds, maxSpan.Seconds())) * float64(time.Second))
}

// age(timestamp) and held(condition) are the seconds since then, or nil if there is no such time.
func helperAge(l *glua.LState) int {
	if at := moment(l, l.Get(1)); at.IsZero() {
		l.Push(glua.LNil)
	} else {
		l.Push(glua.LNumber(clockOf(l).read().Unix() - at.Unix()))
	}
	return 1
}

// passed(when [, seconds]) is whether a time, or that long after it, has come; or nil if there is no such time.
func helperPassed(l *glua.LState) int {
	at, offset := moment(l, l.Get(1)), optSeconds(l, 2, 0)
	if at.IsZero() {
		l.Push(glua.LNil)
		return 1
	}
	c, due := clockOf(l), at.Add(offset)
	pending := c.now.Before(due)
	if pending {
		c.recheckBy(due)
	}
	l.Push(glua.LBool(!pending))
	return 1
}

// failing(why [, since [, grace]]) is Progressing until an obstacle has lasted, and Degraded from then on.
func helperFailing(l *glua.LState) int {
	why, since, grace := l.Get(1), l.Get(2), optSeconds(l, 3, assess.ShortGrace)
	if since == glua.LNil && why.Type() == glua.LTTable {
		since = why
	}
	c := clockOf(l)
	health := assess.Health{Since: moment(l, since)}.DegradedAfter(grace, c.now)
	c.recheckBy(health.RecheckAt)
	l.Push(newVerdict(l, health.Status, why, verdictFields{since: health.Since, degradesAt: health.DegradesAt}))
	return 1
}

// timestamp writes a time as objects do, so that the helpers for time can read it. It gives nil for zero.
func timestamp(t time.Time) glua.LValue {
	if t.IsZero() {
		return glua.LNil
	}
	return glua.LString(t.UTC().Format(time.RFC3339Nano))
}

// span reads a number of seconds, or a duration such as "1h30m" or "2d".
func span(l *glua.LState, value glua.LValue) (time.Duration, bool) {
	text := glua.LVAsString(value)
	account(l, len(text))
	if seconds, err := strconv.ParseFloat(text, 64); err == nil {
		return time.Duration(seconds * float64(time.Second)), math.Abs(seconds) <= maxSpan.Seconds()
	}
	length, err := clock.ParseDuration(text)
	return length, err == nil && length.Abs() <= maxSpan
}

// seconds(duration) is its length, or nil if it is none.
func helperSeconds(l *glua.LState) int {
	if length, ok := span(l, l.Get(1)); ok {
		l.Push(glua.LNumber(length.Seconds()))
	} else {
		l.Push(glua.LNil)
	}
	return 1
}

// secondDue is when something that was last done at a time falls due for the second time, or zero.
// The interval may be a cron schedule, which it also describes.
func secondDue(l *glua.LState, last time.Time, interval glua.LValue) (due time.Time, when string) {
	if last.IsZero() || interval == glua.LNil {
		return time.Time{}, ""
	}
	if length, ok := span(l, interval); ok && length > 0 {
		return last.Add(length).Add(length), "every " + duration.HumanDuration(length)
	}
	text := glua.LVAsString(interval)
	zoned := text
	if !strings.Contains(text, "TZ=") || !strings.Contains(text, " ") { // the parser panics on a zone with nothing after it
		zoned = "CRON_TZ=UTC " + text
	}
	schedule, err := cron.ParseStandard(zoned)
	if err != nil {
		return time.Time{}, ""
	}
	if s, ok := l.Context().(*sandbox); ok { // it may have been suspended or busy until its last write
		last = clock.Latest(last, s.target.LastWrite)
	}
	return schedule.Next(schedule.Next(last)), "at " + strconv.Quote(text)
}

// overdue(last, interval [, slack]) is a verdict if a controller has not come round since last, and otherwise nil.
func helperOverdue(l *glua.LState) int {
	const backlog = 10 * time.Minute
	last, slack := moment(l, l.Get(1)), optSeconds(l, 3, backlog)
	due, when := secondDue(l, last, l.Get(2))
	if due.IsZero() {
		l.Push(glua.LNil)
		return 1
	}
	c, overdue := clockOf(l), due.Add(slack)
	if c.now.Before(overdue) {
		c.recheckBy(overdue)
		l.Push(glua.LNil)
		return 1
	}
	why := fmt.Sprintf("Nothing has reconciled it since %s, though it is due %s. Is its controller running?", timestamp(last), when)
	l.Push(newVerdict(l, assess.Degraded, glua.LString(why), verdictFields{reason: assess.ReasonReconcileOverdue, since: overdue, unanswered: true}))
	return 1
}
