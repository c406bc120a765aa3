package incident

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/clock"
	"github.com/vitals/vitals/server/store"
)

const (
	// rediagnosePeriod is the least time between two diagnoses of one impact.
	rediagnosePeriod = 30 * time.Second
	// diagnosisTurn is how long one list of due incidents is worked on, before it is made afresh.
	diagnosisTurn = 200 * time.Millisecond
)

// A keptDiagnosis outlasts an impact's objects. It holds only what any reader of its namespace may see.
type keptDiagnosis struct {
	*client.Diagnosis
	// These are zero for one that was restored.
	of trouble
	at time.Time
}

// A trouble is what a diagnosis is of. It does not change with each of its object's changes.
type trouble struct {
	assess.Ref
	generation int64
	reason     string
}

func (p *impact) trouble() trouble {
	primary := p.shown.primary()
	return trouble{primary.Ref(), primary.Generation, primary.Reason}
}

// dueAt is when an open impact is to be diagnosed. It reports false if its diagnosis stands.
func (p *impact) dueAt() (time.Time, bool) {
	kept := p.diagnosis.Load()
	switch {
	case !p.ClearedAt.IsZero() || p.stale:
		return time.Time{}, false
	case kept == nil:
		return time.Time{}, true
	}
	return kept.at.Add(rediagnosePeriod), kept.of != p.trouble()
}

// KeepDiagnoses diagnoses each incident as it opens, and again if its reason or its spec changes, until ctx ends. It does one
// at a time, the most severe first, and rests after each for four times as long, so that a storm delays nothing else.
func (t *Tracker) KeepDiagnoses(ctx context.Context, diagnose func(context.Context, store.Key) client.Diagnosis) {
	for ctx.Err() == nil {
		started := time.Now()
		s, next := t.snapshot.Load(), started.Add(expiryPeriod)
		var due []*impact
		for p := range s.impacts.Scan {
			if at, needed := p.dueAt(); needed && at.After(time.Now()) {
				next = clock.Earliest(next, at)
			} else if needed {
				due = append(due, p)
			}
		}
		slices.SortStableFunc(due, func(a, b *impact) int { return cmp.Compare(b.shown.severity().Rank(), a.shown.severity().Rank()) })
		for len(due) > 0 {
			began := time.Now()
			t.keepDiagnosis(ctx, due[0], diagnose)
			clock.Sleep(ctx, 4*min(time.Since(began), diagnosisTurn))
			if due = due[1:]; time.Since(started) >= diagnosisTurn {
				break
			}
		}
		if len(due) == 0 {
			select {
			case <-ctx.Done():
			case <-s.replaced:
			case <-time.After(time.Until(next)):
			}
		}
	}
}

// keepDiagnosis keeps an earlier one in place of one that was made as the object recovered.
func (t *Tracker) keepDiagnosis(ctx context.Context, p *impact, diagnose func(context.Context, store.Key) client.Diagnosis) {
	primary := p.shown.primary()
	kept := &keptDiagnosis{Diagnosis: new(diagnose(ctx, primary.Key)), of: p.trouble(), at: time.Now()}
	if earlier := p.diagnosis.Load(); earlier != nil && t.EndReason(primary.Key) != client.EndMerged {
		kept.Diagnosis = earlier.Diagnosis
	}
	p.diagnosis.Store(kept)
}

// Kept gives the diagnosis that the incident's first object had, or nil.
func (t *Timed) Kept() *client.Diagnosis {
	for _, p := range t.deciding {
		if kept := p.diagnosis.Load(); kept != nil && p.Namespace == t.Affected[0].Namespace {
			return kept.Diagnosis
		}
	}
	return nil
}
