package cluster

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/fields"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/builtin"
	"github.com/vitals/vitals/customizations"
	"github.com/vitals/vitals/server/kube"
)

// readTimeout bounds each request that a diagnosis makes, so that a slow API server costs only a part of it.
const readTimeout = 3 * time.Second

// Get gives an object from the graph, or else from the API server if it is of a kind that is read on request.
func (c *Cluster) Get(ctx context.Context, ref assess.Ref) (*assess.Object, assess.Presence) {
	obj, presence := c.Graph.Find(ref)
	client, collection, found := c.onRequest(ref.Group, ref.Kind, ref.Namespace)
	if presence != assess.Unverified || !found || ref.Name == "" {
		return obj, presence
	}
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	// A list of one needs no other right than the lists that Vitals makes anyway.
	collection.FieldSelector = fields.OneTermEqualSelector("metadata.name", ref.Name).String()
	switch err := client.List(ctx, collection, kube.OnChange(func(found *assess.Object) { obj = found })); {
	case err != nil:
		return nil, assess.Unverified
	case obj == nil:
		return nil, assess.Absent
	}
	return obj, assess.Present
}

// List is [Cluster.Get] for a kind's objects in a namespace, by name. complete says that none is left out.
func (c *Cluster) List(ctx context.Context, group, kind, namespace string) (objects iter.Seq[*assess.Object], complete bool) {
	objects, complete = c.Graph.List(group, kind, namespace)
	client, collection, found := c.onRequest(group, kind, namespace)
	if complete || !found {
		return objects, complete
	}
	read := func() ([]*assess.Object, error) {
		ctx, cancel := context.WithTimeout(ctx, readTimeout)
		defer cancel()
		var all []*assess.Object
		err := client.List(ctx, collection, kube.OnChange(func(obj *assess.Object) {
			if obj != nil {
				all = append(all, obj)
			}
		}))
		slices.SortFunc(all, func(a, b *assess.Object) int { return cmp.Compare(a.Name, b.Name) })
		return all, err
	}
	if c.options.Once { // one report diagnoses many incidents, and needs the Nodes only once
		shared, _ := c.listed.LoadOrStore(collection, sync.OnceValues(read))
		read = shared.(func() ([]*assess.Object, error))
	}
	all, err := read()
	if err != nil {
		return objects, false
	}
	return slices.Values(all), true
}

// onRequest says how to read a kind that the graph lacks: one that is never watched, or any of
// Kubernetes' own for a command that reads only some namespaces. A ConfigMap's contents are not read.
func (c *Cluster) onRequest(group, kind, namespace string) (*kube.Client, kube.Collection, bool) {
	row, client, selection := builtin.Lookup(group, kind), c.client.Load(), c.options.Selection
	allowed := row.Watch == builtin.NotWatched || row.Watch == builtin.Watched && selection.focused
	found := client != nil && row.Kind != "" && allowed && row.Namespaced == (namespace != "") && selection.HasKind(customizations.Kind{Group: group, Kind: kind})
	return client, kube.Collection{Group: group, Version: row.Version, Resource: row.Resource, Kind: kind, Namespace: namespace}, found
}
