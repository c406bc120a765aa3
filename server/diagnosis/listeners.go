package diagnosis

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/internal/text"
	"github.com/vitals/vitals/server/diagnosis/logline"
)

// listening finds the loopback address, if any, and the port in a line in which a server says where it listens.
var listening = text.LazyRegexp(`(?i)\b(?:listen|running|serving|start)[^=]*? (?:on|at):? (?:port\S* |(?:\w+://)?(?:(127\.0\.0\.1|localhost|\[::1\])|0\.0\.0\.0|\[::\]|\*)?:)(\d{2,5})\b`)

// listenPortOf gives the env that by convention tells a server its port. It may not exist.
func listenPortOf(c container) gjson.Result {
	for _, env := range c.spec.Get("env").ForEach {
		if slices.Contains([]string{"PORT", "SERVER_PORT", "LISTEN_PORT"}, env.Get("name").Str) {
			return env
		}
	}
	return gjson.Result{}
}

// findOtherListener is for a probe that gets no connection because the server listens somewhere else, however long it waits.
func (q *inquiry) findOtherListener(p probe) bool {
	c := p.container
	isStray := func(port string) bool {
		return isPortNumber(port) && !isProbed([]container{c}, port) &&
			!slices.ContainsFunc(portsOf(containersOf(q.pod)...), func(declared containerPort) bool { return declared.number == port })
	}
	if env := listenPortOf(c); isStray(env.Get("value").Str) {
		name, value := env.Get("name").Str, "another port"
		if q.mayGetPod() {
			value = env.Get("value").Str
		}
		return q.reportOfContainer(c, "env["+name+"].value", "%s cannot connect to port %s, and the env %s tells the server to listen on %s", p, p.port, name, value)
	}
	var onLoopback, elsewhere string
	for line := range strings.Lines(q.startOfLog(c)) {
		switch at := listening().FindStringSubmatch(line); {
		case at == nil:
		case at[2] == p.port && at[1] == "":
			return false
		case at[2] == p.port:
			onLoopback = line
		case isStray(at[2]) && !hasAny(line, sidePortWords...):
			elsewhere = line
		}
	}
	line := cmp.Or(onLoopback, elsewhere)
	if line == "" {
		return false
	}
	if q.Diagnosis.Log == nil {
		q.showLog(q.pod, q.failedLog.run, line, logline.Run{Ending: logline.Exited})
	}
	if onLoopback != "" {
		return q.reportOfContainer(c, p.field(), "%s cannot connect to port %s of the pod's address: the server logs that it listens on loopback", p, p.port)
	}
	return q.reportOfContainer(c, p.portField(), "%s cannot connect to port %s: the server logs that it listens on another port", p, p.port)
}

// startOfLog gives the first part of what was read of a container's log, where a server says how it starts, or "".
func (q *inquiry) startOfLog(c container) string {
	const enough = 16 << 10
	if q.failedLog.run.name != c.name {
		return ""
	}
	return q.failedLog.text[:min(len(q.failedLog.text), enough)]
}
