package leader

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/vitals/vitals/internal/clock"
)

// PeersPath is where a replica answers the others.
const PeersPath = "/replica"

const (
	peerPeriod  = 2 * time.Second
	peerTimeout = 2 * time.Second
	// reportLifetime lets a few requests to a peer fail before it counts as gone.
	reportLifetime = 10 * time.Second
	maxReportBytes = 32 << 20
	// forbiddenPeriod is how often a replica that may not use the Lease tries again.
	forbiddenPeriod = 30 * time.Second
)

// A Ledger is what replicas copy from each other, so that it is handed on while the API server is away.
type Ledger interface {
	Export(since uint64) (data json.RawMessage, version uint64)
	Import(data json.RawMessage) error
}

// PeerOptions say what a replica tells the others of itself.
type PeerOptions struct {
	// URL gives the address at which they reach this replica's [Peers.ServeHTTP], or "".
	URL   func() string
	Ready func() bool
	// Clusters lists those that this replica can read.
	Clusters func() []string
	Ledger   Ledger
	// Transport carries the requests to them.
	Transport http.RoundTripper
}

// Peers is what one replica knows of the others. They find each other on the Lease and then talk directly,
// since only another replica can tell an outage of the API server from one's own lost connection.
type Peers struct {
	options  PeerOptions
	election *Election
	client   *http.Client
	// notifying is set while a term tells the webhooks, or asks the peers whether it may.
	notifying atomic.Bool

	mu      sync.Mutex // guards all below
	roster  roster
	reports map[string]report // by identity
	// leaseErr is that of the last request for the Lease, and forbidden whether this replica may never hold it.
	leaseErr  error
	forbidden bool
	// ledAt is when this replica last became the leader. It is zero once another is known to have led since.
	ledAt time.Time
	// behindSince is zero unless a peer reads more clusters than this replica.
	behindSince time.Time
}

// A report is what a replica says of itself.
type report struct {
	// Available says that it is ready and reaches the Lease, so that it could lead.
	Available     bool            `json:"available"`
	Clusters      []string        `json:"clusters"`
	LedAt         time.Time       `json:"ledAt,omitzero"`
	Notifying     bool            `json:"notifying"`
	Ledger        json.RawMessage `json:"ledger,omitempty"`
	LedgerVersion uint64          `json:"ledgerVersion"`

	receivedAt time.Time
}

var errNotAsked = errors.New("the Lease has yet to be read")

// Peers makes no request yet.
func (e *Election) Peers(options PeerOptions) *Peers {
	return &Peers{
		options: options, election: e, reports: map[string]report{}, leaseErr: errNotAsked,
		client: &http.Client{
			Transport: options.Transport, Timeout: peerTimeout,
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
	}
}

// Run keeps this replica on the roster and in touch with the others, until ctx ends.
func (p *Peers) Run(ctx context.Context) {
	var asking sync.WaitGroup
	defer asking.Wait()
	asking.Go(func() {
		for clock.Sleep(ctx, peerPeriod) {
			p.askAll(ctx)
		}
	})
	wait.UntilWithContext(ctx, p.followRoster, peerPeriod)
}

// Leave takes this replica off the roster. If that fails, its entry expires.
func (p *Peers) Leave(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, peerTimeout)
	defer cancel()
	_, _, _ = p.election.syncRoster(ctx, nil)
}

func (p *Peers) followRoster(ctx context.Context) {
	asked := time.Now()
	replicas, leader, err := p.election.syncRoster(ctx, &rosterEntry{URL: p.options.URL(), RenewedAt: asked.UTC().Truncate(time.Second)})
	forbidden := apierrors.IsForbidden(err) || apierrors.IsNotFound(err) // NotFound means that its namespace is missing

	p.mu.Lock()
	wasForbidden := p.forbidden
	p.leaseErr, p.forbidden = err, forbidden || wasForbidden && err != nil
	if err == nil {
		maps.DeleteFunc(replicas, func(identity string, entry rosterEntry) bool {
			return identity == p.election.identity || entry.URL == ""
		})
		maps.DeleteFunc(p.reports, func(identity string, _ report) bool { return replicas[identity].URL == "" })
		p.roster = replicas
	}
	if leader != "" && leader != p.election.identity {
		p.anotherLedLocked(asked)
	}
	p.mu.Unlock()

	switch {
	case wasForbidden:
	case apierrors.IsNotFound(err): // as on a laptop, where Vitals is not installed
		slog.Info("the Lease's namespace does not exist, so this is taken to be the only replica", "lease", p.election.lease.String())
	case forbidden:
		slog.Warn("cannot use the Lease, so this replica knows of no other and cannot lead", "lease", p.election.lease.String(), "error", err)
	}
	if forbidden {
		clock.Sleep(ctx, forbiddenPeriod)
	}
}

