package leader

import (
	"context"
	"log/slog"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/vitals/vitals/internal/clock"
)

// stepDownAfter is more than two replicas take to notice the same outage, or the same recovery.
const stepDownAfter = 45 * time.Second

// Eligible reports whether this replica should campaign. It should not if it has no right to the Lease, or if for
// stepDownAfter a peer has been reading a cluster that it cannot: as leader it would miss that cluster's incidents.
func (p *Peers) Eligible() bool {
	isBehind := p.coveredClusters().Len() > 0
	p.mu.Lock()
	defer p.mu.Unlock()
	if !isBehind {
		p.behindSince = time.Time{}
	} else if p.behindSince.IsZero() {
		p.behindSince = time.Now()
	}
	return !p.forbidden && (!isBehind || time.Since(p.behindSince) < stepDownAfter)
}

// AsLeader wraps the duty of notifying webhooks, for a term as leader.
func (p *Peers) AsLeader(notify Duty) Duty {
	return func(term context.Context) {
		p.mu.Lock()
		p.ledAt = time.Now()
		p.mu.Unlock()
		p.runExclusively(term, notify)
	}
}

// NotifyWithoutLease notifies the webhooks, until ctx ends, whenever no replica can hold the Lease:
//   - This one has no right to it. Notifying twice is better than never.
//   - No replica can reach the API server, this one was the last to lead, and outageIsNews reports that there
//     may be something to send during an outage.
func (p *Peers) NotifyWithoutLease(ctx context.Context, outageIsNews func() bool, notify Duty) {
	runWhile(ctx, func() bool {
		p.mu.Lock()
		forbidden, inOutage := p.forbidden, p.leaseErr != nil && !p.ledAt.IsZero()
		p.mu.Unlock()
		return forbidden || inOutage && outageIsNews() && len(p.available()) == 0
	}, func(ctx context.Context) {
		p.runExclusively(ctx, func(ctx context.Context) {
			slog.Info("notifying the webhooks without the Lease", "lease", p.election.lease.String())
			notify(ctx)
		})
	})
}

// runExclusively waits until nothing else is notifying, here or on a peer that answers. By then it has copied that
// peer's whole ledger.
func (p *Peers) runExclusively(ctx context.Context, notify Duty) {
	for !p.claimTurn(ctx) {
		if !clock.Sleep(ctx, wait.Jitter(time.Second, 1)) {
			return
		}
	}
	defer p.notifying.Store(false)
	if ctx.Err() == nil {
		notify(ctx)
	}
}

// claimTurn marks this replica as notifying before it asks the peers, so that two cannot miss each other.
// It takes the mark back if one of them is, so that two cannot wait for each other either.
func (p *Peers) claimTurn(ctx context.Context) bool {
	if !p.notifying.CompareAndSwap(false, true) {
		return false
	}
	if p.askAll(ctx) {
		p.notifying.Store(false)
		return false
	}
	return true
}
