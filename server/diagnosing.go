package server

import (
	"context"

	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/server/cluster"
	"github.com/vitals/vitals/server/diagnosis"
	"github.com/vitals/vitals/server/graph"
	"github.com/vitals/vitals/server/store"
)

// clusterNamed gives an empty cluster in place of one that has just gone.
func (s *service) clusterNamed(name string) *cluster.Cluster {
	if name == s.ownName() {
		return s.own
	}
	if member := s.members.Cluster(name); member != nil {
		return member
	}
	return &cluster.Cluster{Graph: graph.New(graph.Options{})}
}

func (s *service) diagnosed(name string) diagnosis.Cluster {
	c := s.clusterNamed(name)
	if s.Clusters == "" && len(s.Contexts) < 2 {
		name = "" // with one cluster, a step's command needs no --context
	}
	return diagnosis.Cluster{Graph: c.Graph, Reader: c, Context: name}
}

// keepDiagnoses diagnoses each incident as it opens. It uses no caller's rights, since any reader of the
// incident's namespace may get the result later.
func (s *service) keepDiagnoses(ctx context.Context) error {
	s.incidents.KeepDiagnoses(ctx, func(ctx context.Context, key store.Key) client.Diagnosis {
		return s.diagnosed(key.Cluster).Diagnose(ctx, key.Ref(), diagnosis.Access{}, s.own.Now())
	})
	return nil
}
