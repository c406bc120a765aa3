package e2e

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/test/harness"
)

// An inbox is a webhook's receiver.
type inbox struct {
	url    string
	mu     sync.Mutex
	bodies []string
}

func newInbox(t *testing.T) *inbox {
	in := &inbox{}
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		in.mu.Lock()
		defer in.mu.Unlock()
		in.bodies = append(in.bodies, string(body))
	}))
	t.Cleanup(server.Close)
	in.url = server.URL + "/secret"
	return in
}

// await waits until a gjson path into the list of all bodies gives the wanted JSON.
func (in *inbox) await(t *testing.T, path, want string) {
	t.Helper()
	harness.Eventually(t, func() error {
		in.mu.Lock()
		defer in.mu.Unlock()
		all := "[" + strings.Join(in.bodies, ",") + "]"
		if got := gjson.Get(all, path).Raw; got != want {
			return fmt.Errorf("%s is %s, want %s, in %s", path, got, want, all)
		}
		return nil
	})
}

func (in *inbox) flags(t *testing.T, more ...string) []string {
	file := harness.WriteFile(t, "webhooks.yaml", fmt.Sprintf("webhooks: [{format: json, url: %q}]", in.url))
	return append(more, "--notify-after=0s", "--notify", file)
}

const openedNames = "#.opened.#.subject.name|@flatten"

func crashingPod(namespace, name string) string {
	return fmt.Sprintf(`{apiVersion: v1, kind: Pod, metadata: {namespace: %s, name: %s}, spec: {containers: [{name: app, image: app}]},
  status: {phase: Running, containerStatuses: [{name: app, restartCount: 5, state: {waiting: {reason: CrashLoopBackOff}}}]}}`, namespace, name)
}

// startAlertmanager gives the URL of one that groups by namespace, and its receiver.
func startAlertmanager(t *testing.T) (url string, pager *inbox) {
	program, address, pager := harness.Need(t, "prometheus-alertmanager", "alertmanager"), harness.FreeAddress(t), newInbox(t)
	config := harness.WriteFile(t, "alertmanager.yaml", fmt.Sprintf(`
route: {receiver: pager, group_by: [namespace], group_wait: 1s, group_interval: 1s}
receivers: [{name: pager, webhook_configs: [{url: %q}]}]`, pager.url))
	harness.Command{Program: program, Args: []string{
		"--config.file", config, "--storage.path", t.TempDir(), "--web.listen-address", address, "--cluster.listen-address=",
	}}.Start(t).Await(t, func() error { return harness.HasStatus("http://"+address+"/-/ready", http.StatusOK) })
	return "http://" + address, pager
}

// Both kinds of receiver are in one test, since an incident takes a minute to end.
func TestTwoReplicasNotifyOnceAcrossAChangeOfLeader(t *testing.T) {
	t.Parallel()
	alertmanager, pager := startAlertmanager(t)
	s, chat := newShop(t, harness.SharedCluster(t)), newInbox(t)
	flags := chat.flags(t, "--state", "--alertmanager=http://me:secret@"+harness.FreeAddress(t), "--alertmanager="+alertmanager)
	first := s.serveLeader(flags...)
	awaitText(t, first.Log, "leading")
	second := s.serveLeader(flags...)
	awaitGroup := func(want string) {
		t.Helper()
		pager.await(t, "@reverse.0.[groupLabels.namespace,commonAnnotations.reason,alerts.#.status]", fmt.Sprintf(`[%q,"CrashLoopBackOff",%s]`, s.namespace, want))
	}
	s.cluster.Apply(t, crashingPod(s.namespace, "web"))
	chat.await(t, openedNames, `["web"]`)
	awaitGroup(`["firing"]`)

	first.Terminate(t)
	s.cluster.Apply(t, crashingPod(s.namespace, "db"))
	s.cluster.Delete(t, crashingPod(s.namespace, "web"))
	chat.await(t, openedNames, `["web","db"]`)
	awaitGroup(`["firing","firing"]`)

	s.cluster.Kubectl(t, "-n", s.namespace, "annotate", "pod", "db", "vitals.dev/mute-until="+time.Now().Add(time.Hour).Format(time.RFC3339))
	for _, name := range []string{"db", "web"} {
		pager.await(t, fmt.Sprintf(`#.alerts|@flatten|#(labels.name==%q)#|@reverse|0.status`, name), `"resolved"`)
	}
	awaitJSON(t, alertmanager+"/api/v2/alerts", "#", "0")
	chat.await(t, "#.ended.#.subject.name|@flatten", `["web"]`)
	chat.await(t, "#", "3")

	metrics := textAt(second.Metrics + "/metrics")()
	if !strings.Contains(metrics, `vitals_notifications_failing{receiver="alertmanager-1"} 1`) || strings.Contains(metrics+first.Log()+second.Log(), "secret") {
		t.Error("want the failure of the first Alertmanager in the metrics, and no URL there or in the logs")
	}
}

