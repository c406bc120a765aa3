package server

import (
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net/http"
	"os"

	"k8s.io/client-go/util/cert"

	"github.com/vitals/vitals/internal/certs"
	"github.com/vitals/vitals/internal/listen"
	"github.com/vitals/vitals/server/api"
	"github.com/vitals/vitals/server/auth"
	"github.com/vitals/vitals/server/cluster"
	"github.com/vitals/vitals/server/kube"
	"github.com/vitals/vitals/server/lb"
	"github.com/vitals/vitals/server/state/leader"
)

// listen opens every listener that has an address, or none of them.
func (s *service) listen() (listeners []*listen.Listener, err error) {
	open := func(flag, address string, handler http.Handler, tlsConfig *tls.Config) *listen.Listener {
		if address == "" || err != nil {
			return nil
		}
		var l *listen.Listener
		l, err = listen.Open(flag, address, handler, tlsConfig)
		if err == nil {
			listeners = append(listeners, l)
		}
		return l
	}

	lbTLS, err := certs.ServerTLS(s.LBTLS)
	options := s.apiOptions()
	balancers := open("lb-listen", s.LBListen, s.lbHandler(), lbTLS)
	if balancers != nil {
		options.LBURL = cmp.Or(s.LBURL, balancers.URL)
	}
	metrics := open("metrics-listen", s.MetricsListen, s.withPeers(s.metricsHandler()), nil)

	anonymous := options
	anonymous.LoopbackOnly = isLoopback(s.Listen)
	plain := open("listen", s.Listen, s.withPeers(api.Handler(anonymous)), nil)
	if l := cmp.Or(metrics, plain); l != nil {
		s.peerAddress = l.Address()
	}

	if s.SecureListen != "" && err == nil {
		var secureTLS *tls.Config
		secureTLS, err = s.secureTLS()
		if err == nil {
			options.Reviewer, err = auth.NewReviewer(s.rest)
		}
		if err == nil && len(s.Namespaces) == 0 { // a few namespaces are cheap to review, and need no cluster-wide right
			options.Grants, err = s.followGrants()
		}
		open("secure-listen", s.SecureListen, api.Handler(options), secureTLS)
	}
	if err != nil {
		for _, l := range listeners {
			l.Close()
		}
	}
	return listeners, err
}

// apiOptions are those that both of the API's listeners have.
func (s *service) apiOptions() api.Options {
	return api.Options{
		Store: s.store, Incidents: s.incidents, Probes: s.own.Probes, Ready: s.ready, Now: s.own.Now,
		Graph:     func(name string) api.Graph { return s.clusterNamed(name).Graph },
		Installed: func(name string) []cluster.InstalledKind { return s.clusterNamed(name).InstalledKinds() },
		Diagnosed: s.diagnosed, Logs: s.Logs, FromFiles: len(s.From) > 0,
		StuckAfter: s.StuckAfter, Trust: s.TrustedNamespaces, CORSOrigins: s.CORSOrigins, LBURL: s.LBURL,
	}
}

// followGrants starts an index of RBAC, which readiness then waits for.
func (s *service) followGrants() (*auth.GrantIndex, error) {
	client, err := kube.NewClient(s.rest)
	s.grants = auth.NewGrantIndex()
	s.parts = append(s.parts, func(ctx context.Context) error {
		s.grants.Run(ctx, client)
		return nil
	})
	return s.grants, err
}

func (s *service) lbHandler() http.Handler {
	endpoints := lb.Handler(s.own.Probes, s.own.Graph, s.store)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch path := r.URL.Path; {
		case path == "/readyz" && !s.ready():
			http.Error(w, "not ready", http.StatusServiceUnavailable)
		case path == "/readyz" || path == "/livez":
			_, _ = io.WriteString(w, "ok\n")
		default:
			endpoints.ServeHTTP(w, r)
		}
	})
}

func (s *service) metricsHandler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", s.metrics.Handler())
	return mux
}

// withPeers also answers the other replicas.
func (s *service) withPeers(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.peers != nil && r.URL.Path == leader.PeersPath {
			s.peers.ServeHTTP(w, r)
		} else {
			next.ServeHTTP(w, r)
		}
	})
}

// secureTLS uses the given certificate, or else one that lives in memory.
func (s *service) secureTLS() (*tls.Config, error) {
	if config, err := certs.ServerTLS(s.SecureTLS); config != nil || err != nil {
		return config, err
	}
	hostname, _ := os.Hostname()
	names := []string{"localhost", "vitals." + s.OwnNamespace + ".svc", cmp.Or(hostname, "vitals")}
	certificate, key, err := cert.GenerateSelfSignedCertKey("127.0.0.1", nil, names)
	if err != nil {
		return nil, fmt.Errorf("making a self-signed certificate: %w", err)
	}
	pair, err := tls.X509KeyPair(certificate, key)
	return &tls.Config{MinVersion: tls.VersionTLS12, Certificates: []tls.Certificate{pair}}, err
}
