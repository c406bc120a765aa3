// Package text keeps users' text harmless and short on its way to a person.
package text

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
)

// Printable puts text on one line, and spells out each character that could control a terminal or
// reorder what it shows.
func Printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '\n' || r == '\t':
			out.WriteByte(' ')
		case IsControl(r):
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// Escaping writes JSON, or YAML whose control characters are all in double quotes, with each of
// those spelled as \uXXXX. Each write must be whole characters.
type Escaping struct{ io.Writer }

func (e Escaping) Write(data []byte) (int, error) {
	var out strings.Builder
	for _, r := range string(data) {
		if r != '\n' && IsControl(r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	_, err := io.WriteString(e.Writer, out.String())
	return len(data), err
}

// IsControl reports whether a character acts on a terminal rather than showing in it.
func IsControl(r rune) bool {
	if r <= unicode.MaxLatin1 {
		return unicode.IsControl(r)
	}
	return unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}
