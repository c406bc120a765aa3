//go:build bench

package bench

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/test/harness"
	"github.com/vitals/vitals/test/standin"
	"github.com/vitals/vitals/test/synthetic"
)

const (
	fleetSize = 50
	// podsEach comes to a thousand objects, with their owners, Services and Nodes.
	podsEach = 650
	outage   = time.Minute
)

func TestFiftyClusters(t *testing.T) {
	large := synthetic.Cluster{Pods: fleetSize * podsEach, BrokenEvery: 50}
	single := standIn(t, large)
	one, alone, _ := coldStart(t, single.Kubeconfig)
	objects := one.Metric(t, "vitals_resources")
	single.Down()
	awaitFleet(t, one, "failing")
	outdate(single, large)
	single.Up()
	awaitFleet(t, one, "ok")
	aloneAfter := costOf(t, one.Process)
	one.Kill()

	folder, servers := t.TempDir(), make([]*standin.Server, fleetSize)
	for i := range servers {
		servers[i] = standIn(t, synthetic.Cluster{Seed: uint64(i), Pods: podsEach, BrokenEvery: 50})
		if i > 0 {
			check(t, os.Symlink(servers[i].Kubeconfig, filepath.Join(folder, fmt.Sprint("cluster-", i))))
		}
	}
	began := time.Now()
	vitals := harness.Serve(t, "--kubeconfig", servers[0].Kubeconfig, "--cluster-name", "hub", "--clusters", folder)
	awaitFleet(t, vitals, "ok")
	took, together := time.Since(began), costOf(t, vitals.Process)
	row(t, together.peakMB <= 1.5*alone.peakMB, "%d clusters, %.0f objects: %.0f MB and %.1f s of CPU, all read in %.1f s; one cluster of %.0f: %.0f MB and %.1f s; ratio %.2f",
		fleetSize, vitals.Metric(t, "vitals_resources"), together.peakMB, together.cpuSeconds, took.Seconds(), objects, alone.peakMB, alone.cpuSeconds, together.peakMB/alone.peakMB)

	measureOutage(t, vitals, servers)
	after := costOf(t, vitals.Process)
	row(t, after.peakMB <= 1.5*aloneAfter.peakMB, "peak memory after the outage: %.0f MB; one cluster after its own: %.0f MB; ratio %.2f",
		after.peakMB, aloneAfter.peakMB, after.peakMB/aloneAfter.peakMB)
}

// outdate makes each kind that has objects need a new list.
func outdate(server *standin.Server, cluster synthetic.Cluster) {
	server.Put(append(cluster.Workload(0).Objects(), cluster.Node(0, time.Time{}), cluster.Namespace(0))...)
	server.Compact()
}

func awaitFleet(t *testing.T, vitals *harness.Server, state string) {
	api := client.Client{URL: vitals.API}
	harness.Eventually(t, func() error {
		clusters, err := api.Clusters(t.Context())
		if i := slices.IndexFunc(clusters, func(c client.Cluster) bool { return c.State != state }); i >= 0 {
			return fmt.Errorf("%+v", clusters[i])
		}
		if err != nil || state != "ok" {
			return err
		}
		if summary, err := api.Summary(t.Context(), nil); err != nil || summary.Incomplete {
			return cmp.Or(err, errors.New("some kinds are not back"))
		}
		return nil
	})
}

// measureOutage takes the worst case: every cluster returns in the same instant, and each kind that has objects must be listed again.
func measureOutage(t *testing.T, vitals *harness.Server, servers []*standin.Server) {
	for _, server := range servers {
		server.Down()
	}
	awaitFleet(t, vitals, "failing")
	time.Sleep(outage / 2)
	settled, before := time.Now(), costOf(t, vitals.Process)
	time.Sleep(outage / 2)
	idle := (costOf(t, vitals.Process).cpuSeconds - before.cpuSeconds) / time.Since(settled).Seconds()
	for i, server := range servers {
		outdate(server, synthetic.Cluster{Seed: uint64(i), Pods: podsEach})
	}
	returned := time.Now()
	for _, server := range servers {
		server.Up()
	}
	awaitFleet(t, vitals, "ok")
	took := time.Since(returned)

	var tries, lists int
	var all []time.Time
	for _, server := range servers[1:] { // the own cluster's watches each retry by themselves
		for _, request := range server.Requests() {
			switch {
			case request.At.After(returned):
				if all = append(all, request.At); strings.Contains(request.URI, "limit=") {
					lists++
				}
			case request.At.After(settled):
				tries++
			}
		}
	}
	others := float64(len(servers) - 1)
	each := float64(tries) / others / returned.Sub(settled).Minutes()
	row(t, each <= 15, "during an outage of all: %.1f connections a minute to each other cluster, and %.3f of a core", each, idle)
	peak := busiestSecond(all)
	row(t, 4*peak <= len(all), "after it: all current in %.1f s, with %d requests, %.0f list pages for each cluster, and %d in the busiest second",
		took.Seconds(), len(all), float64(lists)/others, peak)
}

func busiestSecond(times []time.Time) (most int) {
	slices.SortFunc(times, time.Time.Compare)
	first := 0
	for i, at := range times {
		for at.Sub(times[first]) >= time.Second {
			first++
		}
		most = max(most, i-first+1)
	}
	return most
}
