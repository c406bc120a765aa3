package probe

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/prober"
)

func probeOf(service string) string { return "readinessProbe: {grpc: {service: " + service + "}}" }

func TestWhoIsIn(t *testing.T) {
	for name, test := range map[string]struct {
		pod          podFixture
		want, counts string
	}{
		"no probe":                {podFixture{}, "not opted in", "not opted in"},
		"an empty annotation":     {podFixture{probes: "# none yet\n"}, "not opted in", "not opted in"},
		"probed":                  {podFixture{probes: plainGRPC}, "in", "1/1"},
		"waiting for the gate":    {podFixture{probes: plainGRPC, gated: true}, "in", "1/1"},
		"containers not ready":    {podFixture{probes: plainGRPC, unready: true}, "out", "0/1"},
		"terminating":             {podFixture{probes: plainGRPC, terminating: true}, "out", "0/0"},
		"evicted":                 {podFixture{probes: plainGRPC, phase: "Failed"}, "out", "0/0"},
		"native":                  {podFixture{native: true}, "in", "1/1"},
		"native and gated":        {podFixture{native: true, gated: true}, "in", "1/1"},
		"native and not ready":    {podFixture{native: true, unready: true}, "out", "0/1"},
		"native on a lost node":   {podFixture{native: true, nodeLost: true}, "out", "0/1"},
		"answering on a lost one": {podFixture{probes: plainGRPC, nodeLost: true}, "in", "1/1"},
	} {
		t.Run(name, func(t *testing.T) {
			simulateSynced(t, func(w *world) {
				w.observe(test.pod, serviceFixture{name: "api"})
				w.wait(moment)
				w.expect("web", test.want)
				w.expect("Service/api", test.counts)
				if exposed := w.fleet.Exposed(kindService, "ns", "api"); exposed != (test.counts != "not opted in") {
					t.Errorf("Exposed is %v", exposed)
				}
				if test.pod.native && len(w.attempts) > 0 {
					t.Error("a native probe caused traffic")
				}
			})
		})
	}
}

func TestEachServiceCountsItsOwnProbesAndThePods(t *testing.T) {
	simulateSynced(t, func(w *world) {
		w.set(whole+"/b", down)
		w.set("127.0.0.2:9000/own", down)
		w.observe(serviceFixture{name: "a", probes: probeOf("a")}, serviceFixture{name: "b", probes: probeOf("b")},
			serviceFixture{name: "empty", app: "we", probes: probeOf("a")},
			podFixture{}, podFixture{name: "second", ip: "127.0.0.2", probes: probeOf("own")}, podFixture{name: "third", ip: "127.0.0.3"})
		w.wait(time.Minute)
		for name, want := range map[string]string{
			"web": "out", "second": "out", "third": "in", "Service/a": "2/3", "Service/b": "1/3", "Service/empty": "0/0", "Service/c": "absent",
		} {
			w.expect(name, want)
		}
		var listed []string
		for _, r := range w.fleet.Results(kindService, "ns", "a") {
			listed = append(listed, fmt.Sprint(r.Pod, " ", r.Source, " ", r.State, " ", r.LastError))
		}
		want := "second Pod/second failing scripted failure|second Service/a passing |third Service/a passing |web Service/a passing "
		if got := strings.Join(listed, "|"); got != want {
			t.Errorf("results are %q, want %q", got, want)
		}
	})
}

func TestAnOpenGateDoesNotHideALostNode(t *testing.T) {
	for gate, passes := range map[string]bool{
		`"status": "False", "lastTransitionTime": "2026-03-02T09:00:00Z"`: true,
		`"status": "True", "lastTransitionTime": "2026-03-02T10:00:01Z"`:  true, // the kubelet is a moment behind
		`"status": "True", "lastTransitionTime": "2026-03-02T09:00:00Z"`:  false,
	} {
		obj, err := assess.Parse(`{"apiVersion": "v1", "kind": "Pod", "metadata": {"namespace": "shop", "name": "p"},
			"spec": {"readinessGates": [{"conditionType": "lb"}], "containers": [{"readinessProbe": {"grpc": {"port": 1}}}]},
			"status": {"conditions": [{"type": "ContainersReady", "status": "True"}, {"type": "lb", ` + gate + `},
				{"type": "Ready", "status": "False", "lastTransitionTime": "2026-03-02T10:00:00Z"}]}}`)
		if err != nil {
			t.Fatal(err)
		}
		fleet, objects := observing(Options{})
		objects.Put(obj)
		fleet.Synced()
		if presence, got := fleet.Pod("shop", "p"); presence != OptedIn || got != passes {
			t.Errorf("with the gate %s, passes is %v", gate, got)
		}
	}
}

