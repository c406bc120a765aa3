// Package client holds the types of Vitals' API, and a client for it.
package client

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/vitals/vitals/assess"
)

// In paths and queries, these stand for the empty group and the empty namespace.
const (
	CoreGroup   = "core"
	NoNamespace = "-"
)

// RefInPath reads the four segments that name an object in a path.
func RefInPath(group, kind, namespace, name string) assess.Ref {
	if strings.EqualFold(group, CoreGroup) {
		group = ""
	}
	if namespace == NoNamespace {
		namespace = ""
	}
	return assess.Ref{Group: group, Kind: kind, Namespace: namespace, Name: name}
}

// PathOf gives those segments, escaped and joined by slashes.
func PathOf(ref assess.Ref) string {
	segments := []string{cmp.Or(ref.Group, CoreGroup), ref.Kind, cmp.Or(ref.Namespace, NoNamespace), ref.Name}
	for i, segment := range segments {
		segments[i] = url.PathEscape(segment)
	}
	return strings.Join(segments, "/")
}

// Client asks one Vitals. A refusal comes back as a [*Problem].
type Client struct {
	// URL is where the dashboard is, such as http://localhost:8080.
	URL string
	// Token is a Kubernetes bearer token, for the secure listener.
	Token string
	// Cluster, if set, is the one to ask about. Otherwise lists cover all that the caller sees, and one
	// object and the rules are the own cluster's.
	Cluster string
	// HTTP is http.DefaultClient if it is nil.
	HTTP *http.Client
}

// Resources gives every verdict that matches a query, such as {"status": {"Degraded"}}, from all pages.
func (c *Client) Resources(ctx context.Context, query url.Values) (ResourceList, error) {
	all, err := c.ResourcePage(ctx, query)
	next := url.Values{}
	maps.Copy(next, query)
	for err == nil && all.Continue != "" {
		var page ResourceList
		next.Set("continue", all.Continue)
		page, err = c.ResourcePage(ctx, next)
		all.Items, all.Continue, all.Incomplete = append(all.Items, page.Items...), page.Continue, all.Incomplete || page.Incomplete
	}
	return all, err
}

// ResourcePage gives one page of them. The query may have a "limit", and the last page's "continue".
func (c *Client) ResourcePage(ctx context.Context, query url.Values) (ResourceList, error) {
	return get[ResourceList](ctx, c, "resources", query)
}

// Resource gives all that is known of one object. One that does not exist is Missing, and no error.
func (c *Client) Resource(ctx context.Context, ref assess.Ref) (Resource, error) {
	return get[Resource](ctx, c, "resources/"+PathOf(ref), nil, http.StatusNotFound)
}

// Summary rolls up the top-level objects that match a query, which may have a "by".
func (c *Client) Summary(ctx context.Context, query url.Values) (Summary, error) {
	return get[Summary](ctx, c, "summary", query)
}

// Kinds gives the state of each watch.
func (c *Client) Kinds(ctx context.Context) ([]Kind, error) {
	list, err := get[List[Kind]](ctx, c, "kinds", nil)
	return list.Items, err
}

// Rules lists the rules in order of precedence.
func (c *Client) Rules(ctx context.Context) ([]Rule, error) {
	list, err := get[List[Rule]](ctx, c, "rules", nil)
	return list.Items, err
}

func get[T any](ctx context.Context, c *Client, path string, query url.Values, alsoAnswers ...int) (answer T, err error) {
	body, err := c.open(ctx, path, query, alsoAnswers...)
	if err != nil {
		return answer, err
	}
	defer body.Close()
	if err := json.NewDecoder(body).Decode(&answer); err != nil {
		return answer, fmt.Errorf("reading the answer to %s: %w", path, err)
	}
	return answer, nil
}

// open gives the body of a 200, or of a status in alsoAnswers unless that body is a problem document.
func (c *Client) open(ctx context.Context, path string, query url.Values, alsoAnswers ...int) (io.ReadCloser, error) {
	address, err := url.JoinPath(c.URL, "api/v1", path)
	if err != nil {
		return nil, err
	}
	asked := url.Values{}
	if c.Cluster != "" {
		asked.Set("cluster", c.Cluster)
	}
	maps.Copy(asked, query)
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address+"?"+asked.Encode(), nil)
	if err != nil {
		return nil, err
	}
	if c.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	response, err := cmp.Or(c.HTTP, http.DefaultClient).Do(request)
	if err != nil {
		return nil, err
	}
	isProblem := response.Header.Get("Content-Type") == "application/problem+json"
	if response.StatusCode == http.StatusOK || !isProblem && slices.Contains(alsoAnswers, response.StatusCode) {
		return response.Body, nil
	}
	defer response.Body.Close()
	problem := &Problem{Status: response.StatusCode, Detail: "the server answered " + response.Status}
	if isProblem {
		_ = json.NewDecoder(response.Body).Decode(problem) // a damaged one still has its status
	}
	return nil, problem
}
