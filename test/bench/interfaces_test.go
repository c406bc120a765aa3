//go:build bench

package bench

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/clock"
	"github.com/vitals/vitals/server/incident"
	"github.com/vitals/vitals/server/store"
	"github.com/vitals/vitals/test/harness"
	"github.com/vitals/vitals/test/standin"
	"github.com/vitals/vitals/test/synthetic"
)

// A use is one thing that a person or a program asks of Vitals.
type use struct {
	name         string
	took, target time.Duration
}

// TestEveryInterface has another shape than the clusters that Vitals was tuned on: small workloads,
// large namespaces, and much that is broken.
func TestEveryInterface(t *testing.T) {
	shape := func(pods int) synthetic.Cluster {
		return synthetic.Cluster{Seed: 99, Pods: pods, Replicas: 3, Namespaces: pods / 300, BrokenEvery: 10}
	}
	few, many := shape(900), shape(*limitPods*2/5)
	small, large := timeUses(t, few), timeUses(t, many)
	for i, u := range large {
		row(t, u.took <= u.target, "%s: %v with %d pods; %v with %d", u.name, u.took, many.Pods, small[i].took, few.Pods)
	}
}

// A survey times the uses of one cluster.
type survey struct {
	t       *testing.T
	cluster synthetic.Cluster
	server  *standin.Server
	vitals  *harness.Server
	// names fills in the words in capitals.
	names *strings.Replacer
	uses  []use
}

func timeUses(t *testing.T, cluster synthetic.Cluster) []use {
	s := &survey{t: t, cluster: cluster, server: standIn(t, cluster)}
	hook, alertmanager := newInbox(t), newInbox(t)
	well, broken := cluster.Workload(0), cluster.Workload(cluster.BrokenEvery-1)
	webhooks := harness.WriteFile(t, "webhooks.yaml", fmt.Sprintf("webhooks: [{format: json, url: %q}]", hook.url))
	harness.Binary(t)
	start := timesOf(1, func() {
		s.vitals = harness.Serve(t, "--kubeconfig", s.server.Kubeconfig, "--notify-after", "0s", "--notify", webhooks, "--alertmanager", alertmanager.url)
	})[0]
	defer s.vitals.Kill()
	ready := time.Now()
	s.names = strings.NewReplacer("NS", broken.Namespace, "BROKEN", broken.Name, "ID", incidentOf(broken), "WELL", well.Name, "HERE", well.Namespace,
		"NODE", synthetic.NodeName(0), "URL", s.vitals.API, "KUBECONFIG", s.server.Kubeconfig, "DUMP", s.dump())
	s.timeBacklog("Alertmanager", alertmanager, ready)
	s.timeBacklog("the webhook", hook, ready)

	s.timeRequests()
	s.timeCommands()
	s.timeTools("--server URL", time.Second)
	s.timeTools("--kubeconfig KUBECONFIG -n NS", time.Second)
	s.timeTools("--kubeconfig KUBECONFIG", time.Second+start*3/2) // it reads all that the service does
	s.timeNews(hook, alertmanager)
	return s.uses
}

func incidentOf(w *synthetic.Workload) string {
	return incident.ID(store.KeyOf("", assess.Ref{Group: "apps", Kind: "Deployment", Namespace: w.Namespace, Name: w.Name}))
}

// dump writes a cluster of a thirtieth of the size, whose workloads are the first of this one's.
func (s *survey) dump() string {
	part := s.cluster
	part.Pods /= 30
	file, err := os.Create(filepath.Join(s.t.TempDir(), "dump.json"))
	check(s.t, err)
	check(s.t, synthetic.WriteJSON(file, part.Objects()))
	check(s.t, file.Close())
	return file.Name()
}

func (s *survey) measure(name string, runs int, target time.Duration, do func()) {
	s.uses = append(s.uses, use{name, median(timesOf(runs, do)), target})
}

// expect makes sure that what was timed gave a real answer.
func (s *survey) expect(name, answer, text string) {
	if text = s.names.Replace(text); !strings.Contains(answer, text) {
		s.t.Fatalf("%s has no %s: %.2000s", name, text, answer)
	}
}

func (s *survey) timeRequests() {
	const deployment = "resources/apps/Deployment/NS/BROKEN"
	for _, path := range []string{
		"resources", "resources?q=crashloop", "resources?labelSelector=!absent&limit=5000", "resources?severity=warning", "resources?beneath=apps/Deployment/NS/BROKEN",
		deployment, deployment + "/context", deployment + "/applied", deployment + "/diagnosis", "resources/core/Service/HERE/WELL/diagnosis",
		"resources/core/Node/-/NODE/context", "resources/core/Node/-/NODE/diagnosis",
		"incidents", "incidents?limit=50&since=7d", "incidents?limit=50&severity=critical,warning&withIds=true", "incidents?severity=info", "incidents?limit=50&order=latest",
		"incidents?namespace=NS", "incidents?q=nothing", "incidents/ID", "timeline?limit=30", "timeline?since=7d&namespace=NS", "findings", "findings?namespace=NS",
		"summary?by=namespace", "summary?by=label:pod-template-hash", "kinds", "rules", "clusters", "session",
	} {
		s.measure(path, 5, time.Second, func() { check(s.t, harness.HasStatus(s.vitals.API+"/api/v1/"+s.names.Replace(path), http.StatusOK)) })
	}
	s.measure("/metrics", 5, time.Second, func() { check(s.t, harness.HasStatus(s.vitals.Metrics+"/metrics", http.StatusOK)) })
}

