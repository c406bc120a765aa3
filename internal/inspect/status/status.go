// Package status reports what is broken in a namespace or a cluster, or why one object is as it is.
package status

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/inspect"
	"github.com/vitals/vitals/server/store"
)

// Query says what to report on.
type Query struct {
	// Namespace is "" for all of them.
	Namespace string
	Selector  labels.Selector
	// Name, if set, is a kind or one object.
	Name *inspect.Name
	// Words narrow an overview as in [inspect.Filter].
	Words string
	// Search has an object that is named with no namespace looked for in all of them.
	Search bool
	// Severities, unless nil, are those of the incidents to list. They change no count and no exit code.
	Severities []assess.Severity
	// Wide has every incident printed in full, however many there are.
	Wide bool
	// ForProgram has every incident diagnosed, and not only those that are printed in full.
	ForProgram bool
}

// Report is the answer to a query. It has a Tree if that names one object, and else an Overview.
type Report struct {
	*Tree
	*Overview
	inspect.Coverage
	query Query
}

// Overview is the health of many objects.
type Overview struct {
	// Incidents have the highest severity first, and the muted ones last.
	Incidents []client.Incident `json:"items"`
	// Severities counts the incidents that are not muted, whichever of them the query lists.
	Severities client.SeverityCounts `json:"severities"`
	// Progressing are the top-level objects that are on their way, and in no incident.
	Progressing []client.Verdict `json:"progressing"`
	// Findings are settings that look wrong though all is Healthy. They change no status and no exit code.
	Findings []client.ClusterFinding `json:"findings"`
	// Counts are of the top-level objects that are not muted.
	Counts client.Counts `json:"counts"`
	// Total is how many objects match, whatever their health.
	Total int `json:"total"`
	// OwnNamespace is the verdict on the Namespace itself, where that is unwell.
	OwnNamespace *client.Verdict `json:"ownNamespace,omitempty"`

	// unfiltered are the incidents of every severity.
	unfiltered    []client.Incident
	findingsTotal int
}

// A Plan is a query whose kind is resolved.
type Plan struct {
	Query
	Scope  inspect.Scope
	Filter inspect.Filter
}

// Resolve works out what a query needs to have read.
func (q Query) Resolve(ctx context.Context, source inspect.Source) (Plan, error) {
	p := Plan{Query: q, Filter: inspect.Filter{Selector: q.Selector, Words: q.Words}}
	namespaced := true
	if q.Name != nil {
		kinds, err := source.Resolve(ctx, q.Name.Kind)
		if err != nil {
			return p, err
		}
		p.Filter.Kinds, namespaced = kinds, slices.ContainsFunc(kinds, func(k inspect.Kind) bool { return k.Namespaced })
	}
	if q.Name != nil && q.Name.Name != "" {
		ref, err := inspect.RefOf(p.Filter.Kinds, *q.Name)
		if err != nil {
			return p, err
		}
		if namespaced && q.Search {
			if ref, err = p.search(ctx, source, ref); err != nil {
				return p, err
			}
			p.Namespace = ref.Namespace
		}
		p.Scope.Named = []assess.Ref{ref}
	}
	switch named := len(p.Scope.Named) > 0; {
	case namespaced && p.Namespace != "":
		p.Scope.Namespaces = []string{p.Namespace}
	case namespaced && named:
		return p, errors.New("an object cannot be found by name in all namespaces; give -n")
	default:
		p.Namespace, p.Scope.All = "", !named
	}
	return p, nil
}

// search gives ref as it is if no namespace has an object of its kind and name.
func (p Plan) search(ctx context.Context, source inspect.Source, ref assess.Ref) (assess.Ref, error) {
	view, err := source.Look(ctx, inspect.Scope{All: true})
	if err != nil {
		return ref, err
	}
	switch found, err := inspect.Find(ctx, view, p.Filter.Kinds, ref.Name); len(found) {
	case 0:
		return ref, err
	case 1:
		return found[0].Ref, err
	default:
		return ref, fmt.Errorf("both %s and %s have a %s named %s; give -n", found[0].Namespace, found[1].Namespace, ref.Kind, ref.Name)
	}
}

// Read reports once.
func Read(ctx context.Context, source inspect.Source, query Query) (*Report, error) {
	p, err := query.Resolve(ctx, source)
	if err != nil {
		return nil, err
	}
	view, err := source.Look(ctx, p.Scope)
	if err != nil {
		return nil, err
	}
	return p.report(ctx, view)
}

// Watch calls show with each report or error that differs from the last, until ctx ends. It fails
// only if it is refused from the start.
func Watch(ctx context.Context, source inspect.Source, query Query, show func(*Report, error)) error {
	p, err := query.Resolve(ctx, source)
	if err != nil {
		return err
	}
	var last string
	var recent recentDiagnoses
	for view, err := range source.Follow(ctx, p.Scope) {
		var report *Report
		if err == nil {
			report, err = p.report(ctx, recent.over(view))
		}
		if ctx.Err() != nil {
			break
		}
		if last == "" && inspect.IsRefusal(err) {
			return err
		}
		gist := fmt.Sprint(err)
		if err == nil {
			gist = report.gist()
		}
		if gist != last {
			show(report, err)
		}
		last = gist
	}
	return nil
}

