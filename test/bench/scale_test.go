//go:build bench

package bench

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"
	"k8s.io/client-go/kubernetes"

	"github.com/vitals/vitals/test/harness"
	"github.com/vitals/vitals/test/standin"
	"github.com/vitals/vitals/test/synthetic"
)

var limitPods = flag.Int("pods", 150_000, "the size of the cluster in TestKubernetesLimit")

// brokenEvery gives the large clusters causes and incidents to keep.
const brokenEvery = 100

func standIn(t *testing.T, cluster synthetic.Cluster) *standin.Server {
	server := standin.New(t)
	server.Load(cluster.Objects())
	return server
}

// startOn measures a cold start, and checks that it gave the right verdicts.
func startOn(t *testing.T, server *standin.Server, cluster synthetic.Cluster) (*harness.Server, cost) {
	vitals, used, took := coldStart(t, server.Kubeconfig)
	t.Logf("%d pods: ready in %v, %.2f s of CPU, %.0f MB", cluster.Pods, took, used.cpuSeconds, used.peakMB)
	broken := cluster.Workloads() / brokenEvery
	check(t, expectTotal(t, vitals, "kind=Pod&status=Healthy", cluster.Pods-broken))
	check(t, expectTotal(t, vitals, "kind=Deployment&status=Degraded", broken))
	check(t, expectTotal(t, vitals, "kind=Service&status=Healthy", cluster.Workloads()))
	return vitals, used
}

func costToStart(t *testing.T, cluster synthetic.Cluster) cost {
	vitals, used := startOn(t, standIn(t, cluster), cluster)
	vitals.Kill()
	return used
}

func TestKubernetesLimit(t *testing.T) {
	cluster := synthetic.Cluster{Pods: *limitPods, Nodes: *limitPods / 30, BrokenEvery: brokenEvery}
	tenth := costToStart(t, synthetic.Cluster{Pods: cluster.Pods / 10, BrokenEvery: brokenEvery})
	server := standIn(t, cluster)
	vitals, whole := startOn(t, server, cluster)
	row(t, whole.peakMB <= 350, "peak memory: %.0f MB", whole.peakMB)
	const recordedGrowth = 11.2
	growth := whole.cpuSeconds / tenth.cpuSeconds
	row(t, growth <= recordedGrowth*drift, "CPU to start: %.1f times that of a tenth", growth)
	t.Run("diagnosis", func(t *testing.T) { measureDiagnoses(t, server, cluster, vitals) })
	t.Run("latency", func(t *testing.T) {
		measureCauseLatency(t, server, cluster, vitals, 0)
		t.Logf("peak memory after that: %.0f MB", costOf(t, vitals.Process).peakMB)
	})
	t.Run("busy", func(t *testing.T) {
		occupyCores(t)
		measureCauseLatency(t, server, cluster, vitals, 1)
		t.Logf("peak memory after that: %.0f MB", costOf(t, vitals.Process).peakMB)
	})
	vitals.Kill()
	t.Run("informers", func(t *testing.T) {
		typed := baselineStart(t, cluster.Pods, "typed", server.Kubeconfig)
		row(t, whole.cpuSeconds <= 0.4*typed.cpuSeconds, "typed informers: %.1f s of CPU, %.0f MB; ratios %.2f and %.2f",
			typed.cpuSeconds, typed.peakMB, whole.cpuSeconds/typed.cpuSeconds, whole.peakMB/typed.peakMB)
	})
}

func TestStatusWatchBesideTheService(t *testing.T) {
	cluster := synthetic.Cluster{Pods: 30_000, BrokenEvery: brokenEvery}
	server := standIn(t, cluster)
	vitals, service := startOn(t, server, cluster)
	vitals.Kill()
	status := harness.Command{Args: []string{"status", "-A", "--watch", "--kubeconfig", server.Kubeconfig}}.Start(t)
	harness.Within(t, 2*harness.Patience, func() error {
		if !strings.Contains(status.Log(), "Degraded") {
			return errors.New("status has reported no broken Deployment yet")
		}
		return nil
	})
	time.Sleep(5 * time.Second) // for it to look again
	watching := costOf(t, status)
	row(t, watching.peakMB <= 1.3*service.peakMB, "status -A --watch: %.0f MB; the service: %.0f MB; ratio %.2f",
		watching.peakMB, service.peakMB, watching.peakMB/service.peakMB)
}

func TestOneLargeNamespace(t *testing.T) {
	tenth := costToStart(t, synthetic.Cluster{Pods: 2000, Namespaces: 1, BrokenEvery: brokenEvery})
	whole := costToStart(t, synthetic.Cluster{Pods: 20_000, Namespaces: 1, BrokenEvery: brokenEvery})
	row(t, whole.cpuSeconds <= 12*tenth.cpuSeconds, "ten times the pods and Services cost %.1f times the CPU", whole.cpuSeconds/tenth.cpuSeconds)
}

// TestSizing measures the table in docs/reference/performance.md. Each namespace has a script of its own for its Deployments.
func TestSizing(t *testing.T) {
	for _, pods := range []int{0, 1000, 5000, 20_000, 50_000, 150_000} {
		t.Run(fmt.Sprint(pods), func(t *testing.T) {
			cluster := synthetic.Cluster{Pods: pods, BrokenEvery: brokenEvery}
			server := standIn(t, cluster)
			for i := range pods / 75 {
				server.Put(teamRule(synthetic.NamespaceName(i)))
			}
			startOn(t, server, cluster)
		})
	}
}

