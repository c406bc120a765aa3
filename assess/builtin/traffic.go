package builtin

import (
	"cmp"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/assess"
)

// IsWorkload reports whether an object's whole job is to keep copies of a pod running.
func IsWorkload(obj *assess.Object) bool {
	if kind := Lookup(obj.Group, obj.Kind); kind.Roles != 0 {
		return kind.Is(Workload)
	}
	if assess.GroupKind(obj.Group, obj.Kind) == kindRollout { // which may borrow its template
		return true
	}
	return obj.Spec.Get("selector").Exists() && obj.Spec.Get("template.spec.containers").Exists()
}

// Backends names the Services to which an Ingress or a route can send traffic: those that exist and
// have the port. A route that nothing has accepted has none.
func Backends(obj *assess.Object, env assess.Env) (services []string) {
	if !isIngress(obj.Ref()) && !isAccepted(obj) {
		return nil
	}
	o := newObject(obj, env)
	for _, b := range backendsOf(obj) {
		service, presence := env.Object(o.sibling("", kindService, b.service))
		if presence == assess.Present && hasPort(o, service, b.port) && !slices.Contains(services, b.service) {
			services = append(services, b.service)
		}
	}
	return services
}

// A BrokenBackend is a Service that an Ingress or a route names, and that is not there or lacks the port.
type BrokenBackend struct{ Service, Port string }

// BrokenBackends gives those of an Ingress or a route.
func BrokenBackends(obj *assess.Object, env assess.Env) (broken []BrokenBackend) {
	o := newObject(obj, env)
	for _, b := range backendsOf(obj) {
		service, presence := env.Object(o.sibling("", kindService, b.service))
		if presence == assess.Absent || presence == assess.Present && !hasPort(o, service, b.port) {
			broken = append(broken, BrokenBackend{b.service, b.port})
		}
	}
	return broken
}

// NamedServices gives the Services that an Ingress, a route, a webhook or an APIService sends traffic to.
func NamedServices(obj *assess.Object) (services []assess.Ref) {
	for _, target := range targetsOf(obj) {
		if target.service.Name != "" && !slices.Contains(services, target.service) {
			services = append(services, target.service)
		}
	}
	return services
}

type servicePort struct {
	service assess.Ref
	port    string
}

func targetsOf(frontend *assess.Object) (targets []servicePort) {
	var refs []gjson.Result
	switch {
	case frontend.Namespace != "": // which may name no other namespace's
		for _, b := range backendsOf(frontend) {
			targets = append(targets, servicePort{assess.Ref{Kind: kindService, Namespace: frontend.Namespace, Name: b.service}, b.port})
		}
	case frontend.Group == admissionGroup:
		refs = gjson.Get(frontend.JSON(), "webhooks.#.clientConfig.service").Array()
	case assess.GroupKind(frontend.Group, frontend.Kind) == kindAPIService:
		refs = frontend.Spec.Get("service").Array()
	}
	for _, ref := range refs {
		service := assess.Ref{Kind: kindService, Namespace: ref.Get("namespace").Str, Name: ref.Get("name").Str}
		targets = append(targets, servicePort{service, cmp.Or(ref.Get("port").String(), "443")})
	}
	return targets
}

// isAccepted reports whether a Gateway or an OpenShift router has taken a route on, in any generation.
func isAccepted(route *assess.Object) bool {
	return slices.ContainsFunc(append(route.Status.Get("parents").Array(), route.Status.Get("ingress").Array()...), func(parent gjson.Result) bool {
		_, accepted := assess.ReadConditions(parent.Get("conditions")).FirstTrue("Accepted", "Admitted")
		return accepted
	})
}
