package server

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/vitals/vitals/internal/certs"
	"github.com/vitals/vitals/server/cluster"
	"github.com/vitals/vitals/server/cluster/rules"
	"github.com/vitals/vitals/server/notify"
)

// Config is all that `vitals serve` can be told. A listener with no address is off.
type Config struct {
	Version string

	Kubeconfig string
	// Contexts are the own cluster and then any others. With none, it is the kubeconfig's current one.
	Contexts    []string
	ClusterName string
	// Clusters is a folder with a kubeconfig for each other cluster.
	Clusters string
	// From are files and folders to serve in place of a cluster.
	From []string
	// Complete says that those hold every watched object of their namespaces.
	Complete         bool
	Namespaces       []string
	Include, Exclude []string
	// OptIn names kinds to watch that are left out by default.
	OptIn []string
	// OwnNamespace holds the leader's Lease, and the state.
	OwnNamespace      string
	TrustedNamespaces []string
	RuleFiles         rules.Files
	StuckAfter        time.Duration

	Listen         string
	AllowAnonymous bool
	SecureListen   string
	SecureTLS      certs.Files
	CORSOrigins    []string
	LBListen       string
	LBTLS          certs.Files
	LBURL          string
	MetricsListen  string

	TLSProfiles string
	ProbeAll    bool
	Gate        bool
	State       bool
	// Logs has diagnoses read pods' logs, for the callers and the webhooks that may have them.
	Logs   bool
	Notify notify.Config
	// Drain is how long the listeners go on answering, unready, after the order to stop.
	Drain time.Duration
}

func (c *Config) ownContext() string {
	if len(c.Contexts) == 0 {
		return ""
	}
	return c.Contexts[0]
}

func (c *Config) otherContexts() []string {
	return sets.List(sets.New(c.Contexts...).Delete(c.ownContext(), ""))
}

// ownName is --cluster-name. Without that, and with several contexts, it is the first one's name.
func (c *Config) ownName() string {
	if c.ClusterName == "" && len(c.otherContexts()) > 0 {
		return c.ownContext()
	}
	return c.ClusterName
}

func (c *Config) validate() error {
	switch badName := cluster.CheckName(c.ownName()); {
	case badName != nil && c.ownName() != "":
		return fmt.Errorf("--cluster-name: %w", badName)
	case len(c.From) > 0 && (c.Clusters != "" || len(c.Contexts) > 1):
		return errors.New("--from serves files in place of any cluster, so it cannot go with --clusters or several --context")
	case c.Listen != "" && !isLoopback(c.Listen) && !c.AllowAnonymous:
		return fmt.Errorf("--listen has no login, and %q is not a loopback address: use --secure-listen, or add --allow-anonymous", c.Listen)
	case len(c.From) > 0 && c.SecureListen != "":
		return errors.New("--secure-listen has the cluster check tokens, so it cannot go with --from")
	case len(c.From) == 0 && c.Complete:
		return errors.New("--complete describes files, so it needs --from")
	case len(c.From) > 0 && c.Gate:
		return errors.New("--gate writes to a cluster, so it cannot go with --from")
	case c.StuckAfter < 0 || c.Drain < 0:
		return errors.New("--stuck-after and --drain cannot be negative")
	default:
		return nil
	}
}

func isLoopback(address string) bool {
	host, _, _ := net.SplitHostPort(address)
	ip, _ := netip.ParseAddr(host)
	return host == "localhost" || ip.IsLoopback()
}