func TestAServiceWithNoProbesCountsNoPodOfALostNode(t *testing.T) {
	simulateSynced(t, func(w *world) {
		w.set(whole, frozen)
		w.observe(serviceFixture{name: "probed", probes: plainGRPC}, serviceFixture{name: "plain"}, podFixture{nodeLost: true})
		w.expect("Service/plain", "0/1")
	})
}

func TestChangesDrainNoHealthyPod(t *testing.T) {
	simulateSynced(t, func(w *world) {
		w.observe(podFixture{native: true}, serviceFixture{name: "api"})
		for _, change := range []fixture{
			serviceFixture{name: "api", probes: "readinessProbe: {grpc: {}, successThreshold: 3, periodSeconds: 1}"},
			serviceFixture{name: "api", probes: "readinessProbe: {tcpSocket: {port: admin}, successThreshold: 3, initialDelaySeconds: 900}"},
			serviceFixture{name: "api", probes: "startupProbe: {grpc: {}}\nlivenessProbe: {httpGet: {}}"},
			serviceFixture{name: "api", probes: "readinessProbe: {grcp: {}}"},
			podFixture{native: true, probes: "readinessProbe: {grpc: {}, successThreshold: 2, periodSeconds: 1}"},
			serviceFixture{name: "other", probes: "readinessProbe: {grpc: {}, successThreshold: 2, periodSeconds: 1}"},
			serviceFixture{name: "api"},
		} {
			w.observe(change)
			for range 400 {
				w.expect("web", "in")
				w.expect("Service/api", "1/1")
				if health := w.probing(kindPod, "web").Over(assess.Health{Status: assess.Healthy}); health.Status != assess.Healthy {
					t.Fatalf("after %+v: %+v", change, health)
				}
				w.wait(10 * time.Millisecond)
			}
		}
	})
}

func TestChangesPassNoBrokenPod(t *testing.T) {
	simulateSynced(t, func(w *world) {
		w.set(whole+"/broken", down)
		w.observe(podFixture{}, serviceFixture{name: "plain"})
		w.observe(serviceFixture{name: "plain", probes: probeOf("broken")})
		w.expectThroughout(time.Second, "Service/plain", "0/1")
		w.expect("web", "out")

		w.forget(kindService, "plain")
		w.observe(podFixture{probes: plainGRPC})
		w.wait(moment)
		w.observe(serviceFixture{name: "new", probes: "startupProbe: {grpc: {service: broken}, failureThreshold: 1000}"})
		w.expectThroughout(time.Second, "Service/new", "0/1")
		w.expect("web", "in")
		w.afterAttempts(whole+"/broken", prober.MaxStartupGrace-1)
		w.expect("web", "out")
	})
}

func TestANewLifeInheritsNothing(t *testing.T) {
	for name, next := range map[string]podFixture{"name": {uid: "other"}, "address": {ip: "127.0.0.2"}, "restart": {restarts: 1}} {
		t.Run(name, func(t *testing.T) {
			simulateSynced(t, func(w *world) {
				w.observe(podFixture{}, serviceFixture{name: "api", probes: plainGRPC})
				w.wait(moment)
				w.expect("web", "in")
				w.set(whole, down)
				w.set("127.0.0.2:9000", down)
				w.observe(next)
				if result := w.fleet.Results(kindPod, "ns", "web")[0]; prober.State(result.State) != prober.Waiting || !result.LastRun.IsZero() {
					t.Errorf("inherited %+v", result)
				}
				w.expect("Service/api", "0/1")
				w.expectThroughout(time.Second, "web", "out")
			})
		})
	}
}

