// Package pattern matches Lua patterns. It gives gopher-lua's results, but finds matches one at a
// time and reports its work, so that the caller can stop a pattern that backtracks for ever.
package pattern

import "strings"

// Span is a part of the subject.
type Span struct{ Start, End int }

// IsPosition reports whether this is the capture "()", which has only a start.
func (s Span) IsPosition() bool { return s.End < 0 }

// Matcher steps through the matches of one pattern in one subject.
type Matcher struct {
	// From is the offset at which Next starts to look.
	From int
	// Match and Captures describe the latest match.
	Match    Span
	Captures []Span

	*Pattern
	subject string
	work    func(steps int)
}

// Pattern is a parsed pattern. It is immutable.
type Pattern struct {
	items    []item
	captures int
	anchored bool
}

// Parse reads a pattern.
func Parse(source string) (*Pattern, error) {
	p := parser{rest: source}
	anchored := p.skip("^")
	if err := p.parse(); err != nil {
		return nil, err
	}
	return &Pattern{items: p.items, captures: p.captures, anchored: anchored}, nil
}

// In gives a matcher, which calls work as it goes. That may panic to stop it.
func (p *Pattern) In(subject string, work func(steps int)) *Matcher {
	return &Matcher{Pattern: p, Captures: make([]Span, p.captures), subject: subject, work: work}
}

// Text is a part of the subject, and empty for a position.
func (m *Matcher) Text(s Span) string {
	if s.IsPosition() {
		return ""
	}
	return m.subject[s.Start:s.End]
}

// Next finds the next match.
func (m *Matcher) Next() bool {
	for m.From <= len(m.subject) {
		start := m.From
		end := m.match(m.items, start)
		m.From = max(start+1, end)
		if m.anchored {
			m.From = len(m.subject) + 1
		}
		if end != noMatch {
			m.Match = Span{start, end}
			return true
		}
	}
	return false
}

const (
	noMatch = -1
	// bytesPerStep is how many bytes a plain scan covers in the time of one Lua instruction.
	bytesPerStep = 8
)

// match gives the offset at which the items end when they start at the given one.
func (m *Matcher) match(items []item, at int) int {
	for i := 0; i < len(items) && at != noMatch; i++ {
		m.work(1)
		switch it := &items[i]; it.op {
		case oneOf:
			if it.repeat != 0 {
				return m.repeated(it, items[i+1:], at)
			}
			at = advanceIf(m.accepts(it, at), at, 1)
		case openCapture:
			m.Captures[it.capture].Start = at
		case closeCapture:
			m.Captures[it.capture].End = at
		case position:
			m.Captures[it.capture] = Span{Start: at, End: -1}
		case balanced:
			at = m.balanced(it, at)
		case backReference:
			text := m.Text(m.Captures[it.capture])
			at = advanceIf(strings.HasPrefix(m.subject[at:], text), at, len(text))
		case endOfSubject:
			at = advanceIf(at == len(m.subject), at, 0)
		}
	}
	return at
}

func advanceIf(matched bool, at, length int) int {
	if !matched {
		return noMatch
	}
	return at + length
}

func (m *Matcher) accepts(it *item, at int) bool {
	return at < len(m.subject) && it.class.has(m.subject[at])
}

func (m *Matcher) repeated(it *item, rest []item, at int) int {
	if it.repeat == '-' {
		for ; ; at++ {
			if end := m.match(rest, at); end != noMatch || !m.accepts(it, at) {
				return end
			}
		}
	}
	shortest, longest := at, at
	for m.accepts(it, longest) && (it.repeat != '?' || longest == at) {
		longest++
	}
	m.work((longest - at) / bytesPerStep)
	if it.repeat == '+' {
		shortest++
	}
	for at = longest; at >= shortest; at-- {
		if end := m.match(rest, at); end != noMatch {
			return end
		}
	}
	return noMatch
}

func (m *Matcher) balanced(it *item, start int) int {
	if start >= len(m.subject) || m.subject[start] != it.open {
		return noMatch
	}
	depth, at := 1, start+1
	for ; depth > 0 && at < len(m.subject); at++ {
		switch m.subject[at] {
		case it.close:
			depth--
		case it.open:
			depth++
		}
	}
	m.work((at - start) / bytesPerStep)
	return advanceIf(depth == 0, at, 0)
}
