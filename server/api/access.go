package api

import (
	"context"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/server/store"
)

const (
	maxTokenBytes = 32 << 10
	// clusterWide is the namespace of a review that covers all namespaces and cluster-scoped objects.
	clusterWide = ""
)

type callerKey struct{}

func callerOf(c *gin.Context) *caller {
	return c.MustGet(callerKey{}).(*caller)
}

// signIn identifies the caller of every path of the API. The dashboard's files hold no data and need no token.
func (s *server) signIn(c *gin.Context) error {
	if !isAPI(c) {
		return nil
	}
	who := &caller{access: s.access}
	if s.access != nil {
		scheme, token, _ := strings.Cut(c.GetHeader("Authorization"), " ")
		if who.token = strings.TrimSpace(token); !strings.EqualFold(scheme, "Bearer") || who.token == "" || len(token) > maxTokenBytes {
			return refuse(http.StatusUnauthorized, "send a Kubernetes token as Authorization: Bearer TOKEN")
		}
	}
	c.Set(callerKey{}, who)
	return who.authenticate(c.Request.Context())
}

// narrow cuts a filter down to what the caller sees. One who names a cluster must see it, and so must
// one who names a namespace, unless that may be meant for another cluster.
func (s *server) narrow(c *gin.Context, filter store.Filter) (store.Filter, error) {
	ctx, who, own := c.Request.Context(), callerOf(c), s.own()
	if who.access == nil {
		return filter, nil
	}
	_, others, err := s.othersSeen(ctx, who, filter.Clusters)
	if err != nil || !includes(filter.Clusters, own) {
		return filter, err
	}
	lenient := filter.Namespaces != nil && filter.Clusters == nil && len(others) > 0
	filter.Clusters = append([]string{own}, others...)
	if all, err := who.sees(ctx, clusterWide); all || err != nil {
		return filter, err
	}
	var seen []string
	if lenient {
		seen, err = who.among(ctx, filter.Namespaces)
	} else {
		seen, err = s.scope(c, own, filter.Namespaces)
	}
	filter.Restricted = map[string][]string{own: seen}
	return filter, err
}

// othersSeen gives the clusters, but for the own, that a request is about, and those of them that the
// caller sees. It must see each one that it named; with none (nil), the request is about all.
func (s *server) othersSeen(ctx context.Context, who *caller, named []string) (asked, seen []string, err error) {
	if named == nil {
		asked = s.otherClusters()
		seen, err = who.clustersAmong(ctx, asked)
		return asked, seen, err
	}
	asked = without(named, s.own())
	return asked, asked, who.requireClusters(ctx, asked)
}

// scope gives the namespaces of a cluster that an answer may cover; nil means all. A caller who asks
// for some must see each of them, and one who asks for none (nil) gets those that it sees. Another
// cluster than the own is seen whole or not at all.
func (s *server) scope(c *gin.Context, cluster string, asked []string) ([]string, error) {
	ctx, who := c.Request.Context(), callerOf(c)
	if cluster != s.own() {
		return asked, who.requireClusters(ctx, []string{cluster})
	}
	if all, err := who.sees(ctx, clusterWide); all || err != nil {
		return asked, err
	}
	if asked != nil {
		return asked, who.require(ctx, asked)
	}
	if err := who.searchOn(ctx); err != nil {
		return nil, err
	}
	known := s.knownNamespaces()
	return who.among(ctx, slices.DeleteFunc(who.likely(known...), func(namespace string) bool {
		_, isKnown := slices.BinarySearch(known, namespace)
		return !isKnown
	}))
}

func forbidden(who *caller, namespace string) error {
	where := "in the namespace " + namespace
	if namespace == clusterWide {
		where = "cluster-wide"
	}
	return refuse(http.StatusForbidden, "%s may not list %s.%s %s", who.user.Username, AccessRight.Resource, AccessRight.Group, where)
}

// includes reports whether a scope covers a namespace.
func includes(scope []string, namespace string) bool {
	return scope == nil || slices.Contains(scope, namespace)
}

// knownNamespaces lists, in order, the own cluster's that have an object, an incident, a rule or a watch of their own.
func (s *server) knownNamespaces() []string { return s.namespacesOf(s.own()) }

func (s *server) namespacesOf(cluster string) []string {
	known := map[string]bool{}
	for _, tally := range s.Store.Tallies(cluster) {
		known[tally.Namespace] = true
	}
	for _, namespace := range s.Store.IncidentNamespaces()[cluster] {
		known[namespace] = true
	}
	for _, w := range s.Store.Watches.In(cluster) {
		known[w.Namespace] = true
	}
	for scope := range s.Store.Rules(cluster).Scopes() {
		known[scope] = true
	}
	delete(known, clusterWide)
	return slices.Sorted(maps.Keys(known))
}

func (s *server) getSession(c *gin.Context) error {
	cluster, err := s.oneCluster(c)
	if err != nil {
		return err
	}
	namespaces, err := s.scope(c, cluster, nil)
	if err != nil {
		return err
	}
	answer := client.Session{Cluster: cluster, User: callerOf(c).user.Username, ClusterWide: namespaces == nil, Namespaces: namespaces}
	if answer.ClusterWide {
		answer.Namespaces = append([]string{}, s.namespacesOf(cluster)...)
	}
	c.JSON(http.StatusOK, answer)
	return nil
}
