package cluster

import (
	"context"
	"sync"

	"github.com/vitals/vitals/server/cluster/watch"
)

var awaitingRules = watch.Condition{
	State: watch.Syncing, Reason: "AwaitingRules", Cause: "Vitals has yet to read the rules of its own cluster, which apply to this one too",
}

// A member is one of the other clusters. It is replaced if its kubeconfig comes to name another server.
type member struct {
	*Cluster
	server server
	link   *link
	// stop returns once nothing of it runs or writes to the store.
	stop func()
}

func (m *Members) start(ctx context.Context, name string, k *kubeconfig) *member {
	c := newCluster(Config{Name: name}, m.own.options)
	book, leave := m.own.Rules.Member(name, c.setRules)
	c.Rules = book
	c.setConnection(awaitingRules)
	source := newAPISource(c, newLink(k, c.setConnection))
	c.source, source.turn = source, m.turns.forCluster()

	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	running.Go(func() {
		select {
		case <-ctx.Done():
		case <-m.own.Rules.Loaded():
			_ = c.Run(ctx)
		}
	})
	return &member{Cluster: c, server: k.server(), link: source.link, stop: func() {
		cancel()
		running.Wait()
		leave()
	}}
}
