package lua

import (
	"errors"

	glua "github.com/yuin/gopher-lua"
)

func baseModule() module {
	next := function(baseNext)
	rawset, setmetatable, getmetatable := stockFunction("_G", "rawset"), stockFunction("_G", "setmetatable"), stockFunction("_G", "getmetatable")
	return newModule("_G", map[string]glua.LGFunction{
		"next": baseNext,
		"pairs": func(l *glua.LState) int {
			table := l.CheckTable(1)
			l.Push(next)
			l.Push(table)
			l.Push(glua.LNil)
			return 3
		},
		"rawget": func(l *glua.LState) int {
			l.Push(sandboxOf(l).rawGet(l.CheckTable(1), l.CheckAny(2)))
			return 1
		},
		"rawset": func(l *glua.LState) int {
			sandboxOf(l).prepareStore(l.CheckTable(1), l.CheckAny(2))
			return rawset(l)
		},
		"getmetatable": func(l *glua.LState) int {
			if table, ok := l.CheckAny(1).(*glua.LTable); ok && viewBehind(table) != nil {
				l.Push(glua.LNil)
				return 1
			}
			return getmetatable(l)
		},
		"setmetatable": func(l *glua.LState) int {
			// Only a table may get one: any other type's metatable belongs to the whole state.
			sandboxOf(l).writable(l.CheckTable(1))
			if metatable, ok := l.Get(2).(*glua.LTable); ok {
				sandboxOf(l).fill(metatable)
			}
			return setmetatable(l)
		},
		"pcall":  basePCall,
		"xpcall": baseXPCall,
		"print":  func(*glua.LState) int { return 0 },
		"collectgarbage": func(l *glua.LState) int {
			l.Push(glua.LNumber(0))
			return 1
		},
	}, "_VERSION", "assert", "error", "ipairs", "rawequal", "select", "tonumber", "tostring", "type", "unpack")
}

func baseNext(l *glua.LState) int {
	key, value := sandboxOf(l).next(l.CheckTable(1), l.Get(2))
	l.Push(key)
	if key == glua.LNil {
		return 1
	}
	l.Push(value)
	return 2
}

func basePCall(l *glua.LState) int {
	l.CheckAny(1)
	caught := protectedCall(l)
	if caught == nil {
		return l.GetTop()
	}
	l.Push(glua.LFalse)
	l.Push(caught)
	return 2
}

// baseXPCall runs the handler after unwinding. With no debug library, a script cannot tell.
func baseXPCall(l *glua.LState) int {
	handler := l.CheckFunction(2)
	l.SetTop(1)
	caught := protectedCall(l)
	if caught == nil {
		return l.GetTop()
	}
	handled := call(l, handler, caught)
	l.Push(glua.LFalse)
	l.Push(handled)
	return 2
}

// protectedCall calls the first value on the stack with the rest. It gives the error that it
// caught, or leaves true and the results on the stack.
func protectedCall(l *glua.LState) (caught glua.LValue) {
	raised, failed := errors.AsType[*glua.ApiError](l.PCall(l.GetTop()-1, glua.MultRet, nil))
	if !failed {
		l.Insert(glua.LTrue, 1)
		return nil
	}
	s := sandboxOf(l)
	if s.exceeded != nil {
		s.abort()
	}
	if raised.Type == glua.ApiErrorPanic {
		s.tainted = true
	}
	s.charge(len(glua.LVAsString(raised.Object)) + len(raised.StackTrace))
	return raised.Object
}
