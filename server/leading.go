package server

import (
	"context"
	"sync"

	"github.com/vitals/vitals/server/gate"
	"github.com/vitals/vitals/server/state/leader"
)

// webhooksLease is for replicas whose leader only tells webhooks. It differs from the usual Lease, or else a
// Vitals on a laptop could take that from the installed replicas, and stop their gate.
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
