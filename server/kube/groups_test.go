package kube

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	apidiscoveryv2 "k8s.io/api/apidiscovery/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"
)

// documents are an API server's discovery documents, by path.
type documents map[string]any

func (d documents) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	document, found := d[r.URL.Path]
	if !found {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", acceptJSON)
	if _, aggregated := document.(apidiscoveryv2.APIGroupDiscoveryList); aggregated {
		w.Header().Set("Content-Type", discovery.AcceptV2)
	}
	_ = json.NewEncoder(w).Encode(document)
}

func randomGroup(random *rand.Rand, name string, versions ...string) apidiscoveryv2.APIGroupDiscovery {
	group := apidiscoveryv2.APIGroupDiscovery{ObjectMeta: metav1.ObjectMeta{Name: name}}
	for _, v := range random.Perm(len(versions))[:1+random.IntN(len(versions))] {
		version := apidiscoveryv2.APIVersionDiscovery{Version: versions[v]}
		if name != "" && random.IntN(6) == 0 {
			version.Freshness = apidiscoveryv2.DiscoveryFreshnessStale
		}
		for _, r := range random.Perm(4)[:random.IntN(5)] {
			kind, verbs := &metav1.GroupVersionKind{Kind: fmt.Sprint("Kind", r)}, []string{"list", "watch", "get"}[random.IntN(4)/3:]
			version.Resources = append(version.Resources, apidiscoveryv2.APIResourceDiscovery{
				Resource: fmt.Sprint("kinds", r), SingularResource: fmt.Sprint("kind", r), Verbs: verbs,
				ResponseKind: []*metav1.GroupVersionKind{kind, kind, kind, {}, nil}[random.IntN(5)],
				Scope:        []apidiscoveryv2.ResourceScope{apidiscoveryv2.ScopeCluster, apidiscoveryv2.ScopeNamespace}[r%2],
				ShortNames:   []string{"k"}, Categories: []string{"all"},
				Subresources: []apidiscoveryv2.APISubresourceDiscovery{{Subresource: "status", ResponseKind: kind, Verbs: verbs}},
			})
		}
		group.Versions = append(group.Versions, version)
	}
	return group
}

// apart gives the same groups as an older server does, with any of a group's versions preferred.
func (d documents) apart(random *rand.Rand) documents {
	split := documents{}
	for root, document := range d {
		groups, resources, failed := discovery.SplitGroupsAndResources(document.(apidiscoveryv2.APIGroupDiscoveryList))
		for version, list := range resources {
			split[root+"/"+version.String()] = list
		}
		for i := range groups.Groups {
			group := &groups.Groups[i]
			for _, v := range []string{"v1", "v2", "v1beta1"} {
				if version := (schema.GroupVersion{Group: group.Name, Version: v}); failed[version] != nil {
					group.Versions = append(group.Versions, metav1.GroupVersionForDiscovery{GroupVersion: version.String(), Version: v})
				}
			}
			group.PreferredVersion = group.Versions[random.IntN(len(group.Versions))]
		}
		if split[root] = groups; root == "/api" {
			split[root] = metav1.APIVersions{Versions: []string{"v1"}}
		}
	}
	return split
}

func byClientGo(t *testing.T, config *rest.Config) (found Discovery) {
	lists, err := discovery.ServerPreferredResourcesWithContext(t.Context(), discovery.NewDiscoveryClientForConfigOrDie(config))
	failed, partial := discovery.GroupDiscoveryFailedErrorGroups(err)
	if err != nil && !partial {
		t.Fatal(err)
	}
	for version := range failed {
		found.FailedGroups = append(found.FailedGroups, version.Group)
	}
	for _, list := range discovery.FilteredBy(discovery.SupportsAllVerbs{Verbs: []string{"list", "watch"}}, lists) {
		version, _ := schema.ParseGroupVersion(list.GroupVersion)
		for _, resource := range list.APIResources {
			resource.Group, resource.Version = version.Group, version.Version
			found.Resources = append(found.Resources, resource)
		}
	}
	return found
}

func TestDiscoveryFindsWhatClientGoFinds(t *testing.T) {
	inAnyOrder := gocmp.Options{cmpopts.SortSlices(strings.Compare), cmpopts.SortSlices(func(a, b metav1.APIResource) int {
		return cmp.Or(strings.Compare(a.Group, b.Group), strings.Compare(a.Name, b.Name))
	})}
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		var groups apidiscoveryv2.APIGroupDiscoveryList
		for _, name := range []string{"apps", "a.example", "b.example"} {
			groups.Items = append(groups.Items, randomGroup(random, name, "v1", "v2", "v1beta1"))
		}
		whole := documents{"/apis": groups}
		if seed%5 > 0 {
			whole["/api"] = apidiscoveryv2.APIGroupDiscoveryList{Items: []apidiscoveryv2.APIGroupDiscovery{randomGroup(random, "", "v1")}}
		}
		for form, served := range []documents{whole, whole.apart(random)} {
			server := httptest.NewServer(served)
			config := &rest.Config{Host: server.URL, QPS: -1}
			client, err := NewClient(config)
			if err != nil {
				t.Fatal(err)
			}
			got, err := client.Discover(t.Context())
			if diff := gocmp.Diff(byClientGo(t, config), got, inAnyOrder); err != nil || diff != "" {
				t.Errorf("seed %d, form %d: %v\n%s", seed, form, err, diff)
			}
			server.Close()
		}
	}
}
