// Package cluster is the only reader. It brings a cluster's objects to a graph and its rules to a book,
// from an API server or from files, and runs the engine that judges them. The service, its other
// clusters and the commands all read through it.
package cluster

import (
	"cmp"
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/client-go/rest"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/customizations"
	"github.com/vitals/vitals/internal/dump"
	"github.com/vitals/vitals/internal/manifest"
	"github.com/vitals/vitals/internal/redact"
	"github.com/vitals/vitals/server/cluster/rules"
	"github.com/vitals/vitals/server/cluster/watch"
	"github.com/vitals/vitals/server/engine"
	"github.com/vitals/vitals/server/graph"
	"github.com/vitals/vitals/server/kube"
	"github.com/vitals/vitals/server/kube/events"
	"github.com/vitals/vitals/server/probe"
	"github.com/vitals/vitals/server/store"
)

// Options are what all the clusters of a process share.
type Options struct {
	Store      *store.Store
	Selection  Selection
	Trust      customizations.Trust
	StuckAfter time.Duration
	// Once lists each kind and watches none, so it needs no right to watch.
	Once bool
	// Now, if set, takes the place of the clock, and of the time at which a dump was captured.
	Now func() time.Time
	// Limiter bounds the checks of all clusters together. If it is nil, New makes one, which members share.
	Limiter *engine.Limiter
	// These may be nil, and must not block. ObjectRead is called as each arrives from an API server.
	Metrics               Metrics
	RuleBroke, ObjectRead func()
}

// Metrics is told of the clusters' work.
type Metrics interface {
	engine.Metrics
	WatchFailed(watch.Watch)
	ForgetCluster(name string)
}

// Config says where one cluster's objects come from: an API server, or else files.
type Config struct {
	Name string
	REST *rest.Config
	// Context is the kubeconfig context that a command was given, if any.
	Context string
	// Files are files and folders. Complete says that they hold every watched object of their namespaces.
	Files    []string
	Complete bool
	// Probes, if set, turns on the probes annotation. The cluster fills in Graph, Current and Changed.
	Probes *probe.Options
	// Report, if set, is told of users' mistakes. It must not block.
	Report func(events.Problem)
}

// Cluster is one cluster's objects, rules and verdicts.
type Cluster struct {
	Graph *graph.Graph
	Rules *rules.Book
	// Probes is nil unless the config asks for them.
	Probes *probe.Fleet

	options Options
	config  Config
	engine  *engine.Engine
	source  source
	// client is nil for files, and until the API server's address is known.
	client atomic.Pointer[kube.Client]
	// listed keeps the results of [Cluster.List], in a cluster that is read only once.
	listed sync.Map
	// writers is set only for files.
	writers atomic.Pointer[map[assess.Ref][]manifest.Writer]
	// installed says whether each of the cluster's kinds is namespaced. It is nil until they are known.
	installed atomic.Pointer[map[customizations.Kind]bool]
	// dumps are those among the files, and capture what was last read of them.
	dumps   dump.Set
	capture atomic.Pointer[capture]
}

// A source feeds a cluster's graph and book.
type source interface {
	// run returns when ctx ends or, for a cluster that is read once, as soon as it has read all.
	run(ctx context.Context)
	// gaps gives what is left unread and shows in no watch.
	gaps() []Gap
}

// A Gap is an API group, or else a part of the input, that could not be read.
type Gap struct {
	Group string
	Err   error
}

// New puts a cluster on the store's board. It reads nothing yet.
func New(config Config, options Options) (c *Cluster, err error) {
	options.Limiter = cmp.Or(options.Limiter, engine.NewLimiter())
	c = newCluster(config, options)
	c.Rules = rules.NewBook(c.setRules)
	if config.REST == nil {
		c.source, err = newFileSource(c)
	} else {
		c.source = newAPISource(c, newLinkFor(config.REST, c.setConnection))
	}
	return c, err
}

