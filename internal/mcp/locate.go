package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/inspect"
	"github.com/vitals/vitals/internal/text"
)

// A place is an object's full name.
type place struct {
	inspect.Name
	cluster string
	// unseen says that a search did not find it, so that the rest is by default.
	unseen bool
}

// nameOf reads a name, and keeps it to the server's namespace.
func (s *server) nameOf(a arguments, typed string) (name inspect.Name, err error) {
	if name, err = a.name(typed); err == nil {
		name.Namespace, err = s.namespace(name.Namespace)
	}
	return name, err
}

// locate fills in the kind, namespace and cluster that a call has left out, if only one object fits. A search
// that finds none is no proof: the object may be yet to come, or one that the user may get and not list.
func (s *server) locate(ctx context.Context, cluster string, name inspect.Name) (place, error) {
	found, err := s.search(ctx, cluster, name)
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		var names []string
		for _, p := range found[:min(len(found), 2*mostBeside)] {
			names = append(names, p.String())
		}
		return place{}, fmt.Errorf("several objects have that name: %s; give the kind, namespace or cluster of one", text.Some(names, len(found)))
	case name.Kind == "":
		return place{}, cmp.Or(err, notFound(name))
	}
	name.Namespace = cmp.Or(name.Namespace, s.DefaultNamespace)
	return place{name, ownCluster(cluster), err == nil}, nil
}

func (s *server) search(ctx context.Context, cluster string, name inspect.Name) (found []place, err error) {
	source, err := s.source(cluster, false)
	if err != nil {
		return nil, err
	}
	var kinds []inspect.Kind
	if name.Kind != "" {
		if kinds, err = source.Resolve(ctx, name.Kind); err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(kinds, func(k inspect.Kind) bool { return k.Namespaced }) {
			name.Namespace = ""
		}
	}
	view, err := look(ctx, source, scopeOf(name.Namespace))
	if err != nil {
		return nil, err
	}
	verdicts, err := inspect.Find(ctx, view, kinds, name.Name)
	for _, v := range verdicts {
		found = append(found, place{Name: inspect.Name{Kind: v.Kind + "." + v.Group, Namespace: v.Namespace, Name: v.Name}, cluster: ownCluster(v.Cluster)})
	}
	return found, err
}

func (p place) String() string {
	kind, _, _ := strings.Cut(p.Kind, ".")
	name := assess.NameOf(assess.Ref{Kind: kind, Namespace: p.Namespace, Name: p.Name.Name})
	if p.cluster != client.OwnCluster {
		name += " in the cluster " + p.cluster
	}
	return name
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
