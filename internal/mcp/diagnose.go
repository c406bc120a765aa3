package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/inspect"
	"github.com/vitals/vitals/internal/inspect/status"
	"github.com/vitals/vitals/internal/text"
)

// besideBytes is the room for each long list beside a diagnosis, so that none crowds it out.
const besideBytes = 6 << 10

var diagnoseTool = tool{
	name: "diagnose", title: "Diagnose an incident or an object", timeout: callTimeout,
	description: `Says why one incident or one Kubernetes object is unhealthy, and what to fix. ` +
		`Give the id of an incident from list_incidents, or an object's name, with its kind and namespace if you know them. A Healthy object works too. ` +
		`The diagnosis has the settings at fault (findings), what changed since the last good revision (change), the log line that tells most (log), ` +
		`the Argo CD, Flux or Helm object that applies it (managedBy) and suggested commands (next). ` +
		`Use it in place of kubectl describe, logs, events and rollout history. It rests on facts alone, so any part may be missing. ` +
		`Show the commands to the user; do not run them unasked.`,
	parameters: []parameter{
		{"id", "An incident's id, from list_incidents. Give this or name."},
		{"name", "An object's name: web, or with its kind, Deployment/web."},
		kindParameter, groupParameter, namespaceParameter, clusterParameter,
	},
}

type diagnosed struct {
	heading
	Diagnosis *client.Diagnosis      `json:"diagnosis,omitempty"`
	Object    *status.Tree           `json:"object,omitempty" jsonschema:"The object that was named, with its verdict."`
	Incident  *client.IncidentDetail `json:"incident,omitempty" jsonschema:"The incident that was named, or that the object is in."`
	coverage
}

func (s *server) diagnose(ctx context.Context, c call) (*diagnosed, error) {
	id, typed := c.arguments["id"], c.arguments["name"]
	if strings.Contains(id, "/") { // as no id does
		id, typed = "", id
	}
	name, err := s.nameOf(c.arguments, typed)
	switch cluster := c.arguments["cluster"]; {
	case err != nil:
		return nil, err
	case id != "":
		return s.diagnoseIncident(ctx, cluster, name.Namespace, id)
	case name.Name == "":
		return nil, errors.New("give the id of an incident from list_incidents, or the name of an object, such as Deployment/web")
	default:
		a, err := s.diagnoseObject(ctx, cluster, name)
		if err != nil {
			if id := s.incidentOfCulprit(ctx, cluster, name); id != "" {
				return s.diagnoseIncident(ctx, cluster, name.Namespace, id)
			}
		}
		return a, err
	}
}

func (s *server) viewOf(ctx context.Context, cluster, namespace string) (inspect.View, error) {
	source, err := s.source(cluster, false)
	if err != nil {
		return nil, err
	}
	return look(ctx, source, scopeOf(namespace))
}

// incidentOfCulprit finds the incident of a subject that is no object, such as a Registry. It gives "" if there is none.
func (s *server) incidentOfCulprit(ctx context.Context, cluster string, name inspect.Name) string {
	view, err := s.viewOf(ctx, cluster, name.Namespace)
	if err != nil {
		return ""
	}
	kind, _, _ := strings.Cut(name.Kind, ".")
	incidents, _ := view.Incidents(ctx, inspect.Filter{Words: name.Name})
	for _, i := range incidents {
		if i.Subject.Group == assess.OwnGroup && i.Subject.Name == name.Name && strings.EqualFold(i.Subject.Kind, cmp.Or(kind, i.Subject.Kind)) {
			return i.ID
		}
	}
	return ""
}

func (s *server) diagnoseIncident(ctx context.Context, cluster, namespace, id string) (*diagnosed, error) {
	view, err := s.viewOf(ctx, cluster, namespace)
	if err != nil {
		return nil, err
	}
	incident, err := view.Incident(ctx, id, inspect.WithLog)
	if problem, ok := errors.AsType[*client.Problem](err); ok && problem.Status == http.StatusNotFound {
		err = fmt.Errorf("found no incident with the id %q; list_incidents gives the ids, and an object goes in name", id)
	}
	if err != nil {
		return nil, err
	}
	a := &diagnosed{Incident: &incident, Diagnosis: incident.Diagnosis}
	if incident.Diagnosis = nil; incident.ClearedAt.IsZero() {
		a.say("The incident is open, with the severity %s and %s.", incident.Severity, text.Plural(incident.AffectedTotal, "affected object"))
	} else {
		a.say("The incident is over; endReason says whether it recovered.")
	}
	return a, s.finish(ctx, a, view, incident.Stale)
}

