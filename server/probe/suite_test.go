package probe

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/vitals/vitals/assess"
)

func TestBadAnnotations(t *testing.T) {
	for cause, bad := range map[string]string{
		"no handler":          "readinessProbe: {periodSeconds: 1}",
		"unknown field":       "readinessProbe: {grpc: {}, period: 1}",
		"unknown port name":   "readinessProbe: {grpc: {port: setup}}",
		"unknown TLS profile": "readinessProbe: {grpc: {}, tls: {profile: ../etc}}",
	} {
		t.Run(cause, func(t *testing.T) {
			simulateSynced(t, func(w *world) {
				w.observe(podFixture{name: "lone", app: "x", probes: bad})
				w.expectThroughout(time.Second, "lone", "out")
				w.expectVerdict("Pod/lone", assess.Degraded, cause)

				w.observe(podFixture{}, serviceFixture{name: "api", probes: plainGRPC})
				w.wait(moment)
				w.observe(serviceFixture{name: "api", probes: bad}, podFixture{name: "later", ip: "127.0.0.2"}, podFixture{})
				w.expectThroughout(time.Second, "web", "in")
				w.expect("later", "in")
				w.expectVerdict("Pod/web", assess.Healthy, cause)
				w.expectVerdict("Service/api", assess.Degraded, cause)
				w.set(whole, down)
				w.wait(time.Minute)
				w.expect("web", "out")

				if len(w.problems) != 2 || !strings.HasPrefix(w.problems[0], "Pod/lone") || !strings.HasPrefix(w.problems[1], "Service/api") {
					t.Errorf("problems: %q", w.problems)
				}
				w.observe(serviceFixture{name: "api", probes: plainGRPC})
				w.expectVerdict("Pod/later", assess.Healthy, "")
				w.expectVerdict("Service/api", assess.Healthy, "")

				// A Service made anew has no last good probes.
				w.observe(serviceFixture{name: "api", uid: "other", probes: bad})
				w.expect("later", "out")
			})
		})
	}
}

func TestABadAnnotationOutranksProgressing(t *testing.T) {
	simulateSynced(t, func(w *world) {
		w.observe(podFixture{probes: "{readinessProbe: {}}"}, serviceFixture{name: "api", app: "x", probes: "[]"})
		got := w.probing(kindPod, "web").Over(assess.Health{Status: assess.Progressing, Message: "Pulling the image."})
		if got.Status != assess.Degraded || !strings.HasPrefix(got.Message, "Invalid vitals.dev/probes annotation on Pod/web: ") ||
			!strings.HasSuffix(got.Message, ". Pulling the image.") {
			t.Errorf("got %+v", got)
		}
		got = w.probing(kindPod, "web").Over(assess.Health{Status: assess.Degraded, Message: "No such image."})
		if got.Status != assess.Degraded || !strings.HasPrefix(got.Message, "No such image. Invalid") {
			t.Errorf("got %+v", got)
		}
		w.expectVerdict("Service/api", assess.Degraded, "must be a map")
	})
}

func TestLimitOfProbesOnAPod(t *testing.T) {
	simulateSynced(t, func(w *world) {
		w.observe(podFixture{})
		for i := range MaxProbesPerPod + 1 {
			w.observe(serviceFixture{name: fmt.Sprint("s", i), probes: plainGRPC})
		}
		w.wait(time.Second)
		last := fmt.Sprint("Service/s", MaxProbesPerPod)
		w.expect("Service/s9", "1/1")
		w.expect(last, "1/1")
		w.expectVerdict(last, assess.Degraded, "over the limit of 32 probes")

		w.forget(kindService, "s9")
		w.wait(time.Second)
		w.expect(last, "1/1")
		w.expectVerdict(last, assess.Healthy, "")
	})
}

func (w *world) expectGate(status, reason, inMessage string) {
	w.Helper()
	gate, shut := w.fleet.Gate("ns", "web")
	if got := gate.Wants; shut != (status != "") || got.Status != status || got.Reason != reason || !strings.Contains(got.Message, inMessage) {
		w.Fatalf("the gate wants %+v, want %s %s with %q", got, status, reason, inMessage)
	}
}
