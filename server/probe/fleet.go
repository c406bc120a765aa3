// Package probe runs the gRPC, HTTP and TCP probes that annotations ask for, and is the one place
// that decides whether a pod passes. Load balancer endpoints and the readiness gate translate its answers.
package probe

import (
	"context"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/clock"
	"github.com/vitals/vitals/internal/follow"
	"github.com/vitals/vitals/internal/prober"
	"github.com/vitals/vitals/server/kube/events"
)

const (
	// maxFirstResultWait bounds how long slow probes can keep a replica from becoming ready.
	maxFirstResultWait = 30 * time.Second
	profileScanPeriod  = 2 * time.Second
)

// Options configure a Fleet. Any function may be nil. None is called with a lock held, and none should block.
type Options struct {
	// Graph must tell the Fleet, as its observer, of each change to a Pod or Service.
	Graph Graph
	// TLSProfiles is a folder of profiles, each a folder with ca.crt, tls.crt and tls.key.
	TLSProfiles string
	// ProbeAll allows probes of pods whose address is not a loopback one.
	ProbeAll bool
	// Offline only reads the annotations. It skips every probe, and takes any TLS profile to exist.
	Offline bool
	// Current says whether a namespace's Pods and Services are being followed right now. While they
	// are not, no gate is decided: a Service that covers the pod may be unknown.
	Current func(namespace string) bool

	// Changed is told of a Pod or Service for which Probing may give a new result.
	Changed func(assess.Ref)
	// Problem is told of a fault in an object's annotation, perhaps more than once.
	Problem func(events.Problem)
	// Observed is told of each attempt at a probe.
	Observed func(handler, role string, ok bool, took time.Duration)
}

// A Fleet follows Pods and Services, and probes the pods that their annotations cover. It is safe
// for concurrent use.
type Fleet struct {
	options   Options
	scheduler *prober.Scheduler
	ready     atomic.Bool
	parsed    versions

	mu         sync.RWMutex // guards the fields below, and all that is reached through them
	namespaces map[string]*namespace
	detailed   map[*pod]struct{} // the pods that have a detail
	saved      map[Owner]*savedVersion
	profiles   prober.Profiles
	synced     bool
	syncedAt   time.Time
	gateWatch  func(namespace, name string)
	outbox     []func()
	// These are checked after each change, and dropped if no answer depends on them.
	podsToPrune     []*pod
	servicesToPrune []*service
}

// NewFleet returns an empty Fleet. Probes start as pods are observed; Run ends them.
func NewFleet(options Options) *Fleet {
	if options.Current == nil {
		options.Current = func(string) bool { return true }
	}
	if options.Changed == nil {
		options.Changed = func(assess.Ref) {}
	}
	if options.Problem == nil {
		options.Problem = func(events.Problem) {}
	}
	if options.Observed == nil {
		options.Observed = func(_, _ string, _ bool, _ time.Duration) {}
	}
	f := &Fleet{
		options:    options,
		parsed:     newVersions(),
		saved:      map[Owner]*savedVersion{},
		namespaces: map[string]*namespace{},
		detailed:   map[*pod]struct{}{},
	}
	if !options.Offline {
		f.profiles = prober.ReadProfiles(options.TLSProfiles, nil)
	}
	f.scheduler = prober.NewScheduler(f.update)
	return f
}

// Run follows the TLS profiles until ctx ends. Then it stops every probe and closes its connection.
func (f *Fleet) Run(ctx context.Context) error {
	var sweeping sync.WaitGroup
	sweeping.Go(func() {
		for clock.Sleep(ctx, savedSweepPeriod) {
			f.update(f.sweepSavedLocked)
		}
	})
	// Only this goroutine writes f.profiles, so it may read them with no lock.
	files := follow.Files[string, prober.Profile]{Period: profileScanPeriod, Equal: prober.Profile.Equal, Current: maps.Clone(f.profiles)}
	files.Read = func(prober.Profiles) (prober.Profiles, error) {
		return prober.ReadProfiles(f.options.TLSProfiles, f.profiles), nil
	}
	files.Run(ctx, func([]string) { f.update(func() { f.setProfilesLocked(maps.Clone(files.Current)) }) })
	f.scheduler.Stop()
	sweeping.Wait()
	return nil
}

func (f *Fleet) setProfilesLocked(profiles prober.Profiles) {
	f.profiles = profiles
	for a := range f.annotationsLocked {
		f.validateLocked(a)
	}
	f.resyncLocked()
}

// resyncLocked applies every annotation again, after a change to the TLS profiles or the last good versions.
func (f *Fleet) resyncLocked() {
	for p := range f.detailed {
		f.syncProbesLocked(p)
	}
	for _, ns := range f.namespaces {
		for _, s := range ns.services {
			f.judgeServiceLocked(s)
		}
	}
}

// Synced tells the Fleet that all Pods and Services have been observed once. Until then it gives no answer.
func (f *Fleet) Synced() {
	f.update(func() {
		if !f.synced {
			f.resyncLocked() // a pod may have been listed before the sibling that it inherits from
			f.synced, f.syncedAt = true, time.Now()
		}
	})
}

// Ready says whether this replica gives the same answers as one that has long been running: it is synced,
// and has a first result for each pod that was there when it started. Once true, it stays true.
func (f *Fleet) Ready() bool {
	if f.ready.Load() {
		return true
	}
	f.mu.RLock()
	defer f.mu.RUnlock()
	if f.synced && (time.Since(f.syncedAt) >= maxFirstResultWait || !f.awaitsResultLocked()) {
		f.ready.Store(true)
	}
	return f.ready.Load()
}

// HasProbes reports whether any pod is covered by an annotation.
func (f *Fleet) HasProbes() bool {
	f.mu.RLock()
	defer f.mu.RUnlock()
	for p := range f.detailed {
		if len(p.suites) > 0 {
			return true
		}
	}
	return false
}

func (f *Fleet) awaitsResultLocked() bool {
	for p := range f.detailed {
		if p.awaitsFirstResult() {
			return true
		}
	}
	return false
}

// update makes a change under the lock, and then the calls that it asked for with notify.
func (f *Fleet) update(change func()) {
	var calls []func()
	func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		change()
		calls, f.outbox = f.outbox, nil
	}()
	for _, call := range calls {
		call()
	}
}

func (f *Fleet) changedLocked(ref assess.Ref) { f.notify(func() { f.options.Changed(ref) }) }

func (f *Fleet) notify(call func()) { f.outbox = append(f.outbox, call) }
