package lua

import (
	"cmp"

	glua "github.com/yuin/gopher-lua"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/builtin"
)

// maxCauses is how many objects a result may name as its cause.
const maxCauses = 1000

// applies(ref) declares an object that obj applies.
func helperApplies(l *glua.LState) int {
	if s, ok := l.Context().(*sandbox); ok {
		s.applies = s.appendRef(s.applies, l.Get(1), inCoreGroup)
	}
	return 0
}

var refKeys = []string{"group", "kind", "namespace", "name"}

// applied() lists the refs that the script has declared with applies.
func helperApplied(l *glua.LState) int {
	list := newList(l)
	if s, ok := l.Context().(*sandbox); ok {
		for _, ref := range s.applies {
			appendRecord(l, list, refKeys, glua.LString(ref.Group), glua.LString(ref.Kind), glua.LString(ref.Namespace), glua.LString(ref.Name))
		}
	}
	l.Push(list)
	return 1
}

// makes(ref) declares a Secret or a ConfigMap that obj makes.
func helperMakes(l *glua.LState) int {
	if s, ok := l.Context().(*sandbox); ok {
		s.makes = s.appendRef(s.makes, l.Get(1), inCoreGroup)
	}
	return 0
}

// verdict(ref) is another object's verdict, or nil if it has none that obj may know of.
func helperVerdictOf(l *glua.LState) int {
	list := newList(l)
	if s, ok := l.Context().(*sandbox); ok {
		for _, ref := range s.appendRef(nil, l.Get(1), s.likelyGroup) {
			if other, found := s.related.Dependency(ref); found {
				appendRelative(l, list, other)
			}
		}
	}
	l.Push(list.RawGetInt(1))
	return 1
}

// because(result, ...) gives a result its cause. Each further argument is a ref, a list of them or nil.
func helperBecause(l *glua.LState) int {
	result, ok := l.Get(1).(*glua.LTable)
	if ok {
		causes := newList(l)
		account(l, tableCost+keyCost)
		for i := 2; i <= l.GetTop(); i++ {
			for ref := range refTables(l, l.Get(i)) {
				account(l, slotCost)
				causes.Append(ref)
			}
		}
		setField(l, result, "cause", causes)
	}
	l.Push(l.Get(1))
	return 1
}

// refTables yields a ref, or the refs of a list.
func refTables(l *glua.LState, value glua.LValue) func(yield func(glua.LValue) bool) {
	return func(yield func(glua.LValue) bool) {
		if field(l, value, "kind") != glua.LNil {
			yield(value)
			return
		}
		for i := 1; i <= maxCauses; i++ {
			if item := index(l, value, glua.LNumber(i)); item == glua.LNil || !yield(item) {
				return
			}
		}
	}
}

// causes reads a result's cause.
func (s *sandbox) causes(value glua.LValue) assess.Refs {
	if value == glua.LNil {
		return ""
	}
	var refs []assess.Ref
	for table := range refTables(s.state, value) {
		refs = s.appendRef(refs, table, s.likelyGroup)
	}
	return assess.PackRefs(refs)
}

// appendRef reads a table's group, kind, namespace and name. It passes over one that lacks a kind or a
// name, and asks groupOf for the group of one that gives none.
func (s *sandbox) appendRef(refs []assess.Ref, table glua.LValue, groupOf func(kind string) string) []assess.Ref {
	const refCost = 4 * 16
	get := func(key string) glua.LValue { return field(s.state, table, key) }
	text := func(key string) string { return glua.LVAsString(get(key)) }
	ref := assess.Ref{Group: text("group"), Kind: text("kind"), Namespace: cmp.Or(text("namespace"), s.target.Namespace), Name: text("name")}
	switch {
	case ref.Kind == "" || ref.Name == "":
		return refs
	case get("group") != glua.LNil:
	case get("apiGroup") != glua.LNil:
		ref.Group = text("apiGroup")
	case get("apiVersion") != glua.LNil:
		ref.Group = assess.GroupOf(text("apiVersion"))
	default:
		ref.Group = groupOf(ref.Kind)
	}
	s.charge(refCost + len(ref.Group) + len(ref.Kind) + len(ref.Namespace) + len(ref.Name))
	return append(refs, ref)
}

func inCoreGroup(string) string { return "" }

// likelyGroup is that of Kubernetes' own kind of that name, or else the object's own.
func (s *sandbox) likelyGroup(kind string) string {
	if group, found := builtin.GroupOf(kind); found {
		return group
	}
	return s.target.Group
}
