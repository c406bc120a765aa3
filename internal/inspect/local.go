package inspect

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"net/http"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/builtin"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/customizations"
	"github.com/vitals/vitals/internal/memory"
	"github.com/vitals/vitals/server/api"
	"github.com/vitals/vitals/server/cluster"
	"github.com/vitals/vitals/server/cluster/watch"
	"github.com/vitals/vitals/server/diagnosis"
	"github.com/vitals/vitals/server/engine"
	"github.com/vitals/vitals/server/incident"
	"github.com/vitals/vitals/server/kube"
	"github.com/vitals/vitals/server/probe"
	"github.com/vitals/vitals/server/store"
)

const settlePollPeriod = 2 * time.Millisecond

// Local is a Vitals inside the command. It reads clusters or files as the service does, with the user's
// own rights, and is asked through the same API. It writes nothing, and runs no probes.
type Local struct {
	configs []cluster.Config
	options cluster.Options
	rules   []*customizations.Rule
	lookups []*Lookup // one for each cluster; none for files
	// focus has, by cluster, the only namespaces that are read whatever the scope. aside says that a
	// [Resident] runs in the same process, and tends the memory.
	focus map[string][]string
	aside bool

	// start sets these, and options.Store.
	server    *Server
	incidents *incident.Tracker
	// ownedUnread says that a named object may own what the user has no right to list.
	ownedUnread bool
	clusters    []*cluster.Cluster
}

// NewLocal reads nothing yet. rules apply beside each cluster's own. If there are several clusters, each
// needs a name, and one that cannot be read is an incident that holds back no other.
func NewLocal(configs []cluster.Config, options cluster.Options, rules []*customizations.Rule) (*Local, error) {
	options.Limiter = engine.NewLimiter()
	l := &Local{configs: configs, options: options, rules: rules}
	for _, config := range configs {
		if config.REST == nil {
			continue
		}
		lookup, err := NewLookup(config.REST)
		if err != nil {
			return nil, err
		}
		l.lookups = append(l.lookups, lookup)
	}
	return l, nil
}

