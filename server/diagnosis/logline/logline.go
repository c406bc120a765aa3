// Package logline finds the line of a container's log that tells most about why it failed. It does no I/O.
package logline

import (
	"slices"
	"strings"
	"time"

	"github.com/vitals/vitals/internal/redact"
	"github.com/vitals/vitals/internal/text"
)

// Only this much of the end of a log is looked at. The stacks below a panic may take thousands of lines.
const (
	MaxLines = 5000
	MaxBytes = 512 << 10
)

const (
	maxLineBytes = 500
	linesBefore  = 4
	linesAfter   = 5
)

// An Ending is what became of a run. It decides how plain a line must be to explain it.
type Ending int

const (
	// Exited is a program that ended by itself. Its last line is better than none.
	Exited Ending = iota
	// Unresponsive is one that fails its probes, whether it still runs or was stopped for that.
	Unresponsive
	// Killed is one that was stopped for what it used, such as memory. Its ordinary errors explain nothing.
	Killed
)

// A Run is one life of a container.
type Run struct {
	Ending Ending
	// Since, if set, rules out the lines that the runtime dates earlier.
	Since time.Time
}

// An Excerpt is masked and bounded, and shares no memory with the log.
type Excerpt struct {
	// Line is the one that tells most. Of a structured record, it is the message and the error.
	Line string
	// Lines are that line as it was logged, and those around it.
	Lines []string
}

// Find gives the line that tells most, if any tells something. Lines may start with the runtime's timestamps.
func Find(log string, run Run) (Excerpt, bool) {
	lines, recent := split(log, run.Since)
	if len(lines) == 0 {
		return Excerpt{}, false
	}
	// The lines are masked together, since a key takes several.
	lines = strings.Split(redact.String(strings.Join(lines, "\n")), "\n")
	first := max(0, len(lines)-recent)
	best := choose(lines[first:], run.Ending)
	if best.text == "" {
		return Excerpt{}, false
	}
	at := first + best.index
	around := slices.Clone(lines[max(0, at-linesBefore):min(len(lines), at+1+linesAfter)])
	for i, line := range around {
		around[i] = fit(line)
	}
	// Decoding a record may have brought out a colour or a credential.
	line := redact.String(withoutColours(best.text))
	return Excerpt{Line: fit(strings.Join(strings.Fields(line), " ")), Lines: around}, true
}

func fit(line string) string {
	line = strings.ReplaceAll(strings.ToValidUTF8(text.Shorten(line, 2*maxLineBytes), "\uFFFD"), "\t", "    ")
	return strings.Clone(text.Shorten(text.Printable(line), maxLineBytes))
}
