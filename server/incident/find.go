package incident

import (
	"slices"

	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/server/store"
)

// Find gives the occurrences of the incident with an id, open and ended, latest first. Of the filter, only
// its clusters and namespaces count.
func (t *Tracker) Find(id string, filter store.Filter) (found []Timed) {
	s := t.snapshot.Load()
	subject, known := s.ids()[id]
	if !known {
		return nil
	}
	var joined []Timed
	reader := readerOf(filter)
	for _, actual := range append([]store.Key{subject}, s.joined()[subject]...) {
		for o := range s.impacts.occurrencesOf(actual) {
			if incident, _ := reader.view(o); incident.ID == id {
				found = append(found, incident)
			} else if slices.ContainsFunc(incident.visible, func(p *impact) bool { return p.ownSubject() == subject.Ref() }) {
				joined = append(joined, incident)
			}
		}
	}
	if len(found) == 0 { // the id is of a team's part, and this reader sees the whole
		found = joined
	}
	slices.SortFunc(found, func(a, b Timed) int { return Compare(a.Incident, b.Incident) })
	return found
}

func readerOf(filter store.Filter) Filter {
	return Filter{Filter: store.Filter{Clusters: filter.Clusters, Namespaces: filter.Namespaces, Restricted: filter.Restricted}, EndedSince: ever}
}

// IncidentOf gives the id of the open incident that holds an object, or "".
func (t *Tracker) IncidentOf(object store.Key, filter store.Filter) string {
	key, found := t.impactOfObject(object)
	if !found {
		return ""
	}
	reader := readerOf(filter)
	if incident, _ := reader.view(t.snapshot.Load().impacts.latest(key.subject)); incident.ClearedAt.IsZero() {
		return incident.ID
	}
	return ""
}

// PartOf gives the id of the incident that holds an object of one which ended as Merged or Split, or "".
func (t *Tracker) PartOf(ended *client.Incident, filter store.Filter) string {
	if ended.EndReason != client.EndMerged && ended.EndReason != client.EndSplit {
		return ""
	}
	for i := range ended.Affected {
		if id := t.IncidentOf(store.KeyOf(ended.Cluster, ended.Affected[i].Ref), filter); id != "" && id != ended.ID {
			return id
		}
	}
	return ""
}

// Members gives more of an open incident's objects than it names, in the same order.
func (t *Timed) Members(most int) []client.Verdict {
	var records []*store.Record
	for _, p := range t.deciding {
		if p.members == nil {
			return t.Affected
		}
		room := min(p.shown.total, most)
		p.members.entries.Scan(func(e *store.Entry) bool {
			records, room = append(records, new(e.Record())), room-1
			return room > 0
		})
	}
	return firstOf(records, store.KeyOf(t.Cluster, t.Subject), most)
}
