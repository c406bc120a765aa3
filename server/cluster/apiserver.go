package cluster

import (
	"context"
	"slices"
	"sync"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/flowcontrol"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/customizations"
	"github.com/vitals/vitals/server/cluster/rules"
	"github.com/vitals/vitals/server/cluster/watch"
	"github.com/vitals/vitals/server/graph"
	"github.com/vitals/vitals/server/kube"
)

// An apiSource watches Kubernetes' own kinds, every CRD, and the kinds that rules name.
type apiSource struct {
	*Cluster
	selection Selection
	link      *link
	// turn, if set, is shared with other clusters.
	turn func(context.Context) (end func(), err error)

	client   *kube.Client
	kinds    *kindTable
	running  map[watchID]*runningWatch
	omitted  map[watchID]watch.Watch
	watchers sync.WaitGroup
}

// watchID is what one cache stands for.
type watchID struct {
	kind      customizations.Kind
	namespace string
}

type runningWatch struct {
	served servedKind
	cache  *graph.Cache
	stop   func() // returns once the watcher has
}

func newAPISource(c *Cluster, link *link) *apiSource {
	return &apiSource{Cluster: c, selection: c.options.Selection, link: link, kinds: newKindTable(), running: map[watchID]*runningWatch{}}
}

// run reads the rules first, so that no object is judged without them.
func (s *apiSource) run(ctx context.Context) {
	defer s.link.close()
	defer s.watchers.Wait()
	s.setConnection(watch.Condition{State: watch.Syncing})
	s.watchers.Go(func() { s.link.run(ctx) })
	config := &rest.Config{Host: s.link.awaitHost(ctx), Transport: s.link}
	if config.Host == "" {
		return
	}
	if s.options.Once || s.selection.focused { // a person is waiting
		config.RateLimiter = flowcontrol.NewFakeAlwaysRateLimiter()
	}
	var err error
	if s.client, err = kube.NewClient(config); err != nil { // as the link has reported
		return
	}
	s.client.Turn = s.turn
	if s.options.Once { // with no limit on their rate, a thousand CRDs would be listed at once
		s.client.Turn = make(turns, parallelRequests).take
	}
	onRequest, _ := kube.NewClient(config) // which waits for no turn
	s.Cluster.client.Store(onRequest)
	s.watchers.Go(func() { s.followDiscovery(ctx) })
	if !s.loadRules(ctx) {
		return
	}
	s.followWarnings(ctx)
	s.followCRDs(ctx)
	for {
		// synced is read before wanted, so an answer that comes between them only makes the loop run again.
		answered, inDoubt := s.kinds.synced()
		s.reconcile(ctx, s.kinds.wanted(slices.Concat(s.Rules.Set().NamedKinds(), s.selection.kindsOfObjects())))
		if !inDoubt {
			s.setInstalled(s.kinds.installed())
		}
		s.options.Store.Watches.SetKindsKnown(s.config.Name, !inDoubt)
		if answered {
			s.Graph.Started()
		}
		select {
		case <-ctx.Done():
			return
		case <-s.kinds.changed:
		case <-s.Rules.Changed():
		}
	}
}

func (s *apiSource) gaps() []Gap { return s.kinds.gaps() }

// follow keeps a consumer up to date until ctx ends, or only lists if the cluster is read once.
func (s *apiSource) follow(ctx context.Context, collection kube.Collection, consumer kube.Consumer) {
	if s.options.ObjectRead != nil {
		consumer = kube.Consumers{consumer, kube.OnChange(func(*assess.Object) { s.options.ObjectRead() })}
	}
	if !s.options.Once {
		s.client.Watch(ctx, collection, consumer)
	} else if err := s.client.List(ctx, collection, consumer); err != nil {
		consumer.Fail(kube.FailureOf(err), err.Error())
	} else {
		consumer.Live()
	}
}

// loadRules reports false if ctx ends before the rules are in force.
func (s *apiSource) loadRules(ctx context.Context) bool {
	configMaps := rules.ConfigMaps{
		Read: s.follow, Once: s.options.Once, Book: s.Rules, Trust: s.options.Trust, Namespaces: s.selection.namespaces,
		SetWatch: s.setWatch, Report: s.config.Report,
	}
	if s.selection.focused { // it may have no namespace, and an empty list would mean all
		configMaps.Namespaces = slices.Concat(s.selection.namespaces, s.options.Trust)
	}
	s.watchers.Go(func() { configMaps.Follow(ctx) })
	select {
	case <-s.Rules.Loaded():
		return true
	case <-ctx.Done():
		return false
	}
}

func (s *apiSource) setWatch(w watch.Watch) {
	w.Cluster = s.config.Name
	s.options.Store.Watches.Set(w)
}

