package server

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/vitals/vitals/internal/pause"
	"github.com/vitals/vitals/server/leader"
	"github.com/vitals/vitals/server/notify"
)

// webhooksLease is for replicas whose leader only tells webhooks. One that is run from a laptop must
// not take the installed replicas' Lease, and so stop their gate.
const webhooksLease = leader.LeaseName + "-notify"

// rightsPeriod is how often a replica that may not hold the Lease asks again.
const rightsPeriod = 30 * time.Second

func (s *service) wireNotifier() error {
	config := s.Notify
	if config.DashboardURL == "" && isLoopback(s.Listen) {
		config.DashboardURL = "http://" + s.Listen // right on a laptop, and through a port-forward
	}
	notifier, err := notify.New(config, notify.Options{Store: s.store, Metrics: s.metrics, Ledger: &s.ledger})
	if err != nil {
		return err
	}
	s.parts = append(s.parts, notifier.Run)
	if config.File != "" {
		s.tellWebhooks = notifier.Lead
	}
	return nil
}

// tellAloneWhileBarred tells the webhooks for as long as this replica may not hold the Lease, since
// to tell them twice is better than never.
func (s *service) tellAloneWhileBarred(ctx context.Context, election *leader.Election) {
	var telling sync.WaitGroup
	defer telling.Wait()
	term, end := context.WithCancel(ctx)
	defer end()
	start := sync.OnceFunc(func() {
		slog.Warn("cannot hold the Lease, so this replica tells the webhooks by itself", "namespace", s.OwnNamespace)
		telling.Go(func() { s.tellWebhooks(term) })
	})
	for wait := time.Duration(0); pause.For(ctx, wait); {
		switch barred, err := election.Barred(ctx); {
		case err != nil:
			wait = max(wait, time.Second)
		case barred:
			start()
			wait = rightsPeriod
		default:
			return
		}
	}
}

// tellThroughOutage has the last leader go on telling the webhooks while the Lease is out of reach,
// since other clusters still have news, and so has the own one if it has a name. No other replica can
// take over meanwhile, unless only this one is cut off.
func (s *service) tellThroughOutage(ctx context.Context, election *leader.Election) leader.Duty {
	return func(term context.Context) {
		telling, end := context.WithCancel(ctx)
		defer end()
		context.AfterFunc(term, func() {
			defer end()
			for s.ownName() != "" || len(s.store.Watches.Clusters()) > 1 {
				if _, err := election.Barred(telling); err == nil || !pause.For(telling, time.Second) {
					return
				}
			}
		})
		s.tellWebhooks(telling)
	}
}
