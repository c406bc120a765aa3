//go:build bench

package bench

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/server/incident"
	"github.com/vitals/vitals/test/harness"
	"github.com/vitals/vitals/test/synthetic"
)

const (
	// notifyAfter is a tenth of the default, and so of the kubelet's longest back-off, which stragglers wait out.
	notifyAfter = 30 * time.Second
	// delivery is longer than a webhook's news is gathered.
	delivery = 15 * time.Second
)

func TestRegistryOutage(t *testing.T) {
	tenth, whole := registryOutage(t, 500), registryOutage(t, 5000)
	row(t, whole <= 12*tenth, "CPU: %.2f s; at a tenth of the size %.2f s; ratio %.1f", whole, tenth, whole/tenth)
}

// registryOutage replaces the pods of so many Deployments within ten seconds, while their registry refuses
// connections and one more Deployment crashes. Then the registry returns. It gives the CPU that all this costs.
func registryOutage(t *testing.T, deployments int) (cpuSeconds float64) {
	const replicas, stragglers = 2, 2
	cluster := synthetic.Cluster{Pods: replicas * (deployments + 1), Replicas: replicas, Namespaces: deployments / 10}
	server, hook := standIn(t, cluster), newWebhook(t)
	vitals := harness.Serve(t, "--kubeconfig", server.Kubeconfig, "--notify", hook.file, "--notify-after", notifyAfter.String())
	defer vitals.Kill()
	before := costOf(t, vitals.Process)

	workloads, perSecond := make([]*synthetic.Workload, deployments), deployments/10
	putPods := func(w *synthetic.Workload, first int, state synthetic.PodState) {
		state.Since = w.AvailabilityChanged
		for p := range replicas {
			server.Put(w.Pod(first+p, state))
		}
	}
	become := func(w *synthetic.Workload, first int, state synthetic.PodState, ready int) {
		w.AvailabilityChanged = time.Now()
		putPods(w, first, state)
		server.Put(w.ReplicaSet(synthetic.Revisions, ready), w.Deployment(ready))
	}
	crashing := cluster.Workload(deployments)
	become(crashing, 0, synthetic.PodState{Crashing: true, Restarts: 5}, 0)
	paced(deployments, perSecond, func(i int) {
		workloads[i] = cluster.Workload(i)
		for p := range replicas {
			server.Delete(workloads[i].Pod(p, synthetic.PodState{}))
		}
		become(workloads[i], replicas, synthetic.PodState{Creating: true}, 0)
		putPods(workloads[i], replicas, synthetic.PodState{Creating: true, PullFailure: "ErrImagePull"})
	})
	paced(deployments, perSecond, func(i int) {
		putPods(workloads[i], replicas, synthetic.PodState{Creating: true, PullFailure: "ImagePullBackOff"})
	})
	awaitTotal(t, vitals, "kind=Deployment&status=Degraded", deployments+1)
	time.Sleep(notifyAfter + delivery) // for every message that is due

	registry := assess.Ref{Group: "vitals.dev", Kind: "Registry", Name: synthetic.Registry}
	unrelated := assess.Ref{Group: "apps", Kind: "Deployment", Namespace: crashing.Namespace, Name: crashing.Name}
	areBoth := func(refs []assess.Ref) bool {
		return len(refs) == 2 && slices.Contains(refs, registry) && slices.Contains(refs, unrelated)
	}
	open, outage := subjects(t, vitals, ""), hook.take()
	row(t, areBoth(open) && areBoth(outage.opened) && len(outage.ended) == 0 && outage.messages <= 3,
		"the outage under %d Deployments: %d incidents; %s", deployments, len(open), outage)

	pull := func(i int) { become(workloads[i], replicas, synthetic.PodState{}, replicas) }
	paced(deployments-stragglers, perSecond, pull)
	time.Sleep(notifyAfter - 5*time.Second)
	for i := range stragglers {
		pull(deployments - 1 - i)
	}
	awaitTotal(t, vitals, "kind=Deployment&status=Healthy", deployments)
	used := costOf(t, vitals.Process)
	time.Sleep(incident.FlapWindow + delivery) // for the incident to end

	open, recovery := subjects(t, vitals, ""), hook.take()
	row(t, slices.Equal(open, []assess.Ref{unrelated}) && len(recovery.opened) == 0 && slices.Equal(recovery.ended, []assess.Ref{registry}),
		"the recovery: %d incidents stay; %s", len(open), recovery)
	t.Logf("memory: %.0f MB before, %.0f MB after; peak %.0f MB", before.nowMB, costOf(t, vitals.Process).nowMB, used.peakMB)
	return used.cpuSeconds - before.cpuSeconds
}

// subjects gives those of the incidents that match a query.
func subjects(t *testing.T, vitals *harness.Server, query string) []assess.Ref {
	t.Helper()
	var list client.IncidentList
	check(t, harness.GetJSON(vitals.API+"/api/v1/incidents?limit=5000&"+query, &list))
	return subjectsOf(list.Items)
}

func subjectsOf(incidents []client.Incident) (refs []assess.Ref) {
	for _, i := range incidents {
		refs = append(refs, i.Subject)
	}
	return refs
}

// news is some messages, and the subjects of the incidents in them.
type news struct {
	messages      int
	opened, ended []assess.Ref
}

func (n news) String() string {
	return fmt.Sprintf("%d messages tell of %d openings and %d ends", n.messages, len(n.opened), len(n.ended))
}

// A webhook receives Vitals' messages.
type webhook struct {
	file string // for --notify

	mu    sync.Mutex // guards heard
	heard news
}

func newWebhook(t *testing.T) *webhook {
	w := &webhook{}
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var message struct{ Opened, Ended []client.Incident }
		if err := json.NewDecoder(r.Body).Decode(&message); err != nil {
			t.Error(err)
		}
		w.mu.Lock()
		defer w.mu.Unlock()
		w.heard.messages++
		w.heard.opened = append(w.heard.opened, subjectsOf(message.Opened)...)
		w.heard.ended = append(w.heard.ended, subjectsOf(message.Ended)...)
	}))
	t.Cleanup(server.Close)
	w.file = harness.WriteFile(t, "webhooks.yaml", fmt.Sprintf("webhooks: [{format: json, url: %q}]", server.URL))
	return w
}

// take gives what has come since it was last called.
func (w *webhook) take() (heard news) {
	w.mu.Lock()
	defer w.mu.Unlock()
	heard, w.heard = w.heard, news{}
	return heard
}
