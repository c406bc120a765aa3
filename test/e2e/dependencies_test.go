package e2e

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/test/harness"
)

func TestTeamsStayApartInOneIncident(t *testing.T) {
	t.Parallel()
	const group = "dependencies.example.com"
	cluster, address, ca := harness.SharedCluster(t), harness.FreeAddress(t), harness.NewCA(t)
	provider, consumer, certificate := cluster.Namespace(t), cluster.Namespace(t), ca.Issue(t)
	cluster.Apply(t, gaugeCRD(group)+viewerGrant(provider)+viewerGrant(consumer)+gauge(group, provider, "upstream", "Healthy", "")+
		gauge(group, consumer, "downstream", "Degraded", "downstream trouble"))
	defer cluster.Kubectl(t, "delete", "gauges."+group, "--all", "--all-namespaces")
	rule := harness.WriteFile(t, "rule.yaml", fmt.Sprintf(`
apiVersion: v1
kind: ConfigMap
metadata: {name: gauges}
data:
  resource.customizations.health.%s_Gauge: |
    local health = {status = obj.spec.status, message = obj.spec.message}
    if obj.metadata.name == "downstream" then
      health.severity = "critical"
      health.cause = {group = %[1]q, kind = "Gauge", namespace = %q, name = "upstream"}
    end
    return health
`, group, provider))
	vitals := harness.Serve(t, "--kubeconfig", cluster.Kubeconfig, "--include", group+"/*", "--rules", rule,
		"--secure-listen", address, "--secure-cert", certificate.CertFile, "--secure-key", certificate.KeyFile)
	all := vitals.API + "/api/v1/incidents"
	https := &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: ca.Pool}}}
	providers, consumers := newViewer(t, cluster, https, address, provider), newViewer(t, cluster, https, address, consumer)

	// The consumer's object fails first, which shows what its own incident looks like.
	const outline, identity = "items.#.[subject.name,severity,affectedTotal,muted]", "items.#.[id,since,occurrences,cause,message]"
	alone := consumers.awaitIncidents(outline, `[["downstream","critical",1,false]]`)
	wantConsumersUnmoved := func() {
		t.Helper()
		consumers.awaitIncidents(outline, gjson.Get(alone, outline).Raw, identity, gjson.Get(alone, identity).Raw)
	}

	cluster.Apply(t, gauge(group, provider, "upstream", "Degraded", "upstream trouble"))
	awaitJSON(t, all, outline, `[["upstream","critical",2,false]]`)
	providers.awaitIncidents(outline, `[["upstream","warning",1,false]]`, "counts.critical", "0")
	wantConsumersUnmoved()

	cluster.Kubectl(t, "-n", provider, "annotate", "gauges."+group, "upstream",
		"vitals.dev/mute-until="+time.Now().Add(time.Hour).Format(time.RFC3339), "vitals.dev/mute-reason=upstream repairs")
	providers.awaitIncidents(outline, `[["upstream","warning",1,true]]`)
	awaitJSON(t, all, outline, `[["upstream","critical",1,false]]`)
	wantConsumersUnmoved()

	// Once a stream has told of a later change, it has told of all the above.
	cluster.Apply(t, gauge(group, provider, "marker", "Healthy", "last word")+gauge(group, consumer, "marker", "Healthy", "last word"))
	providers.wantNeverTold(consumer, "downstream", gjson.Get(alone, "items.0.id").Str, `"severity":"critical"`)
	consumers.wantNeverTold(provider, "upstream", gjson.Get(awaitJSON(t, all), "items.0.id").Str, `"muted":true`, "clearedAt")
}

// A viewer sees one namespace through the secure listener, and keeps all that it is told.
type viewer struct {
	t       *testing.T
	client  *http.Client
	request *http.Request // for its incidents
	stream  *eventLog
	lists   []string
}

func newViewer(t *testing.T, cluster *harness.Cluster, client *http.Client, address, namespace string) *viewer {
	cluster.Kubectl(t, "-n", namespace, "create", "serviceaccount", "viewer")
	api := "https://" + address + "/api/v1/"
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, api+"incidents?since=1h", nil)
	request.Header.Set("Authorization", "Bearer "+cluster.Token(t, namespace, "viewer"))
	return &viewer{t: t, client: client, request: request, stream: openEventLog(t, client, api+"events", request.Header)}
}

// awaitIncidents takes pairs as [jsonHas] does. The list has the ended incidents too.
func (v *viewer) awaitIncidents(pairs ...string) (list string) {
	v.t.Helper()
	harness.Eventually(v.t, func() error {
		response, err := v.client.Do(v.request)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		list = string(body)
		v.lists = append(v.lists, list)
		return errors.Join(err, jsonHas(list, pairs...))
	})
	return list
}

func (v *viewer) wantNeverTold(texts ...string) {
	v.t.Helper()
	v.stream.await(v.t, "event: incident")
	v.stream.await(v.t, "last word")
	for _, told := range append(v.lists, v.stream.String()) {
		for _, text := range texts {
			if strings.Contains(told, text) {
				v.t.Fatalf("a team was told of %s:\n%s", text, told)
			}
		}
	}
}
