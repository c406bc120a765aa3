package cluster

import (
	"fmt"
	"log/slog"
	"maps"
	"regexp"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/builtin"
	"github.com/vitals/vitals/customizations"
	"github.com/vitals/vitals/server/cluster/watch"
	"github.com/vitals/vitals/server/kube"
)

var (
	secretKind = customizations.Kind{Kind: "Secret"}
	exactName  = regexp.MustCompile(`^[-.a-z0-9]+/[-A-Za-z0-9]+$`)
)

// Selection narrows what is served. The zero value is everything but Secrets.
type Selection struct {
	namespaces       []string
	include, exclude []func(customizations.Kind) bool
	// named holds each group/Kind and group/resource that the administrator spelled out.
	named map[string]bool
	// focused is set by [Selection.Focus], and objects by [Selection.With].
	focused bool
	objects []assess.Ref
}

// NewSelection takes namespace names, and globs over kinds as in a rule's key.
func NewSelection(namespaces, include, exclude []string) (Selection, error) {
	for _, name := range namespaces {
		if len(validation.IsDNS1123Label(name)) > 0 {
			return Selection{}, fmt.Errorf("%q is not the name of a namespace", name)
		}
	}
	s := Selection{namespaces: slices.Compact(slices.Sorted(slices.Values(namespaces))), named: map[string]bool{}}
	for _, key := range include {
		s.named[key] = true
	}
	var err error
	if s.include, err = matchers(include); err == nil {
		s.exclude, err = matchers(exclude)
	}
	return s, err
}

// OptIn brings back kinds that are left out by default, each given as group/Kind or group/resource.
func (s Selection) OptIn(names []string) (Selection, error) {
	named := map[string]bool{}
	maps.Copy(named, s.named)
	for _, name := range names {
		if !exactName.MatchString(name) {
			return s, fmt.Errorf("--opt-in takes group/Kind or group/resource with no wildcard, such as velero.io/DownloadRequest, not %q", name)
		}
		named[name] = true
	}
	s.named = named
	return s, nil
}

// Focus selects some namespaces, maybe none. Cluster-scoped kinds are then not listed. Only those Namespaces,
// and the objects that verdicts turn out to rest on, are fetched.
func (s Selection) Focus(namespaces []string) Selection {
	s.focused, s.namespaces = true, namespaces
	for _, namespace := range namespaces {
		s = s.With(assess.Ref{Kind: "Namespace", Name: namespace})
	}
	return s
}

// With adds objects that are to be read even if their kind is not listed.
func (s Selection) With(objects ...assess.Ref) Selection {
	s.objects = slices.Concat(s.objects, objects)
	return s
}

// objectsIn gives those objects of a watch that are wanted whether or not anything refers to them.
func (s Selection) objectsIn(w watch.Watch) []assess.Ref {
	return slices.DeleteFunc(slices.Clone(s.objects), func(ref assess.Ref) bool {
		return ref.Group != w.Group || ref.Kind != w.Kind || w.Namespace != "" && ref.Namespace != w.Namespace
	})
}

// kindsOfObjects leaves out those with no health, which are not worth a list.
func (s Selection) kindsOfObjects() (kinds []customizations.Kind) {
	for _, ref := range s.objects {
		if !HasNoHealth(ref) {
			kinds = append(kinds, customizations.Kind{Group: ref.Group, Kind: ref.Kind})
		}
	}
	return kinds
}

// HasNoHealth reports whether an object is of one of Kubernetes' own kinds that only hold data, such as ConfigMap and Role.
func HasNoHealth(ref assess.Ref) bool {
	kind := builtin.Lookup(ref.Group, ref.Kind)
	return kube.IsStandardGroup(ref.Group) && kind.Check == nil && !kind.Is(builtin.Workload)
}

func matchers(keys []string) ([]func(customizations.Kind) bool, error) {
	all := make([]func(customizations.Kind) bool, len(keys))
	for i, key := range keys {
		var err error
		if all[i], err = customizations.Matcher(key); err != nil {
			return nil, fmt.Errorf("%q: %w", key, err)
		}
		if why := customizations.NeverMatches(key); why != nil {
			slog.Warn("a glob can never match", "glob", key, "cause", why)
		}
	}
	return all, nil
}

// HasKind reports whether a kind is selected.
func (s Selection) HasKind(kind customizations.Kind) bool {
	matches := func(matcher func(customizations.Kind) bool) bool { return matcher(kind) }
	return kind != secretKind && !slices.ContainsFunc(s.exclude, matches) &&
		(len(s.include) == 0 || slices.ContainsFunc(s.include, matches))
}

// IsNarrowed reports whether any glob was given.
func (s Selection) IsNarrowed() bool { return len(s.include)+len(s.exclude) > 0 }

// hasNamespace leaves out cluster-scoped objects once any namespace is named.
func (s Selection) hasNamespace(namespace string) bool {
	return len(s.namespaces) == 0 || slices.Contains(s.namespaces, namespace)
}

// watchedNamespaces has one item for each watch that a kind needs; "" is the whole cluster.
func (s Selection) watchedNamespaces(namespaced bool) []string {
	switch {
	case s.focused && !namespaced, !s.focused && len(s.namespaces) == 0:
		return []string{""}
	case namespaced:
		return s.namespaces
	default:
		return nil
	}
}
