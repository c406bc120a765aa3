package mcp

import (
	"context"
	"slices"
	"strings"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/inspect"
	"github.com/vitals/vitals/internal/inspect/status"
)

// A listing is a call for one page of a list, with its arguments read and a view to answer from.
type listing struct {
	at         *position
	limit      int
	name       string // a part of one, or ""
	statuses   []assess.Status
	severities []assess.Severity
	plan       status.Plan
	view       inspect.View
}

func (s *server) beginList(ctx context.Context, c call, limit int, severities []assess.Severity) (l *listing, err error) {
	l = &listing{}
	if l.at, err = s.resume(c); err != nil {
		return nil, err
	}
	if l.limit, err = l.at.limit(limit); err != nil {
		return nil, err
	}
	if l.statuses, err = l.at.statuses(); err != nil {
		return nil, err
	}
	if l.severities, err = l.at.severities(severities); err != nil {
		return nil, err
	}
	name, err := s.nameOf(l.at.arguments, l.at.arguments["name"])
	if err != nil {
		return nil, err
	}
	l.name = name.Name
	query := status.Query{Namespace: name.Namespace, Words: strings.TrimSpace(name.Name + " " + l.at.arguments["q"])}
	if name.Kind != "" {
		query.Name = &inspect.Name{Kind: name.Kind}
	}
	if query.Selector, err = l.at.selector(s.Selector); err != nil {
		return nil, err
	}
	source, err := s.source(l.at.arguments["cluster"], false)
	if err != nil {
		return nil, err
	}
	if l.plan, err = query.Resolve(ctx, source); err != nil {
		return nil, err
	}
	l.view, err = look(ctx, source, l.plan.Scope)
	return l, err
}

// sayUnwatched keeps an empty list of ConfigMaps, say, from meaning that there are none.
func (l *listing) sayUnwatched(h *heading) {
	if kinds := l.plan.Filter.Kinds; kinds != nil && !slices.ContainsFunc(kinds, l.view.Watches) {
		h.say("Vitals does not list this kind here, so there may be such objects; diagnose takes one by its name.")
	}
}
