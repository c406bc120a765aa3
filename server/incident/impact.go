package incident

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/tidwall/btree"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/server/store"
)

// An impact is one occurrence of an incident, in one namespace. Each has its own times, so that a
// team's view depends on nothing that the team may not see. It is immutable once published.
type impact struct {
	Meta
	stale bool
	// revision is that of the advance that last changed it.
	revision uint64
	// shown is what readers get: the present members, the last ones once it has cleared, and the worst once it has ended.
	shown, worst affected
	members      *members // nil while it has none
	// diagnosis is shared by all versions of the impact, and is the one part that is set after publishing.
	diagnosis *atomic.Pointer[keptDiagnosis]
}

// Meta is what an impact has both in memory and in its [Saved] form, so a field that is added here
// outlasts a restart. Its JSON is a stored format.
type Meta struct {
	// These are the same in all impacts of an occurrence.
	Cluster     string     `json:"cluster,omitempty"`
	Subject     assess.Ref `json:"subject"`
	Began       time.Time  `json:"began"`
	FirstReason string     `json:"firstReason,omitempty"`

	Namespace string    `json:"namespace"`
	Since     time.Time `json:"since"`
	ClearedAt time.Time `json:"clearedAt,omitzero"`
	// Ended says that it has stayed clear for the [FlapWindow]. It then counts as ended at ClearedAt.
	Ended     bool             `json:"ended,omitempty"`
	EndReason client.EndReason `json:"endReason,omitempty"`
	Joined

	// These are handed on to the subject's next impact on the namespace, if that opens within the returnWindow.
	Returns int     `json:"returns,omitempty"`
	Tallies tallies `json:"tallies,omitempty"`
}

// An impactKey names a subject's impact on a namespace, in whichever occurrence.
type impactKey struct {
	subject   store.Key
	namespace string
}

func (m *Meta) subjectKey() store.Key { return store.KeyOf(m.Cluster, m.Subject) }

// A phase is how far an impact has come.
type phase int

const (
	open phase = iota
	openMuted
	cleared
	clearedMuted
	ended
	endedMuted
)

func (p *impact) phase() phase {
	at := open
	if p.Ended {
		at = ended
	} else if !p.ClearedAt.IsZero() {
		at = cleared
	}
	if p.shown.primary().Muted {
		at++
	}
	return at
}

// An occurrence is an incident from one opening to its end, as an impact for each namespace.
type occurrence []*impact

func (o occurrence) isOpen() bool {
	return slices.ContainsFunc(o, func(p *impact) bool { return !p.Ended })
}

// compareImpacts keeps the impacts of an occurrence together.
func compareImpacts(a, b *impact) int {
	return cmp.Or(a.subjectKey().Compare(b.subjectKey()), a.Began.Compare(b.Began), strings.Compare(a.Namespace, b.Namespace))
}

func sameOccurrence(a, b *impact) bool {
	return a.subjectKey() == b.subjectKey() && a.Began.Equal(b.Began)
}

// An impactTree holds open and ended impacts. A copy costs nothing until one of the two is written to.
type impactTree struct{ *btree.BTreeG[*impact] }

func newImpactTree() impactTree {
	return impactTree{btree.NewBTreeGOptions(func(a, b *impact) bool { return compareImpacts(a, b) < 0 }, btree.Options{NoLocks: true})}
}

// occurrenceOf gives the occurrence that an impact belongs to, and nil for nil.
func (t impactTree) occurrenceOf(p *impact) (found occurrence) {
	if p == nil {
		return nil
	}
	t.Ascend(&impact{Meta: Meta{Cluster: p.Cluster, Subject: p.Subject, Began: p.Began}}, func(other *impact) bool {
		if !sameOccurrence(p, other) {
			return false
		}
		found = append(found, other)
		return true
	})
	return found
}

// latest gives a subject's latest occurrence, or nil.
func (t impactTree) latest(subject store.Key) occurrence {
	return t.occurrenceOf(t.last(subject, func(*impact) bool { return true }))
}

// last gives the latest of a subject's impacts that match, or nil.
func (t impactTree) last(subject store.Key, matches func(*impact) bool) (found *impact) {
	beyond := subject.Ref()
	beyond.Name += "\x00"
	t.Descend(&impact{Meta: Meta{Cluster: subject.Cluster, Subject: beyond}}, func(p *impact) bool {
		if p.subjectKey() != subject {
			return false
		}
		if matches(p) {
			found = p
		}
		return found == nil
	})
	return found
}

// occurrencesOf yields those of one subject, oldest first.
func (t impactTree) occurrencesOf(subject store.Key) iter.Seq[occurrence] {
	return func(yield func(occurrence) bool) {
		var previous *impact
		t.Ascend(&impact{Meta: Meta{Cluster: subject.Cluster, Subject: subject.Ref()}}, func(p *impact) bool {
			isNew := previous == nil || !sameOccurrence(p, previous)
			previous = p
			return p.subjectKey() == subject && (!isNew || yield(t.occurrenceOf(p)))
		})
	}
}

// occurrences yields each in turn, in a slice that it reuses.
func (t impactTree) occurrences(yield func(occurrence) bool) {
	var o occurrence
	for p := range t.Scan {
		if len(o) > 0 && !sameOccurrence(p, o[0]) {
			if !yield(o) {
				return
			}
			o = o[:0]
		}
		o = append(o, p)
	}
	if len(o) > 0 {
		yield(o)
	}
}
