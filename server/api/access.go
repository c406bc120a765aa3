package api

import (
	"net/http"
	"slices"

	"github.com/gin-gonic/gin"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/server/auth"
	"github.com/vitals/vitals/server/cluster/watch"
	"github.com/vitals/vitals/server/store"
)

type callerKey struct{}

func callerOf(c *gin.Context) *auth.Caller {
	return c.MustGet(callerKey{}).(*auth.Caller)
}

// authenticate identifies the caller of every path of the API. The dashboard's files hold no data and need no token.
func (s *server) authenticate(c *gin.Context) error {
	if !isAPI(c) {
		return nil
	}
	caller, err := s.authorizer.Authenticate(c.Request.Context(), c.GetHeader("Authorization"))
	c.Set(callerKey{}, caller)
	return err
}

// narrow cuts a filter down to what the caller may see.
func (s *server) narrow(c *gin.Context, filter store.Filter) (store.Filter, error) {
	caller := callerOf(c)
	if caller.Anonymous() {
		return filter, nil
	}
	scope, err := caller.Authorize(c.Request.Context(), auth.Query{Clusters: filter.Clusters, Namespaces: filter.Namespaces})
	filter.Clusters = scope.Clusters
	if !scope.ClusterWide && slices.Contains(scope.Clusters, s.own()) {
		filter.Restricted = map[string][]string{s.own(): scope.Namespaces}
	}
	return filter, err
}

// visibleNamespaces gives the namespaces that the caller may see in a cluster, or nil for all.
func (s *server) visibleNamespaces(c *gin.Context, cluster string) ([]string, error) {
	visible, err := s.narrow(c, store.Filter{Clusters: []string{cluster}})
	return visible.Restricted[cluster], err
}

// requireNamespace refuses a caller who may not see a namespace of a cluster.
func requireNamespace(c *gin.Context, cluster, namespace string) error {
	_, err := callerOf(c).Authorize(c.Request.Context(), auth.Query{Clusters: []string{cluster}, Namespaces: []string{namespace}})
	return err
}

// includes reports whether a list, in which nil means all, has a name.
func includes(names []string, name string) bool {
	return names == nil || slices.Contains(names, name)
}

// namespacesOf lists, in order, a cluster's namespaces that have an object, an incident, a rule or a watch.
// While a kind cannot be listed, any Namespace may have an object.
func (s *server) namespacesOf(cluster string) []string {
	known := sets.New(s.Incidents.Namespaces()[cluster]...)
	for _, tally := range s.Store.Tallies(cluster) {
		known.Insert(tally.Namespace)
	}
	someUnlisted := false
	for _, w := range s.Store.Watches.In(cluster) {
		known.Insert(w.Namespace)
		someUnlisted = someUnlisted || w.Purpose == watch.Verdicts && w.Namespaced && w.Namespace == "" && w.State.Broken()
	}
	if someUnlisted {
		namespaces := store.Filter{Clusters: []string{cluster}, Groups: []string{""}, Kinds: []string{"Namespace"}}
		for _, record := range s.Store.ListFrom(namespaces, 0, maxLimit).Records {
			known.Insert(record.Name)
		}
	}
	for scope := range s.Store.Rules(cluster).Scopes() {
		known.Insert(scope)
	}
	return sets.List(known.Delete(auth.ClusterWide))
}

func (s *server) getSession(c *gin.Context) error {
	cluster, namespaces, err := s.oneVisibleCluster(c)
	if err != nil {
		return err
	}
	answer := client.Session{Cluster: cluster, User: callerOf(c).Username(), ClusterWide: namespaces == nil, Namespaces: namespaces}
	if answer.ClusterWide {
		answer.Namespaces = s.namespacesOf(cluster)
	}
	c.JSON(http.StatusOK, answer)
	return nil
}
