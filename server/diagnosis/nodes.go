package diagnosis

import (
	"context"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/builtin"
)

// A nodePart is a part of a Node that can fail, with the words by which a kubelet says so.
type nodePart struct {
	fault string
	signs []string
}

var nodeParts = []nodePart{
	{"is shutting down", []string{"node is shutting down"}},
	{"has a full disk", []string{"no space left on device"}},
	{"has no free pod IP address", []string{"no ip addresses available", "failed to assign an ip address", "range is full"}},
	{"has a container runtime that is down or does not answer", []string{"container runtime is down", "runtime status check", "runtimeready=false", "pleg is not healthy", "dial unix /run/containerd", "crio.sock", "containerd.sock"}},
	{"has a network plugin (CNI) that does not work", []string{"networkready=false", "network plugin", "cni ", "failed to setup network"}},
}

// faultOfNode reads a kubelet's message. It gives "" if that blames no part.
func faultOfNode(message string) string {
	for _, part := range nodeParts {
		if hasAny(message, part.signs...) {
			return part.fault
		}
	}
	return ""
}

var nodePressures = map[string]string{
	"MemoryPressure":     "is short of memory, so its kubelet evicts pods",
	"DiskPressure":       "is short of disk space or inodes, so its kubelet evicts pods",
	"PIDPressure":        "is short of process IDs, so its kubelet evicts pods",
	"NetworkUnavailable": "has no route or working network plugin for pods",
}

// findNodeFaults says what is wrong with a Node, or with the one that an unwell pod is on.
func findNodeFaults(ctx context.Context, q *inquiry) {
	ref := q.target.Ref()
	if ref.Kind != "Node" || ref.Group != "" {
		if !q.podIsUnwell() {
			return
		}
		ref = assess.Ref{Kind: "Node", Name: q.pod.Spec.Get("nodeName").Str}
	}
	if ref.Name == "" {
		return
	}
	named := q.access.Nodes || ref == q.target.Ref()
	report := func(field, fault, evidence string) {
		if !named {
			q.report(q.pod.Ref(), "", "The pod's Node %s", fault)
			return
		}
		q.report(ref, field, "%s", assess.Join("Node "+ref.Name+" "+fault, evidence))
		q.kubectl("See the Node's conditions and Events", "describe", ref)
	}
	if node, _ := q.Reader.Get(ctx, ref); node != nil {
		q.checkConditions(node, report)
	}
	if q.pod != nil {
		q.checkSandbox(report)
	}
}

func (q *inquiry) checkConditions(node *assess.Object, report func(field, fault, evidence string)) {
	for _, c := range assess.ReadConditions(node.Status.Get("conditions")) {
		field, evidence := "status.conditions["+c.Type+"]", c.Type+" is "+c.Status
		if !c.Changed().IsZero() {
			evidence += " since " + c.Changed().UTC().Format(time.RFC3339)
		}
		switch fault := faultOfNode(c.Message); {
		case c.Type == "Ready" && c.Status == "Unknown":
			report(field, "no longer reports, so its kubelet is stopped, or the machine is off or cut off", evidence)
		case c.Type == "Ready" && c.IsFalse() && fault != "":
			report(field, fault, evidence+" ("+c.Message+")")
		case c.IsTrue() && nodePressures[c.Type] != "" && (q.pod == nil || c.Type == "NetworkUnavailable" || q.pod.Status.Get("reason").Str == "Evicted"):
			report(field, nodePressures[c.Type], evidence)
		}
	}
}

// checkSandbox is for a pod that waits for its sandbox, unless its own spec is why.
func (q *inquiry) checkSandbox(report func(field, fault, evidence string)) {
	message := q.latestWarning(q.pod.Ref(), "FailedCreatePodSandBox", "NetworkNotReady")
	if message == "" || q.pod.Status.Get("phase").Str != "Pending" || !q.awaitsSetup() || builtin.IsPodsOwnFault(message) {
		return
	}
	fault := faultOfNode(message)
	if fault == "" && hasAny(message, "deadline exceeded", "deadlineexceeded", "failed to reserve sandbox name") {
		fault = "has a container runtime or network plugin that does not answer in time"
	}
	if fault != "" {
		report("", fault+", so the pod gets no sandbox", message)
	}
}
