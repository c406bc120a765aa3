package probe

import (
	"encoding/json"
	"testing"
)

func TestPorts(t *testing.T) {
	ports := readFacts(objectOf(t, podFixture{})).ports
	for name, want := range map[string]int{"": 9000, "admin": 9001, "sidecar": 9003, "setup": 0, "dns": 0, "adm": 0} {
		if got, err := ports.resolve(name); got != want || (err != nil) != (want == 0) {
			t.Errorf("%q gives %d, %v; want %d", name, got, err, want)
		}
	}
}

// Whatever a Pod's fields hold, observing it must not panic.
func FuzzObserve(f *testing.F) {
	f.Add(plainGRPC, `{"containers": [{"ports": 7}, null], "initContainers": "x", "readinessGates": {}}`, `{"conditions": 1, "containerStatuses": [[]], "podIP": 4}`)
	f.Add("a: &a [*a]", `[]`, `"Running"`)
	f.Add("livenessProbe: {httpGet: {port: x}}", `{"containers": {"ports": [{"name": "x", "containerPort": "y"}]}}`, `null`)
	f.Fuzz(func(t *testing.T, probes, spec, status string) {
		if !json.Valid([]byte(spec)) || !json.Valid([]byte(status)) {
			return
		}
		simulateSynced(t, func(w *world) {
			w.observe(rawPod{probes, spec, status})
			w.wait(moment)
			w.fleet.Gate("ns", "web")
			if w.answer("web") == "absent" {
				t.Error("the pod was not taken in")
			}
		})
	})
}

type rawPod struct{ probes, spec, status string }

func (p rawPod) object() m {
	object := podFixture{probes: p.probes}.object()
	object["spec"], object["status"] = json.RawMessage(p.spec), json.RawMessage(p.status)
	return object
}
