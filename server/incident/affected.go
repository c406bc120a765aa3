package incident

import (
	"cmp"
	"slices"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/clock"
	"github.com/vitals/vitals/internal/order"
	"github.com/vitals/vitals/internal/text"
	"github.com/vitals/vitals/server/store"
)

const (
	// MaxAffected is how many objects an open incident names.
	MaxAffected = 20
	// maxEndedAffected is how many an ended one names for each namespace.
	maxEndedAffected = 5
	// maxShortMessage bounds a message in history and in the log.
	maxShortMessage = 512
)

// affected is an impact's first members at one moment, and how many it had in all. Muted ones count
// only if all are muted.
type affected struct {
	records []store.Record
	total   int
	hosts   []string
}

func (m *members) affected() affected {
	a := affected{total: cmp.Or(m.unmuted, m.entries.Len()), hosts: m.hosts()}
	a.records = make([]store.Record, 0, min(a.total, MaxAffected))
	m.entries.Scan(func(e *store.Entry) bool {
		a.records = append(a.records, e.Record())
		return len(a.records) < cap(a.records)
	})
	return a
}

// primary is the member that gives the impact its status, reason and message.
func (a affected) primary() *store.Record { return &a.records[0] }

// severity is the highest of the members'.
func (a affected) severity() (highest assess.Severity) {
	for i := range a.records {
		highest = higher(highest, severityOf(&a.records[i]))
	}
	return highest
}

func higher(a, b assess.Severity) assess.Severity {
	if b.Rank() > a.Rank() {
		return b
	}
	return a
}

// worseThan goes by severity, by status, by the number of objects, and then by whether the cause is known.
func (a affected) worseThan(other affected) bool {
	return other.total == 0 || cmp.Or(cmp.Compare(a.severity().Rank(), other.severity().Rank()),
		cmp.Compare(a.primary().Status.Rank(), other.primary().Status.Rank()),
		cmp.Compare(a.total, other.total), order.TrueFirst(other.primary().Cause != nil, a.primary().Cause != nil)) > 0
}

// forHistory gives a copy that holds nothing large.
func (a affected) forHistory() affected {
	a.records = slices.Clone(a.records[:min(len(a.records), maxEndedAffected)])
	for i := range a.records {
		r := &a.records[i]
		r.Message, r.Rule, r.ResourceVersion, r.Stale = text.Shorten(r.Message, maxShortMessage), nil, "", false
	}
	return a
}

func (a affected) withMute(mute assess.Mute) affected {
	a.records = slices.Clone(a.records)
	for i := range a.records {
		a.records[i].Mute = mute
	}
	return a
}

// since is when the oldest of the members came into its status.
func (a affected) since() time.Time { return a.sinceAtLeast(assess.Info) }

// sinceAtLeast is that time for the members of a severity or a higher one.
func (a affected) sinceAtLeast(severity assess.Severity) (first time.Time) {
	for i := range a.records {
		if r := &a.records[i]; severityOf(r).Rank() >= severity.Rank() {
			first = clock.Earliest(first, r.Since)
		}
	}
	return first
}
