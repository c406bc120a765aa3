package probe

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/prober"
	"github.com/vitals/vitals/server/graph"
	"github.com/vitals/vitals/server/graph/graphtest"
	"github.com/vitals/vitals/server/kube/events"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// A world is a Fleet on a fake clock, whose probes reach scripted servers. A server is known by the
// probe's target, such as "127.0.0.1:9000/echo", and passes unless it is told otherwise.
type world struct {
	*testing.T
	fleet *Fleet
	graph *graphtest.Graph

	mu       sync.Mutex
	servers  map[string]behaviour
	attempts map[string][]time.Time
	open     int // checkers that have not been closed
	problems []string
	changes  int
}

type behaviour int

const (
	up behaviour = iota
	down
	frozen
)

const whole = "127.0.0.1:9000" // the target of grpc: {} on a default podFixture

// observing makes a Fleet, and the graph that it follows.
func observing(options Options) (*Fleet, *graphtest.Graph) {
	objects := graphtest.New(graph.Options{})
	options.Graph = objects
	fleet := NewFleet(options)
	objects.Observe(fleet)
	return fleet, objects
}

func inNS(kind, name string) assess.Ref { return assess.Ref{Kind: kind, Namespace: "ns", Name: name} }

func (w *world) forget(kind, name string) { w.graph.Delete(inNS(kind, name)) }

func (w *world) probing(kind, name string) assess.Probing { return w.fleet.Probing(inNS(kind, name)) }

// simulate runs a test in a world that has not synced yet.
func simulate(t *testing.T, test func(w *world)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		w := &world{T: t, servers: map[string]behaviour{}, attempts: map[string][]time.Time{}}
		w.fleet, w.graph = observing(Options{
			Changed: func(ref assess.Ref) {
				w.fleet.Probing(ref) // deadlocks if a lock is held
				w.locked(func() { w.changes++ })
			},
			Problem: func(p events.Problem) {
				w.locked(func() { w.problems = append(w.problems, p.Kind+"/"+p.Name+": "+p.Message) })
			},
		})
		w.fleet.scheduler.NewChecker = func(p prober.Plan, host string) prober.Checker {
			w.locked(func() { w.open++ })
			return scripted{w, p.Target(host)}
		}
		ctx, stop := context.WithCancel(t.Context())
		done := make(chan error)
		go func() { done <- w.fleet.Run(ctx) }()
		defer func() {
			stop()
			if err := <-done; err != nil || w.open != 0 {
				t.Errorf("Run ended with %v and %d checkers open", err, w.open)
			}
		}()
		test(w)
	})
}

// simulateSynced runs a test in a world that was empty when it synced.
func simulateSynced(t *testing.T, test func(w *world)) {
	t.Helper()
	simulate(t, func(w *world) {
		w.fleet.Synced()
		test(w)
	})
}

type scripted struct {
	*world
	target string
}

func (s scripted) Close() { s.locked(func() { s.open-- }) }

func (s scripted) Attempt(ctx context.Context) error {
	s.mu.Lock()
	s.attempts[s.target] = append(s.attempts[s.target], time.Now())
	server := s.servers[s.target]
	s.mu.Unlock()
	switch server {
	case down:
		return errors.New("scripted failure")
	case frozen:
		<-ctx.Done()
		return prober.Plain(ctx.Err())
	default:
		return nil
	}
}

func (w *world) locked(f func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	f()
}

func (w *world) set(target string, b behaviour) { w.locked(func() { w.servers[target] = b }) }

func (w *world) tried(target string) (times []time.Time) {
	w.locked(func() { times = slices.Clone(w.attempts[target]) })
	return times
}

const moment = 100 * time.Millisecond

