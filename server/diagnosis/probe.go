package diagnosis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/builtin"
	"github.com/vitals/vitals/internal/text"
)

const (
	protocolHTTP  = "HTTP"
	protocolHTTPS = "HTTPS"
	protocolGRPC  = "gRPC"
	protocolPlain = "no TLS"
)

// A probe is one of the kubelet's, with its failures.
type probe struct {
	container container
	// role is startup, liveness or readiness, and handler is httpGet, grpc, tcpSocket or exec.
	role, handler string
	spec          gjson.Result
	// protocol is "" for one that any server would pass, or that runs an unknown command.
	protocol string
	// port is a number, unless it is a name that the container does not declare. It is "" for an unknown command.
	port string
	// failures are its Events, newest first.
	failures []assess.Event
}

// grpcHealthProbe finds the port in a command that runs grpc_health_probe.
var grpcHealthProbe = text.LazyRegexp(`(?s)grpc.health.probe.*addr\W[^:]*:(\d+)`)

// probesOf gives a container's, without their failures.
func probesOf(c container) (probes []probe) {
	for _, role := range []string{"startup", "liveness", "readiness"} {
		p := probe{container: c, role: role, spec: c.spec.Get(role + "Probe")}
		for _, handler := range []string{"httpGet", "grpc", "tcpSocket", "exec"} {
			if action := p.spec.Get(handler); action.Exists() {
				p.handler, p.port = handler, action.Get("port").String()
			}
		}
		switch p.handler {
		case "":
			continue
		case "httpGet":
			p.protocol = cmp.Or(p.spec.Get("httpGet.scheme").Str, protocolHTTP)
		case "grpc":
			p.protocol = protocolGRPC
		case "exec":
			if address := grpcHealthProbe().FindStringSubmatch(p.spec.Get("exec.command").Raw); address != nil {
				p.protocol, p.port = protocolGRPC, address[1]
			}
		}
		if named := itemNamed(c.spec.Get("ports"), p.port); p.port != "" && named.Exists() {
			p.port = named.Get("containerPort").String()
		}
		probes = append(probes, p)
	}
	return probes
}

// String is as in "The liveness probe of container app".
func (p probe) String() string { return "The " + p.role + " probe of " + p.container.String() }

// field gives the path of one of its fields in its container.
func (p probe) field(path ...string) string {
	return strings.Join(append([]string{p.role + "Probe"}, path...), ".")
}

func (p probe) portField() string {
	if p.handler == "exec" {
		return p.field("exec.command")
	}
	return p.field(p.handler, "port")
}

// setting gives one of its numbers, or Kubernetes' default for that.
func (p probe) setting(name string) int64 {
	return cmp.Or(p.spec.Get(name).Int(), map[string]int64{"periodSeconds": 10, "timeoutSeconds": 1, "failureThreshold": 3}[name])
}

func (p probe) seconds(name string) time.Duration {
	return time.Duration(p.setting(name)) * time.Second
}

// budget says how long it lets a container take to start.
func (p probe) budget() string {
	delay, period, failures := p.setting("initialDelaySeconds"), p.setting("periodSeconds"), p.setting("failureThreshold")
	return fmt.Sprintf("%d seconds (initialDelaySeconds %d + periodSeconds %d × failureThreshold %d)", delay+period*failures, delay, period, failures)
}

// says reports whether any of its failures has one of some signs.
func (p probe) says(signs ...string) bool {
	return slices.ContainsFunc(p.failures, func(event assess.Event) bool { return hasAny(event.Message, signs...) })
}

// saysOnly reports whether each of its failures has one of some signs. It is true if there is none.
func (p probe) saysOnly(signs ...string) bool {
	return !slices.ContainsFunc(p.failures, func(event assess.Event) bool { return !hasAny(event.Message, signs...) })
}

// neverPassed reports whether a run ended just when it would have if the probe had failed from the start.
func (p probe) neverPassed(last run, pod *assess.Object) bool {
	const kubeletLag = 5 * time.Second
	grace := cmp.Or(p.spec.Get("terminationGracePeriodSeconds").Int(), pod.Spec.Get("terminationGracePeriodSeconds").Int(), 30)
	if last.code == exitOfGo {
		grace = 0
	}
	soonest := builtin.ProbePatience(p.spec)
	latest := soonest + p.seconds("periodSeconds") + time.Duration(p.setting("failureThreshold"))*p.seconds("timeoutSeconds") + time.Duration(grace)*time.Second + kubeletLag
	return last.lasted() >= soonest-time.Second && last.lasted() <= latest
}
