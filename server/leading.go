package server

import (
	"context"

	"github.com/vitals/vitals/server/gate"
	"github.com/vitals/vitals/server/leader"
	"github.com/vitals/vitals/server/rules"
	"github.com/vitals/vitals/server/state"
	"github.com/vitals/vitals/server/watch"
)

// lead takes part in the election until ctx ends, if a leader would have anything to do.
func (s *service) lead(ctx context.Context) error {
	lease, duties := leader.LeaseName, s.duties
	switch {
	case len(duties) == 0 && s.tellWebhooks == nil:
		return nil
	case s.cluster == nil:
		s.tellWebhooks(ctx)
		return nil
	case len(duties) == 0:
		lease = webhooksLease
	}
	election, err := leader.New(s.cluster, s.OwnNamespace, lease)
	if err != nil {
		return err
	}
	if s.tellWebhooks != nil {
		s.tellAloneWhileBarred(ctx, election)
		duties = append(duties, s.tellThroughOutage(ctx, election))
	}
	election.Run(ctx, s.fleet.Ready, duties...)
	return nil
}

func (s *service) wireGate() error {
	if !s.Gate {
		return nil
	}
	gates, err := gate.New(s.cluster, s.fleet)
	s.duties = append(s.duties, gates.Lead)
	return err
}

// withState holds a source of objects back until the state is read, so that none is judged without it.
func (s *service) withState(rulebook *rules.Book, objects part) (part, error) {
	if !s.State {
		return objects, nil
	}
	keeper, err := state.New(s.cluster, state.Options{
		Namespace: s.OwnNamespace,
		Incidents: s.store,
		Ledger:    &s.ledger,
		Rules:     rulebook, KnowsRules: s.followsRulesIn,
		Annotations: s.fleet, KnowsAnnotations: s.fleet.KnowsCoverage,
	})
	if err != nil {
		return nil, err
	}
	s.ledger.Keeper = keeper
	s.saveState, s.parts, s.duties = keeper.Changed, append(s.parts, keeper.Follow), append(s.duties, keeper.Lead)
	return func(ctx context.Context) error {
		if !keeper.Load(ctx) {
			return nil
		}
		return objects(ctx)
	}, nil
}

// followsRulesIn reports whether what is known of a namespace's rule ConfigMaps is up to date.
func (s *service) followsRulesIn(cluster, namespace string) bool {
	board := s.store.Watches
	return (cluster == board.Own() || board.KindsKnown(cluster)) && !board.Any(cluster, func(w watch.Watch) bool {
		return w.Purpose == watch.Rules && w.State != watch.OK && (w.Namespace == "" || w.Namespace == namespace)
	})
}
