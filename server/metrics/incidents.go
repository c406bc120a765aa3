package metrics

import (
	"strconv"

	"github.com/vitals/vitals/server/store"
)

const maxNamedIncidents = 1000

var (
	incident = describe("vitals_incident", "1 for each open incident, up to a cap. Only muted changes during its life.",
		"id", "group", "kind", "namespace", "name", "reason", "muted")
	incidentsOmitted = describe("vitals_incident_omitted", "Open incidents that have no series because of the cap.")
)

// incidents leaves out the status and gives the first reason, since a label that changes makes an alert fire again.
func (s clusterScrape) incidents() {
	open := s.store.Incidents(store.IncidentFilter{Filter: store.Filter{Clusters: []string{s.cluster}}})
	for _, i := range open[:min(len(open), maxNamedIncidents)] {
		s.emit(incident, 1, i.ID, i.Subject.Group, i.Subject.Kind, i.Subject.Namespace, i.Subject.Name, i.FirstReason, strconv.FormatBool(i.Muted))
	}
	s.emit(incidentsOmitted, max(len(open)-maxNamedIncidents, 0))
}
