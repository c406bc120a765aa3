//go:build bench

package bench

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/vitals/vitals/test/harness"
)

const (
	group          = "bench.example.com"
	namespaceCount = 10
)

func plural(kind string) string { return strings.ToLower(kind) + "s" }

func crd(kind string) string {
	return fmt.Sprintf(`{"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"name": "%s.%s"},
	"spec": {"group": %[2]q, "scope": "Namespaced", "names": {"kind": %q, "plural": %[1]q}, "versions": [{"name": "v1", "served": true, "storage": true,
	"schema": {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}}}]}}`, plural(kind), group, kind)
}

// rule is a script as people write them for Argo CD.
func rule(kind, otherwise string) string {
	return fmt.Sprintf(`
apiVersion: v1
kind: ConfigMap
metadata: {namespace: vitals, name: %s, labels: {vitals.dev/rules: "true"}}
data:
  resource.customizations.health.%s_%s: |
    hs = {}
    if obj.status ~= nil and obj.status.conditions ~= nil and obj.status.observedGeneration ~= nil then
      for _, condition in ipairs(obj.status.conditions) do
        if condition.type == "Ready" then
          hs.status = condition.status == "True" and "Healthy" or %q
          hs.message = condition.message
          return hs
        end
      end
    end
    hs.status = "Progressing"
    hs.message = "Waiting for " .. obj.metadata.name
    return hs
`, plural(kind), group, kind, otherwise)
}

func namespace(i int) string { return fmt.Sprint("team-", i%namespaceCount) }

// object is about 1 KB, to which the API server adds managedFields. A fifth of it is random, and one in twenty is not ready.
func object(kind string, i int) string {
	id, ready, message := sha256.Sum256(fmt.Append(nil, kind, i)), "True", "The resource is up to date"
	if i%20 == 7 {
		ready, message = "False", fmt.Sprintf("The provider refused request %x", id[:4])
	}
	return fmt.Sprintf(`{"apiVersion": "%s/v1", "kind": %q,
	"metadata": {"name": "object-%06d", "labels": {"app": "app-%d", "tier": "backend"}, "annotations": {"example.com/checksum": "%x"}},
	"spec": {"region": "eu-west-1", "size": %d, "image": "registry.example/app@sha256:%x", "deletionPolicy": "Orphan", "providerConfigRef": {"name": "default"}},
	"status": {"observedGeneration": 1, "atProvider": {"id": "id-%x", "endpoint": "host-%x.eu-west-1.example.com"}, "conditions": [
	{"type": "Synced", "status": "True", "reason": "ReconcileSuccess", "message": "Reconciled", "lastTransitionTime": "2026-03-02T10:%02d:00Z"},
	{"type": "Ready", "status": %q, "reason": "Observed", "message": %q, "lastTransitionTime": "2026-03-02T11:00:%02[10]dZ"}]}}`,
		group, kind, i, i%500, id, i%64, sha256.Sum256(id[:]), id[:8], id[8:14], i%60, ready, message)
}

func newCluster(t *testing.T) *harness.Cluster {
	cluster := harness.NewCluster(t, harness.ClusterOptions{})
	cluster.Apply(t, "{apiVersion: v1, kind: Namespace, metadata: {name: vitals}}")
	for i := range namespaceCount {
		cluster.Apply(t, "{apiVersion: v1, kind: Namespace, metadata: {name: "+namespace(i)+"}}")
	}
	return cluster
}

func collection(kind string, i int) string {
	return fmt.Sprintf("/apis/%s/v1/namespaces/%s/%s", group, namespace(i), plural(kind))
}

// send makes count requests, several at a time.
func send(t *testing.T, cluster *harness.Cluster, method string, count int, request func(i int) (path, body string)) {
	t.Helper()
	var writers errgroup.Group
	writers.SetLimit(16)
	for i := range count {
		writers.Go(func() error {
			path, body := request(i)
			return cluster.Client.RESTClient().Verb(method).AbsPath(path).SetHeader("Content-Type", "application/json").Body([]byte(body)).Do(t.Context()).Error()
		})
	}
	check(t, writers.Wait())
}

func create(t *testing.T, cluster *harness.Cluster, kind string, count int) {
	t.Helper()
	send(t, cluster, http.MethodPost, count, func(i int) (string, string) { return collection(kind, i), object(kind, i) })
}
