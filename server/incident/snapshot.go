package incident

import (
	"slices"
	"sync"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/server/store"
)

// A snapshot is every impact after one advance. It is immutable, so readers need no lock.
type snapshot struct {
	impacts    impactTree
	revision   uint64 // 0 before the first advance
	replaced   chan struct{}
	namespaces func() map[string][]string
	// joined gives, for each [Joined.OwnSubject], the subjects that it has joined.
	joined func() map[store.Key][]store.Key
	// ids gives the subject of each id that any reader may get.
	ids func() map[string]store.Key
}

func newSnapshot(impacts impactTree, revision uint64) *snapshot {
	return &snapshot{
		impacts: impacts, revision: revision, replaced: make(chan struct{}),
		namespaces: sync.OnceValue(impacts.namespaces), joined: sync.OnceValue(impacts.joined), ids: sync.OnceValue(impacts.ids),
	}
}

func (t impactTree) namespaces() map[string][]string {
	byCluster := map[string][]string{}
	for p := range t.Scan {
		byCluster[p.Cluster] = append(byCluster[p.Cluster], p.Namespace)
	}
	for cluster, namespaces := range byCluster {
		slices.Sort(namespaces)
		byCluster[cluster] = slices.Compact(namespaces)
	}
	return byCluster
}

func (t impactTree) joined() map[store.Key][]store.Key {
	joined := map[store.Key][]store.Key{}
	for p := range t.Scan {
		if own := store.KeyOf(p.Cluster, p.ownSubject()); own.Name != "" && !slices.Contains(joined[own], p.subjectKey()) {
			joined[own] = append(joined[own], p.subjectKey())
		}
	}
	return joined
}

func (t impactTree) ids() map[string]store.Key {
	ids := map[string]store.Key{}
	for p := range t.Scan {
		ids[ID(p.subjectKey())] = p.subjectKey()
		if own := store.KeyOf(p.Cluster, p.ownSubject()); own.Name != "" {
			ids[ID(own)] = own
		}
	}
	return ids
}

// List gives the matching incidents in the order of [Compare]. One that has cleared counts as open
// until the [FlapWindow] has passed.
func (t *Tracker) List(filter Filter) []client.Incident { return Whole(t.Outlines(filter)) }

// Outlines is [Tracker.List] for a caller who needs few of them whole.
func (t *Tracker) Outlines(filter Filter) (outlines []*Outline) {
	for o := range t.snapshot.Load().impacts.occurrences {
		if outline, matches := filter.outline(o); matches {
			outlines = append(outlines, new(outline))
		}
	}
	slices.SortFunc(outlines, func(a, b *Outline) int { return Compare(a.Incident, b.Incident) })
	return outlines
}

// Whole gives the incidents with all their fields. It is never nil.
func Whole(outlines []*Outline) []client.Incident {
	incidents := make([]client.Incident, len(outlines))
	for i, outline := range outlines {
		incidents[i] = outline.Whole()
	}
	return incidents
}

// A Group is the open incidents that count together.
type Group struct {
	Cluster  string
	Severity assess.Severity
	Muted    bool
}

// CountOpen counts the incidents that have not cleared, far more cheaply than listing them. Of the filter,
// only its clusters and namespaces count.
func (t *Tracker) CountOpen(filter store.Filter) map[Group]int {
	counts, reader := map[Group]int{}, Filter{Filter: filter}
	for o := range t.snapshot.Load().impacts.occurrences {
		if !o.isOpen() {
			continue
		}
		if _, deciding := reader.sees(o); len(deciding) > 0 && deciding[0].ClearedAt.IsZero() {
			group := Group{Cluster: deciding[0].Cluster, Muted: deciding[0].phase() == openMuted}
			for _, p := range deciding {
				group.Severity = higher(group.Severity, p.shown.severity())
			}
			counts[group]++
		}
	}
	return counts
}

// Latest gives a subject's latest occurrence, open or ended, as a reader gets it who is confined to the
// filter's namespaces. It reports whether that matches the filter.
func (t *Tracker) Latest(subject store.Key, filter store.Filter) (latest Timed, matches bool) {
	s, openOrEnded := t.snapshot.Load(), Filter{Filter: filter, EndedSince: ever, confined: true}
	subjects := []store.Key{subject}
	if filter.NamespacesIn(subject.Cluster) != nil {
		subjects = append(subjects, s.joined()[subject]...)
	}
	for _, actual := range subjects {
		last := s.impacts.last(actual, func(p *impact) bool { return filter.Includes(p.Cluster, p.Namespace) })
		next, nextMatches := openOrEnded.view(s.impacts.occurrenceOf(last))
		isLater := latest.ID == "" || !latest.ClearedAt.IsZero() && (next.ClearedAt.IsZero() || next.ClearedAt.After(latest.ClearedAt))
		if next.Subject == subject.Ref() && isLater {
			latest, matches = next, nextMatches
		}
	}
	return latest, matches
}

// ChangedSince gives the subjects whose incidents have changed since a revision, and the present
// revision. Since revision 0, all have.
func (t *Tracker) ChangedSince(revision uint64) (subjects []store.Key, present uint64) {
	s := t.snapshot.Load()
	if s.revision == revision {
		return nil, revision
	}
	var own []store.Key
	for p := range s.impacts.Scan {
		if revision == 0 || p.revision > revision {
			subjects = append(subjects, p.subjectKey())
			if p.OwnSubject != (assess.Ref{}) {
				own = append(own, store.KeyOf(p.Cluster, p.OwnSubject))
			}
		}
	}
	return append(slices.Compact(subjects), own...), s.revision
}

// Changed gives a channel that is closed at the next change of any incident. Take it before reading them.
func (t *Tracker) Changed() <-chan struct{} { return t.snapshot.Load().replaced }

// Synced is false until the first advance.
func (t *Tracker) Synced() bool { return t.snapshot.Load().revision > 0 }

// Namespaces are those that have an incident, open or ended, by cluster. They may hold no
// object any more, and the cluster may be gone. The caller must not change them.
func (t *Tracker) Namespaces() map[string][]string { return t.snapshot.Load().namespaces() }
