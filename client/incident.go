package client

import (
	"context"
	"net/url"
	"time"

	"github.com/vitals/vitals/assess"
)

// Incident is the top-level objects that are Degraded, Missing, Unknown or stuck for one cause.
type Incident struct {
	// ID is the same on every replica, and outlasts the pods that come and go. It is also the same
	// each time that one subject fails, and Since tells those times apart.
	ID      string        `json:"id"`
	Cluster string        `json:"cluster,omitempty"`
	Status  assess.Status `json:"status"`
	// Severity says whether a person is needed. It is the highest of its objects'.
	Severity assess.Severity `json:"severity"`
	Reason   string          `json:"reason"`
	// FirstReason is the reason with which it opened, for labels that must not change.
	FirstReason string `json:"firstReason,omitempty"`
	Message     string `json:"message"`
	// Hosts are up to ten host names that its Ingresses and routes fail to serve.
	Hosts []string  `json:"hosts,omitempty"`
	Since time.Time `json:"since"`
	// Occurrences is 1, and one more for each time that it has returned within an hour of clearing.
	Occurrences int `json:"occurrences"`
	// Flapping says that it has returned, and that receivers therefore wait longer to hear of its end.
	Flapping bool `json:"flapping,omitempty"`
	// ClearedAt is set once nothing is affected. If that lasts a minute it ends, with EndedAt the same time.
	ClearedAt time.Time `json:"clearedAt,omitzero"`
	EndedAt   time.Time `json:"endedAt,omitzero"`
	// EndReason says why it cleared or ended, which is not always that it recovered.
	EndReason EndReason `json:"endReason,omitempty"`
	// Subject is the top owner of the object at the root, or a culprit in the group vitals.dev.
	Subject assess.Ref `json:"subject"`
	Cause   assess.Ref `json:"cause"`
	// Affected are the worst of the top-level objects in it, and AffectedTotal how many there are.
	Affected      []Verdict `json:"affected"`
	AffectedTotal int       `json:"affectedTotal"`
	// Stale says that a watch that it rests on is broken, so that it cannot end.
	Stale bool `json:"stale"`
	// Muted says that every object in it is.
	Muted      bool      `json:"muted"`
	MutedUntil time.Time `json:"mutedUntil,omitzero"`
	MuteReason string    `json:"muteReason,omitempty"`
	// Diagnosis is in no list and no event. Ask for one incident to get it.
	Diagnosis *Diagnosis `json:"diagnosis,omitempty"`
}

// IncidentDetail is one occurrence of an incident, with its diagnosis.
type IncidentDetail struct {
	Incident
	// PartOf is the id of the incident that its objects are in now, if it ended as Merged or Split.
	PartOf string `json:"partOf,omitempty"`
	// History is every occurrence that is kept, latest first.
	History []Occurrence `json:"history"`
}

// Occurrence is one stretch of an incident. One that has ended shows its worst moment.
type Occurrence struct {
	Status    assess.Status   `json:"status"`
	Severity  assess.Severity `json:"severity"`
	Reason    string          `json:"reason"`
	Message   string          `json:"message"`
	Since     time.Time       `json:"since"`
	ClearedAt time.Time       `json:"clearedAt,omitzero"`
	EndReason EndReason       `json:"endReason,omitempty"`
}

// EndReason says why an incident is over.
type EndReason string

// Only the first two say that the trouble is gone.
const (
	EndRecovered EndReason = "Recovered"
	EndDeleted   EndReason = "Deleted"
	// EndMerged says that its objects are still unwell, as part of another incident.
	EndMerged EndReason = "Merged"
	// EndSplit says that what its objects had in common is gone, and some have an incident of their own.
	EndSplit EndReason = "Split"
	// EndNotWatched says that Vitals no longer watches its kind or namespace.
	EndNotWatched     EndReason = "NotWatched"
	EndClusterRemoved EndReason = "ClusterRemoved"
	// EndMuted is only for alerts. A muted incident stays open.
	EndMuted EndReason = "Muted"
	// EndLowered is only for alerts, too. Its incident goes on at a lower severity.
	EndLowered EndReason = "Lowered"
)

// SeverityCounts holds a number of incidents for each severity.
type SeverityCounts map[assess.Severity]int

// NewSeverityCounts has a zero for each severity.
func NewSeverityCounts() SeverityCounts {
	counts := SeverityCounts{}
	for _, severity := range assess.Severities {
		counts[severity] = 0
	}
	return counts
}

// IncidentList holds the open incidents, the highest severity and then the newest first, and then any that
// have cleared or ended.
type IncidentList struct {
	Items []Incident `json:"items"`
	// IDs are those of the items on all pages, in order, if the query has "withIds".
	IDs []string `json:"ids,omitempty"`
	// Total is the number of items on all pages, info included.
	Total int `json:"total"`
	// Counts are of the incidents that would match if the query named no severity.
	Counts SeverityCounts `json:"counts"`
	// MutedCounts are of the muted incidents that would match if the query had no "severity" and no "muted".
	MutedCounts SeverityCounts `json:"mutedCounts"`
	LastEventID string         `json:"lastEventId"`
	// Incomplete says that a kind that the query covers is not being listed just now.
	Incomplete bool `json:"incomplete"`
}

// Incidents gives those that match a query, such as {"severity": {"critical"}}. It takes the filters of
// [Client.Resources] and a "since".
func (c *Client) Incidents(ctx context.Context, query url.Values) (IncidentList, error) {
	return get[IncidentList](ctx, c, "incidents", query)
}

// Incident gives one, open or ended. The query may narrow it to a "namespace", choose the occurrence "at"
// a time, and leave out a part with "log=false" or "diagnosis=false".
func (c *Client) Incident(ctx context.Context, id string, query url.Values) (IncidentDetail, error) {
	return get[IncidentDetail](ctx, c, "incidents/"+url.PathEscape(id), query)
}
