package api

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	authenticationv1 "k8s.io/api/authentication/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

const (
	// parallelReviews is how many namespaces one request asks about at a time.
	parallelReviews = 16
	// searchPatience is how long a request waits for a search, within the listener's own timeout. If
	// RBAC is known to grant nothing, requests wait only for the search's first shortSearchPatience.
	searchPatience      = 25 * time.Second
	shortSearchPatience = 8 * time.Second
)

// Grants says where to look for a user's rights. *grants.Index is one.
type Grants interface {
	// Namespaces lists where RoleBindings give a user [AccessRight]. It reports false if it cannot tell.
	Namespaces(user authenticationv1.UserInfo) ([]string, bool)
}

// access is what a listener with a login knows of its callers.
type access struct {
	reviewer *cachedReviewer
	grants   Grants // may be nil
	searches *searches
}

// A caller is whoever sent a request. With no access it is on a listener with no login, and sees everything.
type caller struct {
	*access
	token  string
	user   authenticationv1.UserInfo
	search *search
}

func (c *caller) authenticate(ctx context.Context) error {
	if c.access == nil {
		return nil
	}
	user, err := c.reviewer.Authenticate(ctx, c.token)
	if err != nil {
		return reviewFailed(err)
	}
	if user == nil {
		return refuse(http.StatusUnauthorized, "the cluster does not accept this token")
	}
	c.user, c.search = *user, c.searches.of(*user)
	return nil
}

// sees reports whether the caller may see a namespace, or with clusterWide everything.
func (c *caller) sees(ctx context.Context, namespace string) (bool, error) {
	if c.access == nil {
		return true, nil
	}
	allowed, err := c.mayList(ctx, clusterWide)
	if err == nil && !allowed && namespace != clusterWide {
		return c.mayList(ctx, namespace)
	}
	return allowed, err
}

func (c *caller) mayList(ctx context.Context, namespace string) (bool, error) {
	allowed, err := c.reviewer.MayList(ctx, c.user, namespace)
	if err != nil {
		return false, reviewFailed(err)
	}
	if namespace != clusterWide {
		c.search.note(namespace, allowed)
	}
	return allowed, nil
}

// among gives those of some namespaces that the caller may list, in their order. It never gives nil.
func (c *caller) among(ctx context.Context, namespaces []string) ([]string, error) {
	return allowedAmong(ctx, namespaces, c.mayList)
}

func allowedAmong(ctx context.Context, names []string, may func(context.Context, string) (bool, error)) ([]string, error) {
	allowed := make([]bool, len(names))
	reviews, ctx := errgroup.WithContext(ctx)
	reviews.SetLimit(parallelReviews)
	for i, name := range names {
		reviews.Go(func() (err error) {
			allowed[i], err = may(ctx, name)
			return err
		})
	}
	err := reviews.Wait()
	seen := []string{}
	for i, name := range names {
		if allowed[i] {
			seen = append(seen, name)
		}
	}
	return seen, err
}

// clustersAmong gives those of some other clusters than the own that the caller may see. A denial
// stands for a second for each of them, so that many clusters cost no more reviews than a few.
func (c *caller) clustersAmong(ctx context.Context, names []string) ([]string, error) {
	if c.access == nil || len(names) == 0 {
		return names, nil
	}
	mayGet := func(patience time.Duration) func(context.Context, string) (bool, error) {
		return func(ctx context.Context, name string) (bool, error) {
			allowed, err := c.reviewer.mayGetCluster(ctx, c.user, name, patience)
			if err != nil {
				return false, reviewFailed(err)
			}
			return allowed, nil
		}
	}
	if all, err := mayGet(0)(ctx, ""); all || err != nil {
		return names, err
	}
	return allowedAmong(ctx, names, mayGet(time.Duration(len(names))*time.Second))
}

func (c *caller) requireClusters(ctx context.Context, named []string) error {
	seen, err := c.clustersAmong(ctx, named)
	for _, name := range named {
		if err == nil && !slices.Contains(seen, name) {
			return refuse(http.StatusForbidden, "%s may not get %q among %s.%s", c.user.Username, name, clusterRight.Resource, clusterRight.Group)
		}
	}
	return err
}

// require refuses a caller without cluster-wide access unless it sees each namespace that it named.
// It reviews a cached denial again, so that a new grant works at once.
func (c *caller) require(ctx context.Context, named []string) error {
	bound, _ := c.bound()
	for _, namespace := range named {
		if c.reviewer.deniedLately(c.user, namespace) && (slices.Contains(bound, namespace) || c.search.rechecks.TryAccept()) {
			c.reviewer.forget(c.user, namespace)
		}
	}
	seen, err := c.among(ctx, named)
	if err != nil {
		return err
	}
	for _, namespace := range named {
		if !slices.Contains(seen, namespace) {
			return forbidden(c, namespace)
		}
	}
	return nil
}

func (c *caller) bound() (namespaces []string, known bool) {
	if c.grants == nil {
		return nil, false
	}
	return c.grants.Namespaces(c.user)
}

// likely lists, in order, the namespaces that are worth a review: those that RoleBindings or the
// search point to, and any among the present ones that the search has yet to hear of.
func (c *caller) likely(present ...string) []string {
	likely, _ := c.bound()
	if len(likely) == 0 {
		likely = slices.DeleteFunc(slices.Clone(present), func(namespace string) bool { return !c.search.admit(namespace) })
	}
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(likely, c.search.namespaces()))))
}

// searchOn moves the caller's search on, and waits for it unless RoleBindings give the answer.
func (c *caller) searchOn(ctx context.Context) error {
	bound, known := c.bound()
	own := *c // the run outlives the request
	run := c.search.advance(len(bound) > 0, own.among)
	if run == nil || len(bound) > 0 {
		return nil
	}
	deadline := time.Now().Add(searchPatience)
	if known {
		deadline = run.began.Add(shortSearchPatience)
	}
	switch err := run.wait(ctx, deadline); {
	case errors.Is(err, errSearching) && known:
		return nil
	case errors.Is(err, errSearching):
		return refuse(http.StatusServiceUnavailable, "your namespaces are still being looked for; try again, or name them with namespace=")
	case ctx.Err() != nil:
		return reviewFailed(err)
	default:
		return err
	}
}

func reviewFailed(err error) error {
	slog.Debug("access review failed", "error", err)
	cause := "its API server did not answer"
	if apierrors.IsForbidden(err) {
		cause = "Vitals may not create TokenReviews and SubjectAccessReviews"
	}
	return refuse(http.StatusServiceUnavailable, "the cluster could not be asked about your access: %s", cause)
}
