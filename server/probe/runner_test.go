package probe

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/prober"
)

const plainGRPC = "readinessProbe: {grpc: {}}"

func TestThresholds(t *testing.T) {
	simulateSynced(t, func(w *world) {
		w.observe(podFixture{probes: "readinessProbe: {grpc: {}, periodSeconds: 2, successThreshold: 2, failureThreshold: 3}"})
		steps := []struct {
			server  behaviour
			answer  string
			status  assess.Status
			message string
		}{
			{up, "out", assess.Progressing, "Waiting for the readiness probe of Pod/web (grpc 127.0.0.1:9000)"},
			{up, "in", assess.Healthy, ""},
			{down, "in", assess.Healthy, ""},
			{down, "in", assess.Healthy, ""},
			{up, "in", assess.Healthy, ""}, // only failures in a row count
			{down, "in", assess.Healthy, ""},
			{down, "in", assess.Healthy, ""},
			{down, "out", assess.Degraded, "Probe failed: scripted failure, in the readiness probe of Pod/web (grpc 127.0.0.1:9000)"},
			{up, "out", assess.Degraded, "Probe failed"},
			{down, "out", assess.Degraded, "Probe failed"},
			{up, "out", assess.Degraded, "Probe failed"},
			{up, "in", assess.Healthy, ""},
		}
		for _, step := range steps {
			w.set(whole, step.server)
			w.afterAttempts(whole, 1)
			w.expect("web", step.answer)
			w.expectVerdict("Pod/web", step.status, step.message)
		}
		changes := w.changes
		w.wait(time.Minute)
		if w.changes != changes {
			t.Errorf("a steady pod was reported as changed %d times", w.changes-changes)
		}
	})
}

func TestStartupComesFirstInEachLife(t *testing.T) {
	const boot = whole + "/boot"
	simulateSynced(t, func(w *world) {
		pod := podFixture{probes: "startupProbe: {grpc: {service: boot}, periodSeconds: 1, failureThreshold: 10}\n" + plainGRPC}
		for life := range 2 {
			w.set(boot, down)
			pod.restarts = life
			w.observe(pod)
			before := len(w.tried(whole))
			w.expectThroughout(5*time.Second, "web", "out")
			w.expectVerdict("Pod/web", assess.Progressing, "startup probe")
			w.wait(10 * time.Second)
			w.expectVerdict("Pod/web", assess.Degraded, "startup probe")
			if len(w.tried(whole)) != before {
				t.Fatal("readiness ran before startup passed")
			}

			w.set(boot, up)
			w.wait(time.Second + moment)
			w.expect("web", "in")
			passedAt := len(w.tried(boot))
			w.expectThroughout(3*time.Second, "web", "in")
			if len(w.tried(boot)) != passedAt {
				t.Fatal("startup ran on after it passed")
			}
		}
	})
}

func TestInitialDelayCountsFromTheContainersStart(t *testing.T) {
	simulateSynced(t, func(w *world) {
		pod := podFixture{probes: "readinessProbe: {grpc: {}, initialDelaySeconds: 30}", started: time.Now().Add(-25 * time.Second)}
		w.observe(pod)
		w.expectThroughout(5*time.Second, "web", "out")
		w.wait(moment)
		w.expect("web", "in")

		// A restart whose start time is stale, and one from a node whose clock is ahead.
		for _, started := range []time.Time{pod.started, time.Now().Add(time.Hour)} {
			pod.restarts, pod.started = pod.restarts+1, started
			w.observe(pod)
			w.wait(30*time.Second - moment)
			w.expect("web", "out")
			w.wait(2 * moment)
			w.expect("web", "in")
		}
	})
}