// Resolve implements [Source] with the first cluster to know the name, or the kinds that the files hold.
func (l *Local) Resolve(ctx context.Context, name string) (kinds []Kind, err error) {
	if len(l.lookups) == 0 {
		if err := l.read(ctx, Scope{All: true}); err != nil {
			return nil, err
		}
		return l.server.Resolve(ctx, name)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	type result struct {
		kinds []Kind
		err   error
	}
	results := make(chan result, len(l.lookups))
	for _, lookup := range l.lookups {
		go func() {
			kinds, err := lookup.Resolve(ctx, name)
			results <- result{kinds, err}
		}()
	}
	for range l.lookups {
		r := <-results
		if r.err == nil {
			return r.kinds, nil
		}
		if !errors.Is(err, kube.ErrUnknownKind) {
			err = r.err
		}
	}
	return nil, err
}

// start reads a scope until ctx ends, unless it has begun already.
func (l *Local) start(ctx context.Context, scope Scope) error {
	if l.server != nil {
		return nil
	}
	l.options.Store = store.New(l.configs[0].Name)
	options, incidents := l.options, incident.NewTracker(l.options.Store)
	selection := l.selectionFor(ctx, scope)
	l.incidents, l.clusters = incidents, nil
	diagnosed := map[string]diagnosis.Cluster{}
	for _, config := range l.configs {
		config.Probes, options.Selection = &probe.Options{Offline: true}, selection
		if namespaces := l.focus[config.Name]; namespaces != nil {
			options.Selection = selection.Focus(namespaces)
		}
		c, err := cluster.New(config, options)
		if err != nil {
			return err
		}
		c.Rules.Replace(l, l.rules)
		diagnosed[config.Name] = diagnosis.Cluster{Graph: c.Graph, Reader: c, Context: config.Context}
		l.clusters = append(l.clusters, c)
		go func() { _ = c.Run(ctx) }()
	}
	if !l.aside {
		go memory.Tend(ctx, l.incidents.Synced, l.options.Store.Changes)
	}
	if !l.options.Once {
		clusters := l.clusters
		go func() {
			if await(ctx, func() bool { return slices.ContainsFunc(clusters, (*cluster.Cluster).HasSynced) }) == nil {
				incidents.Run(ctx, clusters[0].Now, func([]*incident.Change) {})
			}
		}()
	}

	handler := api.Handler(api.Options{
		Store: l.options.Store, Incidents: l.incidents, FromFiles: len(l.lookups) == 0, OwnRights: true, Now: l.clusters[0].Now,
		Graph:     func(name string) api.Graph { return diagnosed[name].Graph },
		Diagnosed: func(name string) diagnosis.Cluster { return diagnosed[name] },
	})
	l.server = &Server{api: client.Client{URL: "http://localhost", HTTP: &http.Client{Transport: inProcess{handler}}}}
	if len(l.lookups) == 1 {
		l.server.Cluster = l.lookups[0]
	}
	return nil
}

// CapturedAt is when the dump that has been read was made. It is zero for any other source.
func (l *Local) CapturedAt() time.Time { return l.clusters[0].CapturedAt() }

// mostFollowedApart is how many namespaces and cluster-scoped objects a deploy may reach before one
// watch of each kind costs less than a watch in each namespace and a poll of each object.
const mostFollowedApart = 20

// selectionFor has the whole cluster read for a deploy that reaches far, and for an operator's
// cluster-scoped object, which may own workloads in any namespace.
func (l *Local) selectionFor(ctx context.Context, scope Scope) cluster.Selection {
	named, namespaces := slices.Clone(scope.Named), slices.Clone(scope.Namespaces)
	for _, ref := range scope.Applied {
		if ref.Namespace == "" {
			named = append(named, ref)
		} else if !slices.Contains(namespaces, ref.Namespace) {
			namespaces = append(namespaces, ref.Namespace)
		}
	}
	selection := l.options.Selection.With(named...)
	if scope.All || len(l.lookups) == 0 {
		return selection
	}
	ownsAnywhere := slices.ContainsFunc(named, mayOwnAnywhere)
	reachesFar := len(named)-len(scope.Named)+len(namespaces)-len(scope.Namespaces) > mostFollowedApart
	if (ownsAnywhere || reachesFar) && l.lookups[0].client.MayList(ctx, podsIn("")) {
		return selection
	}
	l.ownedUnread = ownsAnywhere
	return selection.Focus(namespaces)
}

func mayOwnAnywhere(ref assess.Ref) bool {
	return ref.Namespace == "" && !kube.IsStandardGroup(ref.Group) && builtin.Lookup(ref.Group, ref.Kind).Kind == ""
}

func await(ctx context.Context, condition func() bool) error {
	return wait.PollUntilContextCancel(ctx, settlePollPeriod, true, func(context.Context) (bool, error) { return condition(), nil })
}

// allSettled does not wait for a cluster that is out of reach.
func (l *Local) allSettled() bool {
	for i, c := range l.clusters {
		if !c.Settled() && !l.options.Store.Watches.Connection(l.configs[i].Name).State.Broken() {
			return false
		}
	}
	return true
}

// Look implements [Source]. It is for a Local that reads once.
func (l *Local) Look(ctx context.Context, scope Scope) (View, error) {
	if err := l.read(ctx, scope); err != nil {
		return nil, err
	}
	return l.present(ctx, scope)
}

// present gives a view of what has been read, with the incidents brought up to date.
func (l *Local) present(ctx context.Context, scope Scope) (View, error) {
	if err := l.failure(ctx, scope); err != nil {
		return nil, err
	}
	l.incidents.Advance(l.clusters[0].Now())
	return l.view(ctx, scope)
}

func (l *Local) read(ctx context.Context, scope Scope) error {
	if err := l.start(ctx, scope); err != nil {
		return err
	}
	return await(ctx, l.allSettled)
}

// Follow implements [Source].
func (l *Local) Follow(ctx context.Context, scope Scope) iter.Seq2[View, error] {
	return func(yield func(View, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer func() { l.server = nil }() // so that the next call reads its own scope
		if err := l.start(ctx, scope); err != nil {
			yield(nil, refusalError{err})
			return
		}
		for range refreshes(ctx, l.options.Store.Position) {
			err := l.failure(ctx, scope)
			var view View
			if err == nil && l.incidents.Synced() {
				view, err = l.view(ctx, scope)
			}
			if ctx.Err() != nil || (view != nil || err != nil) && !yield(view, err) {
				return
			}
		}
	}
}

// failure says why no cluster can be read, or gives nil if one can.
func (l *Local) failure(ctx context.Context, scope Scope) error {
	// A watch takes a while to notice that the server has gone silent, and a request does not.
	if lookup := l.server.Cluster; lookup != nil && !l.options.Once {
		if err := lookup.client.Ping(ctx); err != nil {
			return unreachable(err)
		}
	}
	var all []error
	for _, config := range l.configs {
		err := l.failureOf(config.Name, len(scope.Named) > 0)
		if err == nil {
			return nil
		}
		if config.Name != "" {
			err = fmt.Errorf("%s: %w", config.Name, err)
		}
		all = append(all, err)
	}
	return errors.Join(all...)
}

// failureOf gives the cause that pods met, which is that of most kinds. Named objects may be read with no list.
func (l *Local) failureOf(name string, readsSome bool) error {
	board := l.options.Store.Watches
	if connection := board.Connection(name); connection.State.Broken() {
		return unreachable(errors.New(connection.Cause))
	}
	var pods watch.Watch
	for _, w := range board.In(name) {
		switch {
		case w.Purpose == watch.Rules && w.State == watch.Failing && !l.options.Once && !l.incidents.Synced():
			return errors.New("cannot read the rule ConfigMaps: " + w.Cause)
		case w.Purpose != watch.Verdicts || w.Singles || w.State == watch.Omitted:
		case !w.State.Broken():
			readsSome = true
		case w.Group == "" && w.Kind == "Pod":
			pods = w
		}
	}
	if readsSome || pods.Cause == "" || len(l.lookups) == 0 {
		return nil
	}
	err := fmt.Errorf("%w: %s", ErrNoKind, pods.Cause)
	if pods.State == watch.Forbidden {
		return refusalError{err}
	}
	return err
}

func (l *Local) view(ctx context.Context, scope Scope) (View, error) {
	v, err := l.server.look(ctx, scope)
	if err != nil {
		return nil, err
	}
	v.local, v.now = true, l.clusters[0].Now()
	if l.ownedUnread {
		v.moreGaps = append(v.moreGaps, Gap{Kind: "Pod", State: watch.Forbidden, Cause: "a cluster-scoped object may own pods in any namespace"})
	}
	for i, c := range l.clusters {
		v.probesNotRun = v.probesNotRun || c.Probes.HasProbes()
		read := l.focus[l.configs[i].Name]
		if read != nil && (scope.All || slices.ContainsFunc(scope.Namespaces, func(name string) bool { return !slices.Contains(read, name) })) {
			cause := "you may not list pods in all namespaces, so only these were read: " + strings.Join(read, ", ")
			v.confined, v.moreGaps = true, append(v.moreGaps, Gap{Cluster: l.configs[i].Name, Kind: "Pod", State: watch.Forbidden, Cause: cause})
		}
		for _, gap := range c.Gaps() {
			v.moreGaps = append(v.moreGaps, Gap{Cluster: l.configs[i].Name, Group: gap.Group, State: watch.Failing, Cause: gap.Err.Error()})
		}
	}
	return v, nil
}

// inProcess is a transport that calls a handler.
type inProcess struct{ handler http.Handler }

func (t inProcess) RoundTrip(request *http.Request) (*http.Response, error) {
	if err := request.Context().Err(); err != nil { // or a loop over thousands of objects would outlast its deadline
		return nil, err
	}
	w := &responseBuffer{response: http.Response{Header: http.Header{}, StatusCode: http.StatusOK}}
	t.handler.ServeHTTP(w, request)
	w.response.Body = io.NopCloser(&w.Buffer)
	return &w.response, nil
}

type responseBuffer struct {
	bytes.Buffer
	response http.Response
}

func (w *responseBuffer) Header() http.Header  { return w.response.Header }
func (w *responseBuffer) WriteHeader(code int) { w.response.StatusCode = code }
