package server

import (
	"context"
	"net"
	"net/netip"
	"net/url"

	"k8s.io/client-go/rest"

	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/server/cluster/watch"
	"github.com/vitals/vitals/server/notify"
	"github.com/vitals/vitals/server/store"
)

func (s *service) wireNotifier() (err error) {
	config := s.Notify
	if config.DashboardURL == "" && isLoopback(s.Listen) {
		config.DashboardURL = "http://" + s.Listen // right on a laptop, and through a port-forward
	}
	var log func(context.Context, store.Key) *client.Log
	if s.Logs {
		log = func(ctx context.Context, key store.Key) *client.Log {
			return s.diagnosed(key.Cluster).Log(ctx, key.Ref(), s.own.Now())
		}
	}
	s.notifier, err = notify.New(config, notify.Options{
		Log:   log,
		Store: s.store, Incidents: s.incidents, Metrics: s.metrics, Ledger: &s.ledger, Stalls: &s.stalls, Transport: s.receiverTransport,
		ReadByPeer: func(cluster string) bool { return s.peers != nil && s.peers.Covers(cluster) },
	})
	s.parts = append(s.parts, s.notifier.Run)
	return err
}

// notifyAsLeader first reads what the last leader saved.
func (s *service) notifyAsLeader(term context.Context) {
	if s.state == nil || s.state.Load(term) {
		s.notifier.Lead(term)
	}
}

// outageIsNews reports whether there may be something to tell while the own API server is away. That outage is
// an incident if the cluster has a name, and other clusters may have incidents meanwhile.
func (s *service) outageIsNews() bool {
	return s.ownName() != "" || s.Clusters != ""
}

func (s *service) readableClusters() (names []string) {
	for _, cluster := range s.store.Watches.Clusters() {
		if cluster.State == watch.OK {
			names = append(names, cluster.Name)
		}
	}
	return names
}

// peerURL is where other replicas reach this one. A listener on all interfaces is reached at the address
// that leads to the API server, which in a pod is the pod's IP.
func (s *service) peerURL() string {
	if !s.peerAddress.IsValid() {
		return ""
	}
	if s.peerAddress.Addr().IsUnspecified() {
		server, _, _ := rest.DefaultServerUrlFor(s.rest)                          // a client has been made of it
		route, err := net.Dial("udp", net.JoinHostPort(server.Hostname(), "443")) // which sends nothing
		if err != nil {
			return ""
		}
		defer route.Close()
		s.peerAddress = netip.AddrPortFrom(route.LocalAddr().(*net.UDPAddr).AddrPort().Addr().Unmap(), s.peerAddress.Port())
	}
	return (&url.URL{Scheme: "http", Host: s.peerAddress.String()}).String()
}
