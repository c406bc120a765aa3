package metrics

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/prometheus/client_golang/prometheus"
	"sigs.k8s.io/yaml"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/customizations"
	"github.com/vitals/vitals/server/cluster/watch"
	"github.com/vitals/vitals/server/incident"
	"github.com/vitals/vitals/server/store"
	"github.com/vitals/vitals/test/harness"
)

const alertsFile = "../../deploy/chart/files/alerts.yaml"

var web = store.Key{Group: "apps", Kind: "Deployment", Namespace: "shop", Name: "web"}

// sample has a series of every metric.
func sample() (*store.Store, *incident.Tracker, *Metrics) {
	st := store.New("")
	st.Put(store.Record{Key: web, Status: assess.Progressing, Stuck: true, TopLevel: true, Reason: "Slow", Message: "a secret reason", Subject: web.Ref()})
	st.Put(store.Record{Key: store.Key{Kind: "Pod", Namespace: "shop", Name: "fine"}, Status: assess.Healthy})
	st.Put(store.Record{Key: store.Key{Kind: "Pod", Namespace: "shop", Name: "odd\"\n\xff"}, Status: assess.Degraded, TopLevel: true})
	st.Put(store.Record{Key: store.Key{Kind: "Thing", Name: "plain"}})
	st.Watches.Set(watch.Watch{Kind: "Pod", Namespace: "a", State: watch.Forbidden})
	st.Watches.Set(watch.Watch{Kind: "Pod", Namespace: "shop", State: watch.OK})
	broken := &customizations.Rule{Origin: customizations.Origin{Source: "configmap", Ref: "shop/rules", Key: "a/B"}, Script: "return {"}
	st.SetRules("", customizations.NewSet(broken))

	st.Watches.SetKindsKnown("", true)
	st.Watches.Set(watch.Watch{Cluster: "east", Kind: "Pod", State: watch.Failing})
	incidents := incident.NewTracker(st)
	mended := store.Key{Kind: "Node", Name: "mended"}
	st.Put(store.Record{Key: mended, Status: assess.Degraded, Subject: mended.Ref()})
	incidents.Advance(time.Now())
	st.Delete(mended)
	incidents.Advance(time.Now())
	incidents.Advance(time.Now().Add(2 * time.Second))

	m := New(st, incidents, "1.2.3")
	m.Assessed(broken, time.Millisecond, nil)
	m.Assessed(broken, time.Second, errors.New("a secret reason"))
	m.Probed("grpc", "readiness", false, time.Second)
	m.Notified("slack", false)
	m.WatchFailed(watch.Watch{Group: "", Kind: "Pod"})
	return st, incidents, m
}

func scrape(m *Metrics) string {
	response := httptest.NewRecorder()
	m.Handler().ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	return response.Body.String()
}

func expect(t *testing.T, text string, lines ...string) {
	t.Helper()
	for _, line := range lines {
		if !strings.Contains(text, "\n"+line+"\n") {
			t.Errorf("no line %s", line)
		}
	}
}

func TestSeries(t *testing.T) {
	st, incidents, m := sample()
	text := scrape(m)
	expect(t, text,
		`vitals_resources{group="",kind="Pod",namespace="shop",status="Healthy"} 1`,
		`vitals_resources{group="",kind="Thing",namespace="",status="None"} 1`,
		`vitals_resource_unhealthy{group="apps",kind="Deployment",name="web",namespace="shop",status="Progressing",top_level="true"} 1`,
		`vitals_resource_unhealthy{group="",kind="Pod",name="odd\"\n?",namespace="shop",status="Degraded",top_level="true"} 1`,
		`vitals_resource_stuck{group="apps",kind="Deployment",name="web",namespace="shop",top_level="true"} 1`,
		`vitals_watch_state{group="",kind="Pod",state="forbidden"} 1`,
		`vitals_watch_state{group="",kind="Pod",state="ok"} 0`,
		`vitals_watch_errors_total{group="",kind="Pod"} 1`,
		`vitals_incident_cleared{id="`+incident.ID(store.Key{Kind: "Node", Name: "mended"})+`"} 1`,
		`vitals_rules_broken 1`,
		`vitals_rules_broken{cluster="east"} 0`,
		`vitals_cluster_state{cluster="east",state="failing"} 1`,
		`vitals_watch_state{cluster="east",group="",kind="Pod",state="failing"} 1`,
		`vitals_resources{cluster="east",group="vitals.dev",kind="Cluster",namespace="",status="Unknown"} 1`,
		`vitals_notifications_total{receiver="slack",result="failure"} 1`,
		`vitals_notifications_failing{receiver="slack"} 1`,
		`vitals_rule_source_broken{ref="shop/rules",source="configmap"} 1`,
		`vitals_rule_errors_total{source="configmap"} 1`,
		`vitals_assessment_duration_seconds_count{source="configmap"} 2`,
		`vitals_probes_total{handler="grpc",result="failure",role="readiness"} 1`,
		`vitals_probe_duration_seconds_sum{handler="grpc",role="readiness"} 1`)

	// An incident keeps its series, labels and all, as it changes and for a minute after it has cleared.
	series := `vitals_incident{group="apps",id="` + incident.ID(web) + `",kind="Deployment",muted="false",name="web",namespace="shop",reason="Slow",severity="warning"} 1`
	st.Put(store.Record{Key: web, Status: assess.Degraded, Reason: "Crashing", Subject: web.Ref()})
	incidents.Advance(time.Now())
	st.Delete(web)
	for _, later := range []time.Duration{0, incident.FlapWindow / 2, 2 * incident.FlapWindow} {
		expect(t, scrape(m), series, `vitals_incident_omitted{muted="false",namespace="",severity=""} 0`)
		incidents.Advance(time.Now().Add(later))
	}
	for _, unwanted := range []string{"secret", `name="fine"`, `name="plain"`, "Deployment", `cluster=""`} {
		if strings.Contains(scrape(m), unwanted) {
			t.Errorf("%s is exported", unwanted)
		}
	}
}

