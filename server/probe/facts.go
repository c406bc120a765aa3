package probe

import (
	"cmp"
	"errors"
	"fmt"
	"hash/maphash"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"unique"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/server/graph"
)

// facts is what is kept of a pod that the Fleet follows. It holds no part of the object's JSON.
type facts struct {
	uid   uint64 // a hash, enough to tell a pod from its namesake
	ports portList
	containerRun
	started int64 // when the newest container started, in Unix milliseconds; 0 if it is not known

	reported        graph.PodState // by the kubelet alone
	containersReady bool
	// markedNotReady is set when Ready is false with no gate to explain it. That is all that shows of a
	// lost node, whose last report still has the containers ready.
	markedNotReady bool
	nativeGRPC     bool // a container has a grpc probe, which the kubelet runs
}

// containerRun identifies one run of a pod's containers. When it changes, probes start from nothing.
type containerRun struct {
	ip       netip.Addr
	restarts int32
	waiting  bool // a container has yet to start
	leaving  bool // the pod is terminating or has finished
}

func (r containerRun) running() bool { return r.ip.IsValid() && !r.waiting && !r.leaving }

var uidSeed = maphash.MakeSeed()

func readFacts(obj *assess.Object) facts {
	f := facts{uid: maphash.String(uidSeed, obj.UID()), ports: readPorts(obj.Spec), nativeGRPC: hasNativeGRPC(obj.Spec)}
	f.reported = reportedState(obj)
	f.readStatus(obj.Status)
	f.markedNotReady = f.markedNotReady && !gateExplainsUnready(obj)
	f.leaving = f.reported == graph.PodLeaving
	return f
}

// reportedState is that of a pod with no probes. It is asked of every pod, so it reads little.
func reportedState(obj *assess.Object) graph.PodState {
	switch phase := obj.Status.Get("phase").Str; {
	case phase == "Succeeded", phase == "Failed", obj.IsDeleting():
		return graph.PodLeaving
	case strings.EqualFold(obj.Status.Get(`conditions.#(type=="Ready").status`).String(), "True"):
		return graph.PodReady
	}
	return graph.PodNotServing
}

// gateExplainsUnready reports whether a readiness gate is closed, or opened after Ready turned false
// and so has yet to be noticed by the kubelet.
func gateExplainsUnready(obj *assess.Object) bool {
	conditions := assess.ReadConditions(obj.Status.Get("conditions"))
	return slices.ContainsFunc(obj.Spec.Get("readinessGates").Array(), func(listed gjson.Result) bool {
		gate := conditions.Get(listed.Get("conditionType").Str)
		return !gate.IsTrue() || !gate.Changed().Before(conditions.Get("Ready").Changed())
	})
}

// containersAndSidecars gives a pod's containers, and then its sidecars.
func containersAndSidecars(spec gjson.Result) []gjson.Result {
	return append(spec.Get("containers").Array(), spec.Get(`initContainers.#(restartPolicy=="Always")#`).Array()...)
}

// hasNativeGRPC is asked of every pod, so it reads only those that could.
func hasNativeGRPC(spec gjson.Result) bool {
	return strings.Contains(spec.Raw, `"grpc"`) && slices.ContainsFunc(containersAndSidecars(spec), func(container gjson.Result) bool {
		return container.Get("startupProbe.grpc").IsObject() || container.Get("readinessProbe.grpc").IsObject() ||
			container.Get("livenessProbe.grpc").IsObject()
	})
}

func readPorts(spec gjson.Result) portList {
	var ports strings.Builder
	for _, container := range containersAndSidecars(spec) {
		for _, port := range container.Get("ports").ForEach {
			if cmp.Or(port.Get("protocol").Str, "TCP") == "TCP" {
				ports.WriteString(port.Get("name").Str + "=" + port.Get("containerPort").String() + "\n")
			}
		}
	}
	return portList(unique.Make(ports.String()))
}

func (f *facts) readStatus(status gjson.Result) {
	// Each is "True", "False" or, in a manifest written by hand, perhaps missing.
	var ready, containersReady, eachContainerReady string
	for key, value := range status.ForEach {
		switch key.Str {
		case "podIP":
			f.ip, _ = netip.ParseAddr(value.Str) // anything else counts as no address
		case "conditions":
			conditions := assess.ReadConditions(value)
			ready, containersReady = conditions.Get("Ready").Status, conditions.Get("ContainersReady").Status
		case "containerStatuses":
			for _, container := range value.ForEach {
				f.readContainerStatus(container)
				f.waiting = f.waiting || container.Get("state.waiting").IsObject()
				if eachContainerReady != "false" {
					eachContainerReady = strconv.FormatBool(container.Get("ready").Bool())
				}
			}
		case "initContainerStatuses":
			for _, container := range value.ForEach {
				f.readContainerStatus(container)
			}
		}
	}
	if !f.ip.IsValid() {
		f.ip, _ = netip.ParseAddr(status.Get("podIPs.0.ip").Str)
	}
	f.containersReady = strings.EqualFold(cmp.Or(containersReady, eachContainerReady, ready), "True")
	f.markedNotReady = ready != "" && !strings.EqualFold(ready, "True")
}

func (f *facts) readContainerStatus(container gjson.Result) {
	f.restarts += int32(container.Get("restartCount").Int())
	f.started = max(f.started, unixMilli(container.Get("state.running.startedAt")))
}

func unixMilli(timestamp gjson.Result) int64 {
	at, isTime := assess.LookupTime(timestamp.Str)
	if !isTime {
		return 0
	}
	return at.UnixMilli()
}

// A portList holds a pod's TCP ports as lines of "name=number": the containers', then the sidecars'.
type portList unique.Handle[string]

// resolve implements [prober.Ports].
func (l portList) resolve(wanted string) (int, error) {
	for line := range strings.Lines(unique.Handle[string](l).Value()) {
		name, text, _ := strings.Cut(strings.TrimSpace(line), "=")
		if number, err := strconv.Atoi(text); err == nil && (wanted == "" || wanted == name) {
			return number, nil
		}
	}
	if wanted == "" {
		return 0, errors.New("no port is given, and no container declares one")
	}
	return 0, fmt.Errorf("unknown port name %q: no container has a TCP port of that name", wanted)
}
