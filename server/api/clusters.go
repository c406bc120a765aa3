package api

import (
	"net/http"
	"slices"

	"github.com/gin-gonic/gin"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/customizations"
	"github.com/vitals/vitals/server/cluster/watch"
	"github.com/vitals/vitals/server/incident"
	"github.com/vitals/vitals/server/store"
)

const hiddenCause = "The cause is shown to callers with cluster-wide access."

func (s *server) own() string { return s.Store.Watches.Own() }

func (s *server) listClusters(c *gin.Context) error {
	visible, err := s.visibleClusters(c)
	if err != nil {
		return err
	}
	counts := map[string]store.Counts{}
	for _, group := range s.Store.Summarize(visible, store.Grouping{Cluster: true}).Groups {
		counts[group.Key] = group.Counts
	}
	open, clusters := s.Incidents.CountOpen(visible), []client.Cluster{}
	for _, cluster := range s.Store.Watches.Clusters() {
		if !includes(visible.Clusters, cluster.Name) {
			continue
		}
		if cluster.Cause != "" && visible.Restricted[cluster.Name] != nil {
			cluster.Cause = hiddenCause
		}
		broken := slices.DeleteFunc(s.Store.Rules(cluster.Name).Broken(), func(rule *customizations.Rule) bool {
			return !seesRule(visible.NamespacesIn(cluster.Name), rule)
		})
		incidents, muted := client.NewSeverityCounts(), 0
		for _, severity := range assess.Severities {
			incidents[severity] = open[incident.Group{Cluster: cluster.Name, Severity: severity}]
			muted += open[incident.Group{Cluster: cluster.Name, Severity: severity, Muted: true}]
		}
		clusters = append(clusters, client.Cluster{
			Access: accessOf(visible.NamespacesIn(cluster.Name)), Incomplete: s.Store.IncompleteIn(cluster.Name, &visible),
			Name: cluster.Name, Own: cluster.Own, State: string(cluster.State), Reason: cluster.Reason, Cause: assess.Clip(cluster.Cause),
			Since: store.WireTime(cluster.Since), BrokenRules: len(broken), Total: counts[cluster.Name].Total(), Counts: countsOf(counts[cluster.Name]),
			Incidents: incidents, MutedIncidents: muted,
		})
	}
	c.JSON(http.StatusOK, client.List[client.Cluster]{Items: clusters})
	return nil
}

func accessOf(namespaces []string) string {
	switch {
	case namespaces == nil:
		return "all"
	case len(namespaces) > 0:
		return "some"
	}
	return "none"
}

// visibleClusters selects all that the caller sees in the clusters that the request names, for a
// path that takes no other filter.
func (s *server) visibleClusters(c *gin.Context) (store.Filter, error) {
	asked, err := s.parseFilter(c)
	if err != nil {
		return asked, err
	}
	return s.narrow(c, store.Filter{Clusters: asked.Clusters})
}

// oneCluster is for a path that is about a single cluster: the one that the request names, or else Vitals' own.
// It does not check that the caller may see that cluster.
func (s *server) oneCluster(c *gin.Context) (string, error) {
	asked, err := s.parseFilter(c)
	switch {
	case err != nil || asked.Clusters == nil:
		return s.own(), err
	case len(asked.Clusters) > 1:
		return "", refuse(http.StatusBadRequest, "this path is about one cluster, not %d", len(asked.Clusters))
	}
	name := asked.Clusters[0]
	if s.isWatched(name) {
		return name, nil
	}
	// A caller with no right to that name gets 403, and so cannot tell which clusters exist.
	if _, err := s.visibleNamespaces(c, name); err != nil {
		return "", err
	}
	return "", refuse(http.StatusNotFound, "there is no cluster named %q; %s/clusters lists them", name, prefix)
}

// oneVisibleCluster is [server.oneCluster] with the namespaces that the caller may see there, or nil for all.
func (s *server) oneVisibleCluster(c *gin.Context) (cluster string, namespaces []string, err error) {
	cluster, err = s.oneCluster(c)
	if err == nil {
		namespaces, err = s.visibleNamespaces(c, cluster)
	}
	return cluster, namespaces, err
}

func (s *server) isWatched(cluster string) bool {
	_, found := s.Store.Watches.Cluster(cluster)
	return found
}

// otherClusters lists, in order, the clusters besides the own one: those that are watched, and removed ones that still have incidents.
func (s *server) otherClusters() []string {
	names := sets.KeySet(s.Incidents.Namespaces())
	for _, cluster := range s.Store.Watches.Clusters() {
		names.Insert(cluster.Name)
	}
	return sets.List(names.Delete(s.own()))
}

// readableCluster gives the verdict on a cluster that is not failing. The store has verdicts only for failing ones.
func (s *server) readableCluster(name string) store.Record {
	record := store.Record{Key: store.ClusterKey(name), Status: assess.Healthy, Message: "Vitals can read the cluster"}
	cluster, _ := s.Store.Watches.Cluster(name)
	record.Since = cluster.Since
	if cluster.State != watch.OK {
		record.Status, record.Message = assess.Progressing, "Vitals has yet to read all of the cluster"
	}
	return record
}