func TestTheCapSparesTopLevelObjects(t *testing.T) {
	st := store.New("")
	st.Put(store.Record{Key: web, Status: assess.Progressing, TopLevel: true})
	for i := range maxNamedObjects + 50 {
		st.Put(store.Record{
			Key:    store.Key{Kind: "Pod", Namespace: "shop", Name: fmt.Sprint("evicted-", i)},
			Status: assess.Degraded, Message: strings.Repeat("x", 8<<10),
		})
	}
	text := scrape(New(st, incident.NewTracker(st), ""))
	expect(t, text, "vitals_resource_unhealthy_omitted 51")
	if named := strings.Count(text, "\nvitals_resource_unhealthy{"); named != maxNamedObjects || !strings.Contains(text, `name="web"`) {
		t.Errorf("%d objects are named, or the Deployment is not", named)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// documented gives the first three cells of each table row of the manual whose first cell has a prefix.
func documented(t *testing.T, prefix string) []string {
	var rows []string
	for line := range strings.Lines(strings.NewReplacer("`", "", ",", "").Replace(read(t, "../../docs/reference/metrics.md"))) {
		if strings.HasPrefix(line, "| "+prefix) {
			rows = append(rows, strings.Join(strings.Fields(strings.Join(strings.Split(line, "|")[1:4], " ")), " "))
		}
	}
	slices.Sort(rows)
	return rows
}

func TestTheManualListsEveryMetric(t *testing.T) {
	_, _, m := sample()
	descriptions := make(chan *prometheus.Desc, 1000)
	m.registry.Describe(descriptions)
	close(descriptions)
	text := scrape(m)
	var exported []string
	for description := range descriptions {
		name := regexp.MustCompile(`"vitals_\w+"`).FindString(description.String())
		if name = strings.Trim(name, `"`); name != "" && !strings.Contains(text, "# TYPE "+name+" ") {
			t.Errorf("the sample has no series of %s", name)
		}
	}
	families, err := m.registry.Gather()
	if err != nil {
		t.Fatal(err)
	}
	for _, family := range families {
		row := family.GetName() + " " + strings.ToLower(family.GetType().String())
		for _, label := range family.GetMetric()[0].GetLabel() {
			row += " " + label.GetName()
		}
		if strings.HasPrefix(row, "vitals_") {
			exported = append(exported, row)
		}
	}
	slices.Sort(exported)
	if diff := cmp.Diff(documented(t, "vitals_"), exported); diff != "" {
		t.Errorf("-docs/reference/metrics.md +exported:\n%s", diff)
	}
}

func TestAlertsUseRealMetricsAndAreInTheManual(t *testing.T) {
	var file struct {
		Groups []struct {
			Rules []struct {
				Alert, Expr, For string
				Labels           struct{ Severity string }
			}
		}
	}
	if err := yaml.Unmarshal([]byte(read(t, alertsFile)), &file); err != nil {
		t.Fatal(err)
	}
	_, _, m := sample()
	text := scrape(m)
	var shipped []string
	for _, group := range file.Groups {
		for _, rule := range group.Rules {
			if rule.Alert == "VitalsIncident" { // its hold and its severity are in expressions, which promtool tests
				rule.For, rule.Labels.Severity = "10m in an hour", "critical or warning"
			}
			if rule.Alert != "" {
				shipped = append(shipped, rule.Alert+" "+rule.For+" "+rule.Labels.Severity)
			}
			for _, name := range regexp.MustCompile(`vitals_\w+`).FindAllString(rule.Expr, -1) {
				if !strings.Contains(text, "# TYPE "+name+" ") {
					t.Errorf("%s reads %s, which is not exported", rule.Alert, name)
				}
			}
		}
	}
	slices.Sort(shipped)
	if diff := cmp.Diff(documented(t, "Vitals"), shipped); diff != "" {
		t.Errorf("-docs/reference/metrics.md +shipped:\n%s", diff)
	}
}

func TestPromtoolAcceptsTheMetricsAndAlerts(t *testing.T) {
	promtool := harness.Need(t, "promtool")
	_, _, m := sample()
	harness.Command{Program: promtool, Args: []string{"check", "metrics"}, Stdin: scrape(m)}.Output(t)
	harness.Command{Program: promtool, Args: []string{"check", "rules", alertsFile}}.Output(t)
	harness.Command{Program: promtool, Args: []string{"test", "rules", "testdata/alerts_test.yaml"}}.Output(t)
}
