package wait

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/builtin"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/inspect"
	"github.com/vitals/vitals/server/kube"
)

// targets gives the objects that are waited for just now.
func (r *run) targets(ctx context.Context, view inspect.View) ([]client.Resource, error) {
	if r.Selector == nil {
		return resourcesOf(ctx, view, r.scope.Named)
	}
	list, err := view.Resources(ctx, inspect.Filter{Kinds: r.kinds, Selector: r.Selector})
	if err != nil {
		return nil, err
	}
	var refs []assess.Ref
	for _, v := range list.Items {
		refs = append(refs, v.Ref)
	}
	return answerable(ctx, view, refs)
}

// answerable turns what a selector matches into the objects that answer for it. Waiting for pods would
// pass on those of the previous rollout, and fail for one that was evicted long ago.
func answerable(ctx context.Context, view inspect.View, refs []assess.Ref) (targets []client.Resource, err error) {
	seen := map[assess.Ref]bool{}
	for _, ref := range refs {
		seen[ref] = true
	}
	for len(refs) > 0 {
		resources, err := resourcesOf(ctx, view, refs)
		if err != nil {
			return nil, err
		}
		refs = nil
		for _, resource := range resources {
			switch owner := resource.Owner; {
			case owner == nil || owner.Namespace != resource.Namespace:
				targets = append(targets, resource)
			case standsForOwner(resource.Ref) && !seen[*owner]:
				seen[*owner], refs = true, append(refs, *owner)
			case !standsForOwner(resource.Ref) && (!seen[*owner] || kube.IsStandardGroup(resource.Group)):
				targets = append(targets, resource) // an operator may say that all is well while its Deployment rolls out
			}
		}
	}
	// What was listed a moment ago may be gone, and is then no longer selected.
	return slices.DeleteFunc(targets, func(r client.Resource) bool { return r.Status == assess.Missing && r.Rule == nil }), nil
}

func resourcesOf(ctx context.Context, view inspect.View, refs []assess.Ref) ([]client.Resource, error) {
	const parallel = 8
	resources := make([]client.Resource, len(refs))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallel)
	for i, ref := range refs {
		group.Go(func() (err error) {
			if err = ctx.Err(); err == nil {
				resources[i], err = view.Resource(ctx, ref)
			}
			return err
		})
	}
	return resources, group.Wait()
}

// standsForOwner is true of the kinds that come and go with their owner's revisions and runs.
func standsForOwner(ref assess.Ref) bool {
	return builtin.Lookup(ref.Group, ref.Kind).Is(builtin.Transient)
}
