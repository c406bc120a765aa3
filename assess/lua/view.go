package lua

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	glua "github.com/yuin/gopher-lua"

	"github.com/vitals/vitals/assess"
)

// What a view and each of its members allocate, in bytes.
const (
	viewCost   = 128
	memberCost = 32
)

// maxUnsorted is how many members are searched one by one.
const maxUnsorted = 24

// A view shows a JSON object to a script as a table, converting only what the script reads.
//
// The table itself is empty, and its metatable answers reads. The library knows views wherever it
// would read a table raw, and the first write fills the table for good, so a script cannot tell a
// view from a plain table.
type view struct {
	table *glua.LTable
	// metatable is the table's. No script can reach it, so its own metatable is free to lead back to the view.
	metatable glua.LTable
	// members are those that have been met, and unread is the JSON after them.
	members []member
	unread  string
	// sorted is set once it has all its members, by key. That gives pairs one order, however the JSON was written.
	sorted bool
	// isRecord is set for a table that the script made itself, with [makeRecord].
	isRecord bool
}

// String and Type let a view stand where gopher-lua takes a value.
func (*view) String() string        { return "view" }
func (*view) Type() glua.LValueType { return glua.LTUserData }

// viewBehind gives nil for a plain table.
func viewBehind(table *glua.LTable) (v *view) {
	if metatable, ok := table.Metatable.(*glua.LTable); ok {
		v, _ = metatable.Metatable.(*view)
	}
	return v
}

type member struct {
	key   string
	json  string
	value glua.LValue // nil until it is read
}

// views are a sandbox's views. Being empty, their tables serve run after run.
type views struct {
	metatable *glua.LTable // each view has a shallow copy
	pool      []*view
	used      int
}

func newViews(l *glua.LState) views {
	metatable := l.CreateTable(0, 1)
	metatable.RawSetString("__index", function(func(l *glua.LState) int {
		l.Push(sandboxOf(l).rawGet(l.CheckTable(1), l.Get(2)))
		return 1
	}))
	return views{metatable: metatable}
}

func (vs *views) reset() {
	for _, v := range vs.pool[:vs.used] {
		clear(v.members)
		v.members, v.unread, v.sorted, v.isRecord = v.members[:0], "", false, false
	}
	vs.used = 0
}

func (vs *views) take() *view {
	if vs.used == len(vs.pool) {
		v := &view{metatable: *vs.metatable}
		v.metatable.Metatable = v
		vs.pool = append(vs.pool, v)
	}
	v := vs.pool[vs.used]
	vs.used++
	if v.table == nil {
		v.table = &glua.LTable{Metatable: &v.metatable}
	}
	return v
}

func (s *sandbox) newView(json string) *view {
	s.charge(viewCost)
	v := s.views.take()
	v.unread = json[1:]
	return v
}

// viewOf starts with the members that an object has found already, which are nearly all of its text.
func (s *sandbox) viewOf(obj *assess.Object) *glua.LTable {
	v := s.newView(obj.JSON()[strings.IndexByte(obj.JSON(), '{'):])
	for _, m := range [...]member{{key: "status", json: obj.Status.Raw}, {key: "metadata", json: obj.Metadata.Raw}, {key: "spec", json: obj.Spec.Raw}} {
		if strings.HasPrefix(m.json, "{") {
			v.members = append(v.members, m)
		}
	}
	return v.table
}

// all gives every member, in the order of pairs.
func (s *sandbox) all(v *view) []member {
	if !v.sorted && !v.isRecord {
		for v.unread != "" {
			s.readMember(v)
		}
		slices.SortStableFunc(v.members, func(a, b member) int { return strings.Compare(a.key, b.key) })
		v.members, v.sorted = slices.CompactFunc(v.members, func(a, b member) bool { return a.key == b.key }), true
	}
	return v.members
}

// find gives the index of a member, and reads no further than it.
func (s *sandbox) find(v *view, key string) (at int, found bool) {
	for i := 0; !v.sorted && i <= maxUnsorted; i++ {
		if i == len(v.members) && (v.unread == "" || !s.readMember(v)) {
			return i, false
		}
		if v.members[i].key == key {
			return i, true
		}
	}
	return slices.BinarySearchFunc(s.all(v), key, func(m member, key string) int { return strings.Compare(m.key, key) })
}

func (s *sandbox) valueOf(m *member) glua.LValue {
	if m.value == nil {
		m.value = s.convert(m.json)
	}
	return m.value
}

func (s *sandbox) convert(json string) glua.LValue {
	switch json[0] {
	case '"':
		return glua.LString(unquote(json))
	case 't', 'f':
		return glua.LBool(json[0] == 't')
	case '{':
		return s.newView(json).table
	case '[':
		s.charge(2 * viewCost)
		list := newList(s.state)
		for item, rest := s.cut(json[1:]); item != ""; item, rest = s.cut(rest) {
			if item != "null" {
				s.charge(memberCost)
				list.Append(s.convert(item))
			}
		}
		return list
	}
	return glua.LNumber(gjson.Parse(json).Num)
}

// newList has a little room of both sorts. Where gopher-lua chooses, it takes over 2 KB.
func newList(l *glua.LState) *glua.LTable { return l.CreateTable(4, 1) }

func (s *sandbox) get(v *view, key string) glua.LValue {
	if i, found := s.find(v, key); found {
		return s.valueOf(&v.members[i])
	}
	return glua.LNil
}

// rawGet is LTable.RawGet for any table.
func (s *sandbox) rawGet(table *glua.LTable, key glua.LValue) glua.LValue {
	if text, ok := key.(glua.LString); ok {
		return s.rawGetString(table, string(text))
	}
	return table.RawGet(key)
}

func (s *sandbox) rawGetString(table *glua.LTable, key string) glua.LValue {
	if v := viewBehind(table); v != nil {
		return s.get(v, key)
	}
	return table.RawGetString(key)
}

// next is LTable.Next for any table.
func (s *sandbox) next(table *glua.LTable, key glua.LValue) (nextKey, value glua.LValue) {
	v := viewBehind(table)
	if v == nil {
		return table.Next(key)
	}
	members, i := s.all(v), 0
	if key != glua.LNil {
		text, isText := key.(glua.LString)
		at, found := s.find(v, string(text))
		if !isText || !found {
			s.fill(table)
			return table.Next(key)
		}
		i = at + 1
	}
	if i >= len(members) {
		return glua.LNil, glua.LNil
	}
	return glua.LString(members[i].key), s.valueOf(&members[i])
}

// fill makes a plain table of a view.
func (s *sandbox) fill(table *glua.LTable) {
	v := viewBehind(table)
	if v == nil {
		return
	}
	members := s.all(v)
	if !v.isRecord { // which has paid already
		s.charge(tableCost + len(members)*keyCost)
	}
	*table = *s.state.CreateTable(0, len(members)+1)
	for i := range members {
		table.RawSetString(members[i].key, s.valueOf(&members[i]))
	}
	v.table = nil
}
