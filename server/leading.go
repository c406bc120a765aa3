package server

import (
	"context"
	"fmt"
	"sync"

	"github.com/vitals/vitals/server/cluster/watch"
	"github.com/vitals/vitals/server/gate"
	"github.com/vitals/vitals/server/state"
	"github.com/vitals/vitals/server/state/leader"
)

// webhooksLease is for replicas whose leader only tells webhooks. One that is run from a laptop must
// not take the installed replicas' Lease, and so stop their gate.
const webhooksLease = leader.LeaseName + "-notify"

// wireElection comes after all other duties are known. Replicas that only post to Alertmanager need no
// leader, but they must know each other to tell whether a cluster is down.
func (s *service) wireElection() (err error) {
	lease, needsPeers := leader.LeaseName, s.Notify.File != "" || s.Notify.HasReceivers() && s.outageIsNews()
	if len(s.duties) == 0 {
		lease = webhooksLease
	}
	if s.rest == nil || len(s.duties) == 0 && !needsPeers {
		return nil
	}
	s.election, err = leader.New(s.rest, s.OwnNamespace, lease)
	if err == nil && needsPeers {
		s.peers = s.election.Peers(leader.PeerOptions{
			URL: s.peerURL, Ready: s.ready, Clusters: s.readableClusters, Ledger: &s.ledger, Transport: s.peerTransport,
		})
	}
	return err
}

// lead takes part in the election until ctx ends, if a leader would have anything to do.
func (s *service) lead(ctx context.Context) error {
	var running sync.WaitGroup
	defer running.Wait()
	duties := s.duties
	// A replica that cannot tell what to write must not keep the Lease from one that can.
	eligible := s.own.Probes.Ready
	if s.peers != nil {
		eligible = func() bool { return s.own.Probes.Ready() && s.peers.Eligible() }
		running.Go(func() { s.peers.Run(ctx) })
	}
	switch {
	case s.Notify.File == "":
	case s.peers == nil:
		s.notifier.Lead(ctx)
	default:
		duties = append(duties, s.peers.AsLeader(s.notifyAsLeader))
		running.Go(func() { s.peers.NotifyWithoutLease(ctx, s.outageIsNews, s.notifier.Lead) })
	}
	if len(duties) > 0 {
		s.election.Run(ctx, eligible, duties...)
	}
	return nil
}

func (s *service) wireGate() error {
	if !s.Gate {
		return nil
	}
	gates, err := gate.New(s.rest, s.own.Probes)
	s.duties = append(s.duties, gates.Lead)
	return err
}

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
