package inspect

import (
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/server/cluster"
	"github.com/vitals/vitals/server/cluster/watch"
)

// Source implements [Session].
func (r *Resident) Source(cluster string, verify bool) (Source, error) {
	q := &question{Resident: r, to: len(r.blank.configs), verify: verify}
	var names []string
	for _, config := range r.blank.configs {
		names = append(names, config.Name)
	}
	switch i := slices.Index(names, cluster); {
	case i >= 0:
		q.from, q.to = i, i+1
	case cluster == "", len(names) == 1 && (cluster == client.OwnCluster || cluster == r.blank.configs[0].Context):
	case len(names) == 1:
		return nil, refuse("there is no cluster named %q: only one is read, and it needs no name", cluster)
	default:
		return nil, refuse("name one of the clusters %s", strings.Join(names, ", "))
	}
	return q, nil
}

// A question asks a Resident about the clusters from one index to another.
type question struct {
	*Resident
	from, to int
	verify   bool
	// server asks the reading in asked. It lasts from view to view, since it has the baselines.
	server *Server
	asked  *reading
}

// part gives a copy of l that has only the question's clusters.
func (q *question) part(l Local) *Local {
	l.configs = l.configs[q.from:q.to]
	if l.lookups != nil {
		l.lookups = l.lookups[q.from:q.to]
	}
	if l.clusters != nil {
		l.clusters = l.clusters[q.from:q.to]
	}
	return &l
}

// resident gives the question's part of the current reading.
func (q *question) resident(ctx context.Context) (*Local, error) {
	now, err := q.settled(ctx)
	if err != nil {
		return nil, err
	}
	l := q.part(*now.Local)
	if q.asked != now {
		q.asked, q.server = now, &Server{api: now.server.api}
		if len(l.lookups) == 1 {
			q.server.Cluster, q.server.Verify = l.lookups[0].anew(), q.verify
			q.server.AskAbout(l.configs[0].Name)
		}
	}
	l.server = q.server
	return l, nil
}

// reader gives the Local that can answer for a scope. If that is not the resident one, it has yet to start.
func (q *question) reader(ctx context.Context, scope Scope) (l *Local, err error) {
	l, err = q.resident(ctx)
	if err == nil && q.turn != nil && l.followingPods(scope) < len(l.configs) {
		if err = q.refocus(ctx, scope.Namespaces); err == nil {
			l, err = q.resident(ctx)
		}
	}
	if err != nil || l.followingPods(scope) > 0 && l.followsNamed(scope) {
		return l, err
	}
	aside := q.part(*q.blank)
	if aside.aside = true; scope.All {
		aside.focus = l.focus
	}
	return aside, nil
}

// followingPods counts the clusters that have a watch on all the pods of a scope.
func (l *Local) followingPods(scope Scope) (clusters int) {
	for _, config := range l.configs {
		namespaces := scope.Namespaces
		if scope.All {
			if namespaces = l.focus[config.Name]; namespaces == nil {
				namespaces = []string{""}
			}
		}
		if !slices.ContainsFunc(namespaces, func(name string) bool { return !l.follows(config, assess.Ref{Kind: "Pod", Namespace: name}) }) {
			clusters++
		}
	}
	return clusters
}

// followsNamed reports whether the objects that a scope names, which are in one cluster, are all watched.
func (l *Local) followsNamed(scope Scope) bool {
	return !slices.ContainsFunc(slices.Concat(scope.Named, scope.Applied), func(ref assess.Ref) bool {
		return !cluster.HasNoHealth(ref) && !l.follows(l.configs[0], ref)
	})
}

// follows is true for files and for a cluster that is out of reach too, since reading anew would tell no more.
func (l *Local) follows(config cluster.Config, ref assess.Ref) bool {
	board := l.options.Store.Watches
	if config.REST == nil || board.Connection(config.Name).State != watch.OK {
		return true
	}
	w, watched := board.Of(config.Name, ref.Group, ref.Kind, ref.Namespace)
	return watched && !w.Singles && w.State != watch.Forbidden && w.State != watch.Omitted
}

// Resolve implements [Source].
func (q *question) Resolve(ctx context.Context, name string) ([]Kind, error) {
	if q.blank.lookups != nil {
		return q.part(*q.blank).Resolve(ctx, name)
	}
	files, err := q.resident(ctx)
	if err != nil {
		return nil, err
	}
	return files.server.Resolve(ctx, name)
}

// Look implements [Source]. The view lasts until ctx ends.
func (q *question) Look(ctx context.Context, scope Scope) (View, error) {
	l, err := q.reader(ctx, scope)
	if err != nil {
		return nil, err
	}
	if l.aside {
		l.options.Once = true
		return l.Look(ctx, scope)
	}
	return l.present(ctx, scope)
}

// Follow implements [Source].
func (q *question) Follow(ctx context.Context, scope Scope) iter.Seq2[View, error] {
	return func(yield func(View, error) bool) {
		position := func() any { return q.current.Load().options.Store.Position() }
		if _, err := q.settled(ctx); err != nil {
			return
		}
		for range refreshes(ctx, position) {
			var view View
			l, err := q.reader(ctx, scope)
			if err == nil && l.aside {
				l.Follow(ctx, scope)(yield)
				return
			}
			if err == nil {
				view, err = l.present(ctx, scope)
			}
			if ctx.Err() != nil || !yield(view, err) {
				return
			}
		}
	}
}
