package assess_test

import (
	"testing"
	"time"

	"github.com/vitals/vitals/assess"
)

func TestATimeAsProgramsWriteIt(t *testing.T) {
	want := time.Date(2026, time.March, 2, 10, 0, 0, 0, time.UTC)
	for _, text := range []string{"2026-03-02T10:00:00Z", "2026-03-02 10:00:00+00:00", "2026-03-02 11:00:00.000000+01:00", "2026-03-02T05:00:00-0500"} {
		if got := assess.ParseTime(text); !got.Equal(want) {
			t.Errorf("%s is %v", text, got)
		}
	}
	// A time with no zone could be in any.
	for _, text := range []string{"", "yesterday", "2026-03-02", "2026-03-02 10:00:00", "1970-01-01T00:00:00Z"} {
		if got := assess.ParseTime(text); !got.IsZero() {
			t.Errorf("%q is %v", text, got)
		}
	}
}
