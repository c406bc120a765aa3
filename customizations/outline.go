package customizations

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/vitals/vitals/internal/manifest"
)

// line is a line of YAML, read as `name: value` however it is mistyped.
type line struct {
	indent      int
	name, value string
	hasColon    bool
}

var lineParts = regexp.MustCompile(`^(?:[-?] +)*["'“”‘’]*([^\s"'“”‘’:;=|]+)["'“”‘’]*\s*(:*)[;=]?\s*(.*)`)

func readLine(text string) (l line, ok bool) {
	content := strings.TrimLeftFunc(text, unicode.IsSpace)
	parts := lineParts.FindStringSubmatch(content)
	if parts == nil || content[0] == '#' {
		return line{}, false
	}
	return line{indent: len(text) - len(content), name: parts[1], hasColon: parts[2] != "", value: parts[3]}, true
}

// heading is a line that names a kind, with what follows it.
type heading struct {
	line
	key string
	// hasField is set if the next script field follows this heading, and hasHint if Lua or an alias does.
	hasField, hasHint bool
	// ownFields counts the health.lua fields that YAML takes to be this heading's.
	ownFields int
	// lines seem to hold its script. The first is what follows the colon.
	lines []string
}

func (h *heading) script() string { return scalarOf(h.lines) }

// scalarOf gives the text that some lines of YAML were meant to hold, however they are indented.
// The first line is what follows the colon.
func scalarOf(lines []string) string {
	if len(lines) > 0 && opensBlock.MatchString(strings.TrimSpace(lines[0])) {
		lines = lines[1:]
	}
	var text strings.Builder
	indent := -1
	for _, line := range lines {
		spaces := len(line) - len(strings.TrimLeft(line, " \t"))
		if indent < 0 && strings.TrimSpace(line) != "" {
			indent = spaces
		}
		text.WriteString(line[min(spaces, max(indent, 0)):])
	}
	return text.String()
}

var (
	opensEntry  = regexp.MustCompile(`^($|[#&*{|>])`)
	opensScript = regexp.MustCompile(`^[|>&*]`)
	opensBlock  = regexp.MustCompile(`^($|[#&*|>])`)
)

// outline finds a blob's headings line by line, so that it works on YAML that is invalid or wrongly indented.
func outline(text string) []*heading {
	var o outliner
	for text := range strings.Lines(text) {
		l, ok := readLine(text)
		if ok && l.hasColon && l.indent <= o.scriptIndent && (opensEntry.MatchString(l.value) || isArgoSetting(l.name)) {
			o.inScript = nil
		}
		if o.inScript != nil {
			o.inScript.lines = append(o.inScript.lines, text)
		}
		if ok {
			o.add(l)
		}
	}
	return o.headings
}

type outliner struct {
	headings []*heading
	// open are the headings that enclose the current line, outermost first.
	open []*heading
	// bare is the last heading with no colon. It may be a line of Lua, until something is indented under it.
	bare *heading
	// inSetting is set within one of Argo CD's other fields.
	inSetting bool
	// inScript is the heading whose script is being read. A field with at most scriptIndent ends that.
	inScript     *heading
	scriptIndent int
}

func (o *outliner) beginScript(h *heading, opener line) {
	h.lines, o.inScript, o.scriptIndent = []string{opener.value + "\n"}, h, opener.indent
}

func (o *outliner) add(l line) {
	if o.bare != nil && l.indent <= o.bare.indent {
		o.bare = nil
	}
	isField := strings.EqualFold(l.name, scriptField) && l.hasColon || opensScript.MatchString(l.value) && meansScript(l.name)
	switch {
	case isField:
		o.field(l)
	case l.hasColon && isArgoSetting(l.name):
		o.inSetting = true
	case l.name != "<<" && opensEntry.MatchString(l.value) && (l.hasColon || l.value == "" || l.value[0] != '*'):
		o.entry(l)
	}
	hint := l.name == "<<" || l.name == "return" || returnWord.MatchString(l.value) || strings.HasPrefix(l.value, "*")
	if h := o.current(); h != nil && !o.inSetting && (hint || strings.Contains(l.value, scriptField)) {
		h.hasHint = true
	}
}

func (o *outliner) current() *heading {
	if o.bare != nil || len(o.open) == 0 {
		return o.bare
	}
	return o.open[len(o.open)-1]
}

func (o *outliner) field(l line) {
	o.inSetting = false
	if h := o.current(); h != nil {
		if !h.hasField {
			o.beginScript(h, l)
		}
		h.hasField = true
	}
	for _, h := range slices.Backward(o.open) {
		if h.indent < l.indent {
			if strings.EqualFold(l.name, scriptField) {
				h.ownFields++
			}
			return
		}
	}
}

func (o *outliner) entry(l line) {
	for l.hasColon && len(o.open) > 0 && o.open[len(o.open)-1].indent >= l.indent {
		o.open = o.open[:len(o.open)-1]
	}
	h := &heading{line: l, key: correctKey(l.name)}
	if h.key == "" || strings.HasPrefix(l.name, blobKey) {
		return
	}
	o.headings = append(o.headings, h)
	if !l.hasColon {
		o.bare, o.inSetting = h, o.inSetting && len(o.open) > 0 && l.indent > o.open[0].indent
		return
	}
	o.bare, o.inSetting = nil, false
	if l.value != "" {
		o.beginScript(h, l)
	}
	o.open = append(o.open[:min(len(o.open), manifest.MaxNesting)], h)
}
