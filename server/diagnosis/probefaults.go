package diagnosis

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/builtin"
	"github.com/vitals/vitals/internal/text"
)

// What the kubelet's probes say. Its gRPC probe cannot tell a closed port from a server that does not speak gRPC.
var (
	unconnected = []string{"connection refused", "failed to connect service", "i/o timeout", "no route to host", "waiting for connection"}
	timedOut    = []string{"deadline exceeded", "timeout", "timed out"}
	httpStatus  = text.LazyRegexp(`statuscode: (\d+)`)
)

// findProbeFaults says what is wrong with each of a container's probes that is seen to fail.
func (q *inquiry) findProbeFaults(c container) (found bool) {
	probes, events := probesOf(c), q.warningsOf(c, "Unhealthy")
	for i, p := range probes {
		probes[i].failures = slices.DeleteFunc(slices.Clone(events), func(event assess.Event) bool {
			return !strings.HasPrefix(strings.ToLower(strings.TrimPrefix(event.Message, "(combined from similar events): ")), p.role+" probe")
		})
	}
	var killed bool
	for _, p := range probes {
		kills := !killed && q.kills(p)
		if !kills && !q.holdsBack(p) {
			continue
		}
		others := slices.DeleteFunc(slices.Clone(probes), func(other probe) bool { return other.role == p.role })
		// A server that is still starting fails its probes too, so until it has had its time only sure signs count.
		settled := kills || !killed && q.hasHadTime(p, others)
		if q.findUnusableProbe(p) || q.findProbeProtocol(p, others, settled) || settled && (q.findProbePort(p, others) || q.findProbeAnswer(p)) {
			found, killed = true, killed || kills
		}
	}
	return found
}

// kills reports whether a probe is why the container's last run ended.
func (q *inquiry) kills(p probe) bool {
	last, failed := q.lastFailure(p.container)
	switch {
	case p.role == "readiness" || !failed || last.lasted() < builtin.ProbePatience(p.spec)-time.Second:
		return false
	case len(p.failures) > 0 && !p.failures[0].Last.Before(last.started) && p.failures[0].Count >= int(p.setting("failureThreshold")):
		return true
	case len(p.failures) > 0 && last.wasSignalled(): // the kubelet holds back Events that repeat
		return true
	}
	return (last.wasSignalled() || last.code == 0 || last.code == exitOfGo) && p.neverPassed(last, q.pod) && (len(p.failures) > 0 || p.container.restarts() >= 2)
}

// holdsBack reports whether a probe is why a running container is not ready.
func (q *inquiry) holdsBack(p probe) bool {
	c := p.container
	starting := c.spec.Get("startupProbe").Exists() && !c.status.Get("started").Bool()
	return c.running() && !c.ready() && p.role == map[bool]string{true: "startup", false: "readiness"}[starting] && q.probedFor(p) > 0 &&
		!q.pod.IsDeleting()
}

// probedFor is how long a probe has been at work on the container's present run.
func (q *inquiry) probedFor(p probe) time.Duration {
	return q.now.Sub(assess.ParseTime(p.container.status.Get("state.running.startedAt").Str)) - p.seconds("initialDelaySeconds")
}

// hasHadTime reports whether a readiness probe should pass by now. A liveness probe that passes shows that the server is up.
func (q *inquiry) hasHadTime(p probe, others []probe) bool {
	if p.role != "readiness" || q.hasFailed(p.container) {
		return false
	}
	return q.Graph.Relative(q.pod.Ref()).Status == assess.Degraded || slices.ContainsFunc(others, func(other probe) bool {
		passes := len(p.failures) > 0 && len(other.failures) == 0 && q.probedFor(other) > 2*other.seconds("periodSeconds")
		outlived := q.probedFor(other) > 2*builtin.ProbePatience(other.spec)+other.seconds("periodSeconds")
		return other.role == "liveness" && other.port != "" && other.port != p.port && (passes || outlived)
	})
}

