//go:build bench

package bench

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/vitals/vitals/test/harness"
	"github.com/vitals/vitals/test/synthetic"
)

// A use is one thing that a person or a program asks of Vitals.
type use struct {
	name string
	took time.Duration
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
		row(t, u.took <= time.Second, "%s: %v with %d pods; %v with %d", u.name, u.took, many.Pods, small[i].took, few.Pods)
	}
}

func timeUses(t *testing.T, cluster synthetic.Cluster) (uses []use) {
	server := standIn(t, cluster)
	vitals := harness.Serve(t, "--kubeconfig", server.Kubeconfig)
	defer vitals.Kill()
	measure := func(name string, do func()) { uses = append(uses, use{name, median(timesOf(5, do))}) }
	well, broken := cluster.Workload(0), cluster.Workload(cluster.BrokenEvery-1)
	names := strings.NewReplacer("NS", broken.Namespace, "BROKEN", broken.Name, "WELL", well.Name, "NODE", synthetic.NodeName(0),
		"HERE", well.Namespace, "URL", vitals.API)

	for _, path := range []string{
		"resources", "resources?q=crashloop", "resources?labelSelector=!absent&limit=5000", "resources/apps/Deployment/NS/BROKEN",
		"resources/apps/Deployment/NS/BROKEN/context", "resources/core/Node/-/NODE/context", "incidents", "incidents?limit=50&since=7d",
		"incidents?namespace=NS", "incidents?q=nothing", "summary?by=namespace", "summary?by=label:pod-template-hash", "kinds", "rules", "clusters", "session",
	} {
		measure(path, func() { check(t, harness.HasStatus(vitals.API+"/api/v1/"+names.Replace(path), http.StatusOK)) })
	}
	measure("/metrics", func() { check(t, harness.HasStatus(vitals.Metrics+"/metrics", http.StatusOK)) })
	for _, command := range []string{
		"status -A --server URL", "status -n NS deployment/BROKEN --server URL", "status -n NS", "status -n NS deployment/BROKEN",
		"wait -n HERE deployment/WELL --settle 0s --server URL", "wait -n HERE deployment/WELL --settle 0s",
	} {
		args := append(strings.Fields(names.Replace(command)), "--kubeconfig", server.Kubeconfig)
		measure(fmt.Sprint("vitals ", command), func() { harness.Command{Args: args}.Output(t) })
	}
	return uses
}
