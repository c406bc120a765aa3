package assess

import "time"

// timeLayouts are RFC 3339, and that as Python prints it and as Java's operators may: with a space for
// the T, and with no colon in the offset.
var timeLayouts = []string{time.RFC3339, "2006-01-02 15:04:05Z07:00", "2006-01-02T15:04:05Z0700"}

// LookupTime reads an object's timestamp, and reports whether the text is one.
func LookupTime(text string) (time.Time, bool) {
	if len(text) < len(time.DateTime) { // spares the cost of parse errors
		return time.Time{}, false
	}
	for _, layout := range timeLayouts {
		if t, err := time.Parse(layout, text); err == nil {
			return t, true
		}
	}
	return time.Time{}, false
}

// ParseTime is [LookupTime], but gives zero for any other text, and for the start of Unix
// time, which some controllers write for "never".
func ParseTime(text string) time.Time {
	if t, _ := LookupTime(text); t.Unix() > 0 {
		return t
	}
	return time.Time{}
}
