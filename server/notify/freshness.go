package notify

import (
	"time"

	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/server/cluster/watch"
	"github.com/vitals/vitals/server/store"
)

// isConfirmed reports whether an incident is open, as far as any replica can know. One that is behind
// must not tell of what another has seen end.
func (n *Notifier) isConfirmed(incident *client.Incident, now time.Time) bool {
	cluster, _ := n.options.Store.Watches.Cluster(incident.Cluster)
	switch {
	case !incident.ClearedAt.IsZero() || n.options.Stalls.isCatchingUp():
		return false
	case isOutage(incident):
		return cluster.State.Broken() && !n.isOwnOutage(incident)
	default:
		// A kind that fails while its cluster answers does so for every replica, so none knows better.
		return !incident.Stale || !n.isDown(incident.Cluster) && now.Sub(cluster.Since) >= catchUpTime
	}
}

func isOutage(incident *client.Incident) bool {
	return keyOf(incident) == store.ClusterKey(incident.Cluster)
}

func (n *Notifier) isDown(name string) bool {
	cluster, _ := n.options.Store.Watches.Cluster(name)
	return cluster.State == watch.Failing || cluster.State == watch.Syncing
}

// isOwnOutage reports whether an incident is of a cluster that another replica can read.
func (n *Notifier) isOwnOutage(incident *client.Incident) bool {
	return isOutage(incident) && n.options.ReadByPeer(incident.Cluster)
}