func (s *server) diagnoseObject(ctx context.Context, cluster string, name inspect.Name) (*diagnosed, error) {
	at, err := s.locate(ctx, cluster, name)
	if err != nil {
		return nil, err
	}
	source, err := s.source(at.cluster, false)
	if err != nil && at.unseen { // in any of several clusters
		err = notFound(name)
	}
	if err != nil {
		return nil, err
	}
	plan, err := status.Query{Namespace: at.Namespace, Name: &at.Name}.Resolve(ctx, source)
	if err != nil {
		return nil, err
	}
	view, err := source.Look(ctx, plan.Scope)
	var tree *status.Tree
	if err == nil {
		tree, err = status.TreeOf(ctx, view, plan.Scope.Named[0])
	}
	switch {
	case err == nil && tree.Status == assess.Missing && tree.Rule == nil:
		return nil, notFound(name)
	case err != nil && at.unseen && name.Namespace == "" && plan.Namespace != "": // the namespace was only a guess
		return nil, fmt.Errorf("%w. In the namespace %s: %w", notFound(name), at.Namespace, err)
	case err != nil:
		return nil, err
	}

	a := &diagnosed{Object: tree, Diagnosis: tree.Diagnosis}
	tree.Diagnosis = nil
	switch {
	case tree.Status == assess.None && s.FromServer && !slices.ContainsFunc(plan.Filter.Kinds, view.Watches):
		return nil, fmt.Errorf("this Vitals does not watch the kind %s, which has no health, so it cannot tell whether that object exists", tree.Kind)
	case tree.Status == assess.None:
		a.say("The object has no notion of health.")
	case tree.Severity != "":
		a.say("The object is %s, with the severity %s.", tree.Status, tree.Severity)
		a.Incident = incidentOf(ctx, view, tree.Ref)
	default:
		a.say("The object is %s.", tree.Status)
	}
	if len(at.namesakes) > 0 {
		a.say("It is the least healthy of %d objects with that name; give a kind for another.", len(at.namesakes)+1)
	}
	if tree.Awaiting != "" {
		a.say("That is not yet of its present spec; see awaiting.")
	}
	return a, s.finish(ctx, a, view, tree.Stale)
}

// incidentOf gives nil for an object that is in none, and if it cannot tell. The verdict is enough without it.
func incidentOf(ctx context.Context, view inspect.View, ref assess.Ref) *client.IncidentDetail {
	resource, err := view.Resource(ctx, ref)
	if err != nil || resource.Incident == "" {
		return nil
	}
	incident, err := view.Incident(ctx, resource.Incident, inspect.NoDiagnosis)
	if err != nil {
		return nil
	}
	return &incident
}

// finish says what the diagnosis holds, and what it does not rest on.
func (s *server) finish(ctx context.Context, a *diagnosed, view inspect.View, stale bool) error {
	if a.Now = timeOf(view); stale {
		a.say("This is stale: it may be out of date, since the cluster cannot be followed just now.")
	}
	switch d := a.Diagnosis; {
	case d == nil:
		a.say("There is no diagnosis of it.")
	case len(d.Findings) == 0 && d.Change == nil && d.Log == nil:
		a.say("The diagnosis found no setting at fault, no change and no log line.")
	}
	if a.Diagnosis != nil && len(a.Diagnosis.Next) > 0 {
		a.say("The commands in diagnosis.next are suggestions to show to the user.")
		if s.FromServer && a.Diagnosis.Log == nil {
			a.say("A log may have more: a running Vitals reads logs only with --logs, and only for a caller who has signed in.")
		}
	}
	if i := a.Incident; i != nil {
		a.cuts.dropped("affected", i.AffectedTotal-len(withoutRules(i.Affected)))
		a.cuts.fit(&i.Affected, "affected", besideBytes)
		a.cuts.fit(&i.History, "history", besideBytes/2)
	}
	if a.Object != nil {
		a.cuts.fit(&a.Object.Children, "children", besideBytes)
	}
	covered, err := view.Coverage(ctx)
	a.coverage = coverageOf(covered, &a.heading)
	return err
}
