package incident

import (
	"cmp"
	"slices"
	"sync/atomic"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/labelset"
	"github.com/vitals/vitals/internal/redact"
	"github.com/vitals/vitals/server/store"
)

// Saved is one occurrence of an incident in one namespace, as another replica needs it. Its JSON is a stored format.
type Saved struct {
	Meta
	// Affected, Total and Hosts are from its worst moment, and the mute from its last.
	Affected   []savedObject `json:"affected"`
	Total      int           `json:"total"`
	Hosts      []string      `json:"hosts,omitempty"`
	Muted      bool          `json:"muted,omitempty"`
	MutedUntil time.Time     `json:"mutedUntil,omitzero"`
	MuteReason string        `json:"muteReason,omitempty"`
	// Diagnosis, if any, is stored apart, so that it never takes the room of an incident.
	Diagnosis *client.Diagnosis `json:"-"`
}

type savedObject struct {
	assess.Ref
	Status   assess.Status     `json:"status"`
	Severity assess.Severity   `json:"severity,omitempty"`
	Reason   string            `json:"reason,omitempty"`
	Message  string            `json:"message,omitempty"`
	Cause    *assess.Ref       `json:"cause,omitempty"`
	Since    time.Time         `json:"since,omitzero"`
	Stuck    bool              `json:"stuck,omitempty"`
	Labels   map[string]string `json:"labels,omitempty"`
}

// Save gives all incidents, those most worth keeping first: the open ones, oldest first, and then
// those that ended last. It includes restored ones that readers cannot see yet.
func (t *Tracker) Save() []Saved {
	t.mu.Lock()
	impacts := t.impacts.Items()
	t.mu.Unlock()
	slices.SortStableFunc(impacts, func(a, b *impact) int {
		if a.Ended && b.Ended {
			return cmp.Or(b.ClearedAt.Compare(a.ClearedAt), a.Since.Compare(b.Since))
		}
		return cmp.Or(cmp.Compare(a.phase(), b.phase()), a.Since.Compare(b.Since))
	})
	saved := make([]Saved, len(impacts))
	for i, p := range impacts {
		saved[i] = p.saved()
	}
	return saved
}

// Restore takes in another replica's incidents. It does nothing once the tracker has synced, since
// this replica then knows better.
func (t *Tracker) Restore(saved []Saved) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.Synced() || len(saved) == 0 {
		return
	}
	t.resetLocked()
	for i := range saved {
		p := saved[i].impact()
		key := impactKey{p.subjectKey(), p.Namespace}
		_, duplicate := t.impacts.Get(p)
		if duplicate || len(p.worst.records) == 0 || !p.Ended && t.lifecycles[key] != nil {
			continue
		}
		t.impacts.Set(p)
		if p.Ended {
			t.history = append(t.history, p)
			continue
		}
		l := t.enqueueLocked(key)
		l.impact, l.transitionAt = p, p.ClearedAt
		l.addWatches(p.worst)
	}
}

func (p *impact) saved() Saved {
	mute := p.shown.primary().Mute
	s := Saved{Meta: p.Meta, Total: p.worst.total, Hosts: p.worst.hosts, Muted: mute.Muted, MutedUntil: store.WireTime(mute.MutedUntil), MuteReason: mute.MuteReason}
	if kept := p.diagnosis.Load(); kept != nil {
		s.Diagnosis = kept.Diagnosis
	}
	for _, r := range p.worst.records {
		s.Affected = append(s.Affected, savedObject{r.Ref(), r.Status, severityOf(&r), r.Reason, r.Message, r.Cause, store.WireTime(r.Since), r.Stuck, r.Labels.Map()})
	}
	return s
}

// impact masks credentials, which an earlier release saved unmasked.
func (s *Saved) impact() *impact {
	worst := affected{total: s.Total, hosts: s.Hosts}
	mute := assess.Mute{Muted: s.Muted, MutedUntil: s.MutedUntil, MuteReason: redact.String(s.MuteReason)}
	for _, o := range s.Affected {
		worst.records = append(worst.records, store.Record{
			Key: store.KeyOf(s.Cluster, o.Ref), Status: o.Status, Severity: cmp.Or(o.Severity, assess.Warning), Reason: o.Reason, Message: assess.Clip(o.Message), Cause: o.Cause,
			Since: o.Since, Stuck: o.Stuck, Labels: labelset.New(o.Labels), Mute: mute,
		})
	}
	p := &impact{Meta: s.Meta, shown: worst, worst: worst, diagnosis: &atomic.Pointer[keptDiagnosis]{}}
	if s.Diagnosis != nil {
		p.diagnosis.Store(&keptDiagnosis{Diagnosis: s.Diagnosis})
	}
	if p.Tallies == nil && !p.Ended { // an earlier release kept none, and told of everything as a warning
		p.Tallies = p.Tallies.at(assess.Warning, allAt(p.Since))
		if !p.ClearedAt.IsZero() {
			p.Tallies = p.Tallies.at("", allAt(p.ClearedAt))
		}
	}
	return p
}
