package text

import (
	"fmt"
	"slices"
	"strings"
)

// Plural gives a count and its noun, as "1 restart" or "2 restarts".
func Plural[N int | int64](count N, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", count, noun)
}

// Some lists a few of total names and counts the rest, as "a, b and 3 more".
func Some(names []string, total int) string {
	if total > len(names) {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), total-len(names))
	}
	return strings.Join(names, ", ")
}

// ContainsAny reports whether a text holds any of some phrases.
func ContainsAny(text string, phrases ...string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}