func TestLiveness(t *testing.T) {
	const alive = whole + "/alive"
	t.Run("its delay holds nothing back", func(t *testing.T) {
		simulateSynced(t, func(w *world) {
			w.set(alive, down)
			w.observe(podFixture{probes: plainGRPC + "\nlivenessProbe: {grpc: {service: alive}, initialDelaySeconds: 60}"})
			w.wait(moment)
			w.expect("web", "in")
			w.afterAttempts(alive, 2)
			w.expect("web", "in")
			w.afterAttempts(alive, 1)
			w.expect("web", "out")
			w.expectVerdict("Pod/web", assess.Degraded, "liveness probe")

			w.set(alive, up)
			w.afterAttempts(alive, 1)
			w.expect("web", "in")
		})
	})
	for _, probes := range []string{
		"livenessProbe: {grpc: {service: alive}, initialDelaySeconds: 2}",
		"livenessProbe: {grpc: {service: alive}}\n" + plainGRPC,
	} {
		t.Run("a pod that was never alive never passes", func(t *testing.T) {
			simulateSynced(t, func(w *world) {
				w.set(alive, down)
				w.observe(podFixture{probes: probes})
				w.expectThroughout(4*time.Second, "web", "out")
			})
		})
	}
}

func TestRecoveryIsSeenWithinOnePeriod(t *testing.T) {
	for _, outage := range []behaviour{down, frozen} {
		simulateSynced(t, func(w *world) {
			w.observe(podFixture{probes: "readinessProbe: {grpc: {}, periodSeconds: 5, timeoutSeconds: 5}"})
			w.set(whole, outage)
			w.wait(3 * time.Hour)
			w.expect("web", "out")
			w.set(whole, up)
			w.wait(5 * time.Second)
			w.expect("web", "in")
		})
	}
}

func TestProbesAreSpreadAndNeverWaitForEachOther(t *testing.T) {
	const pods, period = 500, 5 * time.Second
	simulateSynced(t, func(w *world) {
		target := func(i int) string { return fmt.Sprintf("127.0.%d.%d:9000", i/250, i%250+1) }
		for i := range pods {
			if i%2 == 0 {
				w.set(target(i), frozen)
			}
			w.observe(podFixture{name: fmt.Sprint(i), ip: strings.TrimSuffix(target(i), ":9000")})
		}
		w.observe(serviceFixture{name: "all", probes: "readinessProbe: {grpc: {}, periodSeconds: 5, timeoutSeconds: 4}"})
		w.wait(time.Minute)

		var slots [10]int
		for i := range pods {
			times := w.tried(target(i))
			slots[times[len(times)-1].UnixMilli()%period.Milliseconds()/500]++
			for j := 2; j < len(times) && i%2 == 1; j++ {
				if gap := times[j].Sub(times[j-1]); gap != period {
					t.Fatalf("pod %d waited %s between probes", i, gap)
				}
			}
		}
		if even := pods / len(slots); slices.Min(slots[:]) < even*8/10 || slices.Max(slots[:]) > even*12/10 {
			t.Errorf("probes in each tenth of the period: %v", slots)
		}
		w.expect("Service/all", "250/500")
	})
}

func TestAFreshReplicaDrainsNothing(t *testing.T) {
	const demanding = `
startupProbe: {grpc: {service: boot}, initialDelaySeconds: 120}
readinessProbe: {grpc: {}, initialDelaySeconds: 300, periodSeconds: 60, successThreshold: 5}`
	for name, blip := range map[string]bool{"steady": false, "with one failed attempt": true} {
		t.Run(name, func(t *testing.T) {
			simulate(t, func(w *world) {
				if blip {
					w.set(whole, down)
				}
				w.observe(podFixture{started: time.Now().Add(-time.Hour)}, serviceFixture{name: "api", probes: demanding})
				w.expect("web", "unsynced")
				w.fleet.Synced()
				for start := time.Now(); !w.fleet.Ready(); w.wait(time.Millisecond) {
					w.expectVerdict("Pod/web", assess.Healthy, "")
					if len(w.tried(whole)) > 0 {
						w.set(whole, up)
					}
					if time.Since(start) > 2*time.Second {
						t.Fatal("not ready")
					}
				}
				w.expect("web", "in")
				w.expect("Service/api", "1/1")
			})
		})
	}
}