func teamRule(namespace string) string {
	return fmt.Sprintf(`{"kind":"ConfigMap","apiVersion":"v1","metadata":{"name":"health","namespace":%q,"labels":{"vitals.dev/rules":"true"}},
		"data":{"resource.customizations.health.apps_Deployment":%q}}`, namespace, `
		local missing = obj.spec.replicas - (obj.status.availableReplicas or 0)
		if obj.status.observedGeneration ~= obj.metadata.generation then
		  return {status = "Progressing", message = "Waiting for the rollout to start"}
		elseif missing > 0 then
		  return {status = "Degraded", message = missing .. " replicas are missing; call the team of `+namespace+`"}
		end
		return {status = "Healthy"}`)
}

// measureCauseLatency crashes one pod after another, each of a Deployment that was healthy. Each round takes other Deployments.
func measureCauseLatency(t *testing.T, server *standin.Server, cluster synthetic.Cluster, vitals *harness.Server, round int) {
	const perSecond = 500
	writes := min(cluster.Workloads()/2, 10*perSecond)
	var pods []string
	turn := map[string]int{} // by the name of the pod, and of its Deployment
	for i := range writes {
		if w := cluster.Workload(round*writes + i); !w.Broken() {
			pod := w.Pod(0, synthetic.PodState{Crashing: true, Restarts: 3, Since: time.Now()})
			turn[w.Name], turn[gjson.Get(pod, "metadata.name").Str] = len(pods), len(pods)
			pods = append(pods, pod)
		}
	}
	watch := watchFromNow(t, kubernetes.NewForConfigOrDie(server.Config()), "/api/v1/pods")
	events, err := http.Get(vitals.API + "/api/v1/events?kind=Deployment&status=Degraded") //nolint:bodyclose // latencies does
	check(t, err)
	firstName := regexp.MustCompile(`"name":"([^"]+)"`)
	which := func(line []byte) (int, bool) {
		found := firstName.FindSubmatch(line)
		if found == nil {
			return 0, false
		}
		i, known := turn[string(found[1])]
		return i, known
	}
	before := costOf(t, vitals.Process)
	onWatch, onStream := latencies(t, watch, events.Body, which, len(pods), perSecond, func(i int) { server.Put(pods[i]) })
	row(t, onStream <= 100*time.Millisecond, "a pod's write to its Deployment's event at %d a second, p99: %v; bare watch %v", perSecond, onStream, onWatch)
	time.Sleep(10 * time.Second) // for the work that an incident leaves until later
	t.Logf("CPU for each of those writes: %.2f ms", 1000*(costOf(t, vitals.Process).cpuSeconds-before.cpuSeconds)/float64(len(pods)))
}

// occupyCores runs a busy loop for each core until the test ends.
func occupyCores(t *testing.T) {
	for range runtime.NumCPU() {
		loop := exec.CommandContext(t.Context(), "sh", "-c", "while :; do :; done")
		check(t, loop.Start())
		t.Cleanup(func() { _ = loop.Wait() })
	}
}

func watchFromNow(t *testing.T, client kubernetes.Interface, path string) io.ReadCloser {
	list, err := client.CoreV1().RESTClient().Get().AbsPath(path).Param("limit", "1").DoRaw(t.Context())
	check(t, err)
	from := gjson.GetBytes(list, "metadata.resourceVersion").Str
	watch, err := client.CoreV1().RESTClient().Get().AbsPath(path).Param("watch", "true").Param("resourceVersion", from).Stream(t.Context())
	check(t, err)
	return watch
}

// latencies makes writes at a steady rate, and gives the 99th percentile of their delay on a bare watch
// and on Vitals' stream. which says what write a line of either tells of.
func latencies(t *testing.T, watch, events io.ReadCloser, which func(line []byte) (int, bool), writes, perSecond int, write func(i int)) (onWatch, onStream time.Duration) {
	var done sync.WaitGroup
	arrivals := func(stream io.ReadCloser) []time.Time {
		times := make([]time.Time, writes)
		done.Go(func() {
			defer stream.Close()
			for lines, seen := bufio.NewScanner(stream), 0; seen < writes && lines.Scan(); {
				now := time.Now()
				if i, found := which(lines.Bytes()); found && times[i].IsZero() { // an incident repeats its verdict
					times[i] = now
					seen++
				}
			}
		})
		return times
	}
	watched, streamed, sent := arrivals(watch), arrivals(events), make([]time.Time, writes)
	paced(writes, perSecond, func(i int) {
		sent[i] = time.Now()
		done.Go(func() { write(i) })
	})
	done.Wait()
	p99 := func(arrived []time.Time) time.Duration {
		delays := make([]time.Duration, writes)
		for i := range delays {
			delays[i] = arrived[i].Sub(sent[i])
			if arrived[i].IsZero() {
				t.Fatalf("write %d never arrived", i)
			}
		}
		return percentile(delays, 99).Round(100 * time.Microsecond)
	}
	return p99(watched), p99(streamed)
}

// paced takes steps at a steady rate, and catches up after a delay.
func paced(steps, perSecond int, step func(i int)) {
	for i, began := 0, time.Now(); i < steps; i++ {
		time.Sleep(time.Until(began.Add(time.Duration(i) * time.Second / time.Duration(perSecond))))
		step(i)
	}
}
