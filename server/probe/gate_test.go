package probe

import (
	"testing"
	"time"
)

func TestGate(t *testing.T) {
	simulateSynced(t, func(w *world) {
		w.observe(podFixture{gated: true, unready: true, ip: "none"})
		w.expectGate("True", "NoProbes", "No probe covers")

		w.set(whole+"/b", down)
		w.observe(serviceFixture{name: "a", probes: probeOf("a")}, serviceFixture{name: "b", probes: probeOf("b")})
		w.expectGate("False", "ProbesNotPassing", "readiness probe of Service/a")
		w.observe(podFixture{gated: true, unready: true, gate: "False"})
		w.wait(time.Minute)
		w.expectGate("False", "ProbesNotPassing", "Waiting for the readiness probe of Service/b (grpc 127.0.0.1:9000/b)")
		w.set(whole+"/b", up)
		w.wait(time.Minute)
		w.expectGate("True", "ProbesPassed", "")

		w.observe(serviceFixture{name: "c", probes: "{readinessProbe: {}}"})
		w.expectGate("True", "ProbesPassed", "")
		w.observe(serviceFixture{name: "a"}, serviceFixture{name: "b"})
		w.expectGate("False", "ProbesNotPassing", "no handler")
		for _, done := range []podFixture{{gated: true, gate: "True"}, {gated: true, terminating: true}, {}} {
			w.observe(done)
			w.expectGate("", "", "")
		}
	})
}