// findUnusableProbe is for a probe that no server could pass.
func (q *inquiry) findUnusableProbe(p probe) bool {
	c := p.container
	switch {
	case p.port != "" && !isPortNumber(p.port):
		return q.reportOfContainer(c, p.portField(), "%s checks the port named %s, but the container declares %s", p, p.port, declaredPorts(c))
	case p.handler == "exec" && p.says("executable file", "exec failed") && p.says("not found", "no such file", "permission denied"):
		return q.reportOfContainer(c, p.field("exec.command"), "%s (%s) runs a command that is missing from the image %s, or is not executable", p, q.commandIn(p.spec), c.spec.Get("image"))
	case p.says("does not implement the grpc health protocol", "code = unimplemented"):
		return q.reportOfContainer(c, p.field(p.handler), "%s uses gRPC, but the server on port %s does not implement grpc.health.v1.Health", p, p.port)
	case p.handler == "grpc" && p.says("code = notfound", "service_unknown"):
		return q.reportOfContainer(c, p.field("grpc.service"), "%s asks for the gRPC service %q, which the server on port %s does not know", p, p.spec.Get("grpc.service").Str, p.port)
	}
	return false
}

// findProbeProtocol is for a probe that speaks another protocol than its port does.
func (q *inquiry) findProbeProtocol(p probe, others []probe, settled bool) bool {
	speaks := p.answeredIn()
	if expected := p.expectedProtocol(others); expected != "" && (speaks == "" && settled || speaks == protocolPlain) {
		speaks = expected
	}
	if speaks == "" {
		return false
	}
	field, how := p.field(p.handler), p.handler
	if p.handler == "httpGet" {
		how += " " + cmp.Or(p.spec.Get("httpGet.path").Str, "/")
		if !strings.HasPrefix(speaks, protocolGRPC) {
			field += ".scheme"
		}
	}
	return q.reportOfContainer(p.container, field, "%s uses the wrong protocol: it sends %s (%s) to port %s, which speaks %s", p, p.protocol, how, p.port, speaks)
}

// answeredIn gives the protocol that a probe's failures show its port to speak, if that is not its own.
func (p probe) answeredIn() string {
	switch {
	case p.protocol == protocolHTTP && p.says(`malformed http response "\x15\x03`, "http request to an https server"):
		return protocolHTTPS
	case p.protocol == protocolHTTP && p.says(`malformed http response "\x00\x00`): // a frame of HTTP/2
		return protocolGRPC
	case p.protocol == protocolHTTPS && p.says("http response to https client"), p.protocol == protocolGRPC && p.says("frame too large", "http/1.1 header", "unexpected content-type"):
		return protocolHTTP
	case p.protocol == protocolHTTPS && p.says("does not look like a tls handshake"):
		return protocolPlain
	}
	return ""
}

// expectedProtocol gives the protocol of a probe's port by the rest of the spec, and where that says so. It
// is "" if that is the probe's own, or would not explain its failures.
func (p probe) expectedProtocol(others []probe) string {
	understood := p.says("statuscode: 5", "statuscode: 401", "statuscode: 403", "not_serving", "health rpc did not complete")
	if p.protocol == "" || understood || len(p.failures) > 0 && p.saysOnly("connection refused") {
		return ""
	}
	for _, other := range others {
		isWrong := other.answeredIn() != "" || other.says("statuscode: 400", "statuscode: 415") || len(other.failures) > 0 && len(p.failures) == 0
		if other.port == p.port && other.protocol != "" && other.protocol != p.protocol && !isWrong {
			return other.protocol + " to its " + other.role + " probe"
		}
	}
	for _, port := range portsOf(p.container) {
		name, _, _ := strings.Cut(port.name, "-")
		switch {
		case port.number != p.port || p.protocol != protocolHTTP || p.saysOnly(unconnected...) || p.saysOnly(timedOut...):
		case name == "grpc":
			return protocolGRPC + " by its name, " + port.name
		case name == "https" && p.says("statuscode: 400", "eof", "connection reset"):
			return protocolHTTPS + " by its name, " + port.name
		}
	}
	return ""
}

