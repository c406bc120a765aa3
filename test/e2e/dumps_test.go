package e2e

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"sigs.k8s.io/yaml"

	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/test/harness"
	"github.com/vitals/vitals/test/scene"
)

// capturedDumps gives one scene as each tool saves it: a StatefulSet's pod that crashes, and a pod that has only just been made.
func capturedDumps(t *testing.T, at time.Time) map[string]map[string]string {
	t.Helper()
	db := scene.Workload("StatefulSet", "db", "db", 1, 0)
	crashing := scene.Pod("db-0", "db").OwnedBy(db).Crashing("Error", 1).With(`spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}, status: {podIP: "***HIDDEN***"}`)
	fresh := scene.Pod("new", "new").Waiting("ContainerCreating", "", "5s")
	leaving := scene.Pod("old", "old").With(`metadata: {deletionTimestamp: %q, deletionGracePeriodSeconds: 3600}`, at.Add(time.Hour).Format(time.RFC3339))
	node := scene.Node("node-1", "True").With(`status: {conditions: [{type: Ready, status: "True", lastTransitionTime: 24h ago, lastHeartbeatTime: 0s ago}]}`)
	claim := scene.Claim("data", "fast").With(`status: {phase: Bound}`)

	items := func(objects ...scene.Object) string {
		var all []map[string]any
		for _, o := range objects {
			var fields map[string]any
			if err := json.Unmarshal([]byte(o.At(at).JSON()), &fields); err != nil {
				t.Fatal(err)
			}
			maps.DeleteFunc(fields, func(key string, _ any) bool { return key == "kind" || key == "apiVersion" })
			all = append(all, fields)
		}
		data, _ := json.Marshal(all)
		return string(data)
	}
	list := func(apiVersion, kind string, objects ...scene.Object) string {
		return `{"kind":"` + kind + `List","apiVersion":"` + apiVersion + `","metadata":{},"items":` + items(objects...) + `}`
	}
	asYAML := func(text string) string {
		data, _ := yaml.JSONToYAML([]byte(text))
		return string(data)
	}
	const log = "panic: no quorum\n"
	pods := list("v1", "Pod", crashing, fresh, leaving)
	clusterInfo := func(extension string, as func(string) string) map[string]string {
		return map[string]string{
			"nodes" + extension: as(list("v1", "Node", node)), "shop/pods" + extension: as(pods), "shop/events" + extension: as(list("v1", "Event")),
			"shop/replication-controllers" + extension: as(list("v1", "ReplicationController")), "shop/replicasets" + extension: as(list("apps/v1", "ReplicaSet")),
			"shop/db-0/logs.txt": "==== START logs for container app of pod shop/db-0 ====\n" + log + "==== END logs for container app of pod shop/db-0 ====\n",
		}
	}
	const gathered, bundled = "must-gather.local.1/image/namespaces/shop/", "support-bundle/cluster-resources/"
	return map[string]map[string]string{
		"cluster-info":         clusterInfo(".json", strings.Clone),
		"cluster-info as YAML": clusterInfo(".yaml", asYAML),
		"must-gather": {
			"must-gather.local.1/timestamp":                    "2026-03-02 10:58:00.5 +0100 CET m=+0.1\n2026-03-02 11:00:00.25 +0100 CET m=+120.2\n",
			"must-gather.local.1/image/etcd_info/members.json": "{cut short", "must-gather.local.1/other-image/network/flows.json": "{cut short",
			gathered + "core/pods.yaml": asYAML(pods), gathered + "pods/db-0/db-0.yaml": asYAML(crashing.At(at).JSON()),
			gathered + "apps/statefulsets.yaml":              asYAML(list("apps/v1", "StatefulSet", db)),
			gathered + "core/persistentvolumeclaims.yaml":    asYAML(list("v1", "PersistentVolumeClaim", claim)),
			gathered + "pods/db-0/app/app/logs/previous.log": "2026-03-02T09:59:00.000000000Z " + log,
		},
		"support bundle": {
			"support-bundle/version.yaml": "apiVersion: troubleshoot.sh/v1beta2\nkind: SupportBundle\n", "support-bundle/host-collectors/disks.json": "{cut short",
			bundled + "nodes.json": items(node), bundled + "pods/shop.json": pods, bundled + "pods-errors.json": `{"bank": "forbidden"}`, bundled + "pvs.json": "",
			bundled + "statefulsets/shop.json": `{"metadata":{},"items":` + items(db) + `}`, bundled + "pvcs/shop.json": list("v1", "PersistentVolumeClaim", claim),
			bundled + "resources.json":                                 `[{"kind":"APIResourceList","apiVersion":"v1","groupVersion":"v1","resources":[]}]`,
			bundled + "custom-resources/widgets.example.com/shop.json": "[" + scene.New("example.com/v1", "Widget", "w").At(at).JSON() + "]",
			bundled + "custom-resources/widgets.example.com/shop.yaml": "- ip: ***HIDDEN***",
			bundled + "pods/logs/shop/db-0/app-previous.log":           log,
		},
	}
}

