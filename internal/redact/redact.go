// Package redact masks what looks like a credential in text that others wrote, such as a termination
// message, an Event or a log line. It goes by looks alone, so it misses a password that stands by itself.
package redact

import (
	"strings"
)

// Mask stands where a credential was.
const Mask = "***"

// maxPasses keeps the time linear for text that is made to reveal one more credential at each pass.
const maxPasses = 4

// String masks the credentials in text. Call it before cutting text or joining its lines, since part of
// a credential may not look like one. It is idempotent, takes linear time, and gives text that has no
// credential back without a copy.
func String(text string) string {
	if text == "" {
		return ""
	}
	// Masking one credential can bring together the parts of another.
	for range maxPasses {
		masked := maskOnce(text)
		if masked == text {
			return text
		}
		text = masked
	}
	return Mask
}

func maskOnce(text string) string {
	chars := charsOf(text)
	for i := range formats {
		if f := &formats[i]; chars.hasAll(f.hintChars) && strings.Contains(text, f.hint) {
			text = mask(text, f.find(text))
		}
	}
	text = mask(text, urlPasswords(text))
	return mask(text, namedValues(text))
}

// A span is where a credential is in a text.
type span struct{ start, end int }

// mask takes credentials in order, and with no overlap.
func mask(text string, credentials []span) string {
	if credentials == nil {
		return text
	}
	var out []byte
	copied := 0
	for _, c := range credentials {
		out = append(append(out, text[copied:c.start]...), Mask...)
		copied = c.end
	}
	return string(append(out, text[copied:]...))
}
