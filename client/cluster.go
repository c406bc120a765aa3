package client

import (
	"context"
	"time"

	"github.com/vitals/vitals/assess"
)

// OwnCluster stands in a query for Vitals' own cluster, whether or not that has a name.
const OwnCluster = "-"

// Cluster is the state of one cluster as a whole.
type Cluster struct {
	// Name is "" only for the own one.
	Name string `json:"name"`
	Own  bool   `json:"own"`
	// State is syncing, ok, failing or forbidden.
	State string `json:"state"`
	// Reason is a short, stable word for the Cause, such as Unreachable.
	Reason string    `json:"reason,omitempty"`
	Cause  string    `json:"cause,omitempty"`
	Since  time.Time `json:"since"`
	// Access is how much of it the caller sees: all, some namespaces or none.
	Access string `json:"access"`
	// Incomplete says that some kind of it is not being listed just now.
	Incomplete bool `json:"incomplete"`
	// BrokenRules counts the cluster's own broken rules that the caller sees.
	BrokenRules int `json:"brokenRules"`
	// Total and Counts are of the top-level objects that the caller sees, as in a summary.
	Total  int    `json:"total"`
	Counts Counts `json:"counts"`
	// Incidents counts the open incidents that the caller sees and that are not muted, and MutedIncidents the muted ones.
	Incidents      SeverityCounts `json:"incidents"`
	MutedIncidents int            `json:"mutedIncidents"`
}

// ClusterRef is the subject of the incident that a cluster has while it cannot be read. It is no Kubernetes object.
func ClusterRef(name string) assess.Ref {
	return assess.Ref{Group: assess.OwnGroup, Kind: "Cluster", Name: name}
}

// Clusters gives the own cluster, and then the others that the caller sees.
func (c *Client) Clusters(ctx context.Context) ([]Cluster, error) {
	list, err := get[List[Cluster]](ctx, c, "clusters", nil)
	return list.Items, err
}
