//go:build bench

package bench

import (
	"errors"
	"flag"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/vitals/vitals/test/harness"
)

var starts = flag.Int("starts", 3, "how many cold starts to take the median of")

// coldStart gives the median cost and time of getting ready, and leaves the last process running.
func coldStart(t *testing.T, kubeconfig string) (vitals *harness.Server, typical cost, took time.Duration) {
	var cpu, peak, now []float64
	var times []time.Duration
	harness.Binary(t)
	for range *starts {
		if vitals != nil {
			vitals.Kill()
		}
		started := time.Now()
		vitals = harness.Command{Args: []string{"--kubeconfig", kubeconfig}}.Serve(t)
		harness.Within(t, 2*harness.Patience, func() error { return harness.HasStatus(vitals.API+"/readyz", http.StatusOK) })
		used := costOf(t, vitals.Process)
		cpu, peak, now, times = append(cpu, used.cpuSeconds), append(peak, used.peakMB), append(now, used.nowMB), append(times, time.Since(started))
	}
	return vitals, cost{median(cpu), median(peak), median(now)}, median(times).Round(10 * time.Millisecond)
}

func baselineStart(t *testing.T, objects int, args ...string) cost {
	var cpu, peak []float64
	for range *starts {
		informer := harness.Command{Program: harness.Build(t, "./test/bench/baseline"), Args: args}.Start(t)
		harness.Within(t, 5*harness.Patience, func() error {
			if !strings.Contains(informer.Log(), fmt.Sprintln("synced", objects)) {
				return errors.New("not synced")
			}
			return nil
		})
		used := costOf(t, informer)
		cpu, peak = append(cpu, used.cpuSeconds), append(peak, used.peakMB)
		informer.Kill()
	}
	return cost{cpuSeconds: median(cpu), peakMB: median(peak)}
}

func expectTotal(t *testing.T, vitals *harness.Server, query string, want int) error {
	var page struct{ Total int }
	check(t, harness.GetJSON(vitals.API+"/api/v1/resources?limit=1&"+query, &page))
	if page.Total != want {
		return fmt.Errorf("%s gives %d objects, not %d", query, page.Total, want)
	}
	return nil
}

var queries = []string{"resources?limit=100&kind=Widget", "resources?limit=100&namespace=team-3", "resources?limit=100&status=Degraded", "summary"}

// queryTimes takes turns between the servers, so that a change in the machine's pace falls on all.
func queryTimes(t *testing.T, query string, servers ...*harness.Server) (medians []time.Duration) {
	times := make([][]time.Duration, len(servers))
	for range 500 {
		for i, server := range servers {
			started := time.Now()
			check(t, harness.HasStatus(server.API+"/api/v1/"+query, http.StatusOK))
			times[i] = append(times[i], time.Since(started))
		}
	}
	for _, all := range times {
		medians = append(medians, median(all).Round(time.Microsecond))
	}
	return medians
}

func clusterOf(t *testing.T, widgets int) *harness.Cluster {
	cluster := newCluster(t)
	cluster.Apply(t, crd("Widget"))
	cluster.Apply(t, rule("Widget", "Degraded"))
	create(t, cluster, "Widget", widgets)
	return cluster
}

func TestFiftyThousandObjects(t *testing.T) {
	const few, many = 5000, 50_000
	small, smallCost, smallTook := coldStart(t, clusterOf(t, few).Kubeconfig)
	cluster := clusterOf(t, many)
	informer := baselineStart(t, many, "informer", cluster.Kubeconfig, group, "widgets")
	large, largeCost, largeTook := coldStart(t, cluster.Kubeconfig)
	check(t, expectTotal(t, large, "kind=Widget&status=Degraded", many/20))
	check(t, expectTotal(t, large, "kind=Widget&status=Healthy", many-many/20))

	cpu, memory := largeCost.cpuSeconds/informer.cpuSeconds, largeCost.peakMB/informer.peakMB
	row(t, cpu <= 0.6, "cold start, CPU: %.2f s, ready in %v; informer %.2f s; ratio %.2f", largeCost.cpuSeconds, largeTook, informer.cpuSeconds, cpu)
	row(t, memory <= 0.25, "cold start, peak memory: %.0f MB; informer %.0f MB; ratio %.2f", largeCost.peakMB, informer.peakMB, memory)
	growth := largeCost.cpuSeconds / smallCost.cpuSeconds
	row(t, growth <= 11, "a tenth of the objects: %.2f s and %.0f MB, ready in %v; ten times as many cost %.1f times the CPU",
		smallCost.cpuSeconds, smallCost.peakMB, smallTook, growth)
	for _, query := range queries {
		times := queryTimes(t, query, small, large)
		row(t, times[1] <= 2*times[0], "%s: %v; at a tenth of the objects %v", query, times[1], times[0])
	}
	small.Kill()
	measureStatus(t, cluster, many/namespaceCount)
	measureRuleEdit(t, cluster, large)
	measureEventLatency(t, cluster, large)
	t.Logf("peak memory after all of this: %.0f MB", costOf(t, large.Process).peakMB)
}

