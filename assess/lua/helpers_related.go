package lua

import (
	"time"

	glua "github.com/yuin/gopher-lua"

	"github.com/vitals/vitals/assess"
)

// relatedOf gives what surrounds the object of a run. Outside a sandbox, nothing does.
func relatedOf(l *glua.LState) assess.Related {
	if s, ok := l.Context().(*sandbox); ok {
		return s.related
	}
	return assess.Unrelated{}
}

// owned([kind]) lists the objects that obj owns, with their verdicts.
func helperOwned(l *glua.LState) int {
	kind, list := l.OptString(1, ""), newList(l)
	for _, owned := range relatedOf(l).EachOwned() {
		if kind != "" && kind != owned.Kind && kind != assess.GroupKind(owned.Group, owned.Kind) {
			account(l, slotCost) // passing over one is work too
			continue
		}
		appendRelative(l, list, owned)
	}
	l.Push(list)
	return 1
}

var relativeKeys = []string{"group", "kind", "namespace", "name", "status", "reason", "message", "since", "history"}

func appendRelative(l *glua.LState, list *glua.LTable, other assess.Relative) {
	appendRecord(l, list, relativeKeys,
		glua.LString(other.Group), glua.LString(other.Kind), glua.LString(other.Namespace), glua.LString(other.Name),
		glua.LString(other.Status), glua.LString(other.Reason), glua.LString(other.Message),
		timestamp(other.Since), glua.LBool(other.Traits.Has(assess.History)))
}

// warnings([reason]) lists the latest Warning Events about obj, newest first.
func helperWarnings(l *glua.LState) int {
	reason, list := l.OptString(1, ""), newList(l)
	for _, event := range relatedOf(l).Warnings() {
		if reason == "" || reason == event.Reason {
			appendEvent(l, list, event)
		}
	}
	l.Push(list)
	return 1
}

// warning(reason) is the latest Warning Event with that reason since the spec was last edited, or nil.
func helperWarning(l *glua.LState) int {
	reason, list := l.CheckString(1), newList(l)
	if s, ok := l.Context().(*sandbox); ok {
		matches := func(e assess.Event) bool { return e.Reason == reason && !e.PrecedesEdit(s.target) }
		if event, found := assess.LatestEvent(s.related.Warnings(), time.Time{}, matches); found {
			appendEvent(l, list, event)
		}
	}
	l.Push(list.RawGetInt(1))
	return 1
}

var eventKeys = []string{"reason", "message", "first", "last", "count"}

func appendEvent(l *glua.LState, list *glua.LTable, event assess.Event) {
	appendRecord(l, list, eventKeys,
		glua.LString(event.Reason), glua.LString(event.Message), timestamp(event.First), timestamp(event.Last), glua.LNumber(max(event.Count, 1)))
}

// appendRecord adds a table to a list, given a value for each of its keys.
func appendRecord(l *glua.LState, list *glua.LTable, keys []string, values ...glua.LValue) {
	account(l, slotCost)
	list.Append(makeRecord(l, keys, func(i int) glua.LValue { return values[i] }))
}