func (w *world) wait(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

// afterAttempts waits until a target has been tried n more times.
func (w *world) afterAttempts(target string, n int) {
	w.Helper()
	deadline := time.Now().Add(time.Hour)
	for want := len(w.tried(target)) + n; len(w.tried(target)) < want; w.wait(time.Millisecond) {
		if time.Now().After(deadline) {
			w.Fatalf("%s is not being probed", target)
		}
	}
}

type fixture interface{ object() map[string]any }

func objectOf(tb testing.TB, f fixture) *assess.Object {
	tb.Helper()
	data, err := json.Marshal(f.object())
	if err != nil {
		tb.Fatal(err)
	}
	obj, err := assess.Parse(string(data))
	if err != nil {
		tb.Fatal(err)
	}
	return obj
}

func (w *world) observe(fixtures ...fixture) {
	w.Helper()
	for _, f := range fixtures {
		w.graph.Put(objectOf(w, f))
	}
}

// podFixture is by default the pod ns/web, labelled app=web, running and ready at 127.0.0.1.
type podFixture struct {
	name, uid, ip, app, probes string
	restarts                   int
	started                    time.Time
	unready, terminating       bool
	native, gated, nodeLost    bool
	phase                      string
	replicaSet                 string // its controller, as "web-5d4f"
	created                    time.Time
	gate                       string // the status of the gate's condition
}

type m = map[string]any

func (p podFixture) object() m {
	metadata := m{
		"namespace": "ns", "name": cmp.Or(p.name, "web"), "uid": cmp.Or(p.uid, "uid-"+p.name),
		"labels": m{"app": cmp.Or(p.app, "web"), "tier": "back"}, "annotations": m{Annotation: p.probes},
	}
	if _, hash, owned := strings.Cut(p.replicaSet, "-"); owned {
		metadata["labels"].(m)["pod-template-hash"] = hash
		metadata["ownerReferences"] = []m{{"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": p.replicaSet, "uid": "uid-" + hash, "controller": true}}
	}
	if !p.created.IsZero() {
		metadata["creationTimestamp"] = p.created.Format(time.RFC3339)
	}
	if p.terminating {
		metadata["deletionTimestamp"] = "2000-01-01T00:00:30Z"
	}
	container := m{"ports": []m{
		{"name": "dns", "containerPort": 53, "protocol": "UDP"}, {"name": "grpc", "containerPort": 9000}, {"name": "admin", "containerPort": 9001},
	}}
	if p.native {
		container["readinessProbe"] = m{"grpc": m{"port": 9000}}
	}
	spec := m{"containers": []m{container}, "initContainers": []m{
		{"ports": []m{{"name": "setup", "containerPort": 9002}}},
		{"restartPolicy": "Always", "ports": []m{{"name": "sidecar", "containerPort": 9003}}},
	}}
	truth := map[bool]string{true: "True", false: "False"}
	conditions := []m{
		{"type": "Ready", "status": truth[!p.unready && !p.nodeLost && !p.gated]},
		{"type": "ContainersReady", "status": truth[!p.unready]},
	}
	if p.gated {
		spec["readinessGates"] = []m{{"conditionType": GateCondition}}
	}
	if p.gate != "" {
		conditions = append(conditions, m{"type": GateCondition, "status": p.gate})
	}
	running := m{}
	if !p.started.IsZero() {
		running["startedAt"] = p.started.Format(time.RFC3339)
	}
	return m{"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec, "status": m{
		"phase": cmp.Or(p.phase, "Running"), "podIP": cmp.Or(p.ip, "127.0.0.1"), "conditions": conditions,
		"containerStatuses": []m{{"ready": !p.unready, "restartCount": p.restarts, "state": m{"running": running}}},
	}}
}

// serviceFixture selects app=web by default.
type serviceFixture struct{ name, uid, app, probes string }

func (s serviceFixture) object() m {
	return m{
		"apiVersion": "v1", "kind": "Service", "spec": m{"selector": m{"app": cmp.Or(s.app, "web"), "tier": "back"}},
		"metadata": m{"namespace": "ns", "name": s.name, "uid": cmp.Or(s.uid, "uid-"+s.name), "annotations": m{Annotation: s.probes}},
	}
}

// answer gives "in", "out", "not opted in" and so on for a pod, and "1/2" or such for "Service/name".
func (w *world) answer(name string) string {
	presence, passes := w.fleet.Pod("ns", name)
	text := map[bool]string{true: "in", false: "out"}[passes]
	if service, isService := strings.CutPrefix(name, "Service/"); isService {
		var passing, total int
		presence, passing, total = w.fleet.Service("ns", service)
		text = fmt.Sprintf("%d/%d", passing, total)
	}
	return [...]string{Unsynced: "unsynced", Absent: "absent", NotOptedIn: "not opted in", OptedIn: text}[presence]
}

func (w *world) expect(name, want string) {
	w.Helper()
	if got := w.answer(name); got != want {
		w.Fatalf("%s is %s, want %s; probes: %+v", name, got, want, w.fleet.Results(kindPod, "ns", name))
	}
}

// expectThroughout checks an answer now and at every millisecond of a while.
func (w *world) expectThroughout(d time.Duration, name, want string) {
	w.Helper()
	for end := time.Now().Add(d); time.Now().Before(end); w.wait(time.Millisecond) {
		w.expect(name, want)
	}
}

// expectVerdict checks what becomes of an otherwise Healthy verdict on "Kind/name".
func (w *world) expectVerdict(object string, status assess.Status, inMessage string) {
	w.Helper()
	kind, name, _ := strings.Cut(object, "/")
	got := w.probing(kind, name).Over(assess.Health{Status: assess.Healthy})
	if got.Status != status || !strings.Contains(got.Message, inMessage) || inMessage == "" && got.Message != "" {
		w.Fatalf("%s is %s %q, want %s with %q", object, got.Status, got.Message, status, inMessage)
	}
}
