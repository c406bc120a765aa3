package lua

import (
	"strings"
	"time"

	glua "github.com/yuin/gopher-lua"

	"github.com/vitals/vitals/assess"
)

// Helpers is the module that scripts get from require("vitals"). It works on any Lua state.
func Helpers(l *glua.LState) *glua.LTable {
	return helpers.copyTo(l.CreateTable(0, len(helpers)))
}

// A helper reads objects with field, never raw, since their maps may be views; and it passes what
// it allocates to account.
var helpers = newModule("vitals", map[string]glua.LGFunction{
	"get":         helperGet,
	"condition":   helperCondition,
	"stale":       helperStale,
	"explain":     helperExplain,
	"join":        helperJoin,
	"ready":       helperReady,
	"waiting":     helperWaiting,
	"owned":       helperOwned,
	"warnings":    helperWarnings,
	"warning":     helperWarning,
	"applies":     helperApplies,
	"applied":     helperApplied,
	"verdict":     helperVerdictOf,
	"because":     helperBecause,
	"makes":       helperMakes,
	"seconds":     helperSeconds,
	"overdue":     helperOverdue,
	"expected":    helperExpected,
	"age":         helperAge,
	"held":        helperAge,
	"passed":      helperPassed,
	"failing":     helperFailing,
	"healthy":     helperVerdict(assess.Healthy),
	"suspended":   helperVerdict(assess.Suspended),
	"progressing": helperVerdict(assess.Progressing),
	"degraded":    helperVerdict(assess.Degraded),
	"unknown":     helperVerdict(assess.Unknown),
})

// account charges the run, if the state is a sandbox.
func account(l *glua.LState, bytes int) {
	if s, ok := l.Context().(*sandbox); ok {
		s.charge(bytes)
	}
}

// field follows keys from a value, and gives nil where the way ends early.
func field(l *glua.LState, value glua.LValue, keys ...string) glua.LValue {
	s, sandboxed := l.Context().(*sandbox)
	for _, key := range keys {
		table, ok := value.(*glua.LTable)
		switch {
		case !ok:
			return glua.LNil
		case sandboxed:
			s.step(1)
			value = s.rawGetString(table, key)
		default:
			value = table.RawGetString(key)
		}
	}
	return value
}

// index is [field] for one key of any type.
func index(l *glua.LState, value, key glua.LValue) glua.LValue {
	if text, ok := key.(glua.LString); ok {
		return field(l, value, string(text))
	}
	table, ok := value.(*glua.LTable)
	if !ok {
		return glua.LNil
	}
	if s, sandboxed := l.Context().(*sandbox); sandboxed {
		s.step(1)
	}
	return table.RawGet(key)
}

// get(t, key, ...) is t[key][...], or nil if any part is missing.
func helperGet(l *glua.LState) int {
	value := l.Get(1)
	for i := 2; i <= l.GetTop(); i++ {
		value = index(l, value, l.Get(i))
	}
	l.Push(value)
	return 1
}

// condition(obj, type [, status]) finds a condition in obj.status.conditions, or in obj.conditions.
func helperCondition(l *glua.LState) int {
	l.Push(findCondition(l, l.Get(1), l.CheckString(2), l.Get(3)))
	return 1
}

func findCondition(l *glua.LState, obj glua.LValue, conditionType string, status glua.LValue) glua.LValue {
	conditions := field(l, obj, "status", "conditions")
	if conditions == glua.LNil {
		conditions = field(l, obj, "conditions")
	}
	if list, ok := conditions.(*glua.LTable); ok {
		for i := range list.Len() {
			condition := list.RawGetInt(i + 1)
			if field(l, condition, "type") == glua.LString(conditionType) &&
				(status == glua.LNil || field(l, condition, "status") == status) {
				return condition
			}
		}
	}
	return glua.LNil
}

// stale(obj [, condition]) is true if the status, or the condition, was written for an older generation.
func helperStale(l *glua.LState) int {
	l.Push(glua.LBool(stale(l, l.Get(1), l.Get(2))))
	return 1
}

func stale(l *glua.LState, obj, condition glua.LValue) bool {
	observed := field(l, condition, "observedGeneration")
	if observed == glua.LNil {
		observed = field(l, obj, "status", "observedGeneration")
	}
	seen, seenKnown := generation(observed)
	current, currentKnown := generation(field(l, obj, "metadata", "generation"))
	return seenKnown && currentKnown && seen < current
}

