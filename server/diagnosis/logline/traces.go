package logline

import (
	"slices"
	"strings"

	"github.com/vitals/vitals/internal/text"
)

const exceptionName = `(?:[\w$]+(?:\.|::|\\))*(?:[A-Z][\w$]*)?(?:Exception|Error|Throwable)(?:\$\w+)?`

var (
	exceptionLine = text.LazyRegexp(`^(?:Exception in thread "[^"]*" |Unhandled [Ee]xception[.:] |Uncaught |\[cause\]: |cause: |---> |\| )?` + exceptionName + `(?: \[\w+\]| \([\w, ]+\))?(?::|$)` +
		`|^(?:Exception in thread "[^"]*"|Unhandled [Ee]xception[.:]|--->|\[cause\]:) \S` +
		`|^\S+:\d+:in .* \([A-Z][\w:]+\)$|^\S+:\d+:in [^:]+: \S|^\*\* \([\w.]+\) |^what\(\): `)
	frameLine = text.LazyRegexp(`^(?:goroutine \d+ |created by |\[signal |runtime stack:|r\w{1,5} +0x|[cfg]s +0x|Traceback \(|During handling of the above|The above exception was|Stack trace:|[Ss]tack backtrace:|` +
		`#\d+ |Next ` + exceptionName + `|note: run with|Node\.js v\d|Caused by:$|Require stack:|- /|\(Background on this error|/\S+:\d+(?::in [^:]+)?$|\W+$|(?:Usage|Flags|Global Flags|Options|Available Commands|Description|Action):$)` +
		`|\b(?:DETAIL|HINT|STATEMENT|CONTEXT):  `)
	rustPanic     = text.LazyRegexp(`^thread '.*' (?:\(\d+\) )?(?:panicked at|has overflowed)`)
	dotnetHeading = text.LazyRegexp(`^(info|dbug|warn|fail|crit): \S+\[\d+\]$`)
	paddedLevel   = text.LazyRegexp(`^ {1,3}(?:INFO|WARN|ERROR|FATAL) `)
	causeNumber   = text.LazyRegexp(`^\d+: `)
)

// inTrace knows the lines of stack traces, and of other reports that take several.
func inTrace(lines []string, i int) (r rank, words string, known bool) {
	line, above, below := lines[i], lineAt(lines, i-1), lineAt(lines, i+1)
	words = strings.TrimLeft(line, " \t")
	indented := len(words) < len(line) && !paddedLevel().MatchString(head(line))
	switch {
	case line[0] == '\t', indented && strings.HasPrefix(words, "at "), isGoFrame(line, below):
		return filler, "", true
	case strings.HasPrefix(line, "Caused by: "), !indented && endsPythonTraceback(lines, i):
		return exception, words, true
	case strings.HasPrefix(above, "thread '") && strings.HasSuffix(above, ":") && rustPanic().MatchString(above):
		return fatal, words, true
	case strings.HasPrefix(line, "thread '") && rustPanic().MatchString(line):
		return fatal, words, true
	case above == "Description:" && strings.HasPrefix(lineAt(lines, i-2), "***"), strings.HasPrefix(line, "Reason: ") && below == "Action:": // Spring Boot's analysis
		return fatal, words, true
	case exceptionLine().MatchString(head(words)) && !crashWords().MatchString(head(words)):
		if strings.HasPrefix(line, "Error: ") && !strings.HasPrefix(below, " ") { // with no stack, as any program writes it
			return failure, words, true
		}
		return exception, words, true
	case indented && endsRustCauses(lines, i):
		return exception, causeNumber().ReplaceAllString(words, ""), true
	case indented && dotnetHeading().MatchString(above):
		return min(rankOf(above[:4], words), failure), words, true // below it may be the exception
	case indented && !crashWords().MatchString(head(words)), frameLine().MatchString(head(line)), dotnetHeading().MatchString(line):
		return filler, "", true
	}
	return filler, "", false
}

func lineAt(lines []string, i int) string {
	if i < 0 || i >= len(lines) {
		return ""
	}
	return lines[i]
}

func isIndented(line string) bool { return strings.HasPrefix(line, " ") }

func isGoFrame(line, below string) bool {
	return strings.HasSuffix(line, ")") && strings.HasPrefix(below, "\t") && strings.Contains(below, " +0x") ||
		strings.HasSuffix(line, ")") && strings.HasPrefix(below, "\t") && strings.Contains(below, ".go:") && !strings.Contains(line, ": ")
}

// endsPythonTraceback knows an exception by the frame above it, since its class may have any name.
func endsPythonTraceback(lines []string, i int) bool {
	for j := i - 1; j >= max(0, i-8) && isIndented(lines[j]); j-- {
		if strings.HasPrefix(lines[j], `  File "`) {
			return true
		}
	}
	return false
}

// endsRustCauses reports whether a line is the last of the causes that a Rust program lists below its error.
func endsRustCauses(lines []string, i int) bool {
	if isIndented(lineAt(lines, i+1)) {
		return false
	}
	for isIndented(lineAt(lines, i)) {
		i--
	}
	return lineAt(lines, i) == "Caused by:"
}

// withPythonCause puts the first exception of a chain before the last. Python prints the root first, and
// either may be the one that names the setting or the host.
func withPythonCause(lines []string, last clue) clue {
	if !endsPythonTraceback(lines, last.index) {
		return last
	}
	root := last.index
	for i := root - 1; i > 0; i-- {
		if !strings.HasPrefix(lines[i], "Traceback (") {
			continue
		}
		if !strings.Contains(lines[i-1], " above exception") {
			break
		}
		for i--; i > 0 && !endsPythonTraceback(lines, i) || i > 0 && isIndented(lines[i]); {
			i--
		}
		root = i
	}
	_, message, _ := strings.Cut(lines[root], ": ")
	if !strings.Contains(last.text, message) && !slices.Contains([]int{0, last.index}, root) {
		last.text = lines[root] + " → " + last.text
	}
	return last
}
