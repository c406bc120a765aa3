package diagnosis

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/builtin"
	"github.com/vitals/vitals/server/graph"
)

// graphObjects lets a check read objects outside an assessment.
type graphObjects struct {
	assess.Unrelated
	graph *graph.Graph
}

func (g graphObjects) Object(ref assess.Ref) (*assess.Object, assess.Presence) {
	return g.graph.Find(ref)
}

// findBrokenBackends is for an Ingress or a route that names a Service or a port that is not there.
func findBrokenBackends(_ context.Context, q *inquiry) {
	route := q.cause
	if len(builtin.NamedServices(q.target)) > 0 {
		route = q.target
	}
	if !q.isUnwell(route.Ref()) {
		return
	}
	for _, b := range builtin.BrokenBackends(route, assess.Env{Related: graphObjects{graph: q.Graph}}) {
		ref := assess.Ref{Kind: "Service", Namespace: route.Namespace, Name: b.Service}
		field := pathWhere(route.Spec, "spec", func(_ string, backend gjson.Result) bool {
			port := cmp.Or(backend.Get("port.number").String(), backend.Get("port.name").Str, backend.Get("port").String(), backend.Get("servicePort").String())
			return cmp.Or(backend.Get("name").Str, backend.Get("serviceName").Str) == b.Service && port == b.Port
		})
		if service := q.object(ref); service != nil {
			q.report(route.Ref(), field, "%s sends traffic to port %s of Service %s, which has only %s", titleOf(route.Ref()), b.Port, b.Service, listServicePorts(service))
			continue
		}
		q.report(route.Ref(), field, "%s sends traffic to Service %s, which does not exist in namespace %s%s", titleOf(route.Ref()), b.Service, ref.Namespace, q.butThereIs(ref))
		q.suggest("See which Services exist", "kubectl", "get", "services", "-n", ref.Namespace)
	}
}

// butThereIs ends a sentence about a missing object with the one that was probably meant, if there is one.
func (q *inquiry) butThereIs(missing assess.Ref) string {
	if near := q.nearName(missing); near != "" {
		return "; there is a " + missing.Kind + " " + near
	}
	return ""
}

// nearName gives that of an object which differs from a missing one by a typo, or else by what is added to either end. It may be "".
func (q *inquiry) nearName(missing assess.Ref) string {
	names := q.Graph.Names(missing.Group, missing.Kind, missing.Namespace)
	if i := slices.IndexFunc(names, func(name string) bool { return builtin.IsTypo(missing.Name, name) }); i >= 0 {
		return names[i]
	}
	extends := func(long, short string) bool {
		return strings.HasPrefix(long, short+"-") || strings.HasSuffix(long, "-"+short) || len(short) > 3 && strings.HasPrefix(long, short)
	}
	names = slices.DeleteFunc(names, func(name string) bool { return !extends(name, missing.Name) && !extends(missing.Name, name) })
	if len(names) == 0 {
		return ""
	}
	gap := func(name string) int { return max(len(name)-len(missing.Name), len(missing.Name)-len(name)) }
	return slices.MinFunc(names, func(a, b string) int { return cmp.Compare(gap(a), gap(b)) })
}
