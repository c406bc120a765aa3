package logline

import (
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/vitals/vitals/internal/text"
)

// survivedAfter is how long a program must go on logging to have survived what it logged before.
const survivedAfter = 2 * time.Minute

var (
	escapeSequence = text.LazyRegexp(`\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|\([A-Z])`)
	ownTimestamp   = text.LazyRegexp(`^(?:\W{0,2}|.{0,40}?(?:time|timestamp|ts|@t)"?[=:] ?"?)(\d{4})[-/](\d\d)[-/](\d\d)[T ](\d\d:\d\d:\d\d)`)
)

// needlessEscapes undoes those of some JSON encoders, which would hide a URL or an assignment from the masking.
var needlessEscapes = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(`\\`, `\\`, `\/`, "/", `\u003d`, "=", `\u0026`, "&", `\u0027`, "'", `\u003c`, "<", `\u003e`, ">")
})

// split gives the last lines of a log that are not blank, without colours or the runtime's timestamps,
// and how many at the end are recent enough to explain a failure.
func split(log string, since time.Time) (lines []string, recent int) {
	if len(log) > MaxBytes {
		_, log, _ = strings.Cut(log[len(log)-MaxBytes:], "\n") // half a line may hold half a credential
	}
	all := strings.Split(strings.TrimRight(log, "\n"), "\n")
	all = all[max(0, len(all)-MaxLines):]
	var times []time.Time
	stamped := isStamped(all)
	for _, line := range all {
		var at time.Time
		if stamped {
			at, line = cutTimestamp(line)
		}
		if line = strings.TrimRight(withoutColours(line), " \t\r"); strings.HasPrefix(line, "{") && strings.Contains(line, `\`) {
			line = needlessEscapes().Replace(line)
		}
		if line = line[strings.LastIndexByte(line, '\r')+1:]; line != "" { // what a terminal would be left showing
			lines, times = append(lines, line), append(times, at)
		}
	}
	if len(lines) == 0 || isRefusal(lines) {
		return nil, 0
	}
	if !stamped {
		return lines, countRecent(len(lines), func(i int) time.Time { return ownTime(lines[i]) }, time.Time{}) // its time zone is not known
	}
	return lines, countRecent(len(lines), func(i int) time.Time { return times[i] }, since)
}

// isStamped tells the runtime's timestamps, which are on every line, from a program's own.
func isStamped(lines []string) bool {
	return !slices.ContainsFunc(lines, func(line string) bool {
		at, _ := cutTimestamp(line)
		return at.IsZero()
	})
}

func cutTimestamp(line string) (time.Time, string) {
	stamp, rest, _ := strings.Cut(line, " ")
	stamp = strings.TrimSuffix(stamp, "\r")
	at, err := time.Parse(time.RFC3339Nano, stamp)
	if err != nil {
		return time.Time{}, line
	}
	return at, rest
}

// ownTime is when a program says that it logged a line, or zero.
func ownTime(line string) (at time.Time) {
	if !strings.Contains(line[:min(len(line), 60)], "20") {
		return at
	}
	if m := ownTimestamp().FindStringSubmatch(line[:min(len(line), 80)]); m != nil {
		at, _ = time.Parse(time.DateTime, m[1]+"-"+m[2]+"-"+m[3]+" "+m[4])
	}
	return at
}

func countRecent(count int, timeOf func(int) time.Time, since time.Time) int {
	for i := count - 1; i >= 0; i-- {
		switch at := timeOf(i); {
		case at.IsZero():
		case at.Before(since):
			return count - 1 - i
		case at.Add(-survivedAfter).After(since):
			since = at.Add(-survivedAfter)
		}
	}
	return count
}

// isRefusal reports whether the kubelet or kubectl wrote why there is no log, in the place of one.
func isRefusal(lines []string) bool {
	return slices.ContainsFunc([]string{"unable to retrieve container logs for ", "Unable to retrieve container logs for ", "Request log error: ", "failed to try resolving symlinks in path "},
		func(start string) bool { return strings.HasPrefix(lines[0], start) })
}

func withoutColours(line string) string {
	if !strings.Contains(line, "\x1b") {
		return line
	}
	return escapeSequence().ReplaceAllString(line, "")
}
