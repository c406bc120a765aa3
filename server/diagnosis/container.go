package diagnosis

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/text"
)

// A container is an init, sidecar or ordinary one. A template's has no status.
type container struct {
	name         string
	init         bool
	spec, status gjson.Result
}

// containersOf gives those of a pod or of a workload's template, init containers first. obj may be nil.
// It leaves out ephemeral containers, since a debugger that fails does the pod no harm.
func containersOf(obj *assess.Object) []container {
	all := declaredContainers(obj)
	if len(all) == 0 {
		return nil
	}
	statuses := obj.Status.Get("containerStatuses")
	for i, c := range all {
		if c.init {
			all[i].status = itemNamed(obj.Status.Get("initContainerStatuses"), c.name)
		} else {
			all[i].status = itemNamed(statuses, c.name)
		}
	}
	return all
}

// declaredContainers is [containersOf] without their statuses.
func declaredContainers(obj *assess.Object) (all []container) {
	if obj == nil {
		return nil
	}
	var inits, ordinary gjson.Result
	for key, value := range podSpecOf(obj).ForEach {
		switch key.Str {
		case "initContainers":
			inits = value
		case "containers":
			ordinary = value
		}
	}
	for _, spec := range inits.ForEach {
		all = append(all, container{name: spec.Get("name").Str, init: true, spec: spec})
	}
	for _, spec := range ordinary.ForEach {
		all = append(all, container{name: spec.Get("name").Str, spec: spec})
	}
	return all
}

// String is as in "init container migrate".
func (c container) String() string {
	if c.init {
		return "init container " + c.name
	}
	return "container " + c.name
}

// field gives the path of one of its fields in the pod's spec, as in "containers[app].image".
func (c container) field(path string) string {
	list := "containers"
	if c.init {
		list = "initContainers"
	}
	return strings.TrimSuffix(list+"["+c.name+"]."+path, ".")
}

var wholeContainerOrProbe = text.LazyRegexp(`[cC]ontainers\[[^]]*\](\.\w+Probe)?$`)

// isSymptom is true of a finding about a whole container or probe. It says what fails, and names no setting to edit.
func isSymptom(finding client.Finding) bool {
	return wholeContainerOrProbe().MatchString(finding.Field)
}

// runsOnce is true of an init container that is no sidecar.
func (c container) runsOnce() bool { return c.init && c.spec.Get("restartPolicy").Str != "Always" }

func (c container) ready() bool { return c.status.Get("ready").Bool() }

func (c container) running() bool { return c.status.Get("state.running").Exists() }

func (c container) restarts() int64 { return c.status.Get("restartCount").Int() }

// waiting says why it does not run yet. Both are "" if it runs or has ended.
func (c container) waiting() (reason, message string) {
	state := c.status.Get("state.waiting")
	return state.Get("reason").Str, state.Get("message").Str
}

// lastExit is the terminated state of the run that has just ended or, with none, of the one before
// the present. It does not exist if no run has ended.
func (c container) lastExit() gjson.Result {
	if exit := c.status.Get("state.terminated"); exit.Exists() {
		return exit
	}
	return c.status.Get("lastState.terminated")
}

// warningsOf gives the Warning Events about a container of the inquiry's pod that have one of some reasons, newest first.
func (q *inquiry) warningsOf(c container, reasons ...string) []assess.Event {
	return slices.DeleteFunc(q.podWarnings(reasons...), func(event assess.Event) bool {
		return event.FieldPath != "" && !strings.HasSuffix(event.FieldPath, "{"+c.name+"}")
	})
}
