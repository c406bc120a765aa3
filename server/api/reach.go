package api

import (
	"cmp"
	"slices"

	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/customizations"
	"github.com/vitals/vitals/server/cluster"
	"github.com/vitals/vitals/server/cluster/watch"
	"github.com/vitals/vitals/server/store"
)

// reach tells which kinds' objects a rule can get, among the watches that one caller sees.
type reach struct {
	visible store.Filter
	kinds   []customizations.Kind
	watches map[customizations.Kind][]watch.Watch
	// installed is nil if it is not known. watched has the kinds of all watches, seen or not.
	installed []cluster.InstalledKind
	watched   map[customizations.Kind]bool
}

func newReach(watches []watch.Watch, installed []cluster.InstalledKind, visible store.Filter) *reach {
	r := &reach{visible: visible, watches: map[customizations.Kind][]watch.Watch{}, installed: installed, watched: map[customizations.Kind]bool{}}
	for _, w := range watches {
		if w.Purpose != watch.Verdicts {
			continue
		}
		kind := customizations.Kind{Group: w.Group, Kind: w.Kind}
		r.watched[kind] = true
		// A team sees no cluster-scoped kind, but must learn that its own rule is for one.
		if visible.Covers(w) || !w.Namespaced {
			r.kinds, r.watches[kind] = append(r.kinds, kind), append(r.watches[kind], w)
		}
	}
	r.kinds = slices.Compact(r.kinds)
	return r
}

// split divides the kinds that a rule wins into those that it decides and those whose objects it never gets.
func (r *reach) split(report customizations.Report) (matches []string, out []client.OutOfReach) {
	matches = []string{}
	for _, kind := range report.Matches {
		switch why, seen := r.whyOutOfReach(kind, report.Scope); {
		case !seen:
		case why == "":
			matches = append(matches, kind.String())
		default:
			out = append(out, client.OutOfReach{Kind: kind.String(), Why: why})
		}
	}
	return matches, out
}

// whyOutOfReach says why a rule with some scope gets no object of a kind, or gives "" if it gets some.
// seen is false if no watch of the kind covers that scope.
func (r *reach) whyOutOfReach(kind customizations.Kind, scope string) (why string, seen bool) {
	where := r.visible
	if scope != "" {
		where = store.Filter{Namespaces: []string{scope}}
	}
	for _, w := range r.watches[kind] {
		switch {
		case scope != "" && !w.Namespaced:
			return client.ClusterScoped, true
		case !where.Covers(w):
		case w.State != watch.Forbidden && w.State != watch.Omitted:
			return "", true
		default:
			why, seen = string(w.State), true
		}
	}
	return why, seen
}

// fits lists the kinds that a rule's key matches and whose objects the caller may find, whichever rule decides them.
func (r *reach) fits(rule *customizations.Rule) (kinds []string) {
	for _, kind := range r.kinds {
		if !rule.Fits(kind) {
			continue
		}
		if why, seen := r.whyOutOfReach(kind, rule.Scope); seen && why == "" {
			kinds = append(kinds, kind.String())
		}
	}
	return kinds
}

// unwatched lists the installed kinds that a rule's key matches and that have no watch. exists is false if it matches none at all.
func (r *reach) unwatched(rule *customizations.Rule) (out []client.OutOfReach, exists bool) {
	for _, kind := range r.installed {
		if !rule.Fits(kind.Kind) {
			continue
		}
		exists = true
		switch {
		case !r.watched[kind.Kind] && rule.Scope != "" && !kind.Namespaced:
			out = append(out, client.OutOfReach{Kind: kind.String(), Why: client.ClusterScoped})
		case !r.watched[kind.Kind] && r.sees(kind):
			out = append(out, client.OutOfReach{Kind: kind.String(), Why: cmp.Or(kind.Unselected, client.Unnamed)})
		}
	}
	return out, exists || slices.ContainsFunc(r.kinds, rule.Fits)
}

func (r *reach) sees(kind cluster.InstalledKind) bool {
	return kind.Namespaced || r.visible.Namespaces == nil
}

// meant gives the key that a rule's own seems to be a typo for.
func (r *reach) meant(rule *customizations.Rule) string {
	var kinds []customizations.Kind
	for _, kind := range r.installed {
		if r.sees(kind) {
			kinds = append(kinds, kind.Kind)
		}
	}
	return rule.Meant(kinds)
}