// findProbePort is for a probe that gets no connection, on a port that nothing else in the pod knows.
func (q *inquiry) findProbePort(p probe, others []probe) bool {
	c := p.container
	isKnown := slices.ContainsFunc(portsOf(containersOf(q.pod)...), func(port containerPort) bool { return port.number == p.port }) ||
		c.ready() && slices.ContainsFunc(others, func(other probe) bool { return other.role == "readiness" && other.port == p.port })
	if p.port == "" || isKnown || !p.saysOnly(unconnected...) || p.spec.Get(p.handler+".host").Exists() {
		return false
	}
	if len(portsOf(c)) > 0 {
		return q.reportOfContainer(c, p.portField(), "%s fails on port %s, which the container does not declare: it declares %s", p, p.port, declaredPorts(c))
	}
	for _, other := range others {
		if other.port != "" && other.port != p.port && len(other.failures) == 0 && len(p.failures) > 0 {
			return q.reportOfContainer(c, p.portField(), "%s cannot connect to port %s, while its %s probe checks port %s", p, p.port, other.role, other.port)
		}
	}
	return false
}

// findProbeAnswer is for a probe that reaches the right port, and gets a wrong answer or none in time.
func (q *inquiry) findProbeAnswer(p probe) bool {
	c := p.container
	last, _ := q.lastFailure(c)
	if len(p.failures) == 0 {
		return p.role != "readiness" && last.wasSignalled() && q.reportOfContainer(c, p.field("initialDelaySeconds"),
			"%s allows it only %s to start, and it was killed just when that time ran out", p, p.budget())
	}
	// The first and last failures of a run are often only of a server that starts or stops.
	commonest := slices.MaxFunc(p.failures, func(a, b assess.Event) int { return cmp.Compare(a.Count, b.Count) }).Message
	path, status := cmp.Or(p.spec.Get("httpGet.path").Str, "/"), httpStatus().FindStringSubmatch(commonest)
	switch atStart := p.role != "readiness" && p.neverPassed(last, q.pod); {
	case status != nil && p.handler == "httpGet":
		field := p.field("httpGet.path")
		if strings.HasPrefix(status[1], "5") { // the server knows the path, and says that it is unwell
			field = p.field()
		}
		return q.reportOfContainer(c, field, "%s gets HTTP status %s for the path %s on port %s", p, status[1], path, p.port)
	case hasAny(commonest, unconnected...) && p.port != "" && q.findOtherListener(p):
		return true
	case hasAny(commonest, unconnected...) && atStart && p.port != "":
		field, lacks := p.field("failureThreshold"), ""
		if p.role == "liveness" && !c.spec.Get("startupProbe").Exists() {
			field, lacks = p.field("initialDelaySeconds"), ", and there is no startup probe"
		}
		return q.reportOfContainer(c, field, "%s kills it before anything listens on port %s: its timing lets it start for only %s%s", p, p.port, p.budget(), lacks)
	case hasAny(commonest, unconnected...) && p.port != "":
		return q.reportOfContainer(c, p.field(), "%s cannot connect to port %s: nothing listens there on the pod's address", p, p.port)
	case hasAny(commonest, timedOut...):
		var also string
		if atStart {
			also = ". Its timing kills the container after " + p.budget()
		}
		if limit := c.spec.Get("resources.limits.cpu"); limit.Exists() {
			also += ". The container's CPU limit is " + limit.String()
		}
		return q.reportOfContainer(c, p.field("timeoutSeconds"), "%s gets no answer within its timeoutSeconds of %d%s", p, p.setting("timeoutSeconds"), also)
	case hasAny(commonest, "not_serving"):
		return q.reportOfContainer(c, p.field(), "%s gets NOT_SERVING from the gRPC server on port %s", p, p.port)
	case p.handler == "exec":
		return q.reportOfContainer(c, p.field(), "%s (%s) runs a command that fails", p, q.commandIn(p.spec))
	}
	return q.reportOfContainer(c, p.field(), "%s (%s) fails on port %s: %s", p, p.handler, p.port, lastClause(commonest))
}