// reconcile starts, moves and stops watches until there is one for each wanted kind and namespace.
func (s *apiSource) reconcile(ctx context.Context, kinds map[customizations.Kind]servedKind) {
	wanted, omitted := s.choose(kinds)
	for id, running := range s.running {
		if _, keep := wanted[id]; !keep {
			running.stop()
			running.cache.Close()
			delete(s.running, id)
		}
	}
	for id, served := range wanted {
		target := served.watch(id.kind, id.namespace)
		switch running := s.running[id]; {
		case running == nil:
			s.running[id] = s.start(ctx, served, target, s.Graph.Open(target))
		case running.served != served:
			running.stop()
			running.cache.Retarget(target)
			s.running[id] = s.start(ctx, served, target, running.cache)
		}
	}
	s.showOmitted(omitted)
}

// choose divides the selected kinds into those to read and those that are left out.
func (s *apiSource) choose(kinds map[customizations.Kind]servedKind) (wanted map[watchID]servedKind, omitted map[watchID]watch.Watch) {
	wanted, omitted = map[watchID]servedKind{}, map[watchID]watch.Watch{}
	for kind, served := range kinds {
		if !s.selection.HasKind(kind) {
			continue
		}
		cause := s.selection.Omits(kind, served.resource)
		omit := cause != "" && !s.Rules.Set().Names(kind)
		served.singles = omit || s.selection.focused && !served.namespaced
		for _, namespace := range s.selection.watchedNamespaces(served.namespaced) {
			id, w := watchID{kind, namespace}, served.watch(kind, namespace)
			if omit && len(s.selection.objectsIn(w)) == 0 {
				w.Cluster, w.State, w.Cause = s.config.Name, watch.Omitted, cause
				omitted[id] = w
			} else {
				wanted[id] = served
			}
		}
	}
	return wanted, omitted
}

// showOmitted tells the board of the kinds that are left out. They have no cache, so nothing waits for them.
func (s *apiSource) showOmitted(omitted map[watchID]watch.Watch) {
	for id, w := range s.omitted {
		if _, still := omitted[id]; !still && s.running[id] == nil {
			s.options.Store.Watches.Delete(w)
		}
	}
	for id, w := range omitted {
		if s.omitted[id] != w {
			s.options.Store.Watches.Set(w)
		}
	}
	s.omitted = omitted
}

func (s *apiSource) start(ctx context.Context, served servedKind, target watch.Watch, cache *graph.Cache) *runningWatch {
	if served.unavailable != "" {
		cache.Fail(watch.Failing, served.unavailable)
		return &runningWatch{served: served, cache: cache, stop: func() {}}
	}
	ctx, cancel := context.WithCancel(ctx)
	listing, stopListing := context.WithCancel(ctx)
	fetcher := &fetcher{source: s, target: target, cache: cache, named: s.selection.objectsIn(target)}
	consumers := kube.Consumers{listConsumer{cache, fetcher, stopListing}}
	if target.Group == apiServiceKind.Group {
		consumers = append(consumers, kube.OnChange(func(*assess.Object) { s.kinds.rediscover.Raise() }))
	}
	if served.singles {
		fetcher.enable("")
	}
	done := make(chan struct{})
	s.watchers.Go(func() {
		defer close(done)
		if !served.singles {
			s.follow(listing, collectionOf(target), consumers)
		}
		fetcher.run(ctx)
	})
	return &runningWatch{served: served, cache: cache, stop: func() {
		cancel()
		<-done
	}}
}

// followCRDs runs one watch that both tells which kinds there are and feeds the CRDs' own verdicts.
// A focused read leaves the first to discovery, since a cluster's CRDs can be larger than a namespace.
func (s *apiSource) followCRDs(ctx context.Context) {
	target, reader := crdServed.watch(crdKind, ""), &crdReader{kinds: s.kinds}
	if s.selection.focused {
		served := crdServed
		served.singles = true
		s.start(ctx, served, target, s.Graph.Open(target))
		reader.Fail(watch.Forbidden, "")
		return
	}
	consumers := kube.Consumers{reader}
	if s.selection.HasKind(crdKind) && s.selection.hasNamespace("") {
		consumers = kube.Consumers{s.Graph.Open(target), reader}
	}
	s.watchers.Go(func() { s.follow(ctx, collectionOf(target), consumers) })
}

// followWarnings watches the only Events that can explain a fault.
func (s *apiSource) followWarnings(ctx context.Context) {
	if !s.selection.HasKind(eventKind) {
		return
	}
	for _, namespace := range s.selection.watchedNamespaces(true) {
		target := eventsServed.watch(eventKind, namespace)
		cache, warnings := s.Graph.OpenWarnings(target), collectionOf(target)
		warnings.FieldSelector = "type=Warning"
		s.watchers.Go(func() { s.follow(ctx, warnings, cache) })
	}
}

func collectionOf(w watch.Watch) kube.Collection {
	return kube.Collection{Group: w.Group, Version: w.Version, Resource: w.Resource, Kind: w.Kind, Namespace: w.Namespace}
}
