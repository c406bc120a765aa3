package auth

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"
)

const (
	// searchTimeout is how long a request waits for a search, within the listener's own timeout.
	searchTimeout = 25 * time.Second
	// shortSearchTimeout applies instead if RBAC is known to grant nothing. It counts from the search's start.
	shortSearchTimeout = 8 * time.Second
)

// A Query is the clusters and namespaces that a request names. Nil asks for all that the caller may see.
type Query struct{ Clusters, Namespaces []string }

// A Scope is the part of a [Query] that the caller may see.
type Scope struct {
	// Clusters has the own cluster if the query covers it, even if the caller sees nothing there.
	Clusters []string
	// ClusterWide says that the caller may see all of the own cluster. Otherwise it may see only Namespaces there.
	ClusterWide bool
	Namespaces  []string

	// others are the other clusters that the query covers, allowed or not.
	others []string
}

// Authorize gives the caller's scope for a query. It refuses a caller who names what it may not see.
func (c *Caller) Authorize(ctx context.Context, query Query) (Scope, error) {
	return c.authorize(ctx, query, func() []string {
		known := c.authorizer.options.Namespaces()
		bound, _ := c.boundNamespaces() // these count even if Vitals can list nothing in them
		return slices.DeleteFunc(c.candidates(known...), func(namespace string) bool {
			_, isKnown := slices.BinarySearch(known, namespace)
			_, isBound := slices.BinarySearch(bound, namespace)
			return !isKnown && !isBound
		})
	})
}

// authorize is the one place that decides what a request or a stream may show. If the query names no
// namespace, candidates lists those to review.
func (c *Caller) authorize(ctx context.Context, query Query, candidates func() []string) (scope Scope, err error) {
	own := c.authorizer.options.OwnCluster()
	if query.Clusters == nil {
		scope.others = c.authorizer.options.OtherClusters()
		scope.Clusters, err = c.allowedClusters(ctx, scope.others)
	} else {
		scope.others = slices.DeleteFunc(slices.Clone(query.Clusters), func(name string) bool { return name == own })
		scope.Clusters, err = scope.others, c.requireClusters(ctx, scope.others)
	}
	if err != nil || query.Clusters != nil && !slices.Contains(query.Clusters, own) {
		return scope, err
	}

	mayMeanOtherCluster := query.Clusters == nil && len(scope.Clusters) > 0
	scope.Clusters = append([]string{own}, scope.Clusters...)
	scope.ClusterWide, err = c.Sees(ctx, ClusterWide)
	switch {
	case scope.ClusterWide || err != nil:
	case query.Namespaces == nil:
		if err := c.advanceSearch(ctx); err != nil {
			return scope, err
		}
		scope.Namespaces, err = c.allowedNamespaces(ctx, candidates())
	case mayMeanOtherCluster: // so a namespace that is denied here is left out, and no error
		scope.Namespaces, err = c.allowedNamespaces(ctx, query.Namespaces)
	default:
		scope.Namespaces, err = query.Namespaces, c.requireNamespaces(ctx, query.Namespaces)
	}
	return scope, err
}

// boundNamespaces lists where RoleBindings let the caller see. It reports false if RBAC cannot be read.
func (c *Caller) boundNamespaces() (namespaces []string, known bool) {
	if c.authorizer.options.Grants == nil {
		return nil, false
	}
	return c.authorizer.options.Grants.Namespaces(c.user)
}

// candidates lists, in order, the namespaces that are worth a review: those that RoleBindings or the
// search have found. For a caller with no RoleBinding, it adds those of existing that are new to the search.
func (c *Caller) candidates(existing ...string) []string {
	found, _ := c.boundNamespaces()
	if len(found) == 0 {
		found = slices.DeleteFunc(slices.Clone(existing), func(namespace string) bool { return !c.search.admitNew(namespace) })
	}
	return sets.List(sets.New(found...).Insert(c.search.namespaces()...))
}

// advanceSearch starts the search's reviews that are due, and waits for them unless the caller has a RoleBinding.
func (c *Caller) advanceSearch(ctx context.Context) error {
	bound, rbacKnown := c.boundNamespaces()
	snapshot := *c // the run outlives the request, and a stream authenticates c again
	run := c.search.advance(len(bound) > 0, snapshot.allowedNamespaces)
	if run == nil || len(bound) > 0 {
		return nil
	}
	deadline := time.Now().Add(searchTimeout)
	if rbacKnown {
		deadline = run.began.Add(shortSearchTimeout)
	}
	err := run.wait(ctx, deadline)
	switch {
	case errors.Is(err, errSearching) && rbacKnown:
		return nil
	case errors.Is(err, errSearching):
		return newError(http.StatusServiceUnavailable, "your namespaces are still being looked for; try again, or name them with namespace=")
	case ctx.Err() != nil:
		return reviewFailed(err)
	default:
		return err
	}
}