func (s *survey) timeCommands() {
	const step = "kubectl " // which only a diagnosis has
	run := func(command string, runs int, target time.Duration, code int, says string) {
		args := strings.Fields(s.names.Replace(command))
		s.measure("vitals "+command, runs, target, func() {
			result := harness.Run(s.t, args...)
			if result.Code != code {
				s.t.Fatalf("%s: %+v", command, result)
			}
			s.expect(command, result.Stdout+result.Stderr, says)
		})
	}
	run("status -A --server URL", 5, time.Second, 0, "CrashLoopBackOff") // it prints too many to diagnose any
	run("status -A -o json --server URL", 1, 5*time.Second, 0, step)     // and this diagnoses them all
	for _, source := range []string{" --server URL", " --kubeconfig KUBECONFIG"} {
		run("status -n NS -o json"+source, 5, time.Second, 0, step)
		run("status -n NS deployment/BROKEN"+source, 5, time.Second, 0, step)
		run("wait -n HERE deployment/WELL --settle 0s"+source, 5, time.Second, 0, "WELL")
		run("wait -n NS deployment/BROKEN --settle 0s"+source, 5, time.Second, 1, step)
	}
	run("status --from DUMP -o json", 5, 2*time.Second, 0, step)
}

// timeTools starts one "vitals mcp". Its first answer waits for it to read the cluster.
func (s *survey) timeTools(flags string, toStart time.Duration) {
	var agent *harness.Agent
	call := func(tool, arguments, says string) {
		answer, err := agent.Call(s.t.Context(), tool, s.names.Replace(arguments))
		check(s.t, err)
		s.expect(tool, answer, says)
	}
	s.measure("vitals mcp "+flags+", to its first whole answer", 1, toStart, func() {
		agent = harness.MCP(s.t, strings.Fields(s.names.Replace(flags))...)
		for answer := ""; !strings.Contains(answer, `"incomplete":false`); {
			var err error
			answer, err = agent.Call(s.t.Context(), "find_objects", `{"limit": 1}`)
			check(s.t, err)
		}
	})
	defer agent.Kill()
	for _, c := range []struct{ tool, arguments, says string }{
		{"list_incidents", `{}`, "CrashLoopBackOff"},
		{"diagnose", `{"id": "ID"}`, `"command"`},
		{"diagnose", `{"name": "deployment/BROKEN"}`, `"command"`},
		{"find_objects", `{"q": "crashloop"}`, "CrashLoopBackOff"},
		{"wait", `{"name": "service/BROKEN", "namespace": "NS", "settle": "0s"}`, `"passed"`},
		{"wait", `{"name": "deployment/BROKEN", "namespace": "NS", "settle": "0s"}`, `"failed"`},
	} {
		name, do := fmt.Sprintf("vitals mcp %s, %s %s", flags, c.tool, c.arguments), func() { call(c.tool, c.arguments, c.says) }
		s.measure(name+", first", 1, time.Second, do)
		s.measure(name+", later", 5, time.Second, do)
	}
}

// timeBacklog waits until a receiver has heard of all that was broken at the start.
func (s *survey) timeBacklog(receiver string, in *inbox, ready time.Time) {
	last := ready
	for i := s.cluster.BrokenEvery - 1; i < s.cluster.Workloads(); i += s.cluster.BrokenEvery {
		last = clock.Latest(last, in.await(s.t, incidentOf(s.cluster.Workload(i))))
	}
	s.uses = append(s.uses, use{"from the start until " + receiver + " has every incident", last.Sub(ready).Round(time.Millisecond), 30 * time.Second})
}

// timeNews crashes a pod of one healthy Deployment after another.
func (s *survey) timeNews(hook, alertmanager *inbox) {
	events, err := http.Get(s.vitals.API + "/api/v1/events")
	check(s.t, err)
	defer events.Body.Close()
	stream := incidentEvents(events.Body)

	delays := map[*inbox][]time.Duration{}
	for i := range 3 {
		w := s.cluster.Workload(i * s.cluster.Namespaces)
		pod := w.Pod(0, synthetic.PodState{Crashing: true, Restarts: 5, Since: time.Now()})
		written := time.Now()
		s.server.Put(pod)
		for _, in := range []*inbox{stream, alertmanager, hook} {
			delays[in] = append(delays[in], in.await(s.t, incidentOf(w)).Sub(written).Round(10*time.Microsecond))
		}
	}
	// An incident opens once its verdicts have held for a second. Receivers are served once a second, and a
	// webhook's news is gathered for two more.
	s.uses = append(s.uses,
		use{"a write to its incident event", median(delays[stream]), 1500 * time.Millisecond},
		use{"a write to its post to Alertmanager", median(delays[alertmanager]), 2500 * time.Millisecond},
		use{"a write to its webhook message", median(delays[hook]), 5 * time.Second})
}
