package diagnosis

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
)

const (
	fluxKustomizeGroup = "kustomize.toolkit.fluxcd.io"
	fluxHelmGroup      = "helm.toolkit.fluxcd.io"
	fluxSourceGroup    = "source.toolkit.fluxcd.io"
	argoGroup          = "argoproj.io"
	helmGroup          = "helm.sh"
)

// argoNamespaces are where Argo CD is usually installed. An object does not name that namespace.
var argoNamespaces = []string{"argocd", "argo-cd", "openshift-gitops", "argo"}

func findManager(_ context.Context, q *inquiry) { q.ManagedBy = q.managerOf(q.target) }

// topOwnerOf gives the highest of an object and its owners that the caller sees.
func (q *inquiry) topOwnerOf(obj *assess.Object) *assess.Object {
	for _, ref := range q.Graph.Edges(obj.Ref()).Owners {
		if owner := q.object(ref); owner != nil && q.sees(ref.Namespace) {
			obj = owner
		}
	}
	return obj
}

// managerOf gives what applies an object or its top owner, or nil.
func (q *inquiry) managerOf(obj *assess.Object) *client.Manager {
	obj = q.topOwnerOf(obj)
	labelled := func(group, kind string) assess.Ref {
		return assess.Ref{Group: group, Kind: kind, Namespace: obj.Label(group + "/namespace"), Name: obj.Label(group + "/name")}
	}
	release := assess.Ref{Group: helmGroup, Kind: "Release", Namespace: obj.Annotation("meta.helm.sh/release-namespace"), Name: obj.Annotation("meta.helm.sh/release-name")}
	for _, ref := range []assess.Ref{labelled(fluxHelmGroup, "HelmRelease"), labelled(fluxKustomizeGroup, "Kustomization"), q.applicationOf(obj), release} {
		if ref.Name == "" {
			continue
		}
		manager := &client.Manager{Ref: assess.Ref{Group: ref.Group, Kind: ref.Kind, Namespace: clean(ref.Namespace), Name: clean(ref.Name)}}
		if ref == release {
			manager.Source = clean(obj.Label("helm.sh/chart"))
		} else if found := q.object(ref); found != nil && q.sees(ref.Namespace) {
			manager.Source = clean(q.sourceOf(found))
		}
		return manager
	}
	return nil
}

// applicationOf names the Argo CD Application that tracks an object. Its namespace is empty if it is unknown, or not for the caller to learn.
func (q *inquiry) applicationOf(obj *assess.Object) assess.Ref {
	name, tracked, _ := strings.Cut(obj.Annotation("argocd.argoproj.io/tracking-id"), ":")
	kind, place, _ := strings.Cut(tracked, ":")
	namespace, objectName, _ := strings.Cut(place, "/")
	// An id that names another object was copied from it. A cluster-scoped object's has the Application's destination.
	certain := kind == obj.Group+"/"+obj.Kind && objectName == obj.Name && (namespace == obj.Namespace || obj.Namespace == "")
	if !certain { // charts set the second label too, so the Application must confirm that
		name = cmp.Or(obj.Label("argocd.argoproj.io/instance"), obj.Label("app.kubernetes.io/instance"))
		certain = tracked == "" && obj.Label("argocd.argoproj.io/instance") != ""
	}
	if name == "" {
		return assess.Ref{}
	}
	app, namespaces := assess.Ref{Group: argoGroup, Kind: "Application", Name: name}, append(slices.Clip(argoNamespaces), obj.Namespace)
	if namespace, name, qualified := strings.Cut(name, "_"); qualified {
		app.Namespace, app.Name, namespaces = namespace, name, []string{namespace}
	}
	for _, namespace := range namespaces {
		found := q.object(assess.Ref{Group: app.Group, Kind: app.Kind, Namespace: namespace, Name: app.Name})
		if found == nil || !certain && !listsResource(found, obj) {
			continue
		}
		if q.sees(namespace) {
			app.Namespace = namespace
		}
		return app
	}
	if certain {
		return app
	}
	return assess.Ref{}
}

func listsResource(application, obj *assess.Object) bool {
	return slices.ContainsFunc(application.Status.Get("resources").Array(), func(r gjson.Result) bool {
		return r.Get("name").Str == obj.Name && r.Get("kind").Str == obj.Kind && r.Get("group").Str == obj.Group && r.Get("namespace").Str == obj.Namespace
	})
}

// sourceOf is as in "https://example.com/fleet.git, path apps/shop".
func (q *inquiry) sourceOf(manager *assess.Object) string {
	spec := manager.Spec
	switch manager.Kind {
	case "Kustomization":
		return describeSource(q.fluxSourceURL(manager, spec.Get("sourceRef")), spec.Get("path").Str, "")
	case "HelmRelease":
		if chart := spec.Get("chart.spec"); chart.Exists() {
			return describeSource(q.fluxSourceURL(manager, chart.Get("sourceRef")), "", chart.Get("chart").Str)
		}
		return describeSource(q.fluxSourceURL(manager, spec.Get("chartRef")), "", "")
	}
	var all []string
	sources := spec.Get("sources").Array()
	if len(sources) == 0 {
		sources = spec.Get("source").Array()
	}
	for _, source := range sources {
		all = append(all, describeSource(source.Get("repoURL").Str, source.Get("path").Str, source.Get("chart").Str))
	}
	return strings.Join(all, "; ")
}

func (q *inquiry) fluxSourceURL(manager *assess.Object, sourceRef gjson.Result) string {
	ref := assess.Ref{Group: fluxSourceGroup, Kind: sourceRef.Get("kind").Str, Namespace: cmp.Or(sourceRef.Get("namespace").Str, manager.Namespace), Name: sourceRef.Get("name").Str}
	if source := q.object(ref); source != nil && q.sees(ref.Namespace) && source.Spec.Get("url").Str != "" {
		return source.Spec.Get("url").Str
	}
	if ref.Name == "" {
		return ""
	}
	return assess.NameOf(ref)
}

func describeSource(repository, path, chart string) string {
	source := withoutCredentials(repository)
	if chart != "" {
		source += ", chart " + chart
	} else if path != "" {
		source += ", path " + path
	}
	return strings.TrimPrefix(source, ", ")
}

// withoutCredentials drops an address's user, who may be a token, and its query. It takes Git's "user@host:path" too, which is no URL.
func withoutCredentials(address string) string {
	scheme := ""
	if i := strings.Index(address, "://"); i >= 0 {
		scheme, address = address[:i+len("://")], address[i+len("://"):]
	}
	address, _, _ = strings.Cut(address[strings.LastIndex(address, "@")+1:], "?")
	return scheme + address
}
