package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/builtin"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/inspect"
	"github.com/vitals/vitals/internal/order"
	"github.com/vitals/vitals/internal/text"
)

// A place is an object's full name.
type place struct {
	inspect.Name
	cluster string
	// unseen says that a search did not find it, so that the rest is by default.
	unseen bool
	// namesakes are the objects of other kinds that have its name.
	namesakes []inspect.Name
}

// nameOf reads a name, and keeps it to the server's namespace.
func (s *server) nameOf(a arguments, typed string) (name inspect.Name, err error) {
	if name, err = a.name(typed); err == nil {
		name.Namespace, err = s.namespace(name.Namespace)
	}
	return name, err
}

// locate fills in the kind, namespace and cluster that a call has left out, if only one namespace fits. Of several
// objects there, such as a Deployment and its Service, it takes the worst. A search
// that finds none is no proof: the object may be yet to come, or one that the user may get and not list.
func (s *server) locate(ctx context.Context, cluster string, name inspect.Name) (place, error) {
	found, err := s.search(ctx, cluster, name)
	switch {
	case len(found) == 0 && name.Kind == "":
		return place{}, cmp.Or(err, notFound(name))
	case len(found) == 0:
		name.Namespace = cmp.Or(name.Namespace, s.DefaultNamespace)
		return place{Name: name, cluster: ownCluster(cluster), unseen: err == nil}, nil
	}
	isWorkload := func(v client.Verdict) bool { return builtin.Lookup(v.Group, v.Kind).Is(builtin.Workload) }
	worst := slices.MinFunc(found, func(x, y client.Verdict) int {
		return cmp.Or(cmp.Compare(y.Status.Rank(), x.Status.Rank()), order.TrueFirst(isWorkload(x), isWorkload(y)))
	})
	isElsewhere := func(v client.Verdict) bool { return v.Cluster != worst.Cluster || v.Namespace != worst.Namespace }
	if slices.ContainsFunc(found, isElsewhere) {
		return place{}, ambiguous(found)
	}
	fullName := func(v client.Verdict) inspect.Name {
		return inspect.Name{Kind: v.Kind + "." + v.Group, Namespace: v.Namespace, Name: v.Name}
	}
	at := place{Name: fullName(worst), cluster: ownCluster(worst.Cluster)}
	for _, v := range found {
		if v.Ref != worst.Ref {
			at.namesakes = append(at.namesakes, fullName(v))
		}
	}
	return at, nil
}

func (s *server) search(ctx context.Context, cluster string, name inspect.Name) ([]client.Verdict, error) {
	source, err := s.source(cluster, false)
	if err != nil {
		return nil, err
	}
	var kinds []inspect.Kind
	if name.Kind != "" {
		if kinds, err = source.Resolve(ctx, name.Kind); err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(kinds, isNamespaced) {
			name.Namespace = ""
		}
	}
	view, err := look(ctx, source, scopeOf(name.Namespace))
	if err != nil {
		return nil, err
	}
	return inspect.Find(ctx, view, kinds, name.Name)
}

func isNamespaced(kind inspect.Kind) bool { return kind.Namespaced }

func ambiguous(found []client.Verdict) error {
	var names []string
	for _, v := range found[:min(len(found), 2*mostBeside)] {
		name := assess.NameOf(v.Ref)
		if v.Cluster != "" {
			name += " in the cluster " + v.Cluster
		}
		names = append(names, name)
	}
	return fmt.Errorf("several objects have that name: %s; give the kind, namespace or cluster of one", text.Some(names, len(found)))
}

func notFound(name inspect.Name) error {
	where := "in the namespaces that could be read"
	if name.Namespace != "" {
		where = "in the namespace " + name.Namespace
	}
	return fmt.Errorf("found no %s named %s %s; call find_objects with a part of the name to learn its kind, namespace and full name",
		cmp.Or(name.Kind, "object"), name.Name, where)
}

// look adds to a refusal what the caller can do about it.
func look(ctx context.Context, source inspect.Source, scope inspect.Scope) (inspect.View, error) {
	view, err := source.Look(ctx, scope)
	if scope.All && errors.Is(err, inspect.ErrNoKind) {
		err = fmt.Errorf("%w; the user may have rights in some namespace, so ask which, and give it as namespace", err)
	}
	return view, err
}

func timeOf(view inspect.View) time.Time { return view.Now().UTC().Truncate(time.Second) }
