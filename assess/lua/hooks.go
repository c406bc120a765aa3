package lua

import (
	"crypto/rand"
	"math"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

// The placeholders that stand for hooks in a rewritten script. They are random so that no string
// in a script equals one.
var (
	argHook    = glua.LString(rand.Text())
	chargeHook = glua.LString(rand.Text())
	concatHook = glua.LString(rand.Text())
	keyHook    = glua.LString(rand.Text())
	storeHook  = glua.LString(rand.Text())

	// These start the placeholders of hooks that are made for one script.
	pathPrefix   = glua.LString(rand.Text())
	recordPrefix = glua.LString(rand.Text())
)

var hooks = map[glua.LValue]*glua.LFunction{
	argHook:    function(chargeArg),
	chargeHook: function(chargeAndPass),
	concatHook: function(concatenate),
	keyHook:    function(chargeKeyAndPass),
	storeHook:  function(store),
}

// function wraps Go code in a Lua function that any state may call.
func function(fn glua.LGFunction) *glua.LFunction {
	return &glua.LFunction{IsG: true, GFunction: fn}
}

// chargeAndPass(bytes, ...) returns `...`.
func chargeAndPass(l *glua.LState) int {
	values := l.GetTop() - 1
	sandboxOf(l).charge(l.CheckInt(1) + values*slotCost)
	return values
}

// chargeArg(arg) pays for the table in which Lua 5.0 code finds a function's extra arguments.
func chargeArg(l *glua.LState) int {
	if arg, ok := l.Get(1).(*glua.LTable); ok {
		sandboxOf(l).charge(argTableCost + int(glua.LVAsNumber(arg.RawGetString("n")))*slotCost)
	}
	return 0
}

// chargeKeyAndPass(key) returns the key, which a table constructor is about to use.
func chargeKeyAndPass(l *glua.LState) int {
	l.SetTop(1)
	sandboxOf(l).charge(newKeyCost(&glua.LTable{}, l.Get(1)))
	return 1
}

// store(table, key, value) is `table[key] = value`.
func store(l *glua.LState) int {
	s, target, key := sandboxOf(l), l.Get(1), l.Get(2)
	if s.storeInRecord(target, key, l.Get(3)) {
		return 0
	}
	// The write lands in the last table of a __newindex chain.
	for holder, hops := target, 0; hops < glua.MaxTableGetLoop; hops++ {
		table, ok := holder.(*glua.LTable)
		if !ok {
			break
		}
		if !s.prepareStore(table, key) || table.Metatable == glua.LNil {
			break
		}
		holder = l.GetMetaField(table, "__newindex")
	}
	l.SetTable(target, key, unpinned(l.Get(3)))
	return 0
}

// unpinned copies a number, which otherwise keeps alive the whole page in which it was computed.
func unpinned(value glua.LValue) glua.LValue {
	if number, ok := value.(glua.LNumber); ok {
		return number
	}
	return value
}

// prepareStore readies a table for a write under a key, and reports whether the key is new.
func (s *sandbox) prepareStore(table *glua.LTable, key glua.LValue) bool {
	s.writable(table)
	if table.RawGet(key) != glua.LNil {
		return false
	}
	s.charge(newKeyCost(table, key))
	return true
}

// newKeyCost includes the nils with which gopher-lua pads a list up to a large index.
func newKeyCost(table *glua.LTable, key glua.LValue) int {
	number, _ := key.(glua.LNumber)
	index := float64(number)
	if index < 1 || index >= float64(glua.MaxArrayIndex) || index != math.Trunc(index) {
		return keyCost
	}
	return max(int(index)-table.Len(), 1) * slotCost
}

// concatenate(a, b, ...) is `a .. b .. ...`.
func concatenate(l *glua.LState) int {
	s := sandboxOf(l)
	// Like the operator, it works from the right, joining runs of strings and numbers.
	for top := l.GetTop(); top > 1; top = l.GetTop() {
		first := top + 1
		for first > 1 && glua.LVCanConvToString(l.Get(first-1)) {
			first--
		}
		var joined glua.LValue
		if first < top {
			var room [8]string
			parts := room[:0]
			for i := first; i <= top; i++ {
				parts = append(parts, glua.LVAsString(l.Get(i)))
			}
			joined = glua.LString(s.join(parts))
		} else {
			first = top - 1
			joined = concatenateByMetamethod(l, l.Get(first), l.Get(top))
		}
		l.SetTop(first - 1)
		l.Push(joined)
	}
	return 1
}

func concatenateByMetamethod(l *glua.LState, left, right glua.LValue) glua.LValue {
	method := l.GetMetaField(left, "__concat")
	if method == glua.LNil {
		method = l.GetMetaField(right, "__concat")
	}
	if method.Type() != glua.LTFunction {
		l.RaiseError("cannot perform concat operation between %v and %v", left.Type(), right.Type())
	}
	return call(l, method, left, right)
}

// call gives the first result of a Lua function.
func call(l *glua.LState, fn glua.LValue, args ...glua.LValue) glua.LValue {
	l.Push(fn)
	for _, arg := range args {
		l.Push(arg)
	}
	l.Call(len(args), 1)
	result := l.Get(-1)
	l.Pop(1)
	return result
}

// growingStrings holds the long strings that a script made last, with room after each. A message
// built by `m = m .. line` then costs its length, not the square of it.
type growingStrings struct {
	buffers [4]strings.Builder
	oldest  int
}

// worthGrowing is the length from which appending in place is worth its spare room.
const worthGrowing = 256

func (s *sandbox) join(parts []string) string {
	length := 0
	for _, part := range parts {
		length += len(part)
	}
	if len(parts[0]) < worthGrowing {
		s.chargeString(length)
		return strings.Join(parts, "")
	}
	s.checkStringLength(length)
	buffer := s.growing.holding(parts[0])
	if buffer.Len() > 0 {
		parts = parts[1:]
	}
	s.grow(buffer, length-buffer.Len())
	for _, part := range parts {
		buffer.WriteString(part)
	}
	return buffer.String()
}

// holding gives the buffer whose content is text, or else an empty one.
func (g *growingStrings) holding(text string) *strings.Builder {
	for i := range g.buffers {
		if g.buffers[i].String() == text {
			return &g.buffers[i]
		}
	}
	g.oldest = (g.oldest + 1) % len(g.buffers)
	g.buffers[g.oldest].Reset()
	return &g.buffers[g.oldest]
}

// grow is strings.Builder.Grow, charged.
func (s *sandbox) grow(buffer *strings.Builder, more int) {
	if buffer.Len()+more > buffer.Cap() {
		s.checkStringLength(buffer.Len() + more)
		s.charge(2*buffer.Cap() + more)
		buffer.Grow(more)
	}
}
