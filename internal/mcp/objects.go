package mcp

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/inspect"
	"github.com/vitals/vitals/internal/order"
	"github.com/vitals/vitals/internal/text"
)

const objectsByDefault = 50

var findObjectsTool = tool{
	name: "find_objects", title: "Find objects and their health", timeout: callTimeout,
	description: `Finds Kubernetes objects, custom resources too, and gives each one's health, worst first. ` +
		`Use it to learn an object's exact kind, namespace and name before diagnose or wait, or to see which of many objects are Healthy. ` +
		`All filters are optional, and each narrows the list. It gives verdicts, not manifests. For what is broken and why, use list_incidents.`,
	parameters: []parameter{
		kindParameter, groupParameter,
		{"name", "A name or a part of one: web, Deployment/web."},
		namespacesParameter, statusParameter, severityParameter, selectorParameter,
		{"q", "Words that must each be in an object's name, its cause's name or its message: OOMKilled, Node/worker-3."},
		clustersParameter, limitParameter(objectsByDefault), cursorParameter,
	},
}

type objectList struct {
	heading
	Items []client.Verdict `json:"items" fit:"-"`
	paging
	Counts client.Counts `json:"counts" jsonschema:"The objects that match, by status. None counts those with no health."`
	coverage
}

func (s *server) findObjects(ctx context.Context, c call) (*objectList, error) {
	l, err := s.beginList(ctx, c, objectsByDefault, nil)
	if err != nil {
		return nil, err
	}
	filter := l.plan.Filter
	filter.Statuses, filter.Severities = l.statuses, l.severities
	a := &objectList{Counts: client.Counts{}}
	if l.name == "" {
		err = s.pageOfObjects(ctx, l, filter, a)
	} else {
		err = s.pageByName(ctx, l, filter, a)
	}
	if err != nil {
		return nil, err
	}
	a.Now = timeOf(l.view)
	a.say("Found %s.", text.Plural(a.Total, "object"))
	a.sayPage(&a.heading, len(a.Items))
	l.sayUnwatched(&a.heading)
	covered, err := l.view.Coverage(ctx)
	a.coverage = coverageOf(covered, &a.heading)
	return a, err
}

// pageOfObjects asks again for fewer when a page is too large, since only the API can say where the next begins.
func (s *server) pageOfObjects(ctx context.Context, l *listing, filter inspect.Filter, a *objectList) error {
	for limit := l.limit; ; limit = len(a.Items) {
		page, err := l.view.Page(ctx, filter, limit, l.at.after)
		if err != nil {
			return err
		}
		a.cuts = cuts{}
		if a.Items = fill(withoutRules(page.Items), &a.cuts); len(a.Items) < len(page.Items) {
			continue
		}
		for status, count := range page.Counts {
			if count > 0 && (l.statuses == nil || slices.Contains(l.statuses, status)) {
				a.Counts[status] = count
			}
		}
		if a.Total = page.Total; page.Continue != "" {
			a.NextCursor = s.cursorAfter(l.at, nil, page.Continue)
		}
		return nil
	}
}

// pageByName puts the exact name first. The API's search matches messages too, so it cannot page this list.
func (s *server) pageByName(ctx context.Context, l *listing, filter inspect.Filter, a *objectList) error {
	list, err := l.view.Resources(ctx, filter)
	if err != nil {
		return err
	}
	part := strings.ToLower(l.name)
	matching := slices.DeleteFunc(list.Items, func(v client.Verdict) bool { return !strings.Contains(strings.ToLower(v.Name), part) })
	slices.SortStableFunc(matching, func(x, y client.Verdict) int { return order.TrueFirst(x.Name == l.name, y.Name == l.name) })
	a.Total = len(matching)
	for _, v := range matching {
		a.Counts[cmp.Or(v.Status, client.NoHealth)]++
	}
	keyOf := func(v client.Verdict) string { return v.Cluster + "/" + client.PathOf(v.Ref) }
	rest := notYetGiven(l.at, matching, keyOf)
	if a.Items = fill(withoutRules(slices.Clone(rest[:min(len(rest), l.limit)])), &a.cuts); len(a.Items) < len(rest) {
		a.NextCursor = s.cursorAfter(l.at, keysOf(rest[:len(a.Items)], keyOf), "")
	}
	return nil
}

// withoutRules saves room in a list. The tool diagnose names an object's rule.
func withoutRules(verdicts []client.Verdict) []client.Verdict {
	for i := range verdicts {
		verdicts[i].Rule = nil
	}
	return verdicts
}