func (p Plan) report(ctx context.Context, view inspect.View) (*Report, error) {
	r, err := p.Survey(ctx, view)
	if err != nil || r.Overview == nil {
		return r, err
	}
	findings, err := view.Findings(ctx, p.Filter)
	if err != nil {
		return nil, err
	}
	r.Findings, r.findingsTotal = findings.Items, findings.Total
	if p.Wide || p.ForProgram {
		view.Diagnose(ctx, r.Incidents)
	} else {
		diagnoseDetailed(ctx, view, r.Incidents)
	}
	return r, nil
}

// Survey reports on a view of the plan's scope. It leaves out the slow parts of an overview: findings and diagnoses.
func (p Plan) Survey(ctx context.Context, view inspect.View) (r *Report, err error) {
	r = &Report{query: p.Query}
	if r.Coverage, err = view.Coverage(ctx); err != nil {
		return nil, err
	}
	if len(p.Scope.Named) > 0 {
		r.Tree, err = TreeOf(ctx, view, p.Scope.Named[0])
	} else {
		r.Overview, err = p.overview(ctx, view)
	}
	return r, err
}

// incidents gives those that touch the objects asked for. A pod that its Deployment answers for is not
// among an incident's affected objects, so it is matched as the cause.
func (p Plan) incidents(ctx context.Context, view inspect.View) ([]client.Incident, error) {
	matching, err := view.Incidents(ctx, p.Filter)
	if err != nil || p.Filter.Kinds == nil && p.Filter.Selector == nil {
		return matching, err
	}
	causes, filter := sets.New[store.Key](), p.Filter
	filter.Statuses = []assess.Status{assess.Progressing, assess.Degraded, assess.Unknown}
	unwell, err := view.Resources(ctx, filter)
	if err != nil {
		return nil, err
	}
	for _, v := range unwell.Items {
		causes.Insert(causeOf(v))
	}
	ids := sets.New[string]()
	for _, i := range matching {
		ids.Insert(i.ID)
	}
	all, err := view.Incidents(ctx, inspect.Filter{})
	return slices.DeleteFunc(all, func(i client.Incident) bool {
		return !ids.Has(i.ID) && !slices.ContainsFunc(i.Affected, func(v client.Verdict) bool { return causes.Has(causeOf(v)) })
	}), err
}

func causeOf(v client.Verdict) store.Key {
	return store.KeyOf(v.Cluster, *cmp.Or[*assess.Ref](v.Cause, &v.Ref))
}

func (p Plan) overview(ctx context.Context, view inspect.View) (*Overview, error) {
	incidents, err := p.incidents(ctx, view)
	if err != nil {
		return nil, err
	}
	// Asking for one status keeps the answers short, and still counts the others.
	filter := p.Filter
	filter.Statuses = []assess.Status{assess.Progressing}
	all, err := view.Page(ctx, filter, 1, "")
	if err != nil {
		return nil, err
	}
	filter.TopLevel = true
	top, err := view.Resources(ctx, filter)
	if err != nil {
		return nil, err
	}
	o := &Overview{
		Incidents: []client.Incident{}, unfiltered: incidents, Severities: client.NewSeverityCounts(), Counts: client.Counts{},
		Progressing: slices.DeleteFunc(append([]client.Verdict{}, top.Items...), func(v client.Verdict) bool { return v.Stuck }),
	}
	for _, i := range incidents {
		if !i.Muted {
			o.Severities[i.Severity]++
		}
		if p.Severities == nil || slices.Contains(p.Severities, i.Severity) {
			o.Incidents = append(o.Incidents, i)
		}
	}
	for _, status := range assess.Statuses {
		o.Counts[status] = top.Counts[status]
	}
	for _, count := range all.Counts {
		o.Total += count
	}
	if p.Namespace == "" {
		return o, nil
	}
	switch own, err := view.Resource(ctx, assess.Ref{Kind: "Namespace", Name: p.Namespace}); {
	case err != nil: // many users may not read it
	case own.Status == assess.Missing && o.Total == 0:
		return nil, fmt.Errorf("the namespace %s does not exist", p.Namespace)
	case own.Status != assess.Missing && own.Status.Rank() > assess.Healthy.Rank():
		o.OwnNamespace = &own.Verdict
	}
	return o, nil
}

// Reaches reports whether something that is not muted has a status or a worse one.
func (r *Report) Reaches(status assess.Status) bool {
	reaches := func(other assess.Status) bool { return other.Rank() >= status.Rank() }
	if r.Tree != nil {
		return !r.Muted && reaches(r.Status)
	}
	return slices.ContainsFunc(r.unfiltered, func(i client.Incident) bool { return !i.Muted && reaches(i.Status) }) ||
		slices.ContainsFunc(assess.Statuses, func(s assess.Status) bool { return r.Counts[s] > 0 && reaches(s) })
}

// BadInput reports whether a file could not be read.
func (r *Report) BadInput() bool { return slices.ContainsFunc(r.Unread, isInput) }

// Doubt says why a report that shows no fault does not prove that there is none, or gives nil. Most
// users are forbidden some kinds, so that counts only for pods, where causes start.
func (r *Report) Doubt() error {
	switch {
	case r.Overview != nil && r.Total == 0:
		return errors.New("no object was found")
	case len(r.BrokenRules) > 0:
		return errors.New("a rule is broken")
	case slices.ContainsFunc(r.Unread, HidesFaults):
		return errors.New("not everything could be read")
	}
	return nil
}
