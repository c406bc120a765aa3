package builtin

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/assess"
)

// ReasonTargetPortNotFound is that of a Service whose pods lack a port that it names.
const ReasonTargetPortNotFound = "TargetPortNotFound"

// namedPorts gives a Pod's, as [assess.Relative] has them.
func namedPorts(pod *object) string {
	var names []string
	for key, containers := range pod.Spec.ForEach {
		if key.Str != "containers" && key.Str != "initContainers" {
			continue
		}
		for _, container := range containers.ForEach {
			for _, port := range container.Get("ports").ForEach {
				if name := port.Get("name").Str; name != "" {
					names = append(names, portKey(name, port))
				}
			}
		}
	}
	return strings.Join(names, " ")
}

// portKey has the protocol, because a Service finds a port by both.
func portKey(name string, port gjson.Result) string {
	return name + "/" + cmp.Or(port.Get("protocol").Str, "TCP")
}

// unresolvedPorts judges a Service by its named target ports. One that no pod declares gets no endpoint.
func unresolvedPorts(o *object, pods, serving tallies) assess.Health {
	ports := o.Spec.Get("ports").Array()
	unresolved := slices.DeleteFunc(slices.Clone(ports), func(port gjson.Result) bool {
		target := port.Get("targetPort")
		return target.Type != gjson.String || target.Int() != 0 || target.Str == "" || len(declaring(serving, port)) > 0
	})
	if len(unresolved) == 0 {
		return assess.Health{}
	}
	routed := slices.IndexFunc(unresolved, func(port gjson.Result) bool { return isRouted(o, port) })
	port := unresolved[max(routed, 0)]
	health := o.missing(ReasonTargetPortNotFound, "No serving pod has a %s port named %s, the target of port %d",
		cmp.Or(port.Get("protocol").Str, "TCP"), port.Get("targetPort").Str, port.Get("port").Int())
	switch {
	case routed >= 0, len(unresolved) == len(ports) && !isHeadless(o):
		health.Severity = assess.Critical
	case isHeadless(o), port.Raw != ports[0].Raw && !isExposed(o):
		// A name in DNS needs no port. And after their main port, charts list those of features that are off.
		return assess.Health{Message: health.Message}
	}
	if cause, found := declaring(pods, port).trouble(0); found { // a rollout is bringing the port
		return withCause(health, cause)
	}
	if declared := serving[0].Ports; declared != "" {
		health.Message += ". They have " + strings.ReplaceAll(declared, " ", ", ")
	}
	return health
}

// declaring gives the pods that have a Service port's named target.
func declaring(pods tallies, port gjson.Result) tallies {
	key := portKey(port.Get("targetPort").Str, port)
	return pods.where(func(pod assess.Relative) bool { return slices.Contains(strings.Fields(pod.Ports), key) })
}

// isRouted reports whether one of a Service's frontends sends traffic to a port.
func isRouted(service *object, port gjson.Result) bool {
	return slices.ContainsFunc(service.env.Frontends(), func(ref assess.Ref) bool {
		frontend, presence := service.env.Object(ref)
		return presence == assess.Present && slices.ContainsFunc(targetsOf(frontend), func(target servicePort) bool {
			return target.service == service.Ref() && isPort(port, target.port)
		})
	})
}

// isPort reports whether a Service's port has a number or a name.
func isPort(listed gjson.Result, port string) bool {
	return listed.Get("port").String() == port || listed.Get("name").Str == port
}
