package diagnosis

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/text"
)

// exitMeanings are those that shells and signals give to exit codes.
var exitMeanings = map[int64]struct{ field, meaning string }{
	126: {"command", "a command that is not executable"},
	127: {"command", "a command or a library that is not found"},
	132: {"image", "SIGILL: the program uses an instruction that its Node's CPU lacks"},
	134: {"image", "SIGABRT: the program aborted"},
	139: {"image", "SIGSEGV: a segmentation fault"},
}

var absolutePath = text.LazyRegexp(`(?:^|[\s'"(=‘])(/[-\w./@]+)`)

// findExits is for the containers that keep exiting, and that no finding explains. It reads the log
// line, and repeats none of it, since findings go to those who may not read logs.
func findExits(_ context.Context, q *inquiry) {
	if !q.podIsUnwell() || q.evictionMessage() != "" {
		return
	}
	failing := slices.DeleteFunc(containersOf(q.pod), func(c container) bool { return !q.hasFailed(c) && !q.hasFinding(c) })
	for _, c := range failing {
		last, _ := q.lastFailure(c)
		if q.hasFinding(c) || q.findFileFault(c, last) {
			continue
		}
		switch known, isKnown := exitMeanings[last.code]; {
		case isKnown:
			q.reportOfContainer(c, known.field, "The %s ends with exit code %d, which means %s", c, last.code, known.meaning)
		case last.code == 0 && last.lasted() < 5*time.Second && c.restarts() >= 2:
			q.reportOfContainer(c, "command", "The command of %s ends at once with exit code 0, but restartPolicy Always needs one that keeps running", c)
		case last.code != 0 && len(failing) > 1: // the verdict tells of only one
			q.reportOfContainer(c, "", "The %s fails with exit code %d", c, last.code)
		}
	}
}

func (q *inquiry) hasFinding(c container) bool {
	return slices.ContainsFunc(q.Findings, func(finding client.Finding) bool { return strings.Contains(finding.Field, "."+c.field("")) })
}

// findFileFault is for a container whose last words are that it may not use a file.
func (q *inquiry) findFileFault(c container, last run) bool {
	lines := strings.Split(strings.TrimSpace(last.message), "\n")
	for _, line := range []string{lines[len(lines)-1], q.logLineOf(c)} {
		if hasAny(line, "exec format error") {
			return q.reportOfContainer(c, "image", "The image %s of %s is built for another platform than its Node's, or its script has no #! line", c.spec.Get("image"), c)
		}
		var mount gjson.Result
		paths := absolutePath().FindAllStringSubmatch(line, -1)
		for i := 0; i < len(paths) && !mount.Exists(); i++ {
			mount = mountAt(c, paths[i][1])
		}
		name, at := mount.Get("name").Str, mount.Get("mountPath").Str
		switch readOnly := hasAny(line, "read-only file system"); {
		case readOnly && mount.Exists():
			return q.reportOfContainer(c, "volumeMounts["+name+"]", "The volume %s is read-only at %s, and %s fails to write there", name, at, c)
		case readOnly && c.spec.Get("securityContext.readOnlyRootFilesystem").Bool():
			return q.reportOfContainer(c, "securityContext.readOnlyRootFilesystem", "readOnlyRootFilesystem is true for %s, which fails to write outside its volumes", c)
		case mount.Exists() && hasAny(line, "permission denied", "operation not permitted", "accessdenied", "eacces"):
			q.reportOfPod("securityContext.fsGroup", "The %s is denied permission on the volume %s, mounted at %s, with %s", c, name, at, q.identityOn(c, name))
			return true
		}
	}
	return false
}

// identityOn gives the settings that decide whether a container may use a volume's files.
func (q *inquiry) identityOn(c container, volume string) string {
	var settings []string
	for _, name := range []string{"runAsUser", "fsGroup"} {
		if value, _ := q.securitySetting(c, name); value.Exists() {
			settings = append(settings, name+" "+value.String())
		} else {
			settings = append(settings, "no "+name)
		}
	}
	if mode := itemNamed(q.pod.Spec.Get("volumes"), volume).Get("*.defaultMode"); mode.Exists() {
		settings = append(settings, fmt.Sprintf("defaultMode %04o", mode.Int()))
	}
	return strings.Join(settings, " and ")
}
