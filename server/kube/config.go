package kube

import (
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"

	utilnet "k8s.io/apimachinery/pkg/util/net"
	_ "k8s.io/client-go/plugin/pkg/client/auth" // a kubeconfig's auth-provider, as in kubectl
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

// ErrNoCluster says that there is no kubeconfig, and that Vitals is not in a pod.
var ErrNoCluster = errors.New("found no cluster: give --kubeconfig or set KUBECONFIG")

// Connect finds a cluster as kubectl does, or else the one that Vitals runs in.
func Connect(kubeconfig, contextName string) (*rest.Config, error) {
	config, err := load(kubeconfig, contextName).ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return nil, ErrNoCluster
	}
	if err != nil {
		return nil, err
	}
	SetDefaults(config)
	config.DisableCompression = true // it costs both ends more than it saves inside a cluster
	return config, nil
}

// DefaultNamespace is the one that kubectl would use.
func DefaultNamespace(kubeconfig, contextName string) (string, error) {
	namespace, _, err := load(kubeconfig, contextName).Namespace()
	return namespace, err
}

func load(kubeconfig, contextName string) clientcmd.ClientConfig {
	loading := clientcmd.NewDefaultClientConfigLoadingRules()
	loading.ExplicitPath = kubeconfig
	return clientcmd.NewNonInteractiveDeferredLoadingClientConfig(loading, &clientcmd.ConfigOverrides{CurrentContext: contextName})
}

// SetDefaults adds what Vitals wants of its connections to any cluster.
func SetDefaults(config *rest.Config) {
	config.UserAgent = "vitals"
	config.AuthConfigPersister = optionalPersister{config.AuthConfigPersister}
	// With a dialer, client-go makes a new transport for each client, which pingSooner may then change.
	config.Dial = (&net.Dialer{Timeout: 30 * time.Second}).DialContext
	config.Wrap(pingSooner)
}

// pingSooner notices a connection that has gone silent within 16 seconds, where client-go takes 45.
func pingSooner(transport http.RoundTripper) http.RoundTripper {
	switch t := transport.(type) {
	case *http.Transport:
		t.HTTP2 = &http.HTTP2Config{SendPingTimeout: 8 * time.Second, PingTimeout: 8 * time.Second}
	case utilnet.RoundTripperWrapper:
		pingSooner(t.WrappedRoundTripper())
	}
	return transport
}

// optionalPersister lets an auth-provider use a refreshed token that it cannot save, as in a mounted Secret.
type optionalPersister struct {
	kubeconfig rest.AuthProviderConfigPersister // nil for one that is never written
}

func (p optionalPersister) Persist(settings map[string]string) error {
	if p.kubeconfig == nil {
		return nil
	}
	if err := p.kubeconfig.Persist(settings); err != nil { // the error may quote the file
		slog.Warn("cannot write the kubeconfig, so its refreshed token is kept only in memory")
	}
	return nil
}
