package guide

import (
	"regexp"
	"strings"
	"testing"

	"github.com/vitals/vitals/test/harness"
)

// A block is a fenced block of a page.
type block struct {
	page, section  string
	line           int
	language, text string
	// mark and argument come from a comment on the line above: <!-- mark --> or <!-- mark: argument -->.
	mark, argument string
}

var headingOrBlock = regexp.MustCompile("(?m)^##? (.+)$|(?:^<!-- ([^:\n]+)(?:: (.+))? -->\n)?^ *```(.*)\n((?s:.*?))^ *```$")

// readPage gives a page's blocks in order. A section runs from one heading of the first or second level to the next.
func readPage(t *testing.T, page string) (blocks []block) {
	text, section := harness.ReadFile(t, page), ""
	for _, at := range headingOrBlock.FindAllStringIndex(text, -1) {
		match := headingOrBlock.FindStringSubmatch(text[at[0]:at[1]])
		if match[1] != "" {
			section = match[1]
			continue
		}
		blocks = append(blocks, block{
			page: page, section: section, line: 1 + strings.Count(text[:at[0]], "\n"),
			mark: match[2], argument: match[3], language: match[4], text: match[5],
		})
	}
	return blocks
}

// split gives a block's commands, and the output that it shows for them.
// In a console block, a command follows "$ " and goes on after a line that ends in a backslash or a pipe.
func (b block) split() (commands, output string) {
	if b.language == "sh" {
		return b.text, ""
	}
	continued := false
	for line := range strings.Lines(b.text) {
		if command, prompted := strings.CutPrefix(line, "$ "); prompted || continued {
			commands += command
			continued = strings.HasSuffix(line, "\\\n") || strings.HasSuffix(line, "|\n")
		} else {
			output += line
		}
	}
	return commands, output
}

var fileComment = regexp.MustCompile(`^(?:#|--) (\S+\.\w+)\n`)

// fileName gives the name in a comment on the block's first line, if there is one.
func (b block) fileName() string {
	if match := fileComment.FindStringSubmatch(b.text); match != nil {
		return match[1]
	}
	return ""
}
