package inspect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"net/http"
	"net/url"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"

	"github.com/vitals/vitals/assess/builtin"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/clock"
	"github.com/vitals/vitals/server/kube"
)

// Address says how to reach a running Vitals.
type Address struct {
	URL, Token         string
	CAFile, ServerName string
}

// Server asks a running Vitals.
type Server struct {
	// Cluster, if set, knows the names of further kinds.
	Cluster *Lookup
	// Verify has each verdict held against the object in Cluster, since it may lag a change.
	Verify bool

	api, stream client.Client
	// ownOnly says that Cluster is no guide to the Vitals' other clusters.
	ownOnly   bool
	baselines sync.Map // from an identity to an *assess.Object
	// caughtUp has the objects whose verdicts have been verified, for a Vitals inside the command. From then
	// on it is no further behind than one that had read them anew.
	caughtUp sync.Map
}

// requestTimeout is longer than a Vitals may take to find a new caller's namespaces.
const requestTimeout = 30 * time.Second

// NewServer makes no request yet. With no token given, it signs in with that of the kubeconfig, which
// may be nil. That one is sent only over HTTPS.
func NewServer(address Address, kubeconfig *rest.Config) (*Server, error) {
	target, err := url.Parse(address.URL)
	if err != nil || target.Host == "" || target.Scheme != "http" && target.Scheme != "https" {
		return nil, fmt.Errorf("--server is the URL of a running Vitals, such as http://127.0.0.1:8080, not %q", address.URL)
	}
	config := &rest.Config{Host: address.URL, BearerToken: address.Token, UserAgent: "vitals"}
	config.CAFile, config.ServerName = address.CAFile, address.ServerName
	if kubeconfig != nil && address.Token == "" && target.Scheme == "https" {
		config.BearerToken, config.BearerTokenFile = kubeconfig.BearerToken, kubeconfig.BearerTokenFile
		config.ExecProvider = kubeconfig.ExecProvider
	}
	transport, err := rest.TransportFor(config)
	// The transport would send the token wherever a redirect led.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Server{
		api:    client.Client{URL: address.URL, HTTP: &http.Client{Transport: transport, CheckRedirect: stay, Timeout: requestTimeout}},
		stream: client.Client{URL: address.URL, HTTP: &http.Client{Transport: transport, CheckRedirect: stay}},
	}, err
}

// AskAbout narrows all answers to one of the Vitals' clusters. With "" they cover all, and where
// there are several, one object cannot be asked for.
func (s *Server) AskAbout(cluster string) { s.api.Cluster, s.stream.Cluster = cluster, cluster }

// Source implements [Session]. It keeps to any cluster that [Server.AskAbout] has named.
func (s *Server) Source(cluster string, verify bool) (Source, error) {
	chosen := s.api.Cluster
	named := chosen != "" && chosen != client.OwnCluster
	if named && cluster == client.OwnCluster {
		cluster = chosen
	}
	if named && cluster != "" && cluster != chosen {
		return nil, refuse("only the cluster %s is shown, as --cluster says", chosen)
	}
	one := &Server{Cluster: s.Cluster.anew(), Verify: verify && s.Cluster != nil, api: s.api, stream: s.stream, ownOnly: !named}
	one.AskAbout(cmp.Or(cluster, chosen))
	return one, nil
}

// Resolve implements [Source]. It asks the cluster, which may be out of reach, only for a kind that Vitals does not watch.
func (s *Server) Resolve(ctx context.Context, name string) ([]Kind, error) {
	watched, err := s.kinds(ctx)
	if err != nil {
		return nil, err
	}
	var known kube.Discovery
	add := func(kind Kind) {
		if slices.ContainsFunc(known.Resources, func(k Kind) bool { return k.Group == kind.Group && k.Kind == kind.Kind }) {
			return
		}
		row := builtin.Lookup(kind.Group, kind.Kind)
		guessed, _ := meta.UnsafeGuessKindToResource(schema.GroupVersionKind{Kind: kind.Kind})
		kind.Name, kind.ShortNames, kind.Categories = cmp.Or(kind.Name, row.Resource, guessed.Resource), row.ShortNames, row.Categories
		known.Resources = append(known.Resources, kind)
	}
	for _, k := range watched {
		add(Kind{Group: k.Group, Kind: k.Kind, Name: k.Resource, Namespaced: k.Namespaced})
	}
	switch kinds, err := resolve(known, name); {
	case err == nil:
		return kinds, nil
	case s.Cluster != nil:
		return s.Cluster.Resolve(ctx, name)
	}
	for _, k := range kube.StandardKinds() {
		row := builtin.Lookup(k.Group, k.Kind)
		add(Kind{Group: k.Group, Kind: k.Kind, Namespaced: row.Namespaced || row.Kind == ""})
	}
	return resolve(known, name)
}

func (s *Server) kinds(ctx context.Context) ([]client.Kind, error) {
	kinds, err := s.api.Kinds(ctx)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	}
	if problem, ok := errors.AsType[*client.Problem](err); ok && problem.Status == http.StatusUnauthorized {
		err = fmt.Errorf("%w; give one with --token, as from kubectl create token", err)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot ask Vitals: %w", err)
	}
	return kinds, nil
}

// Look implements [Source].
func (s *Server) Look(ctx context.Context, scope Scope) (View, error) { return s.look(ctx, scope) }

func (s *Server) look(ctx context.Context, scope Scope) (*view, error) {
	kinds, err := s.kinds(ctx)
	var clusters []client.Cluster
	if err == nil {
		clusters, err = s.api.Clusters(ctx)
	}
	if err != nil {
		return nil, err
	}
	if len(clusters) == 0 {
		return nil, refuse("this Vitals has no cluster named %q", s.api.Cluster)
	}
	if s.ownOnly && !clusters[0].Own {
		s = &Server{api: s.api}
	}
	return &view{Server: s, scope: scope, clusters: clusters, watches: kinds, now: time.Now()}, nil
}

// Follow implements [Source]. An event only says that it is time to ask again, so a stream that
// breaks loses nothing.
func (s *Server) Follow(ctx context.Context, scope Scope) iter.Seq2[View, error] {
	return func(yield func(View, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		var stream sync.WaitGroup
		defer stream.Wait()
		defer cancel()

		var events atomic.Int64
		stream.Go(func() {
			const reconnect = 5 * time.Second
			for live := true; live; live = clock.Sleep(ctx, reconnect) {
				for _, err := range s.stream.Events(ctx, scope.query()) {
					if err == nil {
						events.Add(1)
					}
				}
			}
		})
		for range refreshes(ctx, events.Load) {
			if view, err := s.Look(ctx, scope); ctx.Err() != nil || !yield(view, err) {
				return
			}
		}
	}
}
