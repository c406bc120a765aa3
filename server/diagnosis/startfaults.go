package diagnosis

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/internal/text"
)

var (
	// failedExec is how runc and crun name a program that they cannot run.
	failedExec  = text.LazyRegexp("exec: \\\\*\"([^\"\\\\]*)|executable file `([^`]*)`")
	failedMount = text.LazyRegexp(`to rootfs at \\*"([^"\\]+)`)
)

// findStartFault is for a container that the kubelet or the runtime refuses to start.
func (q *inquiry) findStartFault(c container) bool {
	reason, message := c.waiting()
	if last, failed := q.lastFailure(c); failed && (last.reason == "StartError" || last.reason == "ContainerCannotRun") {
		message = last.message
	} else if !strings.HasSuffix(reason, "Error") {
		return false
	}
	image := c.spec.Get("image").Str
	_, nonRoot := q.securitySetting(c, "runAsNonRoot")
	switch program, mount := failedExec().FindStringSubmatch(message), failedMount().FindStringSubmatch(message); {
	case hasAny(message, "image will run as root"):
		q.reportOfPod(nonRoot, "runAsNonRoot is true for %s, but its image %s runs as root and no runAsUser is set", c, image)
	case hasAny(message, "non-numeric user"):
		q.reportOfPod(nonRoot, "runAsNonRoot is true for %s, but its image %s gives its user by name, so it needs a numeric runAsUser", c, image)
	case hasAny(message, "breaks non-root policy"):
		_, user := q.securitySetting(c, "runAsUser")
		q.reportOfPod(user, "runAsUser is 0 for %s, but runAsNonRoot is true", c)
	case hasAny(message, "no command specified"):
		q.reportOfContainer(c, "command", "The %s has no command, and its image %s has no entrypoint", c, image)
	case program != nil && hasAny(message, "permission denied", "is a directory", "not executable"):
		q.reportOfProgram(c, program[1]+program[2], "is not executable")
	case program != nil && hasAny(message, "not found", "no such file"):
		q.reportOfProgram(c, program[1]+program[2], "is not found")
	case mount != nil && mountAt(c, mount[1]).Exists():
		volume := mountAt(c, mount[1]).Get("name").Str
		q.reportOfContainer(c, "volumeMounts["+volume+"]", "The volume %s cannot be mounted at %s in %s: %s", volume, mount[1], c, lastClause(strings.TrimSuffix(message, ": unknown")))
	default:
		return false
	}
	return true
}

func (q *inquiry) reportOfProgram(c container, program, fault string) {
	field, what := "image", "entrypoint"
	if c.spec.Get("command").Exists() {
		field, what = "command", "command"
	} else if c.spec.Get("args.0").Str == program { // the image has no entrypoint
		field, what = "args", "command"
	}
	if q.mayGetPod() {
		what += " " + program
	}
	q.reportOfContainer(c, field, "The %s of %s %s in the image %s", what, c, fault, c.spec.Get("image"))
}

// securitySetting gives a container's own, or else its pod's, with the field that holds it.
func (q *inquiry) securitySetting(c container, name string) (value gjson.Result, field string) {
	field = "securityContext." + name
	if own := c.spec.Get(field); own.Exists() {
		return own, c.field(field)
	}
	return q.pod.Spec.Get(field), field
}

// mountAt gives the volume mount that holds a path.
func mountAt(c container, path string) (deepest gjson.Result) {
	for _, mount := range c.spec.Get("volumeMounts").ForEach {
		at := mount.Get("mountPath").Str
		if strings.HasPrefix(path+"/", strings.TrimSuffix(at, "/")+"/") && len(at) > len(deepest.Get("mountPath").Str) {
			deepest = mount
		}
	}
	return deepest
}

// findHookFault is for a container that the kubelet stops because its postStart hook fails.
func (q *inquiry) findHookFault(c container) bool {
	hook := c.spec.Get("lifecycle.postStart")
	reason, _ := c.waiting()
	if !hook.Exists() || c.ready() || reason != "PostStartHookError" && len(q.warningsOf(c, "FailedPostStartHook")) == 0 {
		return false
	}
	action := q.commandIn(hook)
	if get := hook.Get("httpGet"); get.Exists() {
		action = "GET " + cmp.Or(get.Get("path").Str, "/") + " on port " + get.Get("port").String()
	}
	return q.reportOfContainer(c, "lifecycle.postStart", "The postStart hook of %s (%s) fails, so the kubelet kills the container", c, action)
}

// commandIn words the exec action of a probe or a hook, for a caller who may see it.
func (q *inquiry) commandIn(handler gjson.Result) string {
	if !q.mayGetPod() {
		return "exec"
	}
	return strings.TrimSpace("exec " + maskedCommand(handler.Get("exec.command")))
}
