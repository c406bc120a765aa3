package metrics

import (
	"strconv"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/fair"
	"github.com/vitals/vitals/server/incident"
	"github.com/vitals/vitals/server/store"
)

const maxNamedIncidents = 1000

var (
	openIncident = describe("vitals_incident", "1 for each open incident, up to a cap. Only muted and severity change during its life.",
		"id", "group", "kind", "namespace", "name", "reason", "muted", "severity")
	clearedIncident  = describe("vitals_incident_cleared", "1 for each of those in which nothing is affected just now.", "id")
	incidentsOmitted = describe("vitals_incident_omitted", "Open incidents that have no series because of the cap.", "namespace", "muted", "severity")
)

// incidents leaves out the status and gives the first reason, since a label that changes makes an alert fire again.
func (s clusterScrape) incidents() {
	open := s.tracker.Outlines(incident.Filter{Filter: store.Filter{Clusters: []string{s.cluster}}})
	named, unnamed := fair.Share(open, maxNamedIncidents, incidentClaim)
	for _, i := range named {
		s.emit(openIncident, 1, i.ID, i.Subject.Group, i.Subject.Kind, i.Subject.Namespace, i.Subject.Name, i.FirstReason, strconv.FormatBool(i.Muted), string(i.Severity))
		if !i.ClearedAt.IsZero() {
			s.emit(clearedIncident, 1, i.ID)
		}
	}

	type labels struct {
		namespace string
		muted     bool
		severity  assess.Severity
	}
	counts := map[labels]int{{}: 0} // so that the metric is never absent
	for _, i := range unnamed {
		counts[labels{i.Subject.Namespace, i.Muted, i.Severity}]++
	}
	for of, count := range counts {
		s.emit(incidentsOmitted, count, of.namespace, strconv.FormatBool(of.muted), string(of.severity))
	}
}

// incidentClaim puts warning and critical incidents in one tier, so that one team's critical ones cannot
// crowd out another team's warnings.
func incidentClaim(i *incident.Outline) fair.Claim {
	if i.Muted || i.Severity == assess.Info {
		return fair.Claim{Namespace: i.Subject.Namespace, Tier: 1}
	}
	return fair.Claim{Namespace: i.Subject.Namespace}
}