func TestALeaderThatAloneLosesTheAPIServerReportsNoOutage(t *testing.T) {
	t.Parallel()
	alertmanager, pager := startAlertmanager(t)
	s, chat := newShop(t, harness.SharedCluster(t)), newInbox(t)
	cable := newWire(t, s.cluster)
	flags := chat.flags(t, "--state", "--cluster-name=hub", "--alertmanager="+alertmanager)
	first := s.serveLeader(append(flags, "--kubeconfig", cable.kubeconfig)...)
	s.cluster.Apply(t, crashingPod(s.namespace, "web"))
	chat.await(t, openedNames, `["web"]`)
	second := s.serveLeader(flags...)
	awaitText(t, first.Log, "another replica answers")

	cable.silence()
	awaitText(t, second.Log, "leading")
	awaitJSON(t, first.API+"/api/v1/incidents", `items.#(subject.kind=="Cluster").status`, `"Unknown"`)
	for i, name := range []string{"db", "queue"} { // by the second, anything that the first replica had to say has come
		s.cluster.Apply(t, crashingPod(s.namespace, name))
		chat.await(t, openedNames, []string{`["web","db"]`, `["web","db","queue"]`}[i])
	}
	pager.await(t, "@reverse.0.alerts.#", "3")
	awaitJSON(t, alertmanager+"/api/v2/alerts", "#", "3")
}

func TestWebhooksNeedNoLease(t *testing.T) {
	t.Parallel()
	s, fromCluster, fromFiles := newShop(t, harness.SharedCluster(t)), newInbox(t), newInbox(t)
	s.cluster.Apply(t, crashingPod(s.namespace, "web"))
	s.cluster.Kubectl(t, "-n", s.namespace, "create", "serviceaccount", "reader")
	s.cluster.Kubectl(t, "-n", s.namespace, "create", "role", "reader", "--verb=list,watch", "--resource=pods")
	s.cluster.Kubectl(t, "-n", s.namespace, "create", "rolebinding", "reader", "--role=reader", "--serviceaccount="+s.namespace+":reader")
	s.serveLeader(fromCluster.flags(t, "--kubeconfig", s.cluster.KubeconfigFor(t, s.namespace, "reader"))...)
	harness.Serve(t, fromFiles.flags(t, "--from", harness.WriteFile(t, "pod.yaml", crashingPod("shop", "web")))...)
	fromCluster.await(t, openedNames, `["web"]`)
	fromFiles.await(t, openedNames, `["web"]`)
}

// The test plays the kubelet: it lays out the chart's volume, and passes on its variables.
func TestNotifyTestFindsTheChartsReceivers(t *testing.T) {
	t.Parallel()
	chat, alertmanager := newInbox(t), newInbox(t)
	manifest := renderChart(t, fmt.Sprintf(`
gate: {enabled: false}
state: {enabled: false}
notifications:
  dashboardURL: https://vitals.example
  alertmanagers: [{urlSecret: {name: urls, key: alertmanager}}, {url: "http://%s"}]
  webhooks: [{name: shop, format: teams, urlSecret: {name: urls, key: chat}, namespaces: [shop], minSeverity: critical}]`, harness.FreeAddress(t)))
	secret := map[string]string{"alertmanager": alertmanager.url, "chat": chat.url + "\n"}
	if !strings.Contains(manifest, "resourceNames: [vitals-notify]") {
		t.Error("the Lease is not granted")
	}

	pod, folder := manifestPod(t, manifest), t.TempDir()
	type configMap struct {
		Data map[string]string `json:"data"`
	}
	files, url := manifestObjects[configMap](t, manifest, "ConfigMap")[0].Data, pod.Volumes[0].Projected.Sources[1].Secret.Items[0]
	files[url.Path] = secret[url.Key]
	for name, text := range files {
		path := filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	var env []string
	expansions := []string{pod.Containers[0].VolumeMounts[0].MountPath, folder}
	for _, variable := range pod.Containers[0].Env {
		if from := variable.ValueFrom; from != nil && from.SecretKeyRef != nil {
			expansions = append(expansions, "$("+variable.Name+")", secret[from.SecretKeyRef.Key])
		} else if strings.HasPrefix(variable.Name, "VITALS_") {
			env = append(env, variable.Name+"="+strings.NewReplacer(expansions...).Replace(variable.Value))
		}
	}

	got := harness.Command{Args: []string{"notify", "test"}, Env: env}.Run(t)
	if want := (harness.Result{Code: 1, Stdout: "ok   alertmanager-1\nFAIL alertmanager-2: connection refused\nok   shop\n"}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	chat.await(t, `0.attachments.0.content.body.#(actions.0.url%"https://vitals.example/#/incidents/*")#|#`, "1")
	alertmanager.await(t, "0.0.labels.name", `"sample"`)
}
