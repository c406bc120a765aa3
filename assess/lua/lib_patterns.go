package lua

import (
	"fmt"
	"strings"

	glua "github.com/yuin/gopher-lua"

	"github.com/vitals/vitals/assess/lua/internal/pattern"
)

// A sandbox keeps the first few short patterns that it parses.
const (
	maxKeptPatterns     = 128
	maxKeptPatternBytes = 48
)

// newMatcher takes the subject and the pattern from the first two arguments.
func newMatcher(l *glua.LState) *pattern.Matcher {
	s, subject, source := sandboxOf(l), l.CheckString(1), l.CheckString(2)
	if len(source) > MaxPatternBytes {
		s.exceed("pattern size", fmt.Sprintf("%d KiB", MaxPatternBytes>>10))
	}
	s.step(len(source))
	parsed := s.patterns[source]
	if parsed == nil {
		var err error
		if parsed, err = pattern.Parse(source); err != nil {
			l.RaiseError("malformed pattern: %v", err)
		}
		if len(source) <= maxKeptPatternBytes && len(s.patterns) < maxKeptPatterns {
			s.patterns[strings.Clone(source)] = parsed
		}
	}
	return parsed.In(subject, s.step)
}

// startOffset turns the third argument, a position counted from 1 or from the end, into an offset.
func startOffset(l *glua.LState) int {
	position := l.OptInt(3, 1)
	if position < 0 {
		position += len(l.CheckString(1)) + 1
	}
	return max(position-1, 0)
}

// capture gives capture i, counted from 0. The whole match is the capture of a pattern that has none.
func capture(m *pattern.Matcher, i int) glua.LValue {
	if len(m.Captures) == 0 {
		return glua.LString(m.Text(m.Match))
	}
	if m.Captures[i].IsPosition() {
		return glua.LNumber(m.Captures[i].Start + 1)
	}
	return glua.LString(m.Text(m.Captures[i]))
}

func pushCaptures(l *glua.LState, m *pattern.Matcher, atLeast int) int {
	count := max(len(m.Captures), atLeast)
	for i := range count {
		l.Push(capture(m, i))
	}
	return count
}

func stringFind(plainFind glua.LGFunction) glua.LGFunction {
	return func(l *glua.LState) int {
		if l.CheckString(2) == "" || l.GetTop() == 4 && l.ToBool(4) {
			return plainFind(l)
		}
		m := newMatcher(l)
		m.From = startOffset(l)
		if !m.Next() {
			l.Push(glua.LNil)
			return 1
		}
		l.Push(glua.LNumber(m.Match.Start + 1))
		l.Push(glua.LNumber(m.Match.End))
		return 2 + pushCaptures(l, m, 0)
	}
}

func stringMatch(l *glua.LState) int {
	m := newMatcher(l)
	m.From = startOffset(l)
	if !m.Next() {
		l.Push(glua.LNil)
		return 1
	}
	return pushCaptures(l, m, 1)
}

func stringGmatch(l *glua.LState) int {
	m := newMatcher(l)
	sandboxOf(l).charge(closureCost + len(l.CheckString(2))*slotCost)
	l.Push(function(func(l *glua.LState) int {
		if !m.Next() {
			return 0
		}
		return pushCaptures(l, m, 1)
	}))
	return 1
}

func stringGsub(l *glua.LState) int {
	s, subject, m := sandboxOf(l), l.CheckString(1), newMatcher(l)
	l.CheckTypes(3, glua.LTString, glua.LTTable, glua.LTFunction)
	replacement, limit := l.Get(3), l.OptInt(4, -1)

	var out strings.Builder
	copied, count := 0, 0
	for ; count != limit && m.Next(); count++ {
		s.write(&out, subject[copied:m.Match.Start])
		copied = m.Match.End
		if template, ok := replacement.(glua.LString); ok {
			expand(l, &out, string(template), m)
		} else if value := lookUpReplacement(l, replacement, m); glua.LVAsBool(value) {
			s.write(&out, glua.LVAsString(value))
		} else {
			s.write(&out, m.Text(m.Match))
		}
	}
	if count > 0 {
		s.write(&out, subject[copied:])
		subject = out.String()
	}
	l.Push(glua.LString(subject))
	l.Push(glua.LNumber(count))
	return 2
}

func lookUpReplacement(l *glua.LState, replacement glua.LValue, m *pattern.Matcher) glua.LValue {
	if replacement.Type() == glua.LTTable {
		return l.GetTable(replacement, capture(m, 0))
	}
	l.Push(replacement)
	l.Call(pushCaptures(l, m, 1), 1)
	defer l.Pop(1)
	return l.Get(-1)
}

// expand writes a replacement string, with the captures that it names as %0 to %9.
func expand(l *glua.LState, out *strings.Builder, template string, m *pattern.Matcher) {
	s := sandboxOf(l)
	for {
		escape := strings.IndexByte(template, '%')
		if escape < 0 || escape == len(template)-1 {
			s.write(out, template)
			return
		}
		s.write(out, template[:escape])
		switch c := template[escape+1]; {
		case c == '%':
			s.write(out, "%")
		case c == '0':
			s.write(out, m.Text(m.Match))
		case c < '0' || c > '9':
			s.write(out, template[escape:escape+2])
		case int(c-'0') > max(len(m.Captures), 1):
			l.RaiseError("invalid capture index")
		default:
			s.write(out, glua.LVAsString(capture(m, int(c-'1'))))
		}
		template = template[escape+2:]
	}
}
