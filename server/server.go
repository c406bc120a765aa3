// Package server wires the service together, and starts and stops its parts in order.
package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/client-go/rest"

	"github.com/vitals/vitals/customizations"
	"github.com/vitals/vitals/internal/listen"
	"github.com/vitals/vitals/internal/memory"
	"github.com/vitals/vitals/server/auth"
	"github.com/vitals/vitals/server/cluster"
	"github.com/vitals/vitals/server/cluster/watch"
	"github.com/vitals/vitals/server/incident"
	"github.com/vitals/vitals/server/kube"
	"github.com/vitals/vitals/server/kube/events"
	"github.com/vitals/vitals/server/metrics"
	"github.com/vitals/vitals/server/notify"
	"github.com/vitals/vitals/server/probe"
	"github.com/vitals/vitals/server/state"
	"github.com/vitals/vitals/server/state/leader"
	"github.com/vitals/vitals/server/store"
)

// A part runs until its context ends.
type part func(context.Context) error

type service struct {
	Config
	rest      *rest.Config // nil when serving files
	own       *cluster.Cluster
	store     *store.Store
	incidents *incident.Tracker
	metrics   *metrics.Metrics
	members   *cluster.Members
	grants    *auth.GrantIndex // nil unless the secure API needs it
	report    func(events.Problem)
	saveState func() // has the leader save soon, since a rule or an annotation may have broken
	parts     []part
	duties    []leader.Duty
	// tracking is set once the own cluster's first verdicts have their incidents. It stays set, so that
	// a new CRD or an outage never makes the service unready.
	tracking atomic.Bool
	stopping atomic.Bool

	state       *state.Keeper    // nil without --state
	election    *leader.Election // nil if nothing needs the Lease
	peers       *leader.Peers    // nil unless replicas must agree on what to notify
	peerAddress netip.AddrPort   // of the listener that answers them
	notifier    *notify.Notifier
	ledger      notify.Ledger
	stalls      notify.StallDetector
	// peerTransport reaches other replicas, never through a proxy. A nil receiverTransport is the default one.
	peerTransport, receiverTransport http.RoundTripper
}

// Run serves until ctx ends. Then it turns unready, gives up the Lease, and goes on answering for
// the drain period before it returns.
func Run(ctx context.Context, config Config) error {
	s := &service{Config: config, store: store.New(config.ownName()), report: func(events.Problem) {}, saveState: func() {}, peerTransport: &http.Transport{}}
	for _, step := range []func() error{s.validate, s.connect, s.wire, s.wireGate, s.wireElection, s.wireNotifier} {
		if err := step(); err != nil {
			return err
		}
	}
	listeners, err := s.listen()
	if err != nil {
		return err
	}

	working, stopWork := context.WithCancel(context.WithoutCancel(ctx))
	defer stopWork()
	group, working := errgroup.WithContext(working)
	for _, run := range s.parts {
		group.Go(func() error { return run(working) })
	}
	group.Go(func() error {
		memory.Tend(working, s.loaded, s.store.Changes)
		return nil
	})
	if s.Notify.HasReceivers() {
		group.Go(func() error {
			s.stalls.Run(working)
			return nil
		})
	}
	leading, stopLeading := context.WithCancel(working)
	defer stopLeading()
	group.Go(func() error { return s.lead(leading) })
	for _, l := range listeners {
		group.Go(l.Serve)
	}

	select {
	case <-working.Done():
	case <-ctx.Done():
		slog.Info("stopping", "drain", s.Drain.String())
		s.stopping.Store(true)
		stopLeading()
		time.Sleep(s.Drain)
	}
	if s.peers != nil { // only now, since the next leader asks this replica what it has told
		s.peers.Leave(context.WithoutCancel(ctx))
	}
	// The listeners go first, so that no answer comes from a part that has stopped.
	listen.ShutDown(listeners)
	stopWork()
	return group.Wait()
}

func (s *service) ready() bool {
	return s.synced() && (s.grants == nil || s.grants.Synced()) && !s.stopping.Load()
}

// loaded reports whether no cluster is still being read for the first time.
func (s *service) loaded() bool {
	return s.ready() && !slices.ContainsFunc(s.store.Watches.Clusters(), func(c watch.Cluster) bool { return !c.Own && c.State == watch.Syncing })
}

func (s *service) synced() bool { return s.tracking.Load() && s.own.Probes.Ready() }

func (s *service) trackIncidents(ctx context.Context) error {
	select {
	case <-ctx.Done():
	case <-s.own.Synced():
		if err := s.restoreFromFiles(); err != nil {
			return err
		}
		s.incidents.Run(ctx, time.Now, s.incidentsAdvanced)
	}
	return nil
}

func (s *service) incidentsAdvanced(changes []*incident.Change) {
	incident.Log(slog.Default(), changes)
	s.tracking.Store(true)
}

func (s *service) connect() (err error) {
	if len(s.From) > 0 {
		return nil
	}
	s.rest, err = kube.Connect(s.Kubeconfig, s.ownContext())
	if errors.Is(err, kube.ErrNoCluster) {
		return fmt.Errorf("%w, or serve files with --from", err)
	}
	if err != nil {
		return err
	}
	recorder, err := events.NewRecorder(s.rest)
	s.report, s.parts = recorder.Report, append(s.parts, recorder.Run)
	return err
}

func (s *service) wire() error {
	selection, err := cluster.NewSelection(s.Namespaces, s.Include, s.Exclude)
	if err == nil {
		selection, err = selection.OptIn(s.OptIn)
	}
	if err != nil {
		return err
	}
	hasPods, hasServices := selection.HasKind(customizations.Kind{Kind: "Pod"}), selection.HasKind(customizations.Kind{Kind: "Service"})
	if s.Gate && (!hasPods || !hasServices) {
		return errors.New("--gate needs to see every probe, so --include and --exclude must leave in Pod and Service")
	}
	s.incidents = incident.NewTracker(s.store)
	s.metrics = metrics.New(s.store, s.incidents, s.Version)
	s.own, err = cluster.New(cluster.Config{
		Name: s.ownName(), REST: s.rest, Files: s.From, Complete: s.Complete, Report: s.report,
		Probes: &probe.Options{TLSProfiles: s.TLSProfiles, ProbeAll: s.ProbeAll, Problem: s.reportProbeProblem, Observed: s.metrics.Probed},
	}, cluster.Options{
		Store: s.store, Selection: selection, Trust: s.TrustedNamespaces, StuckAfter: s.StuckAfter,
		Metrics: s.metrics, RuleBroke: func() { s.saveState() },
	})
	if err != nil {
		return err
	}
	followRuleFiles, err := s.RuleFiles.Follow(s.own.Rules)
	if err != nil {
		return err
	}
	s.members, err = cluster.NewMembers(s.own, cluster.MembersOptions{Folder: s.Clusters, Kubeconfig: s.Kubeconfig, Contexts: s.otherContexts()})
	if err != nil {
		return err
	}
	read, err := s.withState(s.own.Run)
	s.parts = append(s.parts, read, s.trackIncidents, s.keepDiagnoses, s.members.Run, followRuleFiles)
	return err
}

func (s *service) reportProbeProblem(problem events.Problem) {
	s.report(problem)
	s.saveState()
}
