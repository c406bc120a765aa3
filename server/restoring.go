package server

import (
	"context"
	"fmt"

	"github.com/vitals/vitals/server/cluster/watch"
	"github.com/vitals/vitals/server/state"
)

// withState holds a source of objects back until the state is read, so that none is judged without it.
func (s *service) withState(objects part) (part, error) {
	if !s.State || s.rest == nil {
		return objects, nil
	}
	keeper, err := state.New(s.rest, state.Options{
		Namespace:  s.OwnNamespace,
		OwnCluster: s.ownName(),
		Incidents:  s.incidents,
		Ledger:     &s.ledger,
		Rules:      s.own.Rules, KnowsRules: s.followsRulesIn,
		Annotations: s.own.Probes, KnowsAnnotations: s.own.Probes.KnowsCoverage,
	})
	if err != nil {
		return nil, err
	}
	s.state, s.ledger.Keeper = keeper, keeper
	s.saveState, s.parts, s.duties = keeper.Changed, append(s.parts, keeper.Follow), append(s.duties, keeper.Lead)
	return func(ctx context.Context) error {
		if !keeper.Load(ctx) {
			return nil
		}
		return objects(ctx)
	}, nil
}

// restoreFromFiles takes in the incidents of a copy of the state that is among the files. Nothing is written back.
func (s *service) restoreFromFiles() error {
	if !s.State || s.rest != nil {
		return nil
	}
	ref := state.Ref(s.OwnNamespace)
	configMap := s.own.Graph.Object(ref)
	if configMap == nil {
		return fmt.Errorf("--state with --from reads the ConfigMap %s/%s, which is not among the objects served", ref.Namespace, ref.Name)
	}
	saved, err := state.DecodeIncidents(configMap, s.ownName())
	if err != nil {
		return fmt.Errorf("--state: ConfigMap %s/%s: %w", ref.Namespace, ref.Name, err)
	}
	s.incidents.Restore(saved)
	return nil
}

// followsRulesIn reports whether what is known of a namespace's rule ConfigMaps is up to date.
func (s *service) followsRulesIn(cluster, namespace string) bool {
	board := s.store.Watches
	return (cluster == board.Own() || board.KindsKnown(cluster)) && !board.Any(cluster, func(w watch.Watch) bool {
		return w.Purpose == watch.Rules && w.State != watch.OK && (w.Namespace == "" || w.Namespace == namespace)
	})
}
