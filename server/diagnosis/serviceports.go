package diagnosis

import (
	"cmp"
	"slices"
	"strings"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/builtin"
	"github.com/vitals/vitals/internal/text"
)

// A servicePort's target is a number or a name.
type servicePort struct{ name, port, target, protocol string }

func servicePortsOf(service *assess.Object) (ports []servicePort) {
	for _, port := range service.Spec.Get("ports").ForEach {
		number := port.Get("port").String()
		ports = append(ports, servicePort{port.Get("name").Str, number, cmp.Or(port.Get("targetPort").String(), number), cmp.Or(port.Get("protocol").Str, "TCP")})
	}
	return ports
}

func (p servicePort) field(name string) string {
	return "spec.ports[" + cmp.Or(p.name, p.port) + "]." + name
}

func (p servicePort) targets(declared containerPort) bool {
	return p.target == declared.number || p.target == declared.name
}

func (p servicePort) reaches(declared containerPort) bool {
	return p.targets(declared) && p.protocol == declared.protocol
}

// listServicePorts is as in "port 80 (http), 443".
func listServicePorts(service *assess.Object) string {
	var words []string
	for _, port := range servicePortsOf(service) {
		words = append(words, containerPort{port.name, port.port, port.protocol}.String())
	}
	if len(words) == 0 {
		return "no port"
	}
	return "port " + strings.Join(words, ", ")
}

// sidePortWords are in the names of ports that a pod may declare while it leaves out its main one.
var sidePortWords = []string{"metric", "prom", "monitor", "stat", "health", "probe", "admin", "debug", "pprof", "jmx"}

// checkTargetPorts compares a Service's ports with those that one of its pods declares. A pod may
// listen on a port that it does not declare, so a number is wrong only where all signs agree.
func (q *inquiry) checkTargetPorts(service, pod *assess.Object, containers []container) {
	ports, declared := servicePortsOf(service), portsOf(containers...)
	works := func(port servicePort) bool { return slices.ContainsFunc(declared, port.reaches) }
	for _, port := range ports {
		if works(port) {
			continue
		}
		noneWorks := !slices.ContainsFunc(ports, works)
		unused := slices.DeleteFunc(slices.Clone(declared), func(d containerPort) bool {
			return slices.ContainsFunc(ports, func(p servicePort) bool { return p.reaches(d) })
		})
		other := slices.IndexFunc(unused, port.targets)
		var wrong bool
		switch {
		case !isPortNumber(port.target): // Kubernetes itself looks a name up, so the verdict knows
			wrong = q.isUnwell(service.Ref()) && (noneWorks || q.Graph.Relative(service.Ref()).Reason == builtin.ReasonTargetPortNotFound)
		case service.Spec.Get("clusterIP").Str == "None": // its clients go straight to the pods
		case other >= 0:
			wrong = noneWorks || isProbed(containers, port.target)
		case slices.ContainsFunc(declared, port.targets), !allDeclarePorts(containers), mentionsPort(pod, containers, port.target):
		default:
			wrong = slices.ContainsFunc(unused, func(d containerPort) bool {
				return d.name != "" && d.name == port.name || noneWorks && !hasAny(d.name, sidePortWords...) && !q.isForAnotherService(d, service, pod)
			})
		}
		if !wrong || q.anyPodDeclares(service, port) {
			continue
		}
		whose := titleOf(q.editable(pod).Ref())
		if other >= 0 {
			q.report(service.Ref(), port.field("protocol"), "Port %s of Service %s has the protocol %s, but %s declares its target, containerPort %s, with the protocol %s",
				port.port, service.Name, port.protocol, whose, unused[other].number, unused[other].protocol)
		} else {
			q.report(service.Ref(), port.field("targetPort"), "Port %s of Service %s has the targetPort %s, which no pod declares: %s has %s",
				port.port, service.Name, port.target, whose, declaredPorts(containers...))
		}
	}
}

// allDeclarePorts is false of a pod in which a container may be the server, and says nothing of its ports.
func allDeclarePorts(containers []container) bool {
	return !slices.ContainsFunc(containers, func(c container) bool { return !c.init && len(portsOf(c)) == 0 })
}

func isProbed(containers []container, port string) bool {
	return slices.ContainsFunc(containers, func(c container) bool {
		return slices.ContainsFunc(probesOf(c), func(p probe) bool { return p.port == port })
	})
}

// portMention finds numbers, with the host that may come before one.
var portMention = text.LazyRegexp(`(?:([a-z][-.\w]*):)?\b(\d+)\b`)

// mentionsPort reports whether a pod's probes, arguments, env or annotations suggest that it listens on a port.
func mentionsPort(pod *assess.Object, containers []container, port string) bool {
	settings := pod.Metadata.Get("annotations.@values").Array()
	for _, c := range containers {
		settings = slices.Concat(settings, c.spec.Get("command").Array(), c.spec.Get("args").Array(), c.spec.Get("env.#.value").Array())
	}
	for _, setting := range settings {
		if !strings.Contains(setting.Str, port) {
			continue
		}
		for _, mention := range portMention().FindAllStringSubmatch(setting.Str, -1) {
			if mention[2] == port && (mention[1] == "" || mention[1] == "localhost") {
				return true
			}
		}
	}
	return isProbed(containers, port) || slices.ContainsFunc(containers, func(c container) bool { return isRedacted(listenPortOf(c).Get("value").Str) })
}

// isForAnotherService is true of a port that another Service serves, where this one is an extra, as for metrics.
func (q *inquiry) isForAnotherService(declared containerPort, service, pod *assess.Object) bool {
	if service.Name == q.editable(pod).Name {
		return false
	}
	own := servicePortsOf(service)
	for _, name := range q.Graph.ServicesOf(pod.Namespace, pod.Name) {
		other := q.object(assess.Ref{Kind: "Service", Namespace: pod.Namespace, Name: name})
		if other != nil && slices.ContainsFunc(servicePortsOf(other), func(p servicePort) bool {
			return p.reaches(declared) && !slices.ContainsFunc(own, func(twin servicePort) bool { return twin.port == p.port })
		}) {
			return true
		}
	}
	return false
}

// anyPodDeclares looks through the rest of what a Service selects, as far as its workloads and a few of its pods.
func (q *inquiry) anyPodDeclares(service *assess.Object, port servicePort) bool {
	const enough = 20
	refs, pods := q.Graph.Edges(service.Ref()).Selected, q.Graph.PodsOf(service.Namespace, service.Name)
	slices.Sort(pods)
	for _, name := range pods[:min(len(pods), enough)] {
		refs = append(refs, assess.Ref{Kind: "Pod", Namespace: service.Namespace, Name: name})
	}
	return slices.ContainsFunc(refs, func(ref assess.Ref) bool {
		return slices.ContainsFunc(portsOf(declaredContainers(q.object(ref))...), port.reaches)
	})
}