func TestProbesEndWithTheirReason(t *testing.T) {
	service := serviceFixture{name: "api", probes: plainGRPC}
	for name, test := range map[string]struct {
		end  func(*world)
		want string
	}{
		"annotation removed": {func(w *world) { w.observe(serviceFixture{name: "api"}) }, "not opted in"},
		"selector changed":   {func(w *world) { w.observe(serviceFixture{name: "api", app: "x", probes: plainGRPC}) }, "not opted in"},
		"pod relabelled":     {func(w *world) { w.observe(podFixture{app: "x"}) }, "not opted in"},
		"Service deleted":    {func(w *world) { w.forget(kindService, "api") }, "not opted in"},
		"pod terminating":    {func(w *world) { w.observe(podFixture{terminating: true}) }, "out"},
		"pod deleted":        {func(w *world) { w.forget(kindPod, "web") }, "absent"},
	} {
		t.Run(name, func(t *testing.T) {
			simulateSynced(t, func(w *world) {
				w.set(whole, frozen)
				w.observe(podFixture{}, service)
				w.afterAttempts(whole, 5) // the last is still under way
				w.expectVerdict("Pod/web", assess.Degraded, "no answer within the timeout")
				test.end(w)
				w.expect("web", test.want)
				w.wait(time.Minute)
				w.expectVerdict("Pod/web", assess.Healthy, "")
				if results := w.fleet.Results(kindPod, "ns", "web"); len(w.tried(whole)) != 5 || w.open != 0 || len(results) > 0 {
					t.Errorf("%d attempts, %d checkers open, results %+v", len(w.tried(whole)), w.open, results)
				}
			})
		})
	}
}

// Whatever happened on the way, a Fleet comes to answer as one that saw only the outcome.
func TestAnswersDoNotDependOnHistory(t *testing.T) {
	annotations := []string{
		"", "", plainGRPC, probeOf("broken"), "startupProbe: {grpc: {}}\nlivenessProbe: {tcpSocket: {}}",
		"startupProbe: {grpc: {service: broken}}\n" + plainGRPC,
	}
	names := []string{"a", "b", "c"}
	answers := func(w *world) (all []string) {
		w.wait(2 * time.Minute)
		for _, name := range names {
			all = append(all, w.answer(name), w.answer("Service/"+name), string(w.probing(kindPod, name).Over(assess.Health{}).Status))
		}
		return all
	}
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		pick := func(from ...string) string { return from[random.IntN(len(from))] }
		rarely := func() bool { return random.IntN(6) == 0 }
		final := map[string]fixture{}
		var lived, fresh []string
		simulateSynced(t, func(w *world) {
			w.set(whole+"/broken", down)
			for range 40 {
				kind, name := pick(kindPod, kindService), pick(names...)
				var next fixture = serviceFixture{name: name, uid: pick("1", "1", "2"), app: pick("x", "y"), probes: pick(annotations[:5]...)}
				if kind == kindPod {
					// A startup probe that has passed is not run again, so a broken one comes only with a new pod.
					probes := pick(annotations...)
					next = podFixture{
						name: name, uid: fmt.Sprint(probes == annotations[5]), app: pick("x", "y"), probes: probes,
						restarts: random.IntN(2), unready: rarely(), terminating: rarely(), native: rarely(), gated: rarely(),
					}
				}
				if rarely() {
					delete(final, kind+name)
					w.forget(kind, name)
				} else {
					final[kind+name] = next
					w.observe(next)
				}
				w.wait(time.Duration(random.IntN(3)) * 5 * time.Second)
			}
			lived = answers(w)
			for _, name := range names {
				w.forget(kindPod, name)
				w.forget(kindService, name)
			}
			if w.wait(moment); len(w.fleet.namespaces)+len(w.fleet.detailed)+w.open > 0 {
				t.Errorf("seed %d: something outlives the last object", seed)
			}
		})
		simulate(t, func(w *world) {
			w.set(whole+"/broken", down)
			for _, object := range final {
				w.observe(object)
			}
			w.fleet.Synced()
			fresh = answers(w)
		})
		if fmt.Sprint(lived) != fmt.Sprint(fresh) {
			t.Fatalf("seed %d: %q after its history, but %q afresh, of %+v", seed, lived, fresh, final)
		}
	}
}

func TestOnlyWhatHasAPartInAnAnswerIsFollowed(t *testing.T) {
	simulateSynced(t, func(w *world) {
		w.observe(podFixture{name: "plain"}, serviceFixture{name: "api"}, podFixture{name: "apart", app: "other"})
		if len(w.fleet.namespaces) > 0 {
			t.Error("it follows something with no probe")
		}
		w.observe(podFixture{native: true})
		if w.expect("Service/api", "2/2"); w.fleet.podLocked("ns", "apart") != nil {
			t.Error("it follows a pod that no endpoint counts")
		}
		w.forget(kindPod, "web")
		if w.expect("Service/api", "not opted in"); len(w.fleet.namespaces) > 0 {
			t.Error("it still follows something")
		}
	})
}
