package diagnosis

import (
	"context"
	"slices"
	"strings"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/text"
)

// findContainerFaults goes through every container of an unwell pod, since its verdict tells of only one.
func findContainerFaults(_ context.Context, q *inquiry) {
	if !q.podIsUnwell() || q.findEviction() {
		return
	}
	q.findMountFaults()
	q.findSandboxOutOfMemory()
	for _, c := range containersOf(q.pod) {
		_ = q.findImageFault(c) || q.findMissingReference(c) || q.findOutOfMemory(c) || q.findStartFault(c) || q.findHookFault(c) || q.findProbeFaults(c)
	}
}

// reportOfContainer adds a finding about a field of one of the pod's containers. It gives true, for a finder to return.
func (q *inquiry) reportOfContainer(c container, field, format string, args ...any) bool {
	q.reportOfPod(c.field(field), format, args...)
	return true
}

// mayGetPod allows the pod's env values, commands and arguments.
func (q *inquiry) mayGetPod() bool { return q.mayGet(q.pod.Ref()) }

// podWarnings gives the pod's Warning Events that have one of some reasons, newest first.
func (q *inquiry) podWarnings(reasons ...string) []assess.Event {
	return slices.DeleteFunc(q.Graph.Edges(q.pod.Ref()).Warnings, func(event assess.Event) bool { return !slices.Contains(reasons, event.Reason) })
}

// hasAny reports whether a message has any of some signs, which are in lower case.
func hasAny(message string, signs ...string) bool {
	return text.ContainsAny(strings.ToLower(message), signs...)
}
