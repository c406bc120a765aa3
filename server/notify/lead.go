package notify

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/vitals/vitals/internal/clock"
)

const (
	// At the end of a term, a message under way has postGrace to arrive and saveGrace to be recorded.
	// A leader that cannot renew its Lease stops five seconds before the next can start.
	postGrace = 3 * time.Second
	saveGrace = 5 * time.Second
)

// Lead tells the webhooks until the term ends. It is for one replica at a time.
func (n *Notifier) Lead(term context.Context) {
	ledger := n.options.Ledger
	posting, stopPosting := outlast(term, postGrace)
	defer stopPosting()
	saving, stopSaving := outlast(term, saveGrace)
	defer stopSaving()

	senders := map[string]*sender{}
	var sending sync.WaitGroup
	for now := range n.polls(term) {
		webhooks := *n.webhooks.Load()
		listed := func(name string) bool {
			return slices.ContainsFunc(webhooks, func(w webhook) bool { return w.name == name })
		}
		ledger.closeUnlisted(listed)
		for name, s := range senders {
			if !listed(name) && !s.busy.Load() {
				delete(senders, name)
				n.options.Metrics.ReceiverIdle(name)
			}
		}
		for i := range webhooks {
			w := &webhooks[i]
			if senders[w.name] == nil {
				senders[w.name] = n.newSender()
			}
			s := senders[w.name]
			if !s.busy.CompareAndSwap(false, true) {
				continue
			}
			sending.Go(func() {
				defer s.busy.Store(false)
				settled := s.send(posting, w, now)
				if len(settled) > 0 {
					ledger.record(saving, w.endpoint, settled)
				}
			})
		}
	}
	sending.Wait()
	for name := range senders {
		n.options.Metrics.ReceiverIdle(name)
	}
}

// outlast gives a context that ends a while after its parent.
func outlast(parent context.Context, grace time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(parent))
	context.AfterFunc(parent, func() {
		clock.Sleep(ctx, grace)
		cancel()
	})
	return ctx, cancel
}