// Only a pod that may be in rotation already is let off its successThreshold.
func TestAFreshReplicaPassesNothingEarly(t *testing.T) {
	const demanding = "readinessProbe: {grpc: {}, periodSeconds: 2, successThreshold: 3}"
	for name, pod := range map[string]podFixture{
		"its gate is shut":     {probes: demanding, gated: true},
		"it is still starting": {probes: demanding + "\nstartupProbe: {grpc: {service: boot}}"},
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, func(w *world) {
				w.set(whole+"/boot", down)
				w.observe(pod)
				w.fleet.Synced()
				if !pod.gated {
					w.afterAttempts(whole+"/boot", 2)
					w.set(whole+"/boot", up)
				}
				w.afterAttempts(whole, 1)
				w.expectThroughout(4*time.Second-moment, "web", "out")
				w.wait(2 * moment)
				w.expect("web", "in")
			})
		})
	}
}

func TestReadiness(t *testing.T) {
	old := func() time.Time { return time.Now().Add(-time.Hour) }
	for name, test := range map[string]struct {
		pod    podFixture
		server behaviour
		after  time.Duration
	}{
		"a dead pod":               {podFixture{probes: "startupProbe: {grpc: {}, failureThreshold: 1000}"}, down, time.Second},
		"a frozen pod":             {podFixture{probes: "readinessProbe: {grpc: {}, timeoutSeconds: 4}"}, frozen, 8 * time.Second},
		"an endless timeout":       {podFixture{probes: "readinessProbe: {grpc: {}, timeoutSeconds: 99999}"}, frozen, maxFirstResultWait},
		"an endless initial delay": {podFixture{probes: "readinessProbe: {grpc: {}, initialDelaySeconds: 99999}"}, up, 0},
		"no address":               {podFixture{probes: plainGRPC, ip: "none"}, up, 0},
		"a bad annotation":         {podFixture{probes: "nonsense"}, up, 0},
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, func(w *world) {
				w.set(whole, test.server)
				test.pod.started = old()
				w.observe(test.pod)
				if w.fleet.Ready() {
					t.Fatal("ready before it synced")
				}
				w.fleet.Synced()
				if w.wait(test.after - moment); test.after > 0 && w.fleet.Ready() {
					t.Fatal("ready with no result")
				}
				if w.wait(2 * moment); !w.fleet.Ready() {
					t.Fatal("one pod holds readiness back")
				}
				w.expect("web", "out")
			})
		})
	}
}

func TestAnAddressThatMayNotBeDialledChangesNothing(t *testing.T) {
	simulate(t, func(w *world) {
		w.observe(podFixture{ip: "192.0.2.7", gated: true, probes: "startupProbe: {grpc: {}}\n" + plainGRPC})
		w.fleet.Synced()
		if !w.fleet.Ready() {
			t.Error("a probe that is not run holds readiness back")
		}
		w.wait(time.Minute)
		w.expect("web", "in")
		w.expectVerdict("Pod/web", assess.Healthy, "")
		w.expectGate("False", "ProbesNotPassing", "--probe-all")
		if results := w.fleet.Results(kindPod, "ns", "web"); len(w.attempts) > 0 || prober.State(results[1].State) != prober.Skipped {
			t.Errorf("attempts %v, results %+v", w.attempts, results)
		}
	})
}

func TestMayDial(t *testing.T) {
	for address, want := range map[string]struct{ outside, inside bool }{
		"127.0.0.1": {true, true}, "127.3.2.1": {true, true}, "::1": {true, true}, "::ffff:127.0.0.1": {true, true},
		"10.0.0.7": {false, true}, "100.64.0.1": {false, true}, "fd00::7": {false, true}, "::ffff:10.0.0.7": {false, true},
		"0.0.0.0": {}, "::": {}, "169.254.0.1": {}, "::ffff:169.254.0.1": {}, "fe80::1": {}, "224.0.0.1": {}, "255.255.255.255": {},
	} {
		ip := netip.MustParseAddr(address)
		if outside, inside := mayDial(ip, false), mayDial(ip, true); outside != want.outside || inside != want.inside {
			t.Errorf("%s: %v by default and %v with all, want %+v", address, outside, inside, want)
		}
	}
}