// newCluster leaves its rules and its source to the caller.
func newCluster(config Config, options Options) *Cluster {
	if config.Report == nil {
		config.Report = func(events.Problem) {}
	}
	c := &Cluster{options: options, config: config, dumps: dump.Find(config.Files...)}
	c.capture.Store(&capture{})
	c.Graph = graph.New(c.graphOptions())
	engineOptions := engine.Options{
		Graph: c.Graph, Store: options.Store, Metrics: options.Metrics, Report: config.Report,
		Limiter: options.Limiter, StuckAfter: options.StuckAfter, Once: options.Once, Now: c.Now,
	}
	if config.Probes != nil {
		probes := *config.Probes
		probes.Graph, probes.Current, probes.Changed = c.Graph, c.followsPodsIn, c.Graph.Requeue
		c.Probes = probe.NewFleet(probes)
		engineOptions.Probes = c.Probes
		if options.Selection.HasKind(customizations.Kind{Kind: "Pod"}) { // or it would find every Service empty
			c.Graph.Observe(c.Probes)
		}
	}
	c.engine = engine.New(engineOptions)
	options.Store.Watches.SetKindsKnown(config.Name, false)
	return c
}

func (c *Cluster) setRules(set *customizations.Set) {
	if c.engine.SetRules(set) && c.options.RuleBroke != nil {
		c.options.RuleBroke()
	}
}

func (c *Cluster) graphOptions() graph.Options {
	options := graph.Options{Cluster: c.config.Name, Watches: c.options.Store.Watches, Partial: len(c.config.Files) > 0 && !c.config.Complete}
	if c.options.Metrics != nil {
		options.Failed = c.options.Metrics.WatchFailed
	}
	if len(c.dumps) > 0 { // which says nothing of a kind that it lacks
		options.Listed = c.isListedInDump
	} else if c.config.Complete {
		options.HasNone = func(group, kind string) bool {
			return graph.HasNoneInCompleteFiles(group, kind) && c.options.Selection.HasKind(customizations.Kind{Group: group, Kind: kind})
		}
	}
	return options
}

// Run reads and judges until ctx ends.
func (c *Cluster) Run(ctx context.Context) error {
	var running sync.WaitGroup
	defer running.Wait()
	running.Go(func() { c.source.run(ctx) })
	if c.Probes != nil {
		running.Go(func() { _ = c.Probes.Run(ctx) })
	}
	return c.engine.Run(ctx)
}

// Synced is closed once each kind known at the start has had its verdicts, or has failed.
func (c *Cluster) Synced() <-chan struct{} { return c.engine.Synced() }

// HasSynced reports whether Synced is closed.
func (c *Cluster) HasSynced() bool {
	select {
	case <-c.Synced():
		return true
	default:
		return false
	}
}

// Settled reports whether it has synced, and has no verdict under way.
func (c *Cluster) Settled() bool {
	isSyncing := func(w watch.Watch) bool { return w.State == watch.Syncing } // as that on Events may still be
	return c.HasSynced() && !c.options.Store.Watches.Any(c.config.Name, isSyncing) && c.engine.Idle()
}

// Gaps gives what is left unread and shows in no watch.
func (c *Cluster) Gaps() []Gap { return c.source.gaps() }

func (c *Cluster) setConnection(connection watch.Condition) {
	board := c.options.Store.Watches
	if connection.State.Broken() && connection.Reason != board.Connection(c.config.Name).Reason {
		slog.Warn("cannot read a cluster", "cluster", c.config.Name, "reason", connection.Reason, "cause", redact.String(connection.Cause))
	}
	board.SetConnection(c.config.Name, connection)
}

// followsPodsIn reports whether what is known of a namespace's Pods and Services is up to date.
func (c *Cluster) followsPodsIn(namespace string) bool {
	for _, kind := range []string{"Pod", "Service"} {
		if w, watched := c.options.Store.Watches.Of(c.config.Name, "", kind, namespace); watched && w.State != watch.OK {
			return false
		}
	}
	return true
}