func generation(value glua.LValue) (int64, bool) {
	if number, ok := value.(glua.LNumber); ok {
		return int64(number), true
	}
	return assess.ParseGeneration(glua.LVAsString(value))
}

// ready(obj [, type]) is the usual check, on the condition Ready or the one named.
func helperReady(l *glua.LState) int {
	obj := l.Get(1)
	condition := findCondition(l, obj, l.OptString(2, "Ready"), glua.LNil)
	status := field(l, condition, "status")
	// Many operators advance status.observedGeneration only on success, so it cannot excuse a failure.
	undatedFailure := status == glua.LString("False") && field(l, condition, "observedGeneration") == glua.LNil
	switch {
	case undatedFailure:
		return pushVerdict(l, assess.Degraded, condition)
	case condition == glua.LNil || stale(l, obj, condition):
		return helperWaiting(l)
	case status == glua.LString("True"):
		return pushVerdict(l, assess.Healthy, condition)
	case status == glua.LString("False"):
		return pushVerdict(l, assess.Degraded, condition)
	}
	return pushVerdict(l, assess.Progressing, condition)
}

// waiting() is the verdict for an object whose status is missing or stale.
func helperWaiting(l *glua.LState) int {
	l.Push(newVerdict(l, assess.Progressing, glua.LString("Waiting for the operator to report on the current spec"), verdictFields{unanswered: true}))
	return 1
}

// explain(condition) is "Reason: message", or as much of that as the condition has.
func helperExplain(l *glua.LState) int {
	l.Push(explain(l, l.Get(1)))
	return 1
}

func explain(l *glua.LState, condition glua.LValue) glua.LString {
	text := func(key string) string { return glua.LVAsString(field(l, condition, key)) }
	reason, message := text("reason"), text("message")
	switch {
	case reason == "" && message == "" && text("type") != "":
		message = text("type") + " is " + text("status")
	case !strings.Contains(message, reason):
		message = assess.Join(reason, message)
	}
	account(l, len(message))
	return glua.LString(message)
}

// join(...) puts ": " between those of its arguments that are numbers or strings with text in them.
func helperJoin(l *glua.LState) int {
	var message string
	for i := 1; i <= l.GetTop(); i++ {
		if part := glua.LVAsString(l.Get(i)); part != "" {
			account(l, len(message)+len(part)+slotCost)
			message = assess.Join(message, part)
		}
	}
	l.Push(glua.LString(message))
	return 1
}

// helperVerdict makes healthy(why) and its like, where why is a message or a condition.
func helperVerdict(status assess.Status) glua.LGFunction {
	return func(l *glua.LState) int { return pushVerdict(l, status, l.Get(1)) }
}

// expected(why) is Progressing on purpose, and so never stuck.
func helperExpected(l *glua.LState) int {
	l.Push(newVerdict(l, assess.Progressing, l.Get(1), verdictFields{expected: true}))
	return 1
}

func pushVerdict(l *glua.LState, status assess.Status, why glua.LValue) int {
	l.Push(newVerdict(l, status, why, verdictFields{}))
	return 1
}

// verdictFields are the optional ones of a verdict.
type verdictFields struct {
	reason               string
	since, degradesAt    time.Time
	expected, unanswered bool
}

var verdictKeys = []string{"status", "message", "reason", "since", "degradesAt", "expected", "unanswered"}

func newVerdict(l *glua.LState, status assess.Status, why glua.LValue, more verdictFields) *glua.LTable {
	reason := glua.LNil
	if why.Type() == glua.LTTable {
		if status != assess.Healthy {
			reason = field(l, why, "reason")
		}
		why = explain(l, why)
	}
	if more.reason != "" {
		reason = glua.LString(more.reason)
	}
	values := [...]glua.LValue{glua.LString(status), why, reason, timestamp(more.since), timestamp(more.degradesAt), trueOrNil(more.expected), trueOrNil(more.unanswered)}
	keys := verdictKeys
	if more == (verdictFields{}) {
		keys = keys[:3]
	}
	return makeRecord(l, keys, func(i int) glua.LValue { return values[i] })
}

func trueOrNil(flag bool) glua.LValue {
	if flag {
		return glua.LTrue
	}
	return glua.LNil
}
