package lua

import (
	"slices"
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
	kind, list := l.OptString(1, ""), l.NewTable()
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

func appendRelative(l *glua.LState, list *glua.LTable, other assess.Relative) {
	item := appendRecord(l, list,
		"group", other.Group, "kind", other.Kind, "namespace", other.Namespace, "name", other.Name,
		"status", string(other.Status), "reason", other.Reason, "message", other.Message)
	item.RawSetString("since", timestamp(other.Since))
	item.RawSetString("history", glua.LBool(other.Traits.Has(assess.History)))
}

// warnings([reason]) lists the latest Warning Events about obj, newest first.
func helperWarnings(l *glua.LState) int {
	reason, list := l.OptString(1, ""), l.NewTable()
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
	reason, list := l.CheckString(1), l.NewTable()
	if s, ok := l.Context().(*sandbox); ok {
		matches := func(e assess.Event) bool { return e.Reason == reason && !e.PrecedesEdit(s.target) }
		if event, found := assess.LatestEvent(s.related.Warnings(), time.Time{}, matches); found {
			appendEvent(l, list, event)
		}
	}
	l.Push(list.RawGetInt(1))
	return 1
}

func appendEvent(l *glua.LState, list *glua.LTable, event assess.Event) {
	item := appendRecord(l, list, "reason", event.Reason, "message", event.Message)
	item.RawSetString("first", timestamp(event.First))
	item.RawSetString("last", timestamp(event.Last))
	item.RawSetString("count", glua.LNumber(max(event.Count, 1)))
}

// appendRecord adds a table to a list, given its keys and values in turn.
func appendRecord(l *glua.LState, list *glua.LTable, fields ...string) *glua.LTable {
	const furtherKeys = 3
	keys := len(fields)/2 + furtherKeys
	account(l, slotCost+tableCost+keys*keyCost)
	record := l.CreateTable(0, keys)
	for field := range slices.Chunk(fields, 2) {
		record.RawSetString(field[0], glua.LString(field[1]))
	}
	list.Append(record)
	return record
}
