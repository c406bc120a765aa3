package cluster

import (
	"context"
	"maps"
	"slices"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/builtin"
	"github.com/vitals/vitals/internal/manifest"
	"github.com/vitals/vitals/server/kube"
)

// Writers says who has written a workload's template, or a ConfigMap's or a Secret's data, and when.
// It asks for metadata alone, and gives none if it is refused.
func (c *Cluster) Writers(ctx context.Context, ref assess.Ref) []manifest.Writer {
	if fromFiles := c.writers.Load(); fromFiles != nil {
		return (*fromFiles)[ref]
	}
	row := builtin.Lookup(ref.Group, ref.Kind)
	collection := kube.Collection{Group: ref.Group, Version: row.Version, Resource: row.Resource, Namespace: ref.Namespace}
	if w, watched := c.options.Store.Watches.Of(c.config.Name, ref.Group, ref.Kind, ref.Namespace); watched {
		collection.Version, collection.Resource = w.Version, w.Resource
	} else if assess.GroupKind(ref.Group, ref.Kind) == "Secret" {
		collection.Version, collection.Resource = "v1", "secrets"
	}
	client := c.client.Load()
	if client == nil || collection.Resource == "" {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	metadata, err := client.Metadata(ctx, collection, ref.Name)
	if err != nil {
		return nil
	}
	return manifest.WritersOf(metadata)
}

// publishWriters joins the files' writers. The later file's win, as its objects do.
func (f *fileSource) publishWriters() {
	all := map[assess.Ref][]manifest.Writer{}
	for _, path := range slices.Sorted(maps.Keys(f.files)) {
		maps.Copy(all, f.files[path].writers)
	}
	f.writers.Store(&all)
}
