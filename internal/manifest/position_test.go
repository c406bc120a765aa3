package manifest_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/vitals/vitals/internal/manifest"
)

// In each text, » marks the line of the mistake.
func TestASyntaxErrorNamesTheLineOfTheMistake(t *testing.T) {
	const head = "apiVersion: v1\nkind: A\nmetadata:\n  name: a\n  annotations:\n    note: 'two\n      lines'\n"
	const tail = "status:\n  phase: \"Ready\"\n  count: 1\n"
	for name, text := range map[string]string{
		"too little indentation": head + "spec:\n    a: 1\n    b: 2\n    c: 3\n»  d: 4\n" + tail,
		"too much indentation":   head + "spec:\n  a: 1\n»    b: 2\n" + tail,
		"a dash among keys":      head + "spec:\n  a: 1\n  b: 2\n»  - c\n" + tail,
		"a key among dashes":     head + "spec:\n  list:\n    - a\n    - b\n»    c: 1\n" + tail,
		"a tab":                  head + "spec:\n  a: 1\n»\tb: 2\n" + tail,
		"no colon":               head + "spec:\n  a: 1\n»  b\n  c: 3\n" + tail,
		"two colons":             head + "»spec: a: b\n" + tail,
		"an open bracket":        head + "spec:\n»  a: [1, 2\n  b: 2\n" + tail,
		"an open quote":          head + "spec:\n»  a: \"b\n  c: 1\n",
		"and a later quote":      head + "spec:\n»  a: \"b\n  c: 1\n" + tail,
		"a quote on line one":    "»kind: \"A\nspec: 1\nmore: 2\n",
		"the first line":         "»a: b: c\n" + tail,
		"the last line":          head + "»]",
		"an unknown alias":       head + "»spec: *none\n" + tail,
		"a control character":    head + "»spec: \x01\n" + tail,
		"a template":             head + "spec:\n»  a: {{ .Values.a }}\n" + tail,
		"a later document":       "# note\n\n" + head + "---\n\n" + head + "spec:\n    a: 1\n»  b: 2\n",
		"flow style":             "{kind: A,\n spec: [a, b],\n» status: }}\n",
		"JSON with no comma":     "\n{\n \"kind\": \"A\",\n \"spec\": {\n  \"a\": 1,\n  \"b\": \"2\"\n»  \"c\": 3\n }\n}\n",
		"JSON with no colon":     "{\n \"kind\": \"A\",\n» \"spec\" {},\n \"a\": 1\n}\n",
		"JSON with a bad close":  "{\n \"kind\": \"A\",\n \"spec\": [\n  1\n» },\n \"a\": 1\n}\n",
		"JSON with open quote":   "{\n» \"kind\": \"A,\n \"spec\": 1\n}\n",
		"JSON that is cut short": "{\n \"kind\": \"A\",\n» \"spec\": {\n\n",
		"later JSON":             "{\"a\": 1}\n\n{\"a\": 1,\n» \"b\" 2\n}\n",
	} {
		before, after, _ := strings.Cut(text, "»")
		for _, lineEnd := range []string{"\n", "\r\n"} {
			_, err := manifest.Documents([]byte(strings.ReplaceAll(before+after, "\n", lineEnd)))
			bad, ok := errors.AsType[*manifest.SyntaxError](err)
			if want := strings.Count(before, "\n") + 1; !ok || bad.Line != want || (bad.Format == "JSON") != strings.Contains(name, "JSON") {
				t.Errorf("%s: got %v, want line %d", name, err, want)
			}
		}
	}
}

func TestALongDocumentClaimsNoExactLine(t *testing.T) {
	_, err := manifest.Documents([]byte("spec:\n" + strings.Repeat("    "+strings.Repeat("a", 100)+": 1\n", 3000) + "  b: 2\n"))
	if err == nil || !strings.Contains(err.Error(), "or later") {
		t.Errorf("got %v", err)
	}
}
