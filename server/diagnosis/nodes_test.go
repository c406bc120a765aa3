package diagnosis

import (
	"testing"

	"github.com/vitals/vitals/test/scene"
)

func TestWhatIsWrongWithANode(t *testing.T) {
	type objects = []scene.Object
	well := worker("node-1")
	notReady := func(message string) objects {
		return objects{well.With(`status: {conditions: [{type: Ready, status: "False", message: %q, lastTransitionTime: 10m ago}]}`, message)}
	}
	pressed := well.With(`status: {conditions: [{type: Ready, status: "True"}, {type: DiskPressure, status: "True", lastTransitionTime: 10m ago}]}`)
	creating := scene.Pod("web-1", "web").Waiting("ContainerCreating", "", "10m")
	sandbox := func(message string) objects {
		return objects{creating, well, scene.Warning(creating, "FailedCreatePodSandBox", message, "10m", "1m")}
	}
	runClusterCases(t, []clusterCase{
		{name: "well", objects: objects{well}},
		{name: "silent", objects: objects{scene.Pod("web-1", "web").Unheard(), scene.Node("node-1", "Unknown")}, want: []string{"Node node-1 no longer reports"}, hides: []string{"node-1"}},
		{name: "runtime", objects: notReady("container runtime is down"), want: []string{"container runtime that is down"}},
		{name: "network", objects: notReady("container runtime network not ready: NetworkReady=false reason:NetworkPluginNotReady"), want: []string{"network plugin (CNI)"}},
		{name: "words that blame no part", objects: notReady("something else")},
		{name: "pressure", objects: objects{pressed}, want: []string{"short of disk space"}},
		{name: "pressure that did not touch the pod", objects: objects{creating, pressed}},
		{name: "no address", objects: sandbox("failed to setup network for sandbox: no IP addresses available in range set: 10.1.0.1-10.1.0.254"), want: []string{"no free pod IP address"}, hides: []string{"node-1"}},
		{name: "the pod's own fault", objects: sandbox("failed to setup network for sandbox: cannot find a network-attachment-definition (vlan)")},
	})
}
