package manifest

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// blockJSON converts YAML in the block style that kubectl writes, ten times as fast as the parser.
// It follows only indentation and one-line values. Any other value goes to the parser, and any other
// structure, or mistake, makes it give up.
func blockJSON(text string) (json string, ok bool) {
	b := blockReader{rest: text, out: make([]byte, 0, len(text))}
	b.nextLine()
	ok = b.collection() && b.column == atEnd
	return string(b.out), ok
}

const atEnd = -1

type blockReader struct {
	// line is what is unread of the present line, which starts at column. rest has the lines below.
	line, rest string
	column     int

	out     []byte
	members []member // of the open maps
	depth   int
}

// A member is a key and its value in the output.
type member struct {
	key        string
	start, end int
}

func (b *blockReader) nextLine() {
	if b.rest == "" {
		b.line, b.column = "", atEnd
		return
	}
	line, rest, _ := strings.Cut(b.rest, "\n")
	b.line, b.rest = strings.TrimLeft(line, " "), rest
	b.column = len(line) - len(b.line)
}

func (b *blockReader) atDash() bool { return strings.HasPrefix(b.line, "- ") }

func (b *blockReader) collection() (ok bool) {
	if b.depth++; b.depth > MaxNesting/2 {
		return false
	}
	if b.atDash() {
		ok = b.sequence()
	} else {
		ok = b.mapping()
	}
	b.depth--
	return ok
}

func (b *blockReader) sequence() bool {
	for column, before := b.column, byte('['); b.column == column && b.atDash(); before = ',' {
		b.out, b.line, b.column = append(b.out, before), b.line[2:], column+2
		_, _, ok := cutKey(b.line)
		if ok || b.atDash() {
			ok = b.collection()
		} else {
			ok = b.scalar(column)
		}
		if !ok {
			return false
		}
	}
	b.out = append(b.out, ']')
	return true
}

func (b *blockReader) mapping() bool {
	first, sorted := len(b.members), true
	for column, before := b.column, byte('{'); before == '{' || b.column == column; before = ',' {
		key, value, ok := cutKey(b.line)
		if !ok {
			return false
		}
		start := len(b.out) + 1
		b.out = append(appendString(append(b.out, before), key), ':')
		if b.line = value; value != "" {
			ok = b.scalar(column)
		} else if b.nextLine(); b.column > column || b.column == column && b.atDash() {
			ok = b.collection()
		} else {
			b.out = append(b.out, "null"...)
		}
		if !ok {
			return false
		}
		sorted = sorted && (before == '{' || b.members[len(b.members)-1].key < key)
		b.members = append(b.members, member{key, start, len(b.out)})
	}
	ok := sorted || b.sort(b.members[first:])
	b.out, b.members = append(b.out, '}'), b.members[:first]
	return ok
}

// sort writes a map's members again in order, unless a key is repeated.
func (b *blockReader) sort(members []member) bool {
	start := members[0].start
	written := string(b.out[start:])
	slices.SortFunc(members, func(a, b member) int { return strings.Compare(a.key, b.key) })
	b.out = b.out[:start]
	for i, m := range members {
		if i > 0 {
			if m.key == members[i-1].key {
				return false
			}
			b.out = append(b.out, ',')
		}
		b.out = append(b.out, written[m.start-start:m.end-start]...)
	}
	return true
}

// scalar reads the rest of the line, and the lines below that are blank or indented past its parent.
func (b *blockReader) scalar(parentColumn int) bool {
	first, below, length := b.line, b.rest, 0
	for b.nextLine(); b.column > parentColumn || b.line == "" && b.column != atEnd; b.nextLine() {
		length = len(below) - len(b.rest)
	}
	if length == 0 {
		if text, rest, ok := cutQuoted(first); ok && rest == "" {
			b.out = appendString(b.out, text)
			return true
		}
		if first == "{}" || first == "[]" {
			b.out = append(b.out, first...)
			return true
		}
		if isPlain(first) {
			return b.plain(first)
		}
	}
	text := strings.Repeat(" ", parentColumn) + "k: " + first + "\n" + below[:length]
	// The parser takes these for line ends, and allows a tab after a colon but not after a dash.
	if strings.ContainsAny(text, "\u0085\u2028\u2029") || strings.Contains(first, "\t") {
		return false
	}
	root, err := parseYAML(text)
	return err == nil && root.Content[1].Kind == yaml.ScalarNode && root.Content[1].Anchor == "" && b.node(root.Content[1])
}

func (b *blockReader) plain(text string) bool {
	// No number starts with a letter, and no word with a meaning is longer than this one.
	if len(text) > len("false") && text[0] >= 'A' {
		b.out = appendString(b.out, text)
		return true
	}
	node := yaml.Node{Kind: yaml.ScalarNode, Value: text}
	node.Tag = node.ShortTag()
	return b.node(&node)
}

func (b *blockReader) node(node *yaml.Node) bool {
	value, err := scalar(node)
	if err != nil {
		return false
	}
	json, err := encode(value)
	b.out = append(b.out, json...)
	return err == nil
}

// cutKey splits a line of the form "key:" or "key: value".
func cutKey(line string) (key, value string, ok bool) {
	const longest = 1000 // the parser looks little further for the colon
	key, rest, ok := cutQuoted(line)
	if !ok {
		end := strings.Index(line, ": ")
		if end < 0 {
			end = max(len(line)-1, 0)
		}
		key, rest = line[:end], line[end:]
		ok = isPlain(key)
	}
	value, spaced := strings.CutPrefix(rest, ": ")
	if rest == ":" {
		value = ""
	}
	return key, value, ok && (spaced || rest == ":") && len(key) < longest
}

// cutQuoted takes a quoted string that has no escapes from the start of a line.
func cutQuoted(line string) (text, rest string, ok bool) {
	if line == "" || line[0] != '"' && line[0] != '\'' {
		return "", "", false
	}
	text, rest, ok = strings.Cut(line[1:], line[:1])
	return text, rest, ok && !strings.ContainsFunc(text, func(c rune) bool { return c < ' ' || c > '~' || c == '\\' })
}

// isPlain reports whether a text is one unquoted scalar, in ASCII, with nothing around it.
func isPlain(text string) bool {
	if text == "" || text[len(text)-1] == ' ' || strings.IndexByte(" ?:,[]{}#&*!|>'\"%@`<", text[0]) >= 0 {
		return false
	}
	for i := range len(text) {
		c, endsWord := text[i], i+1 == len(text) || text[i+1] == ' '
		if c < ' ' || c > '~' || endsWord && (c == ':' || c == '-' && i == 0) || c == '#' && text[i-1] == ' ' {
			return false
		}
	}
	return true
}

// appendString writes printable ASCII as a JSON string.
func appendString(out []byte, text string) []byte {
	out = append(out, '"')
	for i := range len(text) {
		if text[i] == '"' || text[i] == '\\' {
			out = append(out, '\\')
		}
		out = append(out, text[i])
	}
	return append(out, '"')
}
