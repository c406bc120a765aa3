package incident

import (
	"cmp"
	"slices"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/clock"
	"github.com/vitals/vitals/internal/order"
)

// slots is how many occurrences a lane may have before it joins them, and how many parts of the span it
// then joins them by. A day's part is a quarter of an hour.
const slots = 96

// CompareLatest puts first the incident that began or cleared last.
func CompareLatest(a, b *Outline) int {
	return cmp.Or(b.ClearedAt, b.Since).Compare(cmp.Or(a.ClearedAt, a.Since))
}

// A Lane is one subject's occurrences, the open or latest one first.
type Lane []*Outline

// Timeline gives a lane for each subject with a matching occurrence since the filter's EndedSince.
// The lane also has those that do not match, or a subject that is still broken could seem to have recovered.
// The counts are of the lanes that each severity would select.
func (t *Tracker) Timeline(filter Filter) (lanes []Lane, counts client.SeverityCounts) {
	asked := filter
	filter.Severities = nil // the others are counted too
	type subject struct {
		occurrences []*Outline
		matching    []assess.Severity
	}
	subjects := map[string]subject{}
	for o := range t.snapshot.Load().impacts.occurrences {
		seen, matches := filter.outline(o)
		if seen.ID == "" {
			continue
		}
		if !seen.ClearedAt.IsZero() { // its worst, as once it has ended, or a lane could be folded away until then
			for _, p := range seen.deciding {
				seen.Severity = higher(seen.Severity, p.worst.severity())
			}
		}
		s := subjects[seen.ID]
		s.occurrences = append(s.occurrences, new(seen))
		if matches && !slices.Contains(s.matching, seen.Severity) {
			s.matching = append(s.matching, seen.Severity)
		}
		subjects[seen.ID] = s
	}

	counts = client.NewSeverityCounts()
	for _, s := range subjects {
		for _, severity := range s.matching {
			counts[severity]++
		}
		if slices.ContainsFunc(s.matching, asked.IncludesSeverity) {
			lanes = append(lanes, laneOf(s.occurrences))
		}
	}
	slices.SortFunc(lanes, func(a, b Lane) int { return cmp.Or(CompareLatest(a[0], b[0]), cmp.Compare(a.ID(), b.ID())) })
	return lanes, counts
}

func laneOf(occurrences []*Outline) Lane {
	slices.SortFunc(occurrences, func(a, b *Outline) int {
		return cmp.Or(order.TrueFirst(a.ClearedAt.IsZero(), b.ClearedAt.IsZero()), CompareLatest(a, b), b.Since.Compare(a.Since))
	})
	return occurrences
}

// ID is that of its incident.
func (l Lane) ID() string { return l[0].ID }

// Draw gives its bars over a span of time. It joins too many occurrences where it could drop them, so that no
// hour of trouble looks quiet.
func (l Lane) Draw(from, to time.Time) client.Lane {
	// The parts are fixed to the clock, so that bars stay as they are from one answer to the next.
	slot := func(cleared time.Time) time.Time { return cleared.Truncate(to.Sub(from) / slots) }
	var bars []client.Bar
	for _, o := range l {
		bar := client.Bar{Count: 1, Since: o.Since, ClearedAt: o.ClearedAt, EndReason: o.EndReason, At: o.Since, Severity: o.Severity, Reason: o.Reason, Muted: o.Muted}
		if last := len(bars) - 1; len(l) > slots && last > 0 && slot(bars[last].ClearedAt).Equal(slot(bar.ClearedAt)) {
			bars[last] = joinBars(bar, bars[last])
		} else {
			bars = append(bars, bar)
		}
	}
	return client.Lane{Latest: l[0].Whole(), Bars: bars}
}

func joinBars(earlier, later client.Bar) client.Bar {
	joined := later
	if cmp.Or(order.TrueFirst(!earlier.Muted, !later.Muted), cmp.Compare(later.Severity.Rank(), earlier.Severity.Rank())) < 0 {
		joined = earlier
	}
	joined.Count, joined.Since = earlier.Count+later.Count, clock.Earliest(earlier.Since, later.Since)
	joined.ClearedAt, joined.EndReason = later.ClearedAt, later.EndReason
	return joined
}