func TestADumpIsReadAsItIs(t *testing.T) {
	t.Parallel()
	at := time.Date(2026, 3, 2, 10, 0, 0, 0, time.UTC)
	for name, files := range capturedDumps(t, at) {
		t.Run(name, func(t *testing.T) {
			folder := writeTree(t, files)
			for _, flag := range []string{"--complete=false", "--complete"} {
				expectRun(t, vitalsWith("status", "--from", folder, flag), 0, "As of 2026-03-02 10:00:00 UTC", "1 incident in all", "CrashLoopBackOff", "panic: no quorum")
				got := harness.Run(t, "assess", folder, flag)
				if got.Code != 0 || got.Stderr != "" || strings.Count(got.Stdout, " db-0 ") != 1 || strings.Contains(got.Stdout, "does not exist") {
					t.Errorf("assess %s: got %+v", flag, got)
				}
			}
			expectRun(t, vitalsWith("status", "--from", folder, "--now", at.Add(30*time.Minute).Format(time.RFC3339)), 0, "2 incidents")

			server := harness.Serve(t, "--from", folder, "--logs")
			api := client.Client{URL: server.API}
			diagnosis, err := api.Diagnosis(t.Context(), scene.Pod("db-0", "db").At(at).Ref())
			if err != nil || diagnosis.Log == nil || diagnosis.Log.Line != "panic: no quorum" {
				t.Errorf("serve: got %+v, %v", diagnosis, err)
			}
			if pod, err := api.Resource(t.Context(), scene.Pod("new", "new").At(at).Ref()); err != nil || pod.Stuck || pod.Status != "Progressing" {
				t.Errorf("serve: got %+v, %v", pod, err)
			}
		})
	}
}

func TestOnlyAKindThatADumpListsCanBeMissing(t *testing.T) {
	t.Parallel()
	at := time.Date(2026, 3, 2, 10, 0, 0, 0, time.UTC)
	files := capturedDumps(t, at)["support bundle"]
	files["support-bundle/cluster-resources/ingress/shop.json"] = "[" + scene.Ingress("front", "nowhere", "number: 80").At(at).JSON() + "]"
	folder := writeTree(t, files)
	expectRun(t, vitalsWith("status", "--from", folder, "--complete"), 0, "1 incident in all")
	services := filepath.Join(folder, "support-bundle/cluster-resources/services")
	if err := os.CopyFS(services, os.DirFS(writeTree(t, map[string]string{"shop.json": "[]"}))); err != nil {
		t.Fatal(err)
	}
	expectRun(t, vitalsWith("status", "--from", folder), 0, "2 incidents", "nowhere")
	files["support-bundle/cluster-resources/pods/shop.json"] = ""
	expectRun(t, vitalsWith("status", "--from", writeTree(t, files)), 2, "it is empty")
	expectRun(t, vitalsWith("status", "--from", harness.WriteFile(t, "bundle.tar.gz", "\x1f\x8b\x08")), 2, "unpack it")
}
