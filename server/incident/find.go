package incident

import (
	"slices"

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
	reader := Filter{Filter: store.Filter{Clusters: filter.Clusters, Namespaces: filter.Namespaces, Restricted: filter.Restricted}, EndedSince: ever}
	for _, actual := range append([]store.Key{subject}, s.joined()[subject]...) {
		for o := range s.impacts.occurrencesOf(actual) {
			if incident, _ := reader.view(o); incident.ID == id {
				found = append(found, incident)
			}
		}
	}
	slices.SortFunc(found, func(a, b Timed) int { return Compare(a.Incident, b.Incident) })
	return found
}
