//go:build bench

package bench

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/test/harness"
	"github.com/vitals/vitals/test/scene"
	"github.com/vitals/vitals/test/standin"
	"github.com/vitals/vitals/test/synthetic"
)

// A fault is a broken application, and what the diagnosis of its Deployment or its Service must say.
type fault struct {
	name, groupAndKind, says string
	objects                  func(*synthetic.Workload) []string
}

func faultsAmong(nodes int) []fault {
	unplaced := func(why string) func(scene.Object) scene.Object {
		return func(pod scene.Object) scene.Object {
			return pod.Unschedulable("3m").With(`status: {conditions: [{type: PodScheduled, status: "False", reason: Unschedulable,
				message: "0/%d nodes are available: %[1]d %s.", lastTransitionTime: 3m ago}]}`, nodes, why)
		}
	}
	return []fault{
		{"a nodeSelector that no Node meets", "apps/Deployment", "nodeSelector disk=nvme", badRollout(
			replaceFirst(`"dnsPolicy":"ClusterFirst"`, `$0,"nodeSelector":{"disk":"nvme"}`), unplaced("node(s) didn't match Pod's node affinity/selector"))},
		{"a request that no Node has free", "apps/Deployment", "cpu request of 15", badRollout(
			replaceFirst(`"requests":\{"cpu":"\d+m"`, `"requests":{"cpu":"15"`), unplaced("Insufficient cpu"))},
		{"a crash after a change", "apps/Deployment", `"lastGood":"2"`, badRollout(
			replaceFirst(`"env":\[`, `$0{"name":"CACHE","value":"off"},`), func(pod scene.Object) scene.Object { return pod })},
		{"a typo in a Service's selector", "core/Service", `"field":"spec.selector`, withService(
			replaceFirst(`"selector":\{"app.kubernetes.io/instance":"`, `${0}x`))},
	}
}

func replaceFirst(pattern, replacement string) func(string) string {
	re := regexp.MustCompile(pattern)
	return func(obj string) string {
		end := re.FindStringIndex(obj)[1]
		return re.ReplaceAllString(obj[:end], replacement) + obj[end:]
	}
}

// badRollout began three minutes ago. The pods of the last revision still serve, and the new ones crash unless fail says otherwise.
func badRollout(edit func(string) string, fail func(scene.Object) scene.Object) func(*synthetic.Workload) []string {
	const surge, began = 3, `metadata: {creationTimestamp: 3m ago}`
	return func(w *synthetic.Workload) (objects []string) {
		all := []scene.Object{
			{w.Service()},
			scene.Object{edit(w.Deployment(w.Replicas))}.With(`status: {replicas: %d, updatedReplicas: %d, unavailableReplicas: %[2]d, conditions: [
				{type: Available, status: "True", reason: MinimumReplicasAvailable, lastUpdateTime: 48h ago, lastTransitionTime: 48h ago},
				{type: Progressing, status: "True", reason: ReplicaSetUpdated, lastUpdateTime: 3m ago, lastTransitionTime: 48h ago}]}`, w.Replicas+surge, surge),
			scene.Object{w.ReplicaSet(synthetic.Revisions-1, 0)}.With(`spec: {replicas: %d}, status: {replicas: %[1]d, readyReplicas: %[1]d, availableReplicas: %[1]d}`, w.Replicas),
			scene.Object{edit(w.ReplicaSet(synthetic.Revisions, 0))}.With(began).With(`spec: {replicas: %d}, status: {replicas: %[1]d}`, surge),
		}
		for i := range w.Replicas {
			all = append(all, scene.Object{w.Pod(i, synthetic.PodState{Revision: synthetic.Revisions - 1})})
		}
		for i := range surge {
			all = append(all, fail(scene.Object{edit(w.Pod(i, synthetic.PodState{Crashing: true, Restarts: 4, Since: time.Now()}))}.With(began)))
		}
		for _, obj := range scene.At(time.Now(), all...) {
			objects = append(objects, obj.JSON())
		}
		return objects
	}
}

func withService(edit func(string) string) func(*synthetic.Workload) []string {
	return func(w *synthetic.Workload) []string { return append(w.Objects(), edit(w.Service())) }
}

// measureDiagnoses adds a few applications to a running Vitals' cluster, and takes them away again.
func measureDiagnoses(t *testing.T, server *standin.Server, cluster synthetic.Cluster, vitals *harness.Server) {
	next := cluster.Workloads()
	add := func(objects func(*synthetic.Workload) []string) *synthetic.Workload {
		w := cluster.Workload(next)
		next++
		all := objects(w)
		server.Put(all...)
		t.Cleanup(func() { server.Delete(all...) })
		return w
	}
	get := func(url string) func() { return func() { check(t, harness.HasStatus(url, http.StatusOK)) } }

	for i, f := range faultsAmong(cluster.Nodes) {
		w := add(f.objects)
		url := vitals.API + "/api/v1/resources/" + f.groupAndKind + "/" + w.Namespace + "/" + w.Name + "/diagnosis"
		awaitBody(t, url, f.says)
		if i == 0 {
			time.Sleep(61 * time.Second) // for Vitals to forget what it has read of the Nodes
			cold := timesOf(1, get(url))[0]
			row(t, cold <= 50*time.Millisecond, "the first diagnosis of %s in a minute: %v", f.name, cold)
		}
		times := timesOf(300, get(url))
		row(t, percentile(times, 99) <= 50*time.Millisecond, "the diagnosis of %s: p50 %v, p99 %v", f.name, median(times), percentile(times, 99))
	}

	peak := costOf(t, vitals.Process).peakMB
	row(t, peak <= 350, "peak memory after those diagnoses: %.0f MB", peak)

	w, findings := add(withService(replaceFirst(`"targetPort":\d+`, `"targetPort":81`))), vitals.API+"/api/v1/findings"
	awaitBody(t, findings, w.Name)
	var list client.FindingList
	check(t, harness.GetJSON(findings, &list))
	took := median(timesOf(5, get(findings)))
	row(t, list.Total == 1 && took <= time.Second, "findings: %v, for %d of %d Services", took, list.Total, next)
	took = median(timesOf(5, func() { harness.Command{Args: []string{"status", "-A", "--server", vitals.API}}.Output(t) }))
	row(t, took <= 2*time.Second, "vitals status -A --server: %v", took)

	peak = costOf(t, vitals.Process).peakMB
	row(t, peak <= 350, "peak memory after those findings: %.0f MB", peak)
}

func awaitBody(t *testing.T, url, text string) {
	t.Helper()
	harness.Eventually(t, func() error {
		_, body, err := harness.Get(url)
		if err == nil && !strings.Contains(body, text) {
			err = fmt.Errorf("%s has no %s: %.2000s", url, text, body)
		}
		return err
	})
}

func timesOf(runs int, do func()) (times []time.Duration) {
	for range runs {
		began := time.Now()
		do()
		times = append(times, time.Since(began).Round(10*time.Microsecond))
	}
	return times
}
