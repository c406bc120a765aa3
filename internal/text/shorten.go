package text

import "strings"

// Shorten cuts text that is longer than maxBytes, and marks the cut with an ellipsis.
func Shorten(text string, maxBytes int) string {
	if len(text) <= maxBytes {
		return text
	}
	return Cut(text, maxBytes) + "…"
}

// Cut gives at most maxBytes of text, and only what is valid UTF-8.
func Cut(text string, maxBytes int) string {
	return strings.ToValidUTF8(text[:min(len(text), maxBytes)], "")
}
