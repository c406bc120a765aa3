// Package terminal writes lines for a person: in colour and wrapped on a terminal, and plain elsewhere.
package terminal

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/vitals/vitals/internal/text"
)

// Style is the parameters of an SGR sequence.
type Style string

// The styles.
const (
	Plain   Style = ""
	Bold    Style = "1"
	Faint   Style = "2"
	Red     Style = "1;31"
	Green   Style = "32"
	Yellow  Style = "33"
	Magenta Style = "1;35"
	Cyan    Style = "36"
)

// A Span is text in one style. The text may be anyone's: it cannot act on the terminal.
type Span struct {
	Style Style
	Text  string
}

// Of gives text this style.
func (s Style) Of(text string) Span { return Span{s, text} }

// Screen is where lines go.
type Screen struct {
	Out    io.Writer
	Colour bool
	// Width is 0 for anything but a terminal.
	Width int
}

// For finds out what a writer can show just now.
func For(out io.Writer) Screen {
	screen := Screen{Out: out}
	if file, ok := out.(*os.File); ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" {
		const usual = 80
		screen.Width, _, _ = term.GetSize(int(file.Fd()))
		if screen.Width <= 0 {
			screen.Width = usual
		}
		screen.Colour = os.Getenv("NO_COLOR") == ""
	}
	return screen
}

// Line writes spans, two spaces apart, after a prefix. Where it wraps, the next line starts with hanging.
func (s Screen) Line(prefix, hanging string, spans ...Span) {
	var out strings.Builder
	out.WriteString(prefix)
	column, gap := Cells(prefix), ""
	for _, span := range spans {
		if span.Text == "" {
			continue
		}
		run := ""
		for i, word := range strings.Split(text.Printable(span.Text), " ") {
			if s.Width > 0 && gap != "" && column+len(gap)+Cells(word) > s.Width {
				out.WriteString(s.paint(span.Style, run) + "\n" + hanging)
				run, column, gap = "", Cells(hanging), ""
			}
			column += len(gap) + Cells(word)
			if i == 0 {
				out.WriteString(gap)
				gap = ""
			}
			run, gap = run+gap+word, " "
		}
		out.WriteString(s.paint(span.Style, run))
		gap = "  "
	}
	fmt.Fprintln(s.Out, out.String())
}

// Row writes spans, two spaces apart, and never wraps them.
func (s Screen) Row(spans ...Span) { s.Unwrapped("", spans...) }

// Unwrapped is Row after a prefix.
func (s Screen) Unwrapped(prefix string, spans ...Span) {
	s.Width = 0
	s.Line(prefix, "", spans...)
}

func (s Screen) paint(style Style, text string) string {
	if !s.Colour || style == Plain || text == "" {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[0m"
}

// Clear empties a terminal.
func (s Screen) Clear() {
	if s.Width > 0 {
		fmt.Fprint(s.Out, "\x1b[H\x1b[2J")
	}
}

// Progress keeps a line up to date on a terminal, once the work has taken a moment. stop erases it.
func (s Screen) Progress(line func() string) (stop func()) {
	const interval = 500 * time.Millisecond
	if s.Width == 0 {
		return func() {}
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		for {
			select {
			case <-done:
				fmt.Fprint(s.Out, "\r\x1b[K")
				return
			case <-time.After(interval):
				fmt.Fprintf(s.Out, "\r%.*s\x1b[K", s.Width-1, text.Printable(line()))
			}
		}
	}()
	return func() {
		done <- struct{}{}
		<-done
	}
}
