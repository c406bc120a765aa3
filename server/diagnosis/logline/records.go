package logline

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/internal/text"
)

// A record is a line of a structured log.
type record struct {
	level string
	// text is its message and its error.
	text string
}

// The names that logging libraries give these fields, as gjson paths.
var (
	levelKeys   = []string{"level", "severity", "lvl", "levelname", `log\.level`, "log.level", `\@level`, `\@l`, "Level", "LogLevel", "level_name", "s"}
	messageKeys = []string{"msg", "message", `\@message`, `\@m`, `\@mt`, "Message", "RenderedMessage", "event", "fields.message"}
	errorKeys   = []string{
		"stack_trace", "exc_info", "error", "err", "exception", "Exception", `\@x`, `error\.message`, "error.message", "err.message", "exception.message",
		"attr.error", "attr.error.errmsg", "fields.error", "cause", "reason",
	}
)

var (
	klogHeader  = text.LazyRegexp(`^([IWEF])\d{4} \d\d:\d\d:\d\d\.\d+ +\d+ \S+:\d+\] (.*)`)
	logfmtPair  = text.LazyRegexp(`(?:^|\s)([\w.]+)=("(?:[^"\\]|\\.)*"|\S*)`)
	logfmtLevel = text.LazyRegexp(`(?:^|\s)(?:level|lvl|severity)=`)
)

// parseRecord reads JSON, logfmt or klog.
func parseRecord(line string) (record, bool) {
	if line[0] == '{' {
		r := recordOf(func(key string) string {
			if value := gjson.Get(line, key); value.Type == gjson.String || value.Type == gjson.Number {
				return value.String()
			}
			return ""
		})
		return r, r != record{}
	}
	if m := klogHeader().FindStringSubmatch(line); m != nil {
		r := record{level: m[1], text: m[2]}
		if quoted, err := strconv.QuotedPrefix(r.text); err == nil && strings.Contains(r.text, " err=") {
			r.text = recordOf(logfmtFields("msg=" + quoted + r.text[len(quoted):])).text
		}
		return r, true
	}
	if !logfmtLevel().MatchString(head(line)) {
		return record{}, false
	}
	r := recordOf(logfmtFields(line))
	return r, r.level != ""
}

func logfmtFields(line string) func(key string) string {
	fields := map[string]string{}
	for _, pair := range logfmtPair().FindAllStringSubmatch(line, -1) {
		value, err := strconv.Unquote(pair[2])
		if err != nil {
			value = pair[2]
		}
		fields[pair[1]] = value
	}
	return func(key string) string { return fields[key] }
}

func recordOf(field func(key string) string) record {
	first := func(keys []string) string {
		for _, key := range keys {
			if value := strings.TrimSpace(field(key)); value != "" {
				return value
			}
		}
		return ""
	}
	message, cause := rootOf(first(messageKeys)), rootOf(first(errorKeys))
	r := record{level: first(levelKeys), text: cmp.Or(message, cause)}
	switch {
	case strings.Contains(r.text, cause):
	case strings.Contains(cause, message):
		r.text = cause
	default:
		r.text = message + ": " + cause
	}
	return r
}

// rootOf gives the exception that tells most, if a field holds a whole stack trace.
func rootOf(value string) string {
	if !strings.Contains(value, "\n") {
		return value
	}
	lines := slices.DeleteFunc(strings.Split(value, "\n"), func(line string) bool { return strings.TrimSpace(line) == "" })
	for i := range slices.Backward(lines) {
		if r, words, _ := inTrace(lines, i); r >= exception {
			return withPythonCause(lines, clue{r, words, i}).text
		}
	}
	return value
}