// anotherLedLocked notes that another replica was the leader at some time.
func (p *Peers) anotherLedLocked(at time.Time) {
	if at.After(p.ledAt) {
		p.ledAt = time.Time{}
	}
}

// askAll gets a report from each peer that answers, and says whether one of them is telling the webhooks.
func (p *Peers) askAll(ctx context.Context) (notifying bool) {
	p.mu.Lock()
	replicas, before, ledAt := p.roster, maps.Clone(p.reports), p.ledAt
	p.mu.Unlock()
	var asking sync.WaitGroup
	for identity, entry := range replicas {
		asking.Go(func() {
			r, err := p.ask(ctx, entry.URL, url.Values{
				"identity": {identity}, "since": {strconv.FormatUint(before[identity].LedgerVersion, 10)}, "ledAt": {ledAt.Format(time.RFC3339Nano)},
			})
			if err != nil {
				slog.Debug("another replica does not answer", "identity", identity, "error", err)
				return
			}
			if before[identity].receivedAt.IsZero() {
				slog.Info("another replica answers", "identity", identity, "url", entry.URL)
			}
			p.mu.Lock()
			defer p.mu.Unlock()
			p.reports[identity], notifying = r, notifying || r.Notifying
			p.anotherLedLocked(r.LedAt)
		})
	}
	asking.Wait()
	return notifying
}

func (p *Peers) ask(ctx context.Context, address string, query url.Values) (r report, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address+PeersPath+"?"+query.Encode(), nil)
	if err != nil {
		return r, err
	}
	response, err := p.client.Do(request)
	if err != nil {
		return r, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return r, fmt.Errorf("it answered %s", response.Status)
	}
	err = json.NewDecoder(io.LimitReader(response.Body, maxReportBytes)).Decode(&r)
	if err == nil && r.Ledger != nil {
		err = p.options.Ledger.Import(r.Ledger)
	}
	r.Ledger, r.receivedAt = nil, time.Now()
	return r, err
}

// ServeHTTP gives this replica's report to a caller who knows its identity, which takes reading the Lease.
// So a replica that has taken over another's address is not mistaken for it either.
func (p *Peers) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	if query.Get("identity") != p.election.identity {
		http.NotFound(w, r)
		return
	}
	// A replica that cannot read the Lease has no other way to learn of a leader that started meanwhile.
	callerLedAt, _ := time.Parse(time.RFC3339Nano, query.Get("ledAt"))
	p.mu.Lock()
	p.anotherLedLocked(callerLedAt)
	own := report{Available: p.leaseErr == nil, LedAt: p.ledAt, Notifying: p.notifying.Load()}
	p.mu.Unlock()
	own.Available, own.Clusters = own.Available && p.options.Ready(), p.options.Clusters()
	// The ledger is read last, so that it is whole if this replica has stopped notifying.
	since, _ := strconv.ParseUint(query.Get("since"), 10, 64)
	own.Ledger, own.LedgerVersion = p.options.Ledger.Export(since)
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(own)
}

// available gives the reports of the peers that could lead.
func (p *Peers) available() []report {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.DeleteFunc(slices.Collect(maps.Values(p.reports)), func(r report) bool {
		return !r.Available || time.Since(r.receivedAt) > reportLifetime
	})
}

// Covers reports whether a peer that could lead reads a cluster that this replica cannot, and all those that it can.
func (p *Peers) Covers(cluster string) bool { return p.coveredClusters().Has(cluster) }

func (p *Peers) coveredClusters() sets.Set[string] {
	own, covered := sets.New(p.options.Clusters()...), sets.New[string]()
	for _, r := range p.available() {
		theirs := sets.New(r.Clusters...)
		if theirs.IsSuperset(own) {
			covered = covered.Union(theirs.Difference(own))
		}
	}
	return covered
}
