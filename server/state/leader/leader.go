// Package leader elects the one replica that writes to the cluster and tells the webhooks. It also keeps the
// replicas in touch with each other.
package leader

import (
	"context"
	"crypto/rand"
	"log/slog"
	"os"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	coordinationclient "k8s.io/client-go/kubernetes/typed/coordination/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	"k8s.io/klog/v2"

	"github.com/vitals/vitals/internal/clock"
)

// LeaseName names the Lease that the leader holds.
const LeaseName = "vitals"

const (
	leaseDuration = 15 * time.Second
	renewDeadline = 10 * time.Second
	retryPeriod   = 2 * time.Second
	// requestTimeout lets a renewal that hangs be tried again before the deadline.
	requestTimeout  = renewDeadline / 2
	conditionPeriod = 250 * time.Millisecond
)

// A Duty is work for the leader alone. It is called anew for each term, and returns when that ends.
// A Lease does not fence off a deposed leader, so each write should carry a precondition.
type Duty func(term context.Context)

// Election is one replica's part in choosing the leader.
type Election struct {
	client   coordinationclient.LeasesGetter
	lease    types.NamespacedName
	identity string
}

// New makes no request yet. The namespace and name are those of the Lease.
func New(config *rest.Config, namespace, name string) (*Election, error) {
	config = rest.CopyConfig(config)
	config.Timeout = requestTimeout
	config.RateLimiter = nil // a limiter of its own, so that no duty can starve the renewals
	client, err := coordinationclient.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	hostname, _ := os.Hostname() // only a label for people; the random part makes it unique
	return &Election{client, types.NamespacedName{Namespace: namespace, Name: name}, hostname + "_" + rand.Text()}, nil
}

// Run campaigns while the replica is eligible, and does the duties while it leads. After a loss it
// campaigns again. When ctx ends it waits for the duties, and gives up the Lease.
func (e *Election) Run(ctx context.Context, eligible func() bool, duties ...Duty) {
	runWhile(ctx, eligible, func(ctx context.Context) {
		for delay := time.Duration(0); clock.Sleep(ctx, delay); delay = wait.Jitter(retryPeriod, 1) {
			e.campaign(ctx, duties)
		}
	})
}

// runWhile runs a duty whenever a condition holds, until ctx ends.
func runWhile(ctx context.Context, condition func() bool, duty Duty) {
	await := func(ctx context.Context, want bool) bool {
		return wait.PollUntilContextCancel(ctx, conditionPeriod, true, func(context.Context) (bool, error) { return condition() == want, nil }) == nil
	}
	for ctx.Err() == nil && await(ctx, true) {
		term, end := context.WithCancel(ctx)
		var running sync.WaitGroup
		running.Go(func() { duty(term) })
		await(term, false)
		end()
		running.Wait()
	}
}

// campaign waits for the Lease, and does the duties for as long as it is held and ctx lasts.
func (e *Election) campaign(ctx context.Context, duties []Duty) {
	term, endTerm := context.WithCancel(ctx)
	defer endTerm()
	lock := &leaseLock{endTerm: endTerm, LeaseLock: resourcelock.LeaseLock{
		Client: e.client, LeaseMeta: e.leaseMeta(), LockConfig: resourcelock.ResourceLockConfig{Identity: e.identity},
	}}
	// The renewals outlive ctx, so that the Lease is held until the duties have stopped. The lock does the logging.
	electing, stopElector := context.WithCancel(klog.NewContext(context.WithoutCancel(ctx), klog.Logger{}))
	won := make(chan struct{})
	var elector sync.WaitGroup
	elector.Go(func() {
		leaderelection.RunOrDie(electing, leaderelection.LeaderElectionConfig{
			Lock: lock, LeaseDuration: leaseDuration, RenewDeadline: renewDeadline, RetryPeriod: retryPeriod,
			Callbacks: leaderelection.LeaderCallbacks{OnStartedLeading: func(context.Context) { close(won) }, OnStoppedLeading: endTerm},
		})
	})
	select {
	case <-term.Done():
	case <-won:
		e.lead(term, duties)
	}
	stopElector()
	elector.Wait()

	releasing, cancel := context.WithTimeout(context.WithoutCancel(ctx), requestTimeout)
	defer cancel()
	if err := lock.release(releasing); err != nil {
		slog.Warn("cannot give up the Lease, so it must run out", "lease", e.lease.String(), "error", err)
	}
}

func (e *Election) lead(term context.Context, duties []Duty) {
	slog.Info("leading", "lease", e.lease.String(), "identity", e.identity)
	var working sync.WaitGroup
	for _, duty := range duties {
		working.Go(func() { duty(term) })
	}
	<-term.Done()
	working.Wait()
	slog.Info("no longer leading", "lease", e.lease.String())
}

func (e *Election) leaseMeta() metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: e.lease.Namespace, Name: e.lease.Name}
}
