package pattern_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/gopher-lua/pm"

	"github.com/vitals/vitals/assess/lua/internal/pattern"
)

// stockMatches lists each match's offsets and its captures'.
func stockMatches(source, subject string) (matches [][]int, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	found, err := pm.Find(source, []byte(subject), 0, -1)
	for _, match := range found {
		var offsets []int
		for i := range match.CaptureLength() {
			offsets = append(offsets, match.Capture(i))
		}
		matches = append(matches, offsets)
	}
	return matches, err
}

func ownMatches(source, subject string) (matches [][]int, err error) {
	parsed, err := pattern.Parse(source)
	if err != nil {
		return nil, err
	}
	for m := parsed.In(subject, func(int) {}); m.Next(); {
		offsets := []int{m.Match.Start, m.Match.End}
		for _, capture := range m.Captures {
			if capture.IsPosition() {
				capture = pattern.Span{Start: capture.Start + 1, End: capture.Start + 1}
			}
			offsets = append(offsets, capture.Start, capture.End)
		}
		matches = append(matches, offsets)
	}
	return matches, err
}

var backReference = regexp.MustCompile(`%[1-9]`)

func compare(t *testing.T, source, subject string) {
	t.Helper()
	want, wantErr := stockMatches(source, subject)
	got, err := ownMatches(source, subject)
	// The stock matcher finds a bad reference only if a match gets that far, and reads past the
	// subject for a reference to a position.
	if backReference.MatchString(source) && (err != nil || strings.Contains(source, "()")) {
		return
	}
	if (err != nil) != (wantErr != nil) || fmt.Sprint(got) != fmt.Sprint(want) {
		t.Fatalf("%q in %q: got %v %v, want %v %v", source, subject, got, err, want, wantErr)
	}
}

func TestAgreesWithStock(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	join := func(most int, parts ...string) string {
		var out strings.Builder
		for range random.IntN(most + 1) {
			out.WriteString(parts[random.IntN(len(parts))])
		}
		return out.String()
	}
	for range 30_000 {
		source := join(7, "a", "b", "1", ".", "%a", "%D", "%s", "%p", "%w", "%", "%%", "%1", "%b()", "%b", "%f",
			"*", "+", "-", "?", "(", ")", "()", "(a)", "[", "[^", "]", "[a-c]", "^", "$")
		compare(t, source, join(8, "a", "a", "b", "c", "1", " ", "(", ")", "-", "]", "$", "%", "^", "é"))
	}
}

func TestClassesAgreeWithStock(t *testing.T) {
	var everyByte []byte
	for b := range 256 {
		everyByte = append(everyByte, byte(b))
	}
	for _, b := range everyByte {
		compare(t, string([]byte{'%', b}), string(everyByte))
	}
}

func FuzzMatcher(f *testing.F) {
	f.Add("^(%w+)=[^,]-$", "key=value")
	f.Fuzz(func(t *testing.T, source, subject string) {
		// Longer input can keep the stock matcher busy for ever.
		compare(t, source[:min(len(source), 12)], subject[:min(len(subject), 12)])
	})
}
