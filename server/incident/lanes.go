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
func CompareLatest(a, b client.Incident) int {
	return cmp.Or(b.ClearedAt, b.Since).Compare(cmp.Or(a.ClearedAt, a.Since))
}

// Timeline gives a lane for each subject with a matching occurrence between the filter's EndedSince and now.
// The lane also has those that do not match, or a subject that is still broken could seem to have recovered.
func (t *Tracker) Timeline(filter Filter, now time.Time) client.Timeline {
	asked := filter
	filter.Severities = nil // the others are counted too
	type subject struct {
		occurrences []*client.Incident
		matching    []assess.Severity
	}
	subjects := map[string]subject{}
	for o := range t.snapshot.Load().impacts.occurrences {
		seen, matches := filter.view(o)
		if seen.ID == "" {
			continue
		}
		if !seen.ClearedAt.IsZero() { // its worst, as once it has ended, or a lane could be folded away until then
			for _, p := range seen.deciding {
				seen.Severity = higher(seen.Severity, p.worst.severity())
			}
		}
		s := subjects[seen.ID]
		s.occurrences = append(s.occurrences, &seen.Incident)
		if matches && !slices.Contains(s.matching, seen.Severity) {
			s.matching = append(s.matching, seen.Severity)
		}
		subjects[seen.ID] = s
	}

	timeline := client.Timeline{Items: []client.Lane{}, Counts: client.NewSeverityCounts()}
	for _, s := range subjects {
		for _, severity := range s.matching {
			timeline.Counts[severity]++
		}
		if slices.ContainsFunc(s.matching, asked.IncludesSeverity) {
			timeline.Items = append(timeline.Items, laneOf(s.occurrences, filter.EndedSince, now))
		}
	}
	slices.SortFunc(timeline.Items, func(a, b client.Lane) int {
		return cmp.Or(CompareLatest(a.Latest, b.Latest), cmp.Compare(a.Latest.ID, b.Latest.ID))
	})
	timeline.Total = len(timeline.Items)
	return timeline
}

// laneOf joins too many occurrences where it could drop them, so that no hour of trouble looks quiet.
func laneOf(occurrences []*client.Incident, from, to time.Time) client.Lane {
	slices.SortFunc(occurrences, func(a, b *client.Incident) int {
		return cmp.Or(order.TrueFirst(a.ClearedAt.IsZero(), b.ClearedAt.IsZero()), CompareLatest(*a, *b), b.Since.Compare(a.Since))
	})
	// The parts are fixed to the clock, so that bars stay as they are from one answer to the next.
	slot := func(cleared time.Time) time.Time { return cleared.Truncate(to.Sub(from) / slots) }
	var bars []client.Bar
	for _, o := range occurrences {
		bar := client.Bar{Count: 1, Since: o.Since, ClearedAt: o.ClearedAt, EndReason: o.EndReason, At: o.Since, Severity: o.Severity, Reason: o.Reason, Muted: o.Muted}
		if last := len(bars) - 1; len(occurrences) > slots && last > 0 && slot(bars[last].ClearedAt).Equal(slot(bar.ClearedAt)) {
			bars[last] = joinBars(bar, bars[last])
		} else {
			bars = append(bars, bar)
		}
	}
	return client.Lane{Latest: *occurrences[0], Bars: bars}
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
