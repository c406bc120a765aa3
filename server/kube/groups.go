package kube

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"

	"golang.org/x/sync/errgroup"
	apidiscoveryv2 "k8s.io/api/apidiscovery/v2"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// acceptDiscovery asks for all groups and their resources in one document. A server from before
// Kubernetes 1.30 answers with the groups alone.
const acceptDiscovery = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList," + acceptJSON

// parallelVersions bounds the requests to a server that gives each group's resources apart.
const parallelVersions = 32

var errStale = errors.New("the API server cannot reach this API")

// A servedVersion is one version of a group, with its resources or else the reason that they are unknown.
type servedVersion struct {
	group, version string
	resources      []metav1.APIResource
	err            error
}

// readGroups reads /api or /apis. It gives each group's versions in order of preference.
// client-go's discovery client does the same, but links every Kubernetes type into the program.
func (c *Client) readGroups(ctx context.Context, root string) ([]servedVersion, error) {
	var document struct {
		Items    []apidiscoveryv2.APIGroupDiscovery // all in one
		Versions []string                           // or the core group's versions
		Groups   []metav1.APIGroup                  // or the other groups
	}
	if err := c.decode(ctx, c.server.JoinPath(root).String(), acceptDiscovery, &document); err != nil {
		return nil, err
	}
	var served []servedVersion
	for _, version := range document.Versions {
		served = append(served, servedVersion{version: version})
	}
	for _, group := range document.Groups {
		first := len(served)
		for _, version := range group.Versions {
			at := len(served)
			if version == group.PreferredVersion {
				at = first
			}
			served = slices.Insert(served, at, servedVersion{group: group.Name, version: version.Version})
		}
	}
	var reading errgroup.Group
	reading.SetLimit(parallelVersions)
	for i := range served {
		reading.Go(func() error { c.readResources(ctx, &served[i]); return nil })
	}
	err := reading.Wait()

	for _, group := range document.Items {
		for _, version := range group.Versions {
			served = append(served, fromAggregated(group.Name, version))
		}
	}
	return served, err
}

func (c *Client) readResources(ctx context.Context, served *servedVersion) {
	var list metav1.APIResourceList
	address := Collection{Group: served.group, Version: served.version}.url(c.server, url.Values{})
	if err := c.decode(ctx, address, acceptJSON, &list); served.group != "" || !apierrors.IsNotFound(err) {
		served.resources, served.err = list.APIResources, err
	}
}

func fromAggregated(group string, version apidiscoveryv2.APIVersionDiscovery) servedVersion {
	served := servedVersion{group: group, version: version.Version}
	if version.Freshness == apidiscoveryv2.DiscoveryFreshnessStale {
		served.err = errStale
		return served
	}
	for _, resource := range version.Resources {
		if resource.ResponseKind != nil && resource.ResponseKind.Kind != "" { // without one, it only has subresources
			served.resources = append(served.resources, metav1.APIResource{
				Name: resource.Resource, SingularName: resource.SingularResource, Kind: resource.ResponseKind.Kind,
				Namespaced: resource.Scope == apidiscoveryv2.ScopeNamespace,
				Verbs:      resource.Verbs, ShortNames: resource.ShortNames, Categories: resource.Categories,
			})
		}
	}
	return served
}

func (c *Client) decode(ctx context.Context, address, accept string, into any) error {
	body, err := c.read(ctx, address, accept)
	if err != nil {
		return err
	}
	if err := json.Unmarshal([]byte(body), into); err != nil {
		return fmt.Errorf("the answer is not a Kubernetes API server's: %w", err)
	}
	return nil
}
