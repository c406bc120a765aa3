package incident

import (
	"slices"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/clock"
	"github.com/vitals/vitals/server/store"
)

// Filter selects incidents. The zero value selects all that have not ended, muted ones too.
type Filter struct {
	// Filter's Namespaces narrow each incident to its impact on them, and its Statuses and Severities are
	// the incident's own. The rest must all match one affected object, or the subject.
	store.Filter
	// EndedSince, unless zero, adds the incidents that ended at or after it.
	EndedSince time.Time

	// confined says that the reader may learn nothing outside the Namespaces, as with Restricted.
	confined bool
}

// ever, as EndedSince, adds all that have ended.
var ever = time.Unix(0, 0)

// sees gives the impacts of an occurrence on the filter's namespaces. Those in the earliest phase decide
// how it looks: it is open if any is, and muted only if all the open ones are.
func (f *Filter) sees(o occurrence) (visible, deciding []*impact) {
	for _, p := range o {
		if !f.Includes(p.Cluster, p.Namespace) || f.hides(p.Cluster, p.ReplacedFor) {
			continue
		}
		visible = append(visible, p)
		if len(deciding) == 0 || p.phase() < deciding[0].phase() {
			deciding = append(deciding[:0], p)
		} else if p.phase() == deciding[0].phase() {
			deciding = append(deciding, p)
		}
	}
	return visible, deciding
}

// An Outline is an incident without its Affected, Hosts and Message, which cost the most. A long list is
// counted, sorted and cut to a page before they are added.
type Outline struct {
	client.Incident
	// subject is the one that gives the ID, which the reader may not be shown.
	subject           store.Key
	visible, deciding []*impact
}

// view gives an occurrence as it looks from the filter's namespaces. It has no ID if it is out of their
// sight, or ended too long ago.
func (f *Filter) view(o occurrence) (incident Timed, matches bool) {
	outline, matches := f.outline(o)
	return Timed{Incident: outline.Whole(), visible: outline.visible, deciding: outline.deciding}, matches
}

// outline is [Filter.view] as an Outline.
func (f *Filter) outline(o occurrence) (incident Outline, matches bool) {
	visible, deciding := f.sees(o)
	if len(deciding) == 0 {
		return incident, false
	}
	for _, p := range visible {
		incident.Occurrences = max(incident.Occurrences, p.Returns+1)
		incident.Since, incident.ClearedAt = clock.Earliest(incident.Since, p.Since), clock.Latest(incident.ClearedAt, p.ClearedAt)
	}
	first := deciding[0]
	for _, p := range deciding {
		if p == first || p.Namespace == p.Subject.Namespace {
			incident.EndReason = p.EndReason
		}
	}
	if first.ClearedAt.IsZero() {
		incident.ClearedAt = time.Time{}
	}
	if first.Ended {
		incident.EndedAt = incident.ClearedAt
		if f.EndedSince.IsZero() || incident.EndedAt.Before(f.EndedSince) {
			return incident, false
		}
	}
	// The start time and the first reason may come from any namespace.
	if f.NamespacesIn(first.Cluster) == nil {
		incident.Since = first.Began
	}
	if f.Restricted[first.Cluster] == nil && !f.hides(first.Cluster, first.Subject) {
		incident.FirstReason = first.FirstReason
	}
	incident.subject, incident.visible, incident.deciding = f.subjectOf(visible), visible, deciding
	f.describe(&incident)
	incident.Flapping = slices.ContainsFunc(incident.visible, func(p *impact) bool {
		return p.Tallies[assess.Warning].isFlapping() || incident.Severity == assess.Info && p.Tallies[assess.Info].isFlapping()
	})
	return incident, f.IncludesStatus(incident.Status) && f.IncludesSeverity(incident.Severity) &&
		(f.matchesSubject(&incident) || slices.ContainsFunc(deciding, f.matchesMember))
}

// describe fills in the fields that come from the members.
func (f *Filter) describe(incident *Outline) {
	subject, primary := incident.subject, incident.deciding[0].shown.primary()
	for _, p := range incident.deciding {
		incident.AffectedTotal += p.shown.total
		incident.Severity = higher(incident.Severity, p.shown.severity())
		incident.Stale = incident.Stale || p.stale
		for i := range p.shown.records {
			if r := &p.shown.records[i]; r != primary && compareMembers(subject, r, primary) < 0 {
				primary = r
			}
		}
	}
	incident.ID, incident.Cluster = ID(subject), subject.Cluster
	incident.Status, incident.Reason = primary.Status, primary.Reason
	incident.Muted, incident.MutedUntil, incident.MuteReason = primary.Muted, store.WireTime(primary.MutedUntil), primary.MuteReason
	incident.Subject, incident.Cause = subject.Ref(), primary.Ref()
	if primary.Cause != nil {
		incident.Cause = *primary.Cause
	}
	if f.Restricted[subject.Cluster] != nil && !isPublic(subject) && !f.Includes(subject.Cluster, subject.Namespace) {
		incident.Subject = primary.Ref()
	}
}

// Whole gives the incident with all its fields.
func (o *Outline) Whole() client.Incident {
	incident := o.Incident
	var records []*store.Record
	for _, p := range o.deciding {
		incident.Hosts = addHosts(incident.Hosts, p.shown.hosts)
		for i := range p.shown.records {
			records = append(records, &p.shown.records[i])
		}
	}
	incident.Affected = firstOf(records, o.subject, MaxAffected)
	incident.Message = withHosts(Headline(&incident), incident.Hosts)
	return incident
}

func firstOf(records []*store.Record, subject store.Key, most int) (first []client.Verdict) {
	slices.SortFunc(records, func(a, b *store.Record) int { return compareMembers(subject, a, b) })
	for _, r := range records[:min(len(records), most)] {
		first = append(first, r.Verdict())
	}
	return first
}

// matchesSubject is false for any selector, since a subject's labels are known only if it is also a member.
func (f *Filter) matchesSubject(incident *Outline) bool {
	subject := store.Record{Key: store.KeyOf(incident.Cluster, incident.Subject)}
	if len(f.Words) > 0 {
		subject.Cause, subject.Message = new(incident.Cause), incident.Whole().Message
	}
	return f.Selector == nil && f.MatchesObject(&subject)
}

func (f *Filter) matchesMember(p *impact) bool {
	matches := func(r store.Record) bool { return f.MatchesObject(&r) }
	if p.members == nil {
		return slices.ContainsFunc(p.shown.records, matches)
	}
	for e := range p.members.entries.Scan {
		if matches(e.Record()) {
			return true
		}
	}
	return false
}
