// Package notify tells Alertmanager and webhooks of incidents. It keeps no queue: each receiver is
// sent the difference between the incidents as they are now and what it was last told.
//
// A receiver's URL is a secret, and no error or log line of this package holds any part of one.
package notify

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/clock"
	"github.com/vitals/vitals/server/incident"
	"github.com/vitals/vitals/server/store"
)

const pollPeriod = time.Second

// Config is what the administrator asks for.
type Config struct {
	// Alertmanagers are base URLs.
	Alertmanagers []string
	// File lists the webhooks.
	File string
	// After is how long an incident must have been broken, in all, before anyone is told.
	After time.Duration
	// DashboardURL is where people reach the dashboard. Without it, nothing has a link.
	DashboardURL string
}

// HasReceivers reports whether anyone is to be told.
func (c Config) HasReceivers() bool { return len(c.Alertmanagers) > 0 || c.File != "" }

// Metrics is told how the receivers fare.
type Metrics interface {
	// Notified records one attempt to deliver.
	Notified(receiver string, ok bool)
	// ReceiverIdle says that this replica has nothing to deliver to a receiver.
	ReceiverIdle(receiver string)
	NotifyFileRead(ok bool)
}

// Options connect a Notifier to the rest of the service.
type Options struct {
	Store     *store.Store
	Incidents *incident.Tracker
	Metrics   Metrics
	Ledger    *Ledger
	Stalls    *StallDetector
	// ReadByPeer reports whether another replica reads a cluster that this one cannot, and can take over.
	ReadByPeer func(cluster string) bool
	// Log gives the log line of an object's diagnosis, or nil. It is nil itself if Vitals reads no logs.
	Log func(context.Context, store.Key) *client.Log
	// Transport, if set, takes the place of the default one.
	Transport http.RoundTripper
}

// A Notifier serves all the receivers.
type Notifier struct {
	options       Options
	config        Config
	dashboard     dashboard
	client        *http.Client
	alertmanagers []endpoint
	webhooks      atomic.Pointer[[]webhook]
}

// New checks the configuration and reads the file. It sends nothing yet.
func New(config Config, options Options) (*Notifier, error) {
	n := &Notifier{options: options, config: config, dashboard: dashboard(strings.TrimRight(config.DashboardURL, "/#"))}
	n.client = &http.Client{
		Transport: options.Transport, Timeout: postTimeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	if config.After < 0 {
		return nil, errors.New("--notify-after cannot be negative")
	}
	if config.DashboardURL != "" {
		if address, err := parseURL(string(n.dashboard)); err != nil || address.User != nil || strings.ContainsAny(string(n.dashboard), "?#|<>") {
			return nil, errors.New("--dashboard-url must start with https:// or http://, and have no password, query or fragment")
		}
	}
	for i, base := range config.Alertmanagers {
		address, err := alertsURL(base)
		if err != nil {
			return nil, fmt.Errorf("--alertmanager number %d %w", i+1, err)
		}
		n.alertmanagers = append(n.alertmanagers, endpoint{name: fmt.Sprint(alertmanagerPrefix, i+1), url: address})
	}
	var webhooks []webhook
	if config.File != "" {
		var err error
		webhooks, err = n.readFile()
		if err != nil {
			return nil, fmt.Errorf("--notify: %w", err)
		}
	}
	n.webhooks.Store(&webhooks)
	return n, nil
}

// readFile reads the webhooks. Where a filter means the own cluster, it fills in that cluster's name.
func (n *Notifier) readFile() ([]webhook, error) {
	webhooks, err := readWebhooks(n.config.File)
	for _, w := range webhooks {
		for i, name := range w.filter.Clusters {
			if name == "" && n.options.Store != nil { // a test message needs no store
				w.filter.Clusters[i] = n.options.Store.Watches.Own()
			}
		}
	}
	return webhooks, err
}

// Run does every replica's part until ctx ends: it posts to the Alertmanagers, which merge the
// replicas' alerts, follows the file and prunes the ledger.
func (n *Notifier) Run(ctx context.Context) error {
	if n.config.HasReceivers() {
		slog.Info("incidents are sent once they have lasted for --notify-after", "after", n.config.After.String(),
			"webhooks", len(*n.webhooks.Load()), "alertmanagers", len(n.alertmanagers))
	}
	var running sync.WaitGroup
	for _, to := range n.alertmanagers {
		n.options.Metrics.ReceiverIdle(to.name)
		a := &alerter{Notifier: n, to: to, incidents: map[store.Key]*incident.Timed{}, alerts: map[alertKey]*trackedAlert{}}
		running.Go(func() { a.run(ctx) })
	}
	if n.config.File != "" {
		running.Go(func() { n.followFile(ctx) })
	}
	for clock.Sleep(ctx, prunePeriod) {
		n.options.Ledger.forgetOldEnds()
	}
	running.Wait()
	return nil
}

// polls yields the time every pollPeriod until ctx ends, but not before the incidents are known.
func (n *Notifier) polls(ctx context.Context) iter.Seq[time.Time] {
	return func(yield func(time.Time) bool) {
		for clock.Sleep(ctx, pollPeriod) {
			if n.options.Incidents.Synced() && !yield(time.Now()) {
				return
			}
		}
	}
}

func keyOf(incident *client.Incident) store.Key {
	return store.KeyOf(incident.Cluster, incident.Subject)
}

// isEnding reports whether an incident has cleared but not ended. Such a one must be polled: if very many
// end at once, the tracker drops some as they end, and ChangedSince never tells of those.
func isEnding(i *incident.Timed) bool { return !i.ClearedAt.IsZero() && i.EndedAt.IsZero() }
