package notify

import (
	"context"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/text"
	"github.com/vitals/vitals/server/incident"
)

const (
	alertmanagerPrefix = "alertmanager-"
	alertsPath         = "/api/v2/alerts"
	alertName          = "VitalsIncident"
	// maxListBytes holds tens of thousands of alerts.
	maxListBytes = 64 << 20
)

func alertsURL(base string) (string, error) {
	address, err := parseURL(strings.TrimSpace(base))
	if err != nil {
		return "", err
	}
	address.Path, address.RawPath = strings.TrimSuffix(strings.TrimRight(address.Path, "/"), alertsPath)+alertsPath, ""
	return address.String(), nil
}

// An alert is an incident as Alertmanager takes it.
type alert struct {
	Labels       map[string]string `json:"labels"`
	Annotations  map[string]string `json:"annotations"`
	StartsAt     time.Time         `json:"startsAt"`
	EndsAt       time.Time         `json:"endsAt"`
	GeneratorURL string            `json:"generatorURL,omitempty"`
}

// newAlert makes labels of the subject and a severity alone. They are the alert's identity, and
// replicas that began to watch at different times may disagree even on the first reason.
func newAlert(i *client.Incident, severity assess.Severity, dashboard dashboard) alert {
	subject, link, advice := i.Subject, dashboard.pageOf(i), adviceOf(i.Diagnosis)
	a := alert{
		Labels: map[string]string{
			"alertname": alertName, "severity": string(severity), "id": i.ID, "cluster": i.Cluster,
			"group": subject.Group, "kind": subject.Kind, "namespace": subject.Namespace, "name": subject.Name,
		},
		Annotations: map[string]string{
			"summary": title(i), "description": text.Shorten(i.Message, maxMessageBytes),
			"status": string(i.Status), "reason": i.Reason, "cause": assess.NameOf(i.Cause),
			"affected": affected(i, incident.MaxAffected), "affected_total": strconv.Itoa(i.AffectedTotal), "dashboard": link,
			"current_severity": string(i.Severity), "occurrences": strconv.Itoa(i.Occurrences), "hosts": strings.Join(i.Hosts, ", "),
			"finding": advice.finding, "change": advice.change, "next": advice.next,
		},
		StartsAt: i.Since, GeneratorURL: link,
	}
	isEmpty := func(_, value string) bool { return value == "" }
	maps.DeleteFunc(a.Labels, isEmpty)
	maps.DeleteFunc(a.Annotations, isEmpty)
	return a
}

// An alertKey names an alert. An incident has one for each severity at which it was told.
type alertKey struct {
	ID       string          `json:"id"`
	Severity assess.Severity `json:"severity"`
}

// activeAlerts says when each of Vitals' alerts expires. It is nil where Alertmanager does not tell.
type activeAlerts map[alertKey]time.Time

// listAlerts reports no failure, since some proxies take only POST, and any other fault shows in the next one.
func (n *Notifier) listAlerts(ctx context.Context, from endpoint) activeAlerts {
	address, _ := url.Parse(from.url) // alertsURL made it
	query := address.Query()
	query.Add("filter", "alertname="+alertName)
	address.RawQuery = query.Encode()
	response, err := n.request(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil
	}
	defer response.Body.Close()
	var alerts []struct {
		Labels alertKey  `json:"labels"`
		EndsAt time.Time `json:"endsAt"`
	}
	if json.NewDecoder(io.LimitReader(response.Body, maxListBytes)).Decode(&alerts) != nil {
		return nil
	}
	active := activeAlerts{}
	for _, a := range alerts {
		active[a.Labels] = a.EndsAt
	}
	return active
}
