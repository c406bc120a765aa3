package cluster

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"k8s.io/client-go/tools/clientcmd"

	"github.com/vitals/vitals/internal/follow"
)

// scanPeriod is also how long a change must last, so that a file caught half-written breaks no cluster.
const scanPeriod = time.Second

// MembersOptions say which clusters to read, and how.
type MembersOptions struct {
	// Folder, if set, holds a kubeconfig for each cluster.
	Folder string
	// Contexts are further clusters, of Kubeconfig or else of kubectl's default one.
	Kubeconfig string
	Contexts   []string
}

// Members keeps a member running for each kubeconfig.
type Members struct {
	MembersOptions
	own *Cluster
	// turns are shared, so that fifty clusters that start or come back at once do not all list at once.
	turns       turns
	folder      folder
	kubeconfigs follow.Files[string, *kubeconfig]
	problems    follow.Warnings

	mu      sync.Mutex // guards running
	running map[string]*member
}

// NewMembers reads the kubeconfigs, and puts their clusters on the store's board. It makes no request yet.
// They share the options of the own cluster, and inherit its cluster-wide rules.
func NewMembers(own *Cluster, options MembersOptions) (*Members, error) {
	m := &Members{MembersOptions: options, own: own, folder: folder{path: options.Folder}, turns: make(turns, sharedTurns), running: map[string]*member{}}
	m.kubeconfigs = follow.Files[string, *kubeconfig]{
		Period: scanPeriod, Settle: scanPeriod, Read: m.scan, Equal: func(a, b *kubeconfig) bool { return a == b },
		Failure: "cannot read the folder of clusters",
	}
	if err := m.kubeconfigs.Load(); err != nil {
		return nil, fmt.Errorf("--clusters: %w", err)
	}
	for _, name := range m.Contexts {
		if err := CheckName(name); err != nil {
			return nil, fmt.Errorf("--context: %w", err)
		}
		if k := m.kubeconfigs.Current[name]; k == nil {
			return nil, fmt.Errorf("--context: %q is also the name of the own cluster", name)
		} else if errors.Is(k.err, errNoSuchContext) {
			return nil, fmt.Errorf("--context: %w", k.err)
		}
	}
	for name := range m.kubeconfigs.Current {
		m.own.options.Store.Watches.SetConnection(name, awaitingRules)
	}
	return m, nil
}

// Cluster gives a member, or nil.
func (m *Members) Cluster(name string) *Cluster {
	m.mu.Lock()
	defer m.mu.Unlock()
	if running := m.running[name]; running != nil {
		return running.Cluster
	}
	return nil
}

// Run follows the kubeconfigs until ctx ends.
func (m *Members) Run(ctx context.Context) error {
	for name, k := range m.kubeconfigs.Current {
		m.apply(ctx, name, k)
	}
	m.kubeconfigs.Run(ctx, func(names []string) {
		for _, name := range names {
			if k := m.kubeconfigs.Current[name]; k != nil {
				m.apply(ctx, name, k)
			} else {
				m.remove(name)
			}
		}
	})
	for _, running := range m.running {
		running.stop()
	}
	return nil
}

// scan reads the kubeconfigs that have changed, and logs each problem once.
func (m *Members) scan(previous kubeconfigs) (kubeconfigs, error) {
	found, problems, err := m.folder.read()
	for _, name := range m.Contexts {
		loading := clientcmd.NewDefaultClientConfigLoadingRules()
		loading.ExplicitPath = m.Kubeconfig
		if found[name] != nil {
			problems = append(problems, fmt.Sprintf("the file for %q is passed over, since a --context has that name", name))
		}
		found[name] = previous[name].follow(loading, name)
	}
	if own := m.own.options.Store.Watches.Own(); found[own] != nil {
		delete(found, own)
		problems = append(problems, fmt.Sprintf("the kubeconfig for %q is passed over, since the own cluster has that name", own))
	}
	m.problems.Log("reading the folder of clusters", "problem", problems...)
	return found, err
}

// apply gives a member new credentials as it runs. One that now is another server starts afresh,
// since what is known of the old one, resourceVersions included, means nothing there.
func (m *Members) apply(ctx context.Context, name string, k *kubeconfig) {
	switch running := m.running[name]; {
	case running == nil:
		slog.Info("adding a cluster", "cluster", name)
	case k.err != nil || k.server() == running.server:
		running.link.use(k)
		return
	default:
		running.stop()
		m.own.options.Store.ClearCluster(name)
	}
	started := m.start(ctx, name, k)
	m.mu.Lock()
	defer m.mu.Unlock()
	m.running[name] = started
}

func (m *Members) remove(name string) {
	slog.Info("removing a cluster", "cluster", name)
	m.running[name].stop()
	m.own.options.Store.ClearCluster(name)
	m.own.options.Store.Watches.Remove(name)
	m.own.options.Metrics.ForgetCluster(name)
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.running, name)
}
