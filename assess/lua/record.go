package lua

import glua "github.com/yuin/gopher-lua"

// maxRecordKeys is more than a verdict or a related object has.
const maxRecordKeys = 12

// A record is a small table that a script makes, kept as a view with no JSON. A plain table costs
// gopher-lua two maps, which is a good part of a short run.

// set writes to a record, unless that takes a plain table. Members stay in the order of their first write.
func (v *view) set(key string, value glua.LValue) (isNew, done bool) {
	for i := range v.members {
		if v.members[i].key == key {
			if value == glua.LNil { // a plain table keeps the place of a key that is removed
				return false, false
			}
			v.members[i].value = unpinned(value)
			return false, true
		}
	}
	if value == glua.LNil {
		return false, true
	}
	if len(v.members) == maxRecordKeys {
		return false, false
	}
	v.members = append(v.members, member{key: key, value: unpinned(value)})
	return true, true
}

// storeInRecord is `target[key] = value`, and reports false if that takes a plain table.
func (s *sandbox) storeInRecord(target, key, value glua.LValue) bool {
	table, isTable := target.(*glua.LTable)
	text, isText := key.(glua.LString)
	if !isTable || !isText {
		return false
	}
	v := viewBehind(table)
	if v == nil || !v.isRecord {
		return false
	}
	isNew, done := v.set(string(text), value)
	if isNew {
		s.charge(keyCost)
	}
	return done
}

// setField is rawset for a helper. It leaves a record a record.
func setField(l *glua.LState, table *glua.LTable, key glua.LString, value glua.LValue) {
	if s, sandboxed := l.Context().(*sandbox); sandboxed {
		if s.storeInRecord(table, key, value) {
			return
		}
		s.writable(table)
	}
	table.RawSetString(string(key), value)
}

// makeRecord is `{key = value, ...}` for distinct keys. It serves a state that is no sandbox too.
func makeRecord(l *glua.LState, keys []string, value func(i int) glua.LValue) *glua.LTable {
	s, sandboxed := l.Context().(*sandbox)
	if !sandboxed {
		table := l.CreateTable(0, len(keys))
		for i, key := range keys {
			table.RawSetString(key, value(i))
		}
		return table
	}
	s.charge(tableCost + len(keys)*keyCost)
	v := s.views.take()
	v.isRecord = true
	for i, key := range keys {
		v.set(key, value(i))
	}
	return v.table
}
