//go:build bench

package bench

import (
	"flag"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/server/incident"
	"github.com/vitals/vitals/test/harness"
	"github.com/vitals/vitals/test/standin"
	"github.com/vitals/vitals/test/synthetic"
)

var storms = flag.Int("storms", 2, "how many storms of each kind come in a row")

// A storm fills a cluster, and gives what then rages in it and passes. Its full size is 10.
type storm func(t *testing.T, server *standin.Server, size int) (rage func(*harness.Server))

func TestStorms(t *testing.T) {
	for name, storm := range map[string]storm{"rollout": daemonSetRollout, "nodes": dyingNodes, "warnings": floodOfWarnings} {
		t.Run(name, func(t *testing.T) {
			tenth, whole := weather(t, storm, 1), weather(t, storm, 10)
			row(t, whole <= 12*tenth, "CPU: %.2f s; at a tenth of the size %.2f s; ratio %.1f", whole, tenth, whole/tenth)
		})
	}
}

// weather gives the CPU that a storm costs, and checks that memory levels off. The first storm fills the
// log of changes and the incidents, so later ones should add little.
func weather(t *testing.T, storm storm, size int) (cpuSeconds float64) {
	server := standin.New(t)
	rage := storm(t, server, size)
	vitals := harness.Serve(t, "--kubeconfig", server.Kubeconfig)
	defer vitals.Kill()
	before := costOf(t, vitals.Process)
	rage(vitals)
	cpuSeconds = costOf(t, vitals.Process).cpuSeconds - before.cpuSeconds
	if size < 10 {
		return cpuSeconds
	}
	var after []float64
	for i := range *storms {
		if i > 0 {
			rage(vitals)
		}
		time.Sleep(incident.FlapWindow + 10*time.Second) // for its incidents to end
		after = append(after, costOf(t, vitals.Process).nowMB)
	}
	row(t, slices.Max(after) <= 1.1*after[0], "memory: %.0f MB before, %.0f after each storm; peak %.0f MB", before.nowMB, after, costOf(t, vitals.Process).peakMB)
	row(t, after[0] <= 1.25*before.nowMB, "the first storm left %.2f times the memory", after[0]/before.nowMB)
	return cpuSeconds
}

func awaitTotal(t *testing.T, vitals *harness.Server, query string, want int) {
	t.Helper()
	harness.Eventually(t, func() error { return expectTotal(t, vitals, query, want) })
}

// daemonSetRollout replaces 5,000 pods, 500 a second, and the DaemonSet's status follows each.
func daemonSetRollout(t *testing.T, server *standin.Server, size int) func(*harness.Server) {
	pods, revision := 500*size, synthetic.Revisions
	cluster := synthetic.Cluster{Nodes: pods}
	server.Load(cluster.Objects())
	w := cluster.Workload(0)
	w.Daemon, w.Replicas = true, pods
	server.Put(w.DaemonSet(revision, pods, pods), w.Service())
	for i := range pods {
		server.Put(w.Pod(i, synthetic.PodState{}))
	}
	return func(vitals *harness.Server) {
		revision++
		window := pods / 10
		paced(pods+window, 500, func(i int) {
			if i < pods {
				server.Delete(w.Pod(i, synthetic.PodState{Revision: revision - 1}))
				server.Put(w.Pod(i, synthetic.PodState{Revision: revision, Creating: true, Since: time.Now()}))
			}
			if i >= window {
				server.Put(w.Pod(i-window, synthetic.PodState{Revision: revision, Since: time.Now()}))
			}
			replaced, up := min(i+1, pods), max(0, i+1-window)
			server.Put(w.DaemonSet(revision, replaced, pods-replaced+up))
		})
		awaitTotal(t, vitals, "kind=Pod&status=Healthy", pods)
		awaitTotal(t, vitals, "kind=DaemonSet&status=Healthy", 1)
	}
}

// dyingNodes takes 500 Nodes down at once, one of the cluster's two pools, with 15,000 pods, and brings them back.
func dyingNodes(t *testing.T, server *standin.Server, size int) func(*harness.Server) {
	cluster, dying := synthetic.Cluster{Pods: 3000 * size}, 50*size
	server.Load(cluster.Objects())
	change := func(lostAt time.Time) (objects []string, lostPods int) {
		for i := range dying {
			objects = append(objects, cluster.Node(i, lostAt))
		}
		for i := range cluster.Workloads() {
			w := cluster.Workload(i)
			ready := w.Replicas
			for p := range w.Replicas {
				if w.NodeOf(p) >= dying {
					continue
				}
				objects = append(objects, w.Pod(p, synthetic.PodState{Unready: !lostAt.IsZero(), Since: lostAt}))
				if !lostAt.IsZero() {
					ready, lostPods = ready-1, lostPods+1
				}
			}
			objects = append(objects, w.ReplicaSet(synthetic.Revisions, ready), w.Deployment(ready))
		}
		return objects, lostPods
	}
	down, lostPods := change(time.Now().Add(-10 * time.Minute))
	up, _ := change(time.Time{})
	return func(vitals *harness.Server) {
		server.Put(down...)
		awaitTotal(t, vitals, "kind=Pod&status=Degraded", lostPods)
		pool := assess.Ref{Group: "vitals.dev", Kind: "NodeGroup", Name: cluster.Pool(0)}
		harness.Eventually(t, func() error {
			if open := subjects(t, vitals, ""); !slices.Equal(open, []assess.Ref{pool}) {
				return fmt.Errorf("want only the pool's incident, got %d: %v", len(open), open[:min(len(open), 5)])
			}
			return nil
		})
		server.Put(up...)
		awaitTotal(t, vitals, "status=Degraded", 0)
		awaitTotal(t, vitals, "kind=Deployment&status=Healthy", cluster.Workloads())
		if others := slices.DeleteFunc(subjects(t, vitals, "since=1h"), func(ref assess.Ref) bool { return ref == pool }); len(others) > 0 {
			t.Errorf("%d incidents came beside the pool's, such as %v", len(others), others[0])
		}
	}
}

// floodOfWarnings sends 1,000 Events a second for 20 seconds, a tenth of them about pods that are unready, and then expires them.
func floodOfWarnings(t *testing.T, server *standin.Server, size int) func(*harness.Server) {
	cluster, perSecond, serial := synthetic.Cluster{Pods: 500 * size}, 100*size, 0
	server.Load(cluster.Objects())
	workloads := make([]*synthetic.Workload, cluster.Workloads())
	for i := range workloads {
		workloads[i] = cluster.Workload(i)
		server.Put(workloads[i].Pod(0, synthetic.PodState{NotServing: true, Since: time.Now().Add(-time.Minute)}))
	}
	return func(vitals *harness.Server) {
		events := make([]string, 20*perSecond)
		paced(len(events), perSecond, func(i int) {
			serial++
			events[i] = workloads[i/10%len(workloads)].Warning(i%10, serial, time.Now())
			server.Put(events[i])
		})
		const explained = "kind=Pod&q=deadline+exceeded"
		awaitTotal(t, vitals, explained, len(workloads))
		server.Delete(events...)
		awaitTotal(t, vitals, explained, 0)
	}
}
