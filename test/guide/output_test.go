package guide

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

// varying is what differs from one run to the next.
var varying = []struct {
	pattern *regexp.Regexp
	name    string
}{
	{regexp.MustCompile(`\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d| [A-Z]{3,5})?|\b\d\d:\d\d:\d\d\b`), "TIME"},
	{regexp.MustCompile(`\b(\d+(\.\d+)?(ms|[smhd]))+\b`), "DURATION"},
	{regexp.MustCompile(`127\.0\.0\.1:\d+`), "ADDRESS"},
	{regexp.MustCompile(`\b[0-9a-f]{16}\b`), "ID"},
	{regexp.MustCompile(`\(\d+\) :`), "(PID) :"},
	// Kubernetes names ReplicaSets and their pods with these letters.
	{regexp.MustCompile(`-[b-df4-9]{7,10}(-[b-df-hj-np-tv-xz24-9]{5})?\b`), "-ID"},
	// Columns are as wide as the times in them.
	{regexp.MustCompile(` +`), " "},
	{regexp.MustCompile(`(?m)^ | $`), ""},
}

func normalize(text string) string {
	for _, v := range varying {
		text = v.pattern.ReplaceAllString(text, v.name)
	}
	return text
}

// compare returns an error unless a command printed what the page shows. A line of three dots stands for any lines.
func compare(shown, printed string) error {
	pattern := "^"
	for line := range strings.Lines(normalize(shown)) {
		if line == "...\n" {
			pattern += `(?:.*\n)*`
		} else {
			pattern += regexp.QuoteMeta(line)
		}
	}
	if !regexp.MustCompile(pattern + "$").MatchString(normalize(printed)) {
		return fmt.Errorf("the page shows\n%s\nbut the output is\n%s", shown, printed)
	}
	return nil
}

func TestCompareAllowsOnlyForTimesPortsAndIDs(t *testing.T) {
	const shown = "Pod/web-6455cbbcf4-ssk9b  for 8m2s\n...\n2 pods at 127.0.0.1:8080 since 2030-01-02 07:28:13 UTC\n"
	const printed = "Pod/web-7d9c6b8f5-x2k4p for 11s\nany line\n2 pods at 127.0.0.1:20417 since 2031-03-04 17:00:00 UTC\n"
	if err := compare(shown, printed); err != nil {
		t.Error(err)
	}
	for _, other := range []string{
		strings.Replace(printed, "web", "api", 1), strings.Replace(printed, "2 pods", "3 pods", 1), "a line before\n" + printed, printed + "a line after\n", "",
	} {
		if compare(shown, other) == nil {
			t.Errorf("%q passes for %q", other, shown)
		}
	}
}