func measureRuleEdit(t *testing.T, cluster *harness.Cluster, vitals *harness.Server) {
	const objects = 100
	cluster.Apply(t, crd("Gadget"))
	cluster.Apply(t, rule("Gadget", "Degraded"))
	create(t, cluster, "Gadget", objects)
	harness.Eventually(t, func() error { return expectTotal(t, vitals, "kind=Gadget", objects) })
	time.Sleep(2 * time.Second) // for the new CRD's own verdicts

	lists := func() (count float64) {
		pattern := regexp.MustCompile(`(?m)^apiserver_request_total\{.*group="` + group + `".*verb="LIST".*\} (\S+)$`)
		for _, series := range pattern.FindAllStringSubmatch(cluster.Kubectl(t, "get", "--raw", "/metrics"), -1) {
			count += number(t, series[1], `(.+)`)
		}
		return count
	}
	const assessments = "vitals_assessment_duration_seconds_count"
	listsBefore, assessedBefore := lists(), vitals.Metric(t, assessments)
	cluster.Apply(t, rule("Gadget", "Suspended"))
	harness.Eventually(t, func() error { return expectTotal(t, vitals, "kind=Gadget&status=Suspended", objects/20) })
	time.Sleep(2 * time.Second) // for any work that should not happen
	listed, assessed := lists()-listsBefore, vitals.Metric(t, assessments)-assessedBefore
	row(t, listsBefore > 0 && listed == 0 && assessed == objects, "editing the rule of %d objects: %.0f assessments, %.0f lists", objects, assessed, listed)
}

func measureEventLatency(t *testing.T, cluster *harness.Cluster, vitals *harness.Server) {
	const perSecond, writes = 200, 4000
	watch := watchFromNow(t, cluster.Client, "/apis/"+group+"/v1/widgets")
	events, err := http.Get(vitals.API + "/api/v1/events?kind=Widget") //nolint:bodyclose // latencies does
	check(t, err)
	writeNumber := regexp.MustCompile(`"message":"write (\d+)"`)
	which := func(line []byte) (int, bool) {
		found := writeNumber.FindSubmatch(line)
		if found == nil {
			return 0, false
		}
		i, err := strconv.Atoi(string(found[1]))
		return i, err == nil
	}
	onWatch, onStream := latencies(t, watch, events.Body, which, writes, perSecond, func(i int) {
		patch := fmt.Appendf(nil, `[{"op": "replace", "path": "/status/conditions/1/message", "value": "write %d"}]`, i)
		request := cluster.Client.CoreV1().RESTClient().Patch(types.JSONPatchType).AbsPath(collection("Widget", i), fmt.Sprintf("object-%06d", i))
		if err := request.Body(patch).Do(t.Context()).Error(); err != nil {
			t.Error(err)
		}
	})
	row(t, onStream-onWatch <= 10*time.Millisecond, "write to event at %d a second, p99: %v; bare watch %v", perSecond, onStream, onWatch)
}

func TestThreeHundredCRDs(t *testing.T) {
	const kinds, each = 300, 3
	cluster := newCluster(t)
	idle, before, _ := coldStart(t, cluster.Kubeconfig)
	idle.Kill()
	kind := func(i int) string { return fmt.Sprintf("Kind%dx", i) }
	send(t, cluster, http.MethodPost, kinds, func(i int) (string, string) {
		return "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", crd(kind(i))
	})
	for i := range kinds {
		cluster.WaitForCRD(t, plural(kind(i))+"."+group)
	}
	send(t, cluster, http.MethodPost, kinds*each, func(i int) (string, string) { return collection(kind(i/each), i), object(kind(i/each), i) })
	vitals, after, took := coldStart(t, cluster.Kubeconfig)
	check(t, expectTotal(t, vitals, "group="+group, kinds*each))
	t.Logf("%d CRDs: ready in %v, %.2f s of CPU, %.0f MB against %.0f MB with none; %.0f KB for each kind",
		kinds, took, after.cpuSeconds, after.peakMB, before.peakMB, (after.peakMB-before.peakMB)*1000/kinds)
}
