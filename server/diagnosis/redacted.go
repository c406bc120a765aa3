package diagnosis

import (
	"regexp"
	"strings"
)

// redacted stands in a support bundle for a value, or a part of one, that its collector took out.
const redacted = "***HIDDEN***"

func isRedacted(value string) bool { return strings.Contains(value, redacted) }

// mayStandFor reports whether a value may be what is left of another, once that was redacted.
func mayStandFor(value, other string) bool {
	if !isRedacted(value) {
		return false
	}
	pattern := strings.ReplaceAll(regexp.QuoteMeta(value), regexp.QuoteMeta(redacted), ".*")
	matches, _ := regexp.MatchString("(?s)^"+pattern+"$", other)
	return matches
}
